//! The Buggle, a fly in a bubble that homes in on its tracer and leaves air behind.

use std::ops::ControlFlow;

use engine_core::tick::Damage;
use engine_core::world::{ObjectId, StateId, Status};

use super::parts::enter;
use crate::behaviours::PLAIN;
use crate::definitions::types;
use crate::game::{Behaviour, Rules};
use crate::objects::{distance_to, offset_to, tracer_of};
use crate::{Game, actions, objects};

/// How far it sees, in its own radii.
const SIGHT: i32 = 16;
/// A player who pops it from this near gets its bubble, in units.
const BREATHING_RANGE: i32 = 8;

const BUGGLE: Behaviour = Behaviour { think, death: release_bubble, ..PLAIN };

pub(super) fn register(rules: &mut Rules) {
    rules.behaviour(&[types::BUGGLE], &BUGGLE);
}

fn think(game: &mut Game, id: ObjectId) -> ControlFlow<()> {
    game[id].status.insert(Status::UNDERWATER);
    let sight = game[id].radius * SIGHT;
    let has_prey = tracer_of(game, id).is_some_and(|prey| {
        game[prey].player.is_some()
            && game[prey].is_alive()
            && offset_to(game, id, prey).approx_length() <= sight
    });
    if has_prey {
        chase(game, id);
        keep_state(game, id, game.type_of(id).see_state);
    } else {
        game[id].tracer = actions::look_for_player(game, id, sight, true).or(game[id].tracer);
        game[id].momentum = game[id].momentum >> 1;
        keep_state(game, id, game.type_of(id).spawn_state);
    }
    ControlFlow::Continue(())
}

fn keep_state(game: &mut Game, id: ObjectId, state: StateId) {
    if game[id].state != state {
        objects::set_state(game, id, state);
    }
}

/// The type's pain chance is the tics between its sounds.
fn chase(game: &mut Game, id: ObjectId) {
    actions::call(game, "A_HomingChase", id, [game.type_of(id).speed, 1]);
    game[id].position.z = game[id].position.z.max(game[id].floor);
    if game.world.time.is_multiple_of(game.type_of(id).pain_chance as u32) {
        actions::play_own(game, id, |kind| kind.active_sound);
    }
}

fn release_bubble(game: &mut Game, id: ObjectId, damage: Damage) {
    let position = match damage.inflictor.filter(|&body| is_player_near(game, id, body)) {
        Some(body) => objects::middle(game, body) + game[body].momentum,
        None => game[id].position,
    };
    if let Some(bubble) = objects::spawn(game, types::EXTRALARGEBUBBLE, position) {
        objects::set_scale_and_goal(game, bubble, game[id].scale);
        enter(game, bubble, |kind| kind.raise_state);
    }
}

fn is_player_near(game: &Game, id: ObjectId, other: ObjectId) -> bool {
    let (buggle, body) = (&game[id], &game[other]);
    let margin = body.scaled(BREATHING_RANGE);
    body.player.is_some()
        && distance_to(game, id, other) <= body.radius + buggle.radius + margin
        && body.position.z <= buggle.top() + margin
        && body.top() >= buggle.position.z - margin
}
