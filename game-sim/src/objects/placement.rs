//! Where an object is, how big, and which way up. Nothing here tests for collisions.

use engine_core::math::{Fixed, FixedVec3};
use engine_core::world::{Modes, ObjectFlags, ObjectId, Status};

use crate::Game;

/// Puts an object somewhere. It keeps the floor and ceiling that it had.
#[doc(alias = "P_SetThingPosition")]
pub(crate) fn move_to(game: &mut Game, id: ObjectId, position: FixedVec3) {
    game[id].position.z = position.z;
    game.world.place(id, position.xy());
}

/// Gives an object new flags, and links it as they say.
pub(crate) fn set_flags(game: &mut Game, id: ObjectId, flags: ObjectFlags) {
    let changed = std::mem::replace(&mut game[id].flags, flags) ^ flags;
    if changed.intersects(ObjectFlags::NO_BLOCKMAP | ObjectFlags::NO_SECTOR) {
        game.world.relink(id);
    }
}

/// Makes an object fall upwards.
pub(crate) fn turn_over(game: &mut Game, id: ObjectId) {
    game[id].status.insert(Status::FLIPPED);
    game[id].modes.insert(Modes::FLIP);
}

/// Resizes an object, which then grows back to its goal. Its underside stays where it is, and it
/// is linked for its old size until it moves.
#[doc(alias = "P_SetScale")]
pub(crate) fn set_scale(game: &mut Game, id: ObjectId, scale: Fixed) {
    let object = &mut game[id];
    object.radius = object.radius / object.scale * scale;
    object.height = object.height / object.scale * scale;
    object.scale = scale;
}

/// [`set_scale`], for good.
pub(crate) fn set_scale_and_goal(game: &mut Game, id: ObjectId, scale: Fixed) {
    set_scale(game, id, scale);
    game[id].goal_scale = scale;
}
