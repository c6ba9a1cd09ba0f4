//! A character that the game plays.

use engine_core::world::PlayerId;

use crate::Game;

pub(crate) fn think(_: &mut Game, _: PlayerId) -> bool {
    false
}
