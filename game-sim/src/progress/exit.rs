//! Finishing a level.

use engine_core::math::Fixed;
use engine_core::world::PlayerId;

use crate::definitions::types;
use crate::state::PlayerFlags;
use crate::{Game, audio, objects};

/// The exit timer starts at the first figure, and the level ends at the second.
const EXIT_TICS: u32 = 100;

const EXIT_END: u32 = 2;

/// Marks a player as having reached the goal, and throws up the signs.
#[doc(alias = "P_DoPlayerFinish")]
pub(crate) fn finish_level(game: &mut Game, id: PlayerId) {
    if game[id].is(PlayerFlags::FINISHED) {
        return;
    }
    game[id].flags.insert(PlayerFlags::FINISHED);
    for sign in game.objects_where(|game, id| game[id].kind == types::SIGN) {
        if !game.world.contains(sign) {
            continue;
        }
        game[sign].target = Some(game[id].object);
        game[sign].set_rise(Fixed::from_int(12));
        audio::play_sound(game, game.type_of(sign).see_sound, Some(sign));
        objects::set_state(game, sign, game.type_of(sign).pain_state);
    }
}

/// Takes control away, and starts the count to the end of the level.
#[doc(alias = "P_DoPlayerExit")]
pub(crate) fn start_exit(game: &mut Game, id: PlayerId) {
    if game[id].exiting == 0 {
        game[id].exiting = EXIT_TICS;
    }
}

/// The exit timer starts once every player has finished.
pub(crate) fn count_down_exit(game: &mut Game, id: PlayerId) {
    match game[id].exiting {
        0 if game.players_in_game().all(|player| player.is(PlayerFlags::FINISHED)) => {
            game[id].exiting = EXIT_TICS;
        }
        0 => {}
        1..=EXIT_END => game.campaign.has_exited = true,
        _ => game[id].exiting -= 1,
    }
}
