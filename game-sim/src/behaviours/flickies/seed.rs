//! The seed that some levels' enemies drop in place of a flicky. It grows into a flower.

use std::ops::ControlFlow;

use engine_core::math::Fixed;
use engine_core::world::ObjectId;

use crate::behaviours::{PLAIN, PLAIN_MOVEMENT};
use crate::definitions::types;
use crate::game::{Behaviour, Movement, Rules};
use crate::{Game, objects};

/// A flower starts at this share of its size, and gains the second each tic.
const SPROUT_DIVISOR: i32 = 16;
const GROWTH_TICS: i32 = 8;

const SEED: Behaviour = Behaviour {
    scenery_think: drift,
    movement: Movement { scenery_z_moved: take_root, ..PLAIN_MOVEMENT },
    ..PLAIN
};

pub(super) fn register(rules: &mut Rules) {
    rules.behaviour(&[types::SEED], &SEED);
}

/// The type's speed is negative, and is the fastest that it falls.
fn drift(game: &mut Game, id: ObjectId) -> ControlFlow<()> {
    let limit = Fixed::from_raw(game.type_of(id).speed);
    let seed = &mut game[id];
    seed.momentum.z = seed.upwards(seed.rise().max(limit));
    ControlFlow::Continue(())
}

fn take_root(game: &mut Game, id: ObjectId) -> ControlFlow<()> {
    if !game[id].reaches_ground() {
        return ControlFlow::Continue(());
    }
    let kind =
        if game.world.random.chance(Fixed::HALF) { types::GFZFLOWER1 } else { types::GFZFLOWER3 };
    let scale = game[id].scale;
    if let Some(flower) = objects::spawn_on(game, id, kind) {
        objects::set_scale_and_goal(game, flower, scale / SPROUT_DIVISOR);
        (game[flower].goal_scale, game[flower].scale_speed) = (scale, scale / GROWTH_TICS);
    }
    objects::remove_object(game, id);
    ControlFlow::Break(())
}
