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
    let (speed, goal, height) =
        (Fixed::from_raw(kind.speed), Fixed::from_raw(kind.damage), kind.height);
    let icon = &mut game[id];
    let altitude = match icon.is_flipped() {
        true => icon.ceiling - icon.position.z - height * icon.scale,
        false => icon.position.z - icon.floor,
    };
    icon.momentum.z =
        if altitude < goal * icon.scale { icon.upwards(speed * icon.scale) } else { Fixed::ZERO };
}

/// Puts a new monitor in the place of a broken one.
#[doc(alias = "P_MonitorFuseThink")]
pub(crate) fn respawn_monitor(game: &mut Game, id: ObjectId) {
    if let Some(new) = objects::spawn(game, game[id].kind, game[id].position) {
        game[new].modes = game[id].modes;
    }
    objects::remove_object(game, id);
}
