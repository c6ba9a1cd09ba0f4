//! The rock spawner, and the rocks that it throws, which bounce until they stop and vanish.

use std::ops::ControlFlow::{self, Break, Continue};

use engine_core::math::{Fixed, FixedVec3};
use engine_core::world::ObjectId;

use crate::behaviours::scenery::{has_stopped_bouncing, play_one_of};
use crate::behaviours::{PLAIN, PLAIN_MOVEMENT};
use crate::definitions::types;
use crate::game::{Behaviour, Movement, Rules};
use crate::{Game, actions, objects, physics};

/// A rock is heard if it rebounds faster than this, in units per tic.
const AUDIBLE_SPEED: i32 = 2;

const ROCK: Behaviour = Behaviour {
    think: vanish_at_rest,
    rolls_downhill: true,
    movement: Movement { rebound: Some(rebound), ..PLAIN_MOVEMENT },
    ..PLAIN
};

pub(super) fn register(rules: &mut Rules) {
    rules.action("A_RockSpawn", throw_rock);
    rules.behaviour(&[types::FALLINGROCK], &ROCK);
}

/// The thing gives the speed in sixteenths, the period, whether the speed varies, and the type that
/// the rocks look like.
fn throw_rock(game: &mut Game, id: ObjectId, [_, fallback]: [i32; 2]) {
    let Some(thing) = objects::thing_of(game, id) else { return };
    let (angle, [sixteenths, period, varies, ..]) = (thing.facing(), thing.args);
    let model = thing.strings[0].as_deref().map_or(types::ROCKCRUMBLE1, |name| {
        game.definitions.object_type(name).unwrap_or(types::NULL)
    });
    let mut speed = (Fixed::ratio(1, 16) * sixteenths).max(Fixed::EPSILON);
    if varies != 0 {
        speed += Fixed::ratio(game.world.random.byte().into(), 32);
    }

    let Some(rock) = objects::spawn(game, types::FALLINGROCK, game[id].position) else { return };
    objects::set_state(game, rock, game.definitions.types[model].spawn_state);
    (game[rock].angle, game[rock].momentum.z) = (angle, speed);
    physics::launch(game, rock, angle, speed);
    actions::call(game, "A_SetTics", id, [period, fallback]);
}

fn rebound(game: &mut Game, id: ObjectId, momentum: &mut FixedVec3) {
    physics::rebound(game, id, momentum);
    if game[id].upwards(momentum.z) > game[id].scaled(AUDIBLE_SPEED) {
        let kind = game.type_of(id);
        play_one_of(game, id, kind.active_sound, kind.reaction_time);
    }
    momentum.z = momentum.z / 2;
    if has_stopped_bouncing(&game[id], *momentum) {
        objects::remove_object(game, id);
    }
}

/// On a slope, a rock can stop without a last bounce.
fn vanish_at_rest(game: &mut Game, id: ObjectId) -> ControlFlow<()> {
    if game[id].momentum.is_zero() && game[id].reaches_ground() {
        objects::remove_object(game, id);
        return Break(());
    }
    physics::check_water(game, id);
    Continue(())
}
