//! Spring Shells, turtles with a spring on their backs. The yellow one leaves its spring behind.

use engine_core::world::{ObjectFlags, ObjectId};

use crate::behaviours::{PLAIN, PLAIN_MOVEMENT};
use crate::definitions::types;
use crate::game::{Behaviour, CollisionResult, Movement, Rules};
use crate::{Game, objects, physics};

/// How much of its top is spring, in units.
const SPRING_DEPTH: i32 = 8;

const GREEN: Behaviour =
    Behaviour { movement: Movement { be_hit: Some(spring), ..PLAIN_MOVEMENT }, ..PLAIN };

const YELLOW: Behaviour = Behaviour {
    death: |game, id, _| _ = objects::spawn_on(game, id, types::YELLOWSPRING),
    ..GREEN
};

pub(super) fn register(rules: &mut Rules) {
    rules.behaviour(&[types::SPRINGSHELL], &GREEN);
    rules.behaviour(&[types::YELLOWSHELL], &YELLOW);
}

/// It launches a player or a pushable whose feet are about to reach the spring.
fn spring(game: &mut Game, id: ObjectId, mover: ObjectId) -> Option<CollisionResult> {
    let (shell, rider) = (&game[id], &game[mover]);
    let can_ride = rider.player.is_some() || rider.flags.contains(ObjectFlags::PUSHABLE);
    if !can_ride || !shell.is_alive() || !rider.is_alive() {
        return None;
    }
    let (feet, top) = match shell.is_flipped() {
        true => (-rider.top(), -shell.position.z),
        false => (rider.position.z, shell.top()),
    };
    let next = feet + shell.upwards(rider.momentum.z);
    // Upside down the spring has no depth, so only feet that cross its top meet it.
    let base = top - shell.upwards(shell.scaled(SPRING_DEPTH));
    let is_in_spring = |height| base < height && height < top;
    if (feet > top && next <= top) || is_in_spring(next) {
        physics::fire_spring(game, id, mover);
        Some(CollisionResult::Pass)
    } else {
        is_in_spring(feet).then_some(CollisionResult::Pass)
    }
}
