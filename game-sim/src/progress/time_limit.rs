//! The time limit that a level's header may set.

use engine_core::tick::{Damage, TICS_PER_SECOND};

use crate::definitions::damage_types;
use crate::{Game, objects};

/// Kills the players once the time is up. They start again from the beginning.
pub(crate) fn enforce_time_limit(game: &mut Game) {
    let seconds = game.census.time_limit;
    if seconds == 0 || game.world.time != seconds.saturating_mul(TICS_PER_SECOND) {
        return;
    }
    for player in game.player_ids() {
        if game[player].exiting == 0 {
            game[player].checkpoint = None;
            objects::damage_object(
                game,
                game[player].object,
                Damage::of(damage_types::INSTANT_DEATH),
            );
        }
    }
}

pub(crate) fn is_time_up(game: &Game) -> bool {
    (1..=game.world.time / TICS_PER_SECOND).contains(&game.census.time_limit)
}
