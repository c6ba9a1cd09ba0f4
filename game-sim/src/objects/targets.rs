//! The objects that an object points at.

use engine_core::math::FixedVec3;
use engine_core::world::ObjectId;

use crate::Game;

/// An object's target, if that is still there.
pub(crate) fn target_of(game: &Game, id: ObjectId) -> Option<ObjectId> {
    linked(game, id, false)
}

/// An object's tracer or else its target, if that is still there.
pub(crate) fn linked(game: &Game, id: ObjectId, tracer: bool) -> Option<ObjectId> {
    let link = if tracer { game[id].tracer } else { game[id].target };
    link.filter(|&other| game.world.contains(other))
}

pub(crate) fn face(game: &mut Game, id: ObjectId, other: ObjectId) {
    game[id].angle = (game[other].xy() - game[id].xy()).angle();
}

pub(crate) fn middle(game: &Game, id: ObjectId) -> FixedVec3 {
    game[id].xy().extend(game[id].position.z + game[id].height / 2)
}
