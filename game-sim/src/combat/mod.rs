//! Missiles and homing.

mod missiles;

use engine_core::math::Fixed;
use engine_core::world::ObjectId;

use crate::{Game, objects, physics};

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

/// Sends an object straight at a living target, at its player's or its type's speed.
#[doc(alias = "P_HomingAttack")]
pub(crate) fn home_in(game: &mut Game, id: ObjectId, target: ObjectId) -> bool {
    if !game[target].is_alive() {
        return false;
    }
    let speed = match game[id].player {
        Some(player) => game[player].stats.action_speed * 2 / 3,
        None => Fixed::from_raw(game.type_of(id).speed),
    };
    let offset = game[target].position - game[id].position;
    let object = &mut game[id];
    object.momentum = offset * (speed * object.scale / offset.approx_length().max(Fixed::ONE));
    match object.player {
        Some(player) => objects::turn_player(game, player, offset.xy().angle()),
        None => object.angle = offset.xy().angle(),
    }
    true
}
