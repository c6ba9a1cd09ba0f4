//! Tumbleweeds, which a player kicks along and which bounce until they stop.

use engine_core::level::Thing;
use engine_core::math::{Fixed, FixedVec3};
use engine_core::world::{Modes, Object, ObjectId, PlayerId};

use crate::behaviours::{PLAIN, PLAIN_MOVEMENT};
use crate::definitions::types;
use crate::game::{Behaviour, Movement, Rules};
use crate::{Game, objects, physics};

/// It sets off by itself, and again whenever it would stop.
const RESTLESS: Modes = Modes::AMBUSH;

/// In units per tic, on each axis.
const FIRST_KICK: i32 = 16;
const LATER_KICK: i32 = 6;

const FRICTION: Fixed = Fixed::ratio(255, 256);
const LEAST_GRADIENT: Fixed = Fixed::ratio(1, 256);

const TUMBLEWEED: Behaviour = Behaviour {
    set_up,
    touch: be_kicked,
    rolls_downhill: true,
    movement: Movement {
        has_friction: |game, id| !is_on_slope(game, id),
        rebound: Some(rebound),
        ..PLAIN_MOVEMENT
    },
    ..PLAIN
};

pub(super) fn register(rules: &mut Rules) {
    rules.behaviour(&[types::BIGTUMBLEWEED, types::LITTLETUMBLEWEED], &TUMBLEWEED);
}

fn set_up(game: &mut Game, id: ObjectId, thing: &Thing) {
    if thing.args[0] != 0 {
        let speed = game[id].scaled(FIRST_KICK);
        let kick = diagonal_kick(game, speed, speed);
        game[id].momentum += kick;
        game[id].modes.insert(RESTLESS);
    }
}

fn diagonal_kick(game: &mut Game, speed: Fixed, rise: Fixed) -> FixedVec3 {
    let [x, y] =
        [(); 2].map(|()| if game.world.random.chance(Fixed::HALF) { speed } else { -speed });
    FixedVec3::new(x, y, rise)
}

fn be_kicked(game: &mut Game, id: ObjectId, player: PlayerId) {
    let kick = game.body(player).momentum;
    if !kick.xy().is_zero() {
        let rise = kick.xy().approx_length() / 4 + kick.z.max(Fixed::ZERO) / 8;
        game[id].momentum = kick.xy().extend(rise);
        objects::set_state(game, id, game.type_of(id).see_state);
    }
}

fn is_on_slope(game: &Game, id: ObjectId) -> bool {
    physics::slope_under(game, id).is_some_and(|slope| slope.gradient.abs() > LEAST_GRADIENT)
}

pub(in crate::behaviours) fn has_stopped_bouncing(object: &Object, momentum: FixedVec3) -> bool {
    momentum.x.abs().max(momentum.y.abs()) < object.scale && momentum.z.abs() < object.scaled(3)
}

fn rebound(game: &mut Game, id: ObjectId, momentum: &mut FixedVec3) {
    physics::rebound(game, id, momentum);
    game[id].friction = FRICTION;
    if !has_stopped_bouncing(&game[id], *momentum) {
        return;
    }
    if game[id].modes.contains(RESTLESS) {
        let speed = game[id].scaled(LATER_KICK);
        *momentum += diagonal_kick(game, speed, game[id].upwards(speed));
    } else if !is_on_slope(game, id) {
        *momentum = FixedVec3::ZERO;
        objects::set_state(game, id, game.type_of(id).spawn_state);
    }
}
