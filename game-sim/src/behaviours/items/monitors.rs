//! Monitors, and the icons that rise from them.

use engine_core::math::Fixed;
use engine_core::tick::Damage;
use engine_core::world::ObjectId;

use crate::game::CollisionResult;
use crate::{Game, objects};

pub(crate) fn attack_monitor(
    game: &mut Game,
    body: ObjectId,
    monitor: ObjectId,
) -> CollisionResult {
    let (attacker, target) = (&game[body], &game[monitor]);
    if attacker.position.z > target.top() + target.scale
        || attacker.top() < target.position.z - target.scale
    {
        return CollisionResult::Pass;
    }
    objects::damage_object(game, monitor, Damage::by(body));
    let attacker = &mut game[body];
    if attacker.rise().is_negative() {
        attacker.momentum.z = -attacker.momentum.z;
    }
    CollisionResult::Refuse
}

/// An icon's type holds its speed, and as its damage the height at which it stops.
pub(crate) fn raise_icon(game: &mut Game, id: ObjectId) {
    let kind = game.type_of(id);
    let (speed, goal) = (Fixed::from_raw(kind.speed), Fixed::from_raw(kind.damage));
    let icon = &mut game[id];
    let start = Fixed::from_raw(icon.extra[0]);
    let risen = icon.upwards(icon.position.z - start);
    icon.set_rise(if risen < goal * icon.scale { speed } else { Fixed::ZERO });
}
