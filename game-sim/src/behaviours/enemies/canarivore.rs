//! The Canarivore, a plant whose gas clings to players and slows them.

use std::ops::ControlFlow;

use engine_core::math::Fixed;
use engine_core::world::{Modes, ObjectFlags, ObjectId, PlayerId};

use super::parts::type_named;
use crate::actions::DustRing;
use crate::behaviours::PLAIN;
use crate::definitions::types;
use crate::game::{Behaviour, Rules};
use crate::{Game, objects, physics};

/// The share of its speed that settled gas keeps each tic, and that a player in gas keeps.
const DRAG: Fixed = Fixed::from_raw((50 << 16) / 51);

const GAS: Behaviour = Behaviour { think: settle, touch: cling, ..PLAIN };

pub(super) fn register(rules: &mut Rules) {
    rules.behaviour(&[types::CANARIVORE_GAS], &GAS);
    rules.action("A_CanarivoreGas", exhale);
}

/// The first argument is the type of the gas.
fn exhale(game: &mut Game, id: ObjectId, [kind, _]: [i32; 2]) {
    let plant = &game[id];
    let (mouth, scale) = (plant.xy().extend(plant.position.z + plant.height / 5), plant.scale);
    for (count, speed) in [(4, Fixed::ZERO), (6, Fixed::ONE)] {
        let ring = DustRing { kind: type_named(kind), count, speed, first_size: Fixed::ONE / 10 };
        ring.spawn(game, mouth, scale);
    }
}

/// On reaching the ground it spreads at least as fast as it fell. Its option is set from then on.
fn settle(game: &mut Game, id: ObjectId) -> ControlFlow<()> {
    let gas = &mut game[id];
    let (drift, fall) = (gas.momentum.xy(), gas.momentum.z.abs());
    if gas.modes.contains(Modes::AMBUSH) {
        gas.momentum.set_xy(drift * DRAG);
    } else if (gas.altitude() + gas.rise()).is_negative() {
        gas.modes.insert(Modes::AMBUSH);
        if drift.length() < fall {
            physics::launch(game, id, drift.angle(), fall);
        }
    }
    ControlFlow::Continue(())
}

fn cling(game: &mut Game, id: ObjectId, player: PlayerId) {
    let body = game.parts(player).1;
    let behind = body.position - body.momentum / 2;
    body.momentum.set_xy(body.momentum.xy() * DRAG);
    game[id].momentum = game.body(player).momentum;
    game[id].flags.insert(ObjectFlags::NO_GRAVITY | ObjectFlags::NO_CLIP_HEIGHT);
    objects::move_to(game, id, behind);
}
