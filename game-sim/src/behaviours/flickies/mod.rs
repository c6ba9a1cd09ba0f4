//! The animals that enemies release, and those that a map places.
//!
//! A flicky circles its target while its fuse is long, and wanders once that is short. Its
//! `move_direction` is 1 or -1 for the way round, and its tracer is its bubble under water.

mod fly;
mod home;
mod hop;
mod release;
mod seed;
mod steer;

use engine_core::math::Fixed;
use engine_core::world::{ObjectId, TypeId};

use super::PLAIN;
use crate::Game;
use crate::definitions::{colours, types};
use crate::game::{Behaviour, Rules};

pub(crate) use self::release::release;

const FISH: TypeId = types::FLICKY_08;

/// Each flicky, by the name that a level header gives it. The last two are secret.
const SPECIES: [(&str, TypeId); 18] = [
    ("BLUEBIRD", types::FLICKY_01),
    ("RABBIT", types::FLICKY_02),
    ("CHICKEN", types::FLICKY_03),
    ("SEAL", types::FLICKY_04),
    ("PIG", types::FLICKY_05),
    ("CHIPMUNK", types::FLICKY_06),
    ("PENGUIN", types::FLICKY_07),
    ("FISH", FISH),
    ("RAM", types::FLICKY_09),
    ("PUFFIN", types::FLICKY_10),
    ("COW", types::FLICKY_11),
    ("RAT", types::FLICKY_12),
    ("BEAR", types::FLICKY_13),
    ("DOVE", types::FLICKY_14),
    ("CAT", types::FLICKY_15),
    ("CANARY", types::FLICKY_16),
    ("SPIDER", types::SECRETFLICKY_01),
    ("BAT", types::SECRETFLICKY_02),
];

const FLICKY: Behaviour = Behaviour { shadow: Some(Fixed::ONE), ..PLAIN };
const COLOURED_FLICKY: Behaviour = Behaviour { spawn: colour_fish, ..FLICKY };

pub(super) fn register(rules: &mut Rules) {
    for (_, kind) in SPECIES {
        rules.behaviour(&[kind], if kind == FISH { &COLOURED_FLICKY } else { &FLICKY });
    }
    fly::register(rules);
    home::register(rules);
    hop::register(rules);
    release::register(rules);
    seed::register(rules);
    steer::register(rules);
}

fn colour_fish(game: &mut Game, id: ObjectId) {
    let is_red = game.world.random.chance(Fixed::HALF);
    game[id].look.colour = if is_red { colours::RED } else { colours::AQUA };
}

/// The speed of a leap, which reaches the same height in the weaker gravity under water.
fn leap_speed(speed: Fixed, is_underwater: bool) -> Fixed {
    if is_underwater { speed / Fixed::from_int(3).sqrt() } else { speed }
}
