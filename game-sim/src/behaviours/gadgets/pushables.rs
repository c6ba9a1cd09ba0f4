//! Objects that can be pushed.

use engine_core::level::Thing;
use engine_core::math::FixedVec2;
use engine_core::world::{Modes, ObjectFlags, ObjectId};

use crate::{Game, physics, specials};

pub(crate) fn set_up_pushable(game: &mut Game, id: ObjectId, thing: &Thing) {
    let object = &mut game[id];
    match thing.args[0] {
        1 => {
            object.modes.insert(Modes::SLIDE_PUSH);
            object.flags.insert(ObjectFlags::BOUNCE);
        }
        2 => object.flags.remove(ObjectFlags::PUSHABLE),
        3 => object.modes.insert(Modes::CLASSIC_PUSH),
        _ => {}
    }
}

#[doc(alias = "P_PushableThinker")]
pub(crate) fn think_pushable(game: &mut Game, id: ObjectId) {
    // The try in place is how it notices that its floor has gone.
    if game[id].momentum.xy().is_zero() {
        physics::try_move_by(game, id, FixedVec2::ZERO);
    }
    specials::trigger_by_pushable(game, id);
}
