//! The object that follows a player about.

use engine_core::world::PlayerId;

use crate::Game;

pub(crate) fn after_think(_: &mut Game, _: PlayerId) {}
