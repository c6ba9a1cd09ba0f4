//! How a solid spike hurts: at its point only. From any other side it just blocks.

use engine_core::math::{Angle, Fixed};
use engine_core::tick::Damage;
use engine_core::world::{Object, ObjectFlags, ObjectId};

use crate::definitions::damage_types;
use crate::game::CollisionResult::{self, Pass};
use crate::state::{Ability, Pose};
use crate::{Game, objects, physics};

/// How far from straight on a player can meet a wall spike and be hurt.
const POINT_ANGLE: Angle = Angle::DEG_22_5;

fn stab(game: &mut Game, spike: ObjectId, victim: ObjectId) {
    objects::damage_object(game, victim, Damage { kind: damage_types::SPIKE, ..Damage::by(spike) });
}

fn is_solid(object: &Object) -> bool {
    object.flags.contains(ObjectFlags::SOLID)
}

/// A player who bounces on a tail is safe from a spike that points at it.
fn bounces_on(game: &Game, spike: &Object, body: &Object) -> bool {
    body.is_flipped() == spike.is_flipped()
        && body.player.is_some_and(|player| {
            game[player].stats.ability == Ability::Bounce && game[player].pose == Pose::Ability
        })
}

/// Whether a player's next move takes it down to a level `above` a spike's point.
fn falls_through(game: &Game, spike: &Object, body: &Object, above: Fixed, drift: Fixed) -> bool {
    let over_point = if spike.is_flipped() {
        spike.position.z - body.top()
    } else {
        body.position.z - spike.top()
    };
    let clearance = over_point - above;
    body.player.is_some()
        && is_solid(spike)
        && !clearance.is_negative()
        && !(clearance + spike.upwards(body.momentum.z - drift)).is_positive()
        && !bounces_on(game, spike, body)
}

/// A spike that comes out lifts whatever is solid to its point. It never climbs onto a player.
pub(super) fn rise_into(game: &mut Game, id: ObjectId, other: ObjectId) -> Option<CollisionResult> {
    let (spike, victim) = (&game[id], &game[other]);
    if !is_solid(spike) || !is_solid(victim) {
        if falls_through(game, spike, victim, -spike.scale, spike.momentum.z) {
            stab(game, id, other);
        }
        return game[other].player.map(|_| Pass);
    }
    if spike.is_level_with(victim) {
        let z = match spike.is_flipped() {
            true => spike.position.z - victim.height - spike.scale,
            false => spike.top() + spike.scale,
        };
        physics::set_origin(game, other, victim.xy().extend(z));
        if game[other].flags.contains(ObjectFlags::SHOOTABLE) {
            stab(game, id, other);
        }
    }
    Some(Pass)
}

pub(super) fn be_landed_on(
    game: &mut Game,
    id: ObjectId,
    other: ObjectId,
) -> Option<CollisionResult> {
    if falls_through(game, &game[id], &game[other], game[id].scale, Fixed::ZERO) {
        stab(game, id, other);
    }
    None
}

/// Whether a player is level with a solid wall spike, or stands on it.
fn is_in_line(spike: &Object, body: &Object) -> bool {
    let margin = spike.upwards(spike.scale);
    body.player.is_some()
        && is_solid(spike)
        && body.top() > spike.position.z + margin.min(Fixed::ZERO)
        && body.position.z < spike.top() + margin.max(Fixed::ZERO)
}

pub(super) fn jut_into(game: &mut Game, id: ObjectId, other: ObjectId) -> Option<CollisionResult> {
    if is_in_line(&game[id], &game[other]) {
        stab(game, id, other);
    }
    game[other].player.map(|_| Pass)
}

/// A player who has been knocked back passes through on the way out.
pub(super) fn be_run_into(
    game: &mut Game,
    id: ObjectId,
    other: ObjectId,
) -> Option<CollisionResult> {
    let player = game[other].player.filter(|_| is_solid(&game[id]))?;
    let bearing = objects::angle_to(game, objects::tracer_of(game, id)?, other);
    let (spike, body) = (&game[id], &game[other]);
    let course = body.momentum.xy();
    let is_leaving = !course.is_zero() && (course.angle() - bearing).abs() < Angle::DEG_90;
    if is_leaving && objects::is_in_pain(game, player) {
        return Some(Pass);
    }
    if is_in_line(spike, body) && (spike.angle - bearing).abs() <= POINT_ANGLE {
        stab(game, id, other);
    }
    None
}
