//! The Egg Guard, which marches behind a shield, and chases a player once that is gone.
//!
//! The shield is the guard's tracer, and the guard the shield's target. With its option the guard
//! is twice as fast.

use std::ops::ControlFlow;

use engine_core::level::Thing;
use engine_core::math::{Angle, Fixed, FixedVec2};
use engine_core::tick::Damage;
use engine_core::world::{Modes, Object, ObjectFlags, ObjectId, PlayerId, Status};

use super::parts::{self, enter, has_option, launch_ahead};
use crate::behaviours::attacks::break_glide;
use crate::behaviours::{PLAIN, PLAIN_MOVEMENT};
use crate::definitions::types;
use crate::game::{Behaviour, CollisionResult, Movement, Rules};
use crate::objects::{angle_to, offset_to, thing_arg, tracer_of};
use crate::physics::Ledges;
use crate::{Game, actions, audio, objects, physics};

/// The place in the guard's `extra` of its marching speed, in units. A blow makes it negative.
const PACE: usize = 0;
/// The guard's `threshold` once it has lost its shield.
const UNSHIELDED: i32 = 42;
/// It keeps to a direction for this many more steps than other walkers.
const PERSISTENCE: i32 = 5;

const GUARD: Behaviour = Behaviour {
    spawn: take_up_shield,
    set_up: read_speed,
    movement: Movement { feel_blast: lose_shield, ..PLAIN_MOVEMENT },
    ..PLAIN
};

const SHIELD: Behaviour = Behaviour {
    spawn: |game, id| game[id].modes.insert(Modes::INVERT_AIMABLE),
    touch: touch_shield,
    death: fly_off,
    dead_think: blink,
    is_crushable: true,
    movement: Movement { be_shot: Some(stop_missile), ..PLAIN_MOVEMENT },
    ..PLAIN
};

pub(super) fn register(rules: &mut Rules) {
    rules.behaviour(&[types::EGGGUARD], &GUARD);
    rules.behaviour(&[types::EGGSHIELD], &SHIELD);
    rules.action("A_GuardChase", advance);
    rules.action("A_EggShield", follow_guard);
}

fn take_up_shield(game: &mut Game, id: ObjectId) {
    let height = parts::spawn_height(&game[id]);
    game[id].tracer = parts::spawn_part(game, id, types::EGGSHIELD, height);
}

fn read_speed(game: &mut Game, id: ObjectId, thing: &Thing) {
    if thing.args[1] != 0 {
        game[id].modes.insert(Modes::AMBUSH);
    }
}

fn haste(game: &Game, id: ObjectId) -> i32 {
    if has_option(game, id) { 2 } else { 1 }
}

fn advance(game: &mut Game, id: ObjectId, _: [i32; 2]) {
    parts::count_down(&mut game[id].reaction_time);
    if game[id].threshold == UNSHIELDED {
        actions::turn_to_walk(game, id);
        if actions::keep_prey(game, id).is_none() {
            return;
        }
        chase(game, id);
    } else if tracer_of(game, id).is_some_and(|shield| game[shield].health != 0) {
        march(game, id);
    } else {
        (game[id].tracer, game[id].threshold) = (None, UNSHIELDED);
        enter(game, id, |kind| kind.pain_state);
        return game[id].flags.insert(ObjectFlags::SPECIAL | ObjectFlags::SHOOTABLE);
    }
    // The shield moves at once, so that it does not lag.
    if let Some(shield) = tracer_of(game, id).filter(|_| game.world.contains(id)) {
        objects::run_state_action(game, shield, game[shield].state);
    }
}

/// At an obstacle it turns the way that its thing's first argument says.
fn march(game: &mut Game, id: ObjectId) {
    let speed = game[id].scaled(game[id].extra[PACE]) * haste(game, id);
    let goal = game[id].xy() + FixedVec2::polar(game[id].angle, speed);
    if !speed.is_zero() && !physics::try_move(game, id, goal, Ledges::Avoid) && speed.is_positive()
    {
        let turn = match thing_arg(game, id, 0) {
            Some(1) => Angle::DEG_270,
            Some(2) => Angle::DEG_90,
            _ => Angle::DEG_180,
        };
        game[id].angle += turn;
    }
    if game[id].extra[PACE] < game.type_of(id).speed {
        game[id].extra[PACE] += 1;
    }
}

fn chase(game: &mut Game, id: ObjectId) {
    let speed = game.type_of(id).speed.wrapping_mul(haste(game, id));
    game[id].move_count = game[id].move_count.wrapping_sub(1);
    if game[id].move_count < 0 || !actions::step(game, id, speed) {
        actions::choose_direction(game, id);
        game[id].move_count = game[id].move_count.wrapping_add(PERSISTENCE);
    }
}

fn lose_shield(game: &mut Game, id: ObjectId, blast: Damage, _: bool) {
    if let Some(shield) = tracer_of(game, id) {
        objects::kill_object(game, shield, blast);
    }
}

fn follow_guard(game: &mut Game, id: ObjectId, _: [i32; 2]) {
    let Some(owner) = parts::owner_or_remove(game, id) else { return };
    let (guard, shield) = (&game[owner], &game[id]);
    let point = guard.xy() + FixedVec2::polar(guard.angle, shield.scale);
    let z = if guard.is_flipped() { guard.top() - shield.height } else { guard.position.z };
    let (shift, flip) = (point - shield.xy(), guard.status & Status::FLIPPED);
    let &Object { angle, scale, goal_scale, floor, ceiling, .. } = guard;

    game[id].status |= flip;
    (game[id].angle, game[id].position.z) = (angle, z);
    objects::set_scale(game, id, scale);
    (game[id].goal_scale, game[id].floor, game[id].ceiling) = (goal_scale, floor, ceiling);
    if !shift.is_zero() {
        game.world.place(id, point);
        push_player(game, id, shift);
    }
}

fn push_player(game: &mut Game, id: ObjectId, shift: FixedVec2) {
    let is_in_the_way = |&body: &ObjectId| {
        let (way, reach) = (offset_to(game, id, body), game[id].radius + game[body].radius);
        !game[body].is_spectator
            && game[id].is_level_with(&game[body])
            && way.x.abs().max(way.y.abs()) < reach
            && is_in_front(game, id, body)
    };
    if let Some(body) = game.player_ids().map(|player| game[player].object).find(is_in_the_way) {
        game[body].momentum += shift.extend(Fixed::ZERO);
    }
}

fn is_in_front(game: &Game, id: ObjectId, other: ObjectId) -> bool {
    (angle_to(game, id, other) - game[id].angle).abs() <= Angle::DEG_90
}

/// Its front throws a player back, and makes the guard stagger. A touch from behind breaks it.
fn touch_shield(game: &mut Game, id: ObjectId, player: PlayerId) {
    let body = game[player].object;
    let before = game[body].momentum;
    if !is_in_front(game, id, body) {
        game[body].momentum = (-before.xy() / 2).extend(-before.z);
        return objects::collect(game, id, player);
    }
    let speed = before.xy().approx_length().max(game[id].scale);
    game[body].momentum = FixedVec2::polar(game[id].angle, speed).extend(-before.z);
    break_glide(game, player);
    game[player].moves.homing = 0;
    audio::play_sound(game, game.type_of(id).pain_sound, Some(body));
    if let Some(guard) = objects::target_of(game, id) {
        game[guard].extra[PACE] = game.type_of(guard).speed.wrapping_neg();
    }
}

/// It stops every missile, and one from behind breaks it.
fn stop_missile(game: &mut Game, id: ObjectId, missile: ObjectId) -> Option<CollisionResult> {
    let origin = offset_to(game, id, missile) - game[missile].momentum;
    if origin.xy().angle() - game[id].angle - Angle::DEG_90 < Angle::DEG_180 {
        objects::kill_object(game, id, Damage::by(missile));
    }
    Some(CollisionResult::Refuse)
}

fn fly_off(game: &mut Game, id: ObjectId, _: Damage) {
    launch_ahead(game, id, game[id].scaled(3));
    let shield = &mut game[id];
    shield.set_rise(shield.scaled(4));
    shield.flags = (shield.flags | ObjectFlags::NO_CLIP_HEIGHT) - ObjectFlags::NO_GRAVITY;
}

fn blink(game: &mut Game, id: ObjectId) -> ControlFlow<()> {
    game[id].modes.toggle(Modes::HIDDEN);
    ControlFlow::Continue(())
}
