//! Koopa, who paces his bridge along x, and the axe that drops it.
//!
//! His `threshold` counts the steps left: eastwards if it is positive, and otherwise westwards.

use std::ops::ControlFlow::{self, Break, Continue};

use engine_core::level::Tag;
use engine_core::math::{Fixed, FixedVec2};
use engine_core::world::{Object, ObjectId, PlayerId};

use super::parts::{SECOND, speed_of};
use crate::behaviours::PLAIN;
use crate::definitions::{sounds, types};
use crate::game::{Behaviour, Rules};
use crate::{Game, audio, objects, physics, specials};

const STEPS: i32 = 2 * SECOND;

/// He is beaten once he has sunk this many units under the surface.
const DROWNING_DEPTH: i32 = 128;

const JUMP_CHANCE: Fixed = Fixed::ratio(1, 32);
const FLAME_CHANCE: Fixed = Fixed::ratio(1, 64);
const HAMMER_CHANCE: Fixed = Fixed::ratio(5, 256);

const JUMP_SPEED: Fixed = Fixed::from_int(5);
/// It cancels part of gravity.
const LIFT: Fixed = Fixed::from_f64(0.25);

const KOOPA: Behaviour = Behaviour { think, ..PLAIN };
const AXE: Behaviour = Behaviour { touch: cut_bridge, ..PLAIN };

pub(super) fn register(rules: &mut Rules) {
    rules.behaviour(&[types::KOOPA], &KOOPA);
    rules.behaviour(&[types::AXE], &AXE);
}

#[doc(alias = "P_KoopaThinker")]
fn think(game: &mut Game, id: ObjectId) -> ControlFlow<()> {
    physics::check_water(game, id);
    if game[id].water_top > game[id].top() + game[id].scaled(DROWNING_DEPTH) {
        if let Some(door) = objects::thing_arg(game, id, 0) {
            specials::raise_ceiling_to_highest(game, door as Tag);
        }
        objects::remove_object(game, id);
        return Break(());
    }
    pace(&mut game[id]);
    physics::xy_movement(game, id);
    hop(game, id);
    if game.world.random.chance(FLAME_CHANCE) {
        breathe_fire(game, id);
    } else if game.world.random.chance(HAMMER_CHANCE) {
        throw_hammer(game, id);
    }
    Continue(())
}

fn pace(koopa: &mut Object) {
    let direction = koopa.threshold.signum();
    if direction != 0 {
        koopa.momentum.x = koopa.scaled(direction);
    }
    koopa.threshold = match koopa.threshold {
        1 => -STEPS,
        -1 | 0 => STEPS,
        steps => steps - direction,
    };
}

fn hop(game: &mut Game, id: ObjectId) {
    let jumps = game.world.random.chance(JUMP_CHANCE);
    let koopa = &mut game[id];
    if koopa.position.z > koopa.floor {
        koopa.momentum.z += LIFT * koopa.scale;
    } else if jumps {
        koopa.momentum.z = JUMP_SPEED * koopa.scale;
    }
}

fn front(koopa: &Object, inset: Fixed) -> FixedVec2 {
    FixedVec2::new(koopa.position.x - koopa.radius + inset, koopa.position.y)
}

fn breathe_fire(game: &mut Game, id: ObjectId) {
    let z = game[id].position.z + Fixed::from_int(game.world.random.byte().into()) / 4;
    let mouth = front(&game[id], game[id].scaled(5)).extend(z);
    if let Some(flame) = objects::spawn(game, types::KOOPAFLAME, mouth) {
        game[flame].momentum.x = -(speed_of(game, flame) * game[flame].scale);
        audio::play_sound(game, sounds::KOOPFR, Some(flame));
    }
}

fn throw_hammer(game: &mut Game, id: ObjectId) {
    let hand = front(&game[id], Fixed::ZERO).extend(game[id].top());
    if let Some(hammer) = objects::spawn(game, types::HAMMER, hand) {
        let hammer = &mut game[hammer];
        (hammer.momentum.x, hammer.momentum.z) = (hammer.scaled(-5), hammer.scaled(7));
    }
}

fn cut_bridge(game: &mut Game, id: ObjectId, player: PlayerId) {
    if game[player].is_sidekick() {
        return;
    }
    if let Some(bridge) = objects::thing_arg(game, id, 0) {
        specials::collapse_bridge(game, bridge as Tag);
    }
    let koopa = objects::of_type(game, types::KOOPA).next();
    if let Some(koopa) = koopa {
        game[koopa].momentum.z = JUMP_SPEED;
    }
    objects::collect(game, id, player);
}
