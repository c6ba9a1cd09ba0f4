//! Objects that can be pushed.

use engine_core::level::Thing;
use engine_core::math::FixedVec2;
use engine_core::world::{Modes, ObjectFlags, ObjectId};

use crate::{Game, physics, player, specials};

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
    } else {
        carry_riders(game, id);
        player::bust_with_pushable(game, id);
    }
    specials::trigger_by_pushable(game, id);
}

/// Moves the players who stand on a pushable as far as it is about to move.
fn carry_riders(game: &mut Game, id: ObjectId) {
    for player in game.player_ids() {
        let (rider, mount) = (game.body(player), &game[id]);
        let gap = match rider.is_flipped() {
            true => mount.position.z - rider.top(),
            false => rider.position.z - mount.top(),
        };
        if gap.abs() <= mount.scale && rider.bounds().overlaps(mount.bounds()) {
            let (rider, step) = (game[player].object, mount.momentum.xy());
            physics::try_move_by(game, rider, step);
        }
    }
}
