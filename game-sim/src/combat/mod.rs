//! Missiles, blasts and homing.

mod missiles;

use engine_core::math::Fixed;
use engine_core::tick::Damage;
use engine_core::world::{Object, ObjectFlags, ObjectId};

use crate::{Game, objects, physics};

pub(crate) use self::missiles::*;

/// The bit of a damage type that lets a blast hurt the kin of whoever is to blame.
const CAN_HURT_SELF: u8 = 0x40;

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

/// Damages what is within `range` of an object, at that object's scale. Monitors are spared, and
/// so are the kin of whoever is to blame.
#[doc(alias = "P_RadiusAttack")]
pub(crate) fn blast(
    game: &mut Game,
    spot: ObjectId,
    range: Fixed,
    damage: Damage,
    needs_sight: bool,
) {
    let range = range * game[spot].scale;
    let damage = Damage { inflictor: Some(spot), amount: 1, ..damage };
    let source = damage.source.and_then(|source| game.world.get(source));
    let spared = source.map(|source| source.kind).filter(|_| damage.kind.0 & CAN_HURT_SELF == 0);
    objects::for_each_near(game, game[spot].xy(), range, |game, id| {
        if id == spot || Some(game[id].kind) == spared {
            return;
        }
        (game.behaviour(id).feel_blast)(game, id, damage, needs_sight);
        if is_in_blast(&game[id], &game[spot], range)
            && (!needs_sight || game.world.can_see(id, spot))
        {
            objects::damage_object(game, id, damage);
        }
    });
}

fn is_in_blast(victim: &Object, spot: &Object, range: Fixed) -> bool {
    let offset = victim.xy().extend(victim.position.z + (victim.height >> 1)) - spot.position;
    let is_on_floor_above = victim.floor > spot.position.z && spot.ceiling < victim.position.z;
    let is_on_floor_below = victim.ceiling < spot.position.z && spot.floor > victim.position.z;
    victim.flags & (ObjectFlags::MONITOR | ObjectFlags::SHOOTABLE) == ObjectFlags::SHOOTABLE
        && (offset.approx_length() - victim.radius).max(Fixed::ZERO) < range
        && !is_on_floor_above
        && !is_on_floor_below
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
