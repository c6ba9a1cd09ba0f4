//! The spike ball, and those that circle another object.

use engine_core::math::{Angle, Fixed, FixedVec2};
use engine_core::world::ObjectId;

use crate::behaviours::PLAIN;
use crate::definitions::types;
use crate::game::{Behaviour, Rules};
use crate::{Game, objects};

/// The radius of the circle, in units for each degree of a tic's turn.
const RADIUS_PER_SPEED: i32 = 12;

const SPIKE_BALL: Behaviour = Behaviour { floats_unless: Some(0), ..PLAIN };

pub(super) fn register(rules: &mut Rules) {
    rules.action("A_RotateSpikeBall", circle);
    rules.behaviour(&[types::SPIKEBALL], &SPIKE_BALL);
}

fn circle(game: &mut Game, id: ObjectId, [round_tracer, _]: [i32; 2]) {
    let Some(centre) = objects::linked(game, id, round_tracer != 0) else {
        return objects::remove_object(game, id);
    };
    let speed = Fixed::from_raw(game.type_of(id).speed);
    if speed.is_zero() {
        return;
    }
    game[id].angle += Angle::from_degrees(speed);
    let offset = FixedVec2::polar(game[id].angle, speed * RADIUS_PER_SPEED * game[id].scale);
    objects::move_to(game, id, objects::middle(game, centre) + offset.extend(Fixed::ZERO));
}
