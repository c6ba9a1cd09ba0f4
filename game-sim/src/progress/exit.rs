//! Finishing a level.

use engine_core::math::Fixed;
use engine_core::world::{ObjectId, PlayerId};

use crate::definitions::{states, types};
use crate::state::PlayerFlags;
use crate::{Game, audio, objects};

/// The exit timer starts at this.
const EXIT_TICS: u32 = 100;

/// How fast a sign leaps up.
const SIGN_SPEED: Fixed = Fixed::from_int(12);

/// Marks a player as having reached the goal.
#[doc(alias = "P_DoPlayerFinish")]
pub(crate) fn finish_level(game: &mut Game, id: PlayerId) {
    let player = &mut game[id];
    if !player.is(PlayerFlags::FINISHED) {
        player.flags.insert(PlayerFlags::FINISHED);
        (player.powers.air, player.powers.space_air) = (0, 0);
        audio::restore_music(game, id);
    }
}

/// Throws up the signs in a player's sector, or else all of them. The player turns to the first.
#[doc(alias = "P_SetupSignExit")]
pub(crate) fn raise_signs(game: &mut Game, id: PlayerId) {
    let is_sign = |&sign: &ObjectId| game[sign].kind == types::SIGN;
    let near = Vec::from_iter(game.world.objects_touching(game.body(id).sector()).filter(is_sign));
    if near.into_iter().filter(|&sign| raise_sign(game, sign, id)).count() == 0 {
        objects::for_each_of_type(game, types::SIGN, |game, sign| _ = raise_sign(game, sign, id));
    }
}

/// Says whether the sign was still waiting.
fn raise_sign(game: &mut Game, sign: ObjectId, player: PlayerId) -> bool {
    let body = game[player].object;
    if objects::target_of(game, body).is_none_or(|target| game[target].kind != types::SIGN) {
        game[body].target = Some(sign);
    }
    let is_waiting = game[sign].state == game.type_of(sign).spawn_state;
    if is_waiting {
        game[sign].target = Some(body);
        game[sign].set_rise(SIGN_SPEED);
        objects::set_state(game, sign, states::SIGNSPIN1);
        audio::play_sound(game, game.type_of(sign).see_sound, Some(sign));
    }
    is_waiting
}

/// Takes control away, and starts the count to the end of the level.
#[doc(alias = "P_DoPlayerExit")]
pub(crate) fn start_exit(game: &mut Game, id: PlayerId, has_finished: bool) {
    let player = &mut game[id];
    if player.exiting != 0 {
        return;
    }
    (player.exiting, player.powers.air, player.powers.space_air) = (EXIT_TICS, 0, 0);
    if has_finished {
        player.flags.insert(PlayerFlags::FINISHED);
    }
    if std::mem::take(&mut player.climbing) != 0 {
        player.flags |= player.jump_flags();
        objects::set_player_state(game, id, states::PLAY_JUMP);
    } else if player.is(PlayerFlags::CHARGING) {
        player.flags.remove(PlayerFlags::CHARGING);
        objects::set_player_state(game, id, states::PLAY_STND);
    }
    audio::restore_music(game, id);
}
