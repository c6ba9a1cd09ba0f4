//! Holding the first player to the path of one of SRB2's demos.

use engine_core::math::FixedVec3;
use engine_core::world::PlayerId;

use crate::Game;
use crate::state::{Departure, Input};

pub(crate) const DEMO_PLAYER: PlayerId = PlayerId(0);

/// From this version on, steering draws no random number.
const FIRST_STEADY_VERSION: u16 = 16;

/// Counts a tic of the demo, for as long as the game is given the demo's own input.
pub(crate) fn note_demo_input(game: &mut Game, input: Option<Input>) {
    let Some(playback) = &mut game.state.demo else { return };
    let next = playback.tics.and_then(|tics| playback.demo.tics.get(tics));
    let is_followed = next.is_some_and(|tic| Some(tic.command.into()) == input);
    playback.tics = playback.tics.filter(|_| is_followed).map(|tics| tics + 1);
}

/// Draws the random number that SRB2 drew when an old demo was recorded.
pub(super) fn stir_random(game: &mut Game, id: PlayerId) {
    if game.plays_demo_before(FIRST_STEADY_VERSION) && game[id].input.forward != 0 {
        game.world.random.fraction();
    }
}

/// Reports the first time that the player strays. As in SRB2, it is put back each time.
#[doc(alias = "G_ConsGhostTic")]
pub(crate) fn keep_to_demo_path(game: &mut Game) {
    let Some(playback) = &mut game.state.demo else { return };
    let Some(tic) = playback.tics.filter(|&tic| tic > 0) else { return };
    let Some(ghost) = &playback.demo.tics[tic - 1].ghost else { return };
    playback.ghost = ghost.position.unwrap_or(playback.ghost + ghost.momentum);

    let (recorded, id) = (playback.ghost, game.state.players[DEMO_PLAYER.0 as usize].object);
    let whole = |point: FixedVec3| [point.x, point.y, point.z].map(|it| it.raw() >> 16);
    let actual = game.state.world.get(id).map(|body| body.position);
    let Some(actual) = actual.filter(|&actual| whole(actual) != whole(recorded)) else { return };
    if playback.departure.is_none() {
        let departure = *playback.departure.insert(Departure { tic: tic as u32, recorded, actual });
        game.warn(departure.to_string());
    }
    game.world.place(id, recorded.xy());
    game[id].position.z = recorded.z;
}
