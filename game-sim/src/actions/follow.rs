//! Actions that keep an object beside, round or after another.

use engine_core::math::{Angle, Fixed, FixedVec2};
use engine_core::world::{Modes, ObjectId, Status};

use super::angles::degrees;
use super::{halves, scaled_units};
use crate::game::Rules;
use crate::{Game, objects};

pub(super) fn register(rules: &mut Rules) {
    rules.action("A_CapeChase", stay_beside);
    rules.action("A_SparkFollow", circle_super_player);
    rules.action("A_Custom3DRotate", orbit);
    rules.action("A_HomingChase", home_in);
}

/// The arguments' halves are the height and whether to follow the tracer, and the offsets
/// forwards and to the right.
fn stay_beside(game: &mut Game, id: ObjectId, [vertical, horizontal]: [i32; 2]) {
    let ((up, tracer), (forwards, right)) = (halves(vertical), halves(horizontal));
    let Some(leader) = objects::linked(game, id, tracer != 0).filter(|&it| game[it].is_alive())
    else {
        return objects::remove_object(game, id);
    };
    let [up, forwards, right] = [up, forwards, right].map(|units| scaled_units(game, id, units));
    let (angle, leader) = (objects::drawn_angle(game, leader), &game[leader]);
    let offset = FixedVec2::polar(angle, forwards) + FixedVec2::polar(angle - Angle::DEG_90, right);
    let is_flipped = leader.is_flipped();
    let z = if is_flipped { leader.top() - game[id].height - up } else { leader.position.z + up };
    let position = (leader.xy() + offset).extend(z);

    let follower = &mut game[id];
    follower.angle = angle;
    follower.status.set(Status::FLIPPED, is_flipped);
    follower.modes.set(Modes::FLIP, is_flipped);
    objects::move_to(game, id, position);
}

/// The type's damage is the degrees that it turns, and its speed is the radius.
fn circle_super_player(game: &mut Game, id: ObjectId, _: [i32; 2]) {
    let Some(centre) = objects::target_of(game, id).filter(|&target| {
        let target = &game[target];
        target.is_alive() && target.player.is_none_or(|it| game[it].powers.super_form != 0)
    }) else {
        return objects::remove_object(game, id);
    };
    let (kind, spark, centre) = (game.type_of(id), &game[id], &game[centre]);
    let angle = spark.angle + degrees(kind.damage);
    let point = centre.xy() + FixedVec2::polar(angle, Fixed::from_raw(kind.speed) * spark.scale);
    let z = match centre.is_flipped() {
        true => centre.top() - centre.height / 3,
        false => centre.position.z + centre.height / 3 - spark.height,
    };
    game[id].angle = angle;
    objects::move_to(game, id, point.extend(z));
}

/// The arguments' halves are the height and radius of the orbit, and its horizontal and vertical
/// speeds in tenths of a degree. `move_direction` is the angle from straight up.
fn orbit(game: &mut Game, id: ObjectId, [shape, speeds]: [i32; 2]) {
    let Some(centre) = objects::target_of(game, id).filter(|&it| game[it].health != 0) else {
        return objects::remove_object(game, id);
    };
    if speeds == 0 {
        return;
    }
    let ((up, radius), (across, over)) = (halves(shape), halves(speeds));
    let [up, radius] = [up, radius].map(|units| scaled_units(game, id, units));
    let turn = |tenths| Angle::from_degrees(Fixed::from_int(tenths) / 10);
    let angle = game[id].angle + turn(across);
    let tilt = Angle::from_raw(game[id].move_direction as u32) + turn(over);
    (game[id].angle, game[id].move_direction) = (angle, tilt.signed());

    let direction = match over {
        0 => FixedVec2::polar(angle, Fixed::ONE).extend(Fixed::ZERO),
        _ => FixedVec2::polar(angle, tilt.sin()).extend(tilt.cos()),
    };
    let mut position = objects::middle(game, centre) + direction * radius;
    position.z += up - game[id].height / 2;
    objects::move_to(game, id, position);
}

fn home_in(game: &mut Game, id: ObjectId, [speed, whom]: [i32; 2]) {
    let Some(goal) = objects::linked(game, id, whom == 1).filter(|&it| game[it].health != 0) else {
        return;
    };
    objects::face(game, id, goal);
    let way = objects::offset_to(game, id, goal);
    let direction = way / way.approx_length().max(Fixed::EPSILON);
    game[id].momentum = direction * (Fixed::from_raw(speed) * game[id].scale);
}
