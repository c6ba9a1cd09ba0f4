//! A Koopa's shell, which a player kicks into enemies and stops by landing on it.
//!
//! Its `threshold` counts down from a kick to [`SLIDING`], and from a stop to [`RESTING`]. On the
//! way it ignores players. Its `move_direction` is the way that it spins.

use std::ops::ControlFlow;

use engine_core::math::{Angle, FixedVec2};
use engine_core::tick::Damage;
use engine_core::world::{ObjectId, PlayerId};

use crate::behaviours::{PLAIN, PLAIN_MOVEMENT};
use crate::definitions::{sounds, types};
use crate::game::{Behaviour, CollisionResult, Movement, Rules};
use crate::{Game, audio, objects, physics};

const KICKED: i32 = 52;
const SLIDING: i32 = 35;
const STOPPED: i32 = SLIDING - 1;
const RESTING: i32 = 0;

const SHELL: Behaviour = Behaviour {
    think: slide,
    touch,
    movement: Movement {
        hit: Some(bowl_over),
        wall_bounce: |momentum| momentum,
        has_friction: |_, _| false,
        ..PLAIN_MOVEMENT
    },
    ..PLAIN
};

pub(super) fn register(rules: &mut Rules) {
    rules.behaviour(&[types::SHELL], &SHELL);
}

fn slide(game: &mut Game, id: ObjectId) -> ControlFlow<()> {
    let shell = &mut game[id];
    if !matches!(shell.threshold, RESTING | SLIDING) {
        shell.threshold = shell.threshold.wrapping_sub(1);
    }
    if shell.threshold >= SLIDING {
        shell.angle += if shell.move_direction == 1 { Angle::DEG_22_5 } else { -Angle::DEG_22_5 };
        send(game, id, game[id].momentum.xy().angle());
    }
    ControlFlow::Continue(())
}

fn send(game: &mut Game, id: ObjectId, heading: Angle) {
    physics::launch(game, id, heading, game[id].scaled(game.type_of(id).speed));
}

fn touch(game: &mut Game, id: ObjectId, player: PlayerId) {
    let (body, toucher) = (game[player].object, game.body(player));
    let is_above = toucher.upwards(toucher.position.z - objects::middle(game, id).z).is_positive();
    let is_stomp = is_above && toucher.rise().is_negative();
    match game[id].threshold {
        RESTING => {
            send(game, id, toucher.angle);
            let shell = &mut game[id];
            shell.move_direction = if shell.move_direction == 1 { -1 } else { 1 };
            (shell.target, shell.threshold) = (Some(body), KICKED);
        }
        SLIDING if is_stomp => {
            let shell = &mut game[id];
            shell.momentum.set_xy(FixedVec2::ZERO);
            (shell.target, shell.threshold) = (None, STOPPED);
        }
        SLIDING => {
            let source = objects::target_of(game, id);
            objects::damage_object(game, body, Damage { source, ..Damage::by(id) });
            return;
        }
        _ => return,
    }
    audio::play_sound(game, sounds::MARIO2, Some(body));
    if is_stomp {
        game[body].momentum.z = -game[body].momentum.z;
    }
}

/// It strikes as a missile does, but goes on afterwards, and leaves players to [`touch`].
fn bowl_over(game: &mut Game, id: ObjectId, other: ObjectId) -> Option<CollisionResult> {
    let theirs = &game.behaviour(other).movement;
    let result = theirs.be_hit.and_then(|rule| rule(game, other, id));
    let is_level = |game: &Game| Some(game.world.get(id)?.is_level_with(game.world.get(other)?));
    if result.is_some() || is_level(game) != Some(true) || game[other].player.is_some() {
        return result.or(Some(CollisionResult::Pass));
    }
    theirs.be_shot.and_then(|rule| rule(game, other, id)).or_else(|| {
        physics::strike(game, id, other);
        Some(CollisionResult::Pass)
    })
}
