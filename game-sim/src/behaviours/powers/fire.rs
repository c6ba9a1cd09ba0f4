//! A fire flower's balls, and the flames that an elemental shield leaves.

use std::ops::ControlFlow::{self, Break, Continue};

use engine_core::math::{Fixed, FixedVec3};
use engine_core::world::{ObjectFlags, ObjectId};

use crate::behaviours::{PLAIN, PLAIN_MOVEMENT};
use crate::definitions::types;
use crate::game::{Behaviour, CollisionResult, Movement, Rules};
use crate::{Game, objects, physics, player};

/// A fireball goes out at this speed, and bounces up at this many units per tic.
const SLOWEST_BALL: Fixed = Fixed::from_int(16);
const BALL_BOUNCE: i32 = 5;

const BALL: Behaviour = Behaviour {
    think: fly,
    movement: Movement {
        strike,
        hit_ground: |game, id, momentum| {
            momentum.z = game[id].upwards(game[id].scaled(BALL_BOUNCE));
            Continue(())
        },
        ..PLAIN_MOVEMENT
    },
    ..PLAIN
};

const FLAME: Behaviour = Behaviour {
    think: burn,
    movement: Movement {
        stop: |game, id| {
            objects::remove_object(game, id);
            Break(())
        },
        hit_ground: |_, _, _| Continue(()),
        hit_ceiling: |_, _| Continue(()),
        ..PLAIN_MOVEMENT
    },
    ..PLAIN
};

pub(super) fn register(rules: &mut Rules) {
    rules.behaviour(&[types::FIREBALL], &BALL);
    rules.behaviour(&[types::SPINFIRE], &FLAME);
}

fn fly(game: &mut Game, id: ObjectId) -> ControlFlow<()> {
    if game[id].momentum.xy().approx_length() <= SLOWEST_BALL {
        objects::destroy(game, id);
        return Break(());
    }
    Continue(())
}

fn strike(game: &mut Game, id: ObjectId, victim: ObjectId) -> CollisionResult {
    let result = physics::strike(game, id, victim);
    if game[victim].flags.contains(ObjectFlags::ENEMY) {
        objects::destroy(game, id);
    }
    result
}

/// A flame falls until it lands, and then keeps to the ground.
fn burn(game: &mut Game, id: ObjectId) -> ControlFlow<()> {
    let flame = &mut game[id];
    if !flame.flags.contains(ObjectFlags::NO_GRAVITY) && flame.reaches_ground() {
        flame.flags.insert(ObjectFlags::NO_GRAVITY);
        flame.momentum = FixedVec3::new(player::FLAME_CREEP, Fixed::ZERO, Fixed::ZERO);
    }
    if flame.flags.contains(ObjectFlags::NO_GRAVITY) {
        flame.snap_to_ground();
    }
    (PLAIN.think)(game, id)
}
