//! The Spincushion, which walks for a while and then spins at its prey. Its top is spiked.
//!
//! The reaction time counts the steps of its walk, and `threshold` the turns of its spin.

use std::ops::ControlFlow;

use engine_core::math::{Angle, Fixed};
use engine_core::tick::Damage;
use engine_core::world::{ObjectId, PlayerId};

use super::parts::{self, enter, type_named};
use crate::behaviours::PLAIN;
use crate::behaviours::attacks::keep_bouncing;
use crate::definitions::{damage_types, states, types};
use crate::game::{Behaviour, Rules};
use crate::objects::angle_to;
use crate::state::PlayerFlags;
use crate::{Game, actions, objects, physics};

/// It has stopped once it goes no faster than this to the north or east.
const REST_SPEED: Fixed = Fixed::from_raw(2);

const SPINCUSHION: Behaviour = Behaviour { think: aim, touch_enemy: touch, ..PLAIN };

pub(super) fn register(rules: &mut Rules) {
    rules.behaviour(&[types::SPINCUSHION], &SPINCUSHION);
    rules.action("A_SharpChase", walk);
    rules.action("A_SharpSpin", spin);
    rules.action("A_SharpDecel", brake);
}

fn aim(game: &mut Game, id: ObjectId) -> ControlFlow<()> {
    if (states::SPINCUSHION_AIM1..=states::SPINCUSHION_AIM5).contains(&game[id].state)
        && let Some(prey) = objects::target_of(game, id)
    {
        objects::face(game, id, prey);
    }
    ControlFlow::Continue(())
}

fn walk(game: &mut Game, id: ObjectId, _: [i32; 2]) {
    if game[id].reaction_time == 0 {
        game[id].threshold = game.type_of(id).pain_chance;
        if enter(game, id, |kind| kind.missile_state) {
            actions::play_own(game, id, |kind| kind.attack_sound);
        }
        return;
    }
    parts::count_down(&mut game[id].reaction_time);
    actions::turn_to_walk(game, id);
    if actions::prey_of(game, id).is_some() {
        actions::walk_on(game, id);
    } else if !parts::look_round(game, id) {
        enter(game, id, |kind| kind.spawn_state);
    }
}

/// The arguments are the type of its dust, and the angle to turn by if it is not to face its prey.
fn spin(game: &mut Game, id: ObjectId, [dust, turn]: [i32; 2]) {
    let facing = game[id].angle;
    if let Some(prey) = objects::target_of(game, id).filter(|_| game[id].threshold != 0) {
        let (heading, speed) = (angle_to(game, id, prey), game.type_of(id).speed);
        physics::thrust(game, id, heading, game[id].scaled(speed));
        let cushion = &mut game[id];
        cushion.angle = if turn == 0 { heading } else { facing + Angle::from_raw(turn as u32) };
        parts::count_down(&mut cushion.threshold);
        if game.world.time % 2 == 1 {
            actions::play_own(game, id, |kind| kind.pain_sound);
        }
    } else {
        parts::reset_reaction(game, id);
        enter(game, id, |kind| kind.melee_state);
    }
    parts::kick_up_dust(game, id, type_named(dust), facing);
}

fn brake(game: &mut Game, id: ObjectId, _: [i32; 2]) {
    let momentum = &mut game[id].momentum;
    if momentum.x.max(momentum.y) > REST_SPEED {
        (momentum.x, momentum.y) = (momentum.x >> 1, momentum.y >> 1);
    } else {
        enter(game, id, |kind| kind.expiry_state);
    }
}

/// Only a player who bounces on their tail is safe on the spikes.
fn touch(game: &mut Game, id: ObjectId, player: PlayerId) {
    let body = game[player].object;
    let height = game[body].position.z - objects::middle(game, id).z;
    let is_above = game[body].upwards(height).is_positive();
    let spikes = Damage { kind: damage_types::SPIKE, ..Damage::by(id) };
    if is_above && game[player].flags.contains(PlayerFlags::BOUNCING) {
        game[body].momentum.z = -game[body].momentum.z;
        keep_bouncing(game, player);
    } else if !(is_above && objects::damage_object(game, body, spikes)) {
        (PLAIN.touch_enemy)(game, id, player);
    }
}
