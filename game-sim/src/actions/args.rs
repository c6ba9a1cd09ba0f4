//! Reading an action's arguments.

use engine_core::math::Fixed;
use engine_core::world::{ObjectId, StateId};

use crate::{Game, objects};

/// Many arguments pack two signed numbers: the high half, then the low.
pub(crate) fn halves(arg: i32) -> (i32, i32) {
    (arg >> 16, i32::from(arg as i16))
}

/// [`halves`], where the low one has no sign.
pub(crate) fn unsigned_halves(arg: i32) -> (i32, i32) {
    (arg >> 16, arg & 0xFFFF)
}

/// Enters the state that an argument names, if there is one.
pub(crate) fn go_to(game: &mut Game, id: ObjectId, state: i32) {
    if (state as usize) < game.definitions.states.entries().len() {
        objects::set_state(game, id, StateId(state as u32));
    }
}

/// A length in units, at an object's scale. Only the argument's low half counts.
pub(super) fn scaled_units(game: &Game, id: ObjectId, units: i32) -> Fixed {
    Fixed::from_int(units) * game[id].scale
}

/// Whether another object is within a range on the map. A range of 0 has no limit.
pub(super) fn is_within(game: &Game, id: ObjectId, other: ObjectId, range: i32) -> bool {
    let distance = objects::distance_to(game, id, other);
    range == 0 || distance <= scaled_units(game, id, range)
}

/// The target for 1, the tracer for 2, and otherwise the object itself.
pub(super) fn self_or_link(game: &Game, id: ObjectId, which: i32) -> Option<ObjectId> {
    match which {
        1 | 2 => objects::linked(game, id, which == 2),
        _ => Some(id),
    }
}
