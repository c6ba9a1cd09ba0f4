//! Missiles and homing.

mod homing;
mod missiles;

use engine_core::world::ObjectId;

use crate::{Game, physics};

pub(crate) use self::homing::{
    HALF_SPEED_MARK, feet_gap, home_in, is_aimable, is_exposed, spawn_lock_on,
};
pub(crate) use self::missiles::*;

/// Moves a missile by one tic's momentum now, and says whether it has stopped.
#[doc(alias = "P_RailThinker")]
pub(crate) fn fly_one_step(game: &mut Game, id: ObjectId) -> bool {
    let start = game[id].position;
    if !game[id].momentum.xy().is_zero() {
        physics::xy_movement(game, id);
    }
    if game.world.contains(id) && !game[id].momentum.z.is_zero() {
        _ = physics::z_movement(game, id);
    }
    game.world.get(id).is_none_or(|missile| missile.position == start)
}
