//! A waving flag: a chain of flat strips, each of which follows the one before, two tics late.
//!
//! The chain runs through the tracers. `move_direction` is the angle that each passes on.

use std::ops::ControlFlow::{self, Continue};

use engine_core::math::{Angle, Fixed, FixedVec2};
use engine_core::world::{ObjectId, TypeId};

use crate::behaviours::PLAIN;
use crate::definitions::types;
use crate::game::{Behaviour, Rules};
use crate::{Game, objects};

const STRIP_COUNT: i32 = 17;

const RED: Behaviour =
    Behaviour { spawn: |game, id| unfurl(game, id, types::WAVINGFLAGSEG1), think: wave, ..PLAIN };
const BLUE: Behaviour =
    Behaviour { spawn: |game, id| unfurl(game, id, types::WAVINGFLAGSEG2), ..RED };

pub(super) fn register(rules: &mut Rules) {
    rules.behaviour(&[types::WAVINGFLAG1], &RED);
    rules.behaviour(&[types::WAVINGFLAG2], &BLUE);
}

fn unfurl(game: &mut Game, id: ObjectId, kind: TypeId) {
    let mut last = id;
    for index in 0..STRIP_COUNT {
        let Some(strip) = objects::spawn_on(game, id, kind) else { continue };
        game[strip].extra[0] = index;
        game[std::mem::replace(&mut last, strip)].tracer = Some(strip);
    }
}

/// How far the wind turns the first strip: the sum of three waves.
fn gust(time: u32) -> Angle {
    let phase = |degrees_a_tic| Angle::from_degrees(Fixed::from_int(time as i32) * degrees_a_tic);
    let sum = ((phase(4).sin() + phase(32).sin()) >> 1) + phase(18).sin() + phase(18).cos();
    Angle::from_raw((sum.raw() << 12) as u32)
}

fn wave(game: &mut Game, id: ObjectId) -> ControlFlow<()> {
    game[id].move_direction = (game[id].angle + gust(game.world.time)).signed();
    let mut last = id;
    for strip in objects::follow_links(game, id, objects::tracer_of) {
        let before = &game[std::mem::replace(&mut last, strip)];
        let point = before.xy() + FixedVec2::polar(before.angle, before.radius);
        let (z, angle) = (before.top() - (game[strip].scale >> 1), before.move_direction);
        game[strip].move_direction = game[strip].angle.signed();
        game[strip].angle = Angle::from_raw(angle as u32);
        objects::move_to(game, strip, point.extend(z));
    }
    Continue(())
}
