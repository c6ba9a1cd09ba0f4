//! A spiked ball that drops and rises again. Its move count is the height where it began.

use std::ops::ControlFlow;

use engine_core::math::{Fixed, FixedVec2};
use engine_core::world::ObjectId;

use crate::behaviours::PLAIN;
use crate::definitions::{sounds, states, types};
use crate::game::{Behaviour, Rules};
use crate::{Game, audio, objects};

const SPIKEBALL: Behaviour = Behaviour {
    spawn: |game, id| game[id].move_count = game[id].position.z.raw(),
    // The first argument delays its first drop.
    set_up: |game, id, thing| game[id].tics = game[id].tics.wrapping_add(thing.args[0].max(0)),
    think,
    ..PLAIN
};

pub(super) fn register(rules: &mut Rules) {
    rules.behaviour(&[types::SMASHINGSPIKEBALL], &SPIKEBALL);
}

fn think(game: &mut Game, id: ObjectId) -> ControlFlow<()> {
    let ball = &mut game[id];
    ball.momentum.set_xy(FixedVec2::ZERO);
    let is_home = !ball.upwards(ball.position.z - Fixed::from_raw(ball.move_count)).is_negative();
    match ball.state {
        states::SMASHSPIKE_FALL if ball.is_grounded() => {
            objects::set_state(game, id, states::SMASHSPIKE_STOMP1);
            audio::play_sound(game, sounds::SPSMSH, Some(id));
        }
        states::SMASHSPIKE_RISE2 if is_home => {
            ball.momentum.z = Fixed::ZERO;
            objects::set_state(game, id, states::SMASHSPIKE_FLOAT);
        }
        _ => {}
    }
    ControlFlow::Continue(())
}
