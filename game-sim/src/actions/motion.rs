//! Actions that turn, push and stop objects.

use engine_core::math::{Angle, Fixed, FixedVec2};
use engine_core::world::ObjectId;

use super::angles::{degrees, random_degrees};
use super::{halves, scaled_units};
use crate::game::Rules;
use crate::{Game, objects, physics};

pub(super) fn register(rules: &mut Rules) {
    rules.action("A_ChangeAngleAbsolute", |game, id, range| {
        game[id].angle = random_degrees(game, range);
    });
    rules.action("A_ChangeAngleRelative", |game, id, range| {
        let turn = random_degrees(game, range);
        game[id].angle += turn;
    });
    rules.action("A_MoveAbsolute", |game, id, [heading, speed]| {
        push(game, id, degrees(heading), scaled_units(game, id, speed), true);
    });
    rules.action("A_MoveRelative", |game, id, [turn, speed]| {
        push(game, id, game[id].angle + degrees(turn), scaled_units(game, id, speed), false);
    });
    rules.action("A_Thrust", |game, id, [speed, replaces]| {
        push(game, id, game[id].angle, scaled_units(game, id, speed), replaces != 0);
    });
    rules.action("A_ZThrust", thrust_up);
    rules.action("A_InstaLoop", loop_the_loop);
    rules.action("A_ForceStop", |game, id, [keeps_falling, _]| {
        let momentum = &mut game[id].momentum;
        *momentum =
            FixedVec2::ZERO.extend(if keeps_falling != 0 { momentum.z } else { Fixed::ZERO });
    });
    rules.action("A_PushAway", push_away);
    rules.action("A_KnockBack", |game, id, [tracer, _]| {
        if let Some(other) = objects::linked(game, id, tracer != 0) {
            let momentum = &mut game[other].momentum;
            momentum.set_xy(-momentum.xy());
        }
    });
}

/// Adds to an object's horizontal momentum, or `replaces` it.
fn push(game: &mut Game, id: ObjectId, heading: Angle, speed: Fixed, replaces: bool) {
    if replaces {
        physics::launch(game, id, heading, speed);
    } else {
        physics::thrust(game, id, heading, speed);
    }
}

/// The second argument's halves are set to lose the vertical and the horizontal momentum first.
fn thrust_up(game: &mut Game, id: ObjectId, [speed, options]: [i32; 2]) {
    let (replaces, stops) = halves(options);
    let object = &mut game[id];
    if stops != 0 {
        object.momentum.set_xy(FixedVec2::ZERO);
    }
    object.position.z += object.upwards(Fixed::EPSILON);
    let kept = if replaces != 0 { Fixed::ZERO } else { object.momentum.z };
    object.set_rise(Fixed::from_int(speed));
    object.momentum.z += kept;
}

/// Flies along one side of an upright polygon. The first argument's halves are the number of
/// sides, and which this is.
fn loop_the_loop(game: &mut Game, id: ObjectId, [sides, speed]: [i32; 2]) {
    let ((count, side), speed) = (halves(sides), Fixed::from_int(speed.max(1)));
    let pitch = Angle::from_scaled_degrees(Fixed::from_int(side) * 360, Fixed::from_int(count));
    push(game, id, game[id].angle, pitch.cos() * (speed * game[id].scale), true);
    game[id].set_rise(pitch.sin() * speed);
}

/// The second argument's halves pick the tracer over the target, and replace its momentum.
fn push_away(game: &mut Game, id: ObjectId, [speed, options]: [i32; 2]) {
    let (tracer, replaces) = halves(options);
    if let Some(other) = objects::linked(game, id, tracer != 0) {
        let heading = objects::angle_to(game, id, other);
        push(game, other, heading, scaled_units(game, id, speed), replaces != 0);
    }
}
