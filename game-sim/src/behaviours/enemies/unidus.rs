//! The Unidus, which throws the spiked balls that circle it.
//!
//! A ball's target is its owner, its move direction its place in the ring, and its `threshold` the
//! ring's radius. Its move count is set once it has been thrown.

use engine_core::math::{Angle, Fixed, FixedVec2};

use engine_core::world::{Modes, ObjectFlags, ObjectId, Status};

use super::parts::{self, MAX_PARTS, is_in, type_named};
use crate::behaviours::PLAIN;
use crate::definitions::types;
use crate::game::{Behaviour, Rules};
use crate::objects::Height;
use crate::objects::{angle_to, distance_to};
use crate::{Game, objects, physics};

/// How far a ball turns on each call.
const SPIN: Angle = Angle::DEG_11_25;
/// In units.
const THROW_RANGE: i32 = 1024;

/// The first argument of a ball's action says when it is thrown, if ever.
const AT_PREY: i32 = 1;
const AFTER_CHARGE: i32 = 2;

/// The place in `extra` of how far a ball has followed its owner's charge, and its values.
const PROGRESS: usize = 1;
const SPAWNED: i32 = 0;
const READY: i32 = 1;
const CHARGED: i32 = 2;

const UNIDUS: Behaviour = Behaviour { spawn, ..PLAIN };

pub(super) fn register(rules: &mut Rules) {
    rules.behaviour(&[types::UNIDUS], &UNIDUS);
    rules.action("A_UnidusBall", move_ball);
}

/// Put on the floor or the ceiling, it keeps the distance from that which its type has as its mass.
fn spawn(game: &mut Game, id: ObjectId) {
    let height = parts::spawn_height(&game[id]);
    let gap = Fixed::from_raw(game.type_of(id).mass) * game[id].scale;
    if !gap.is_zero() && !matches!(height, Height::At(_)) {
        game[id].position.z += if height == Height::OnFloor { gap } else { -gap };
        game[id].status.remove(Status::ON_GROUND);
    }
    add_balls(game, id, height);
}

/// Its type's damage is their number, and its pain chance their type. Theirs is their distance.
fn add_balls(game: &mut Game, id: ObjectId, height: Height) {
    let (count, kind) = (game.type_of(id).damage, type_named(game.type_of(id).pain_chance));
    for index in 0..game.limit_pieces("an enemy", count, MAX_PARTS) {
        let Some(ball) = parts::spawn_part(game, id, kind, height) else { continue };
        let place = Angle::from_degrees(Fixed::from(index) / Fixed::from(count) * 360);
        let gap = Fixed::from_raw(game.type_of(ball).pain_chance) * game[ball].scale;
        game[ball].move_direction = place.signed();
        game[ball].threshold = (game[id].radius + gap + game[ball].radius).raw();
        objects::run_state_action(game, ball, game[ball].state);
    }
}

/// A ball's type has its speed when thrown as its damage.
fn throw_speed(game: &Game, id: ObjectId) -> Fixed {
    Fixed::from_raw(game.type_of(id).damage)
}

fn move_ball(game: &mut Game, id: ObjectId, [occasion, _]: [i32; 2]) {
    game[id].angle += SPIN;
    if game[id].move_count != 0 {
        if game[id].momentum.xy().approx_length() < throw_speed(game, id) / 2 * game[id].scale {
            objects::explode_missile(game, id);
        }
        return;
    }
    let Some(owner) = parts::owner_or_remove(game, id) else { return };
    let place = orbit(game, id, owner);
    match occasion {
        AT_PREY => throw_when_aimed(game, id, owner, place),
        AFTER_CHARGE => throw_after_charge(game, id, owner),
        _ => {}
    }
}

fn turn_in(game: &Game, id: ObjectId, tics: i32) -> Angle {
    Angle::from_degrees(Fixed::from_raw(game.type_of(id).speed) * tics)
}

/// Returns its direction from its owner.
fn orbit(game: &mut Game, id: ObjectId, owner: ObjectId) -> Angle {
    let ball = &game[id];
    let turn = turn_in(game, id, (game.world.time % 360) as i32);
    let place = Angle::from_raw(ball.move_direction as u32) + turn;
    let arm = FixedVec2::polar(place, Fixed::from_raw(ball.threshold)).extend(-(ball.height / 2));
    objects::move_to(game, id, objects::middle(game, owner) + arm);
    place
}

/// It is thrown in the three tics in which it comes between its owner and the prey.
fn throw_when_aimed(game: &mut Game, id: ObjectId, owner: ObjectId, place: Angle) {
    if let Some(prey) = objects::target_of(game, owner)
        && place - angle_to(game, owner, prey) + SPIN < turn_in(game, id, 3)
        && distance_to(game, owner, prey) <= game[id].scaled(THROW_RANGE)
        && game.world.can_see(id, prey)
    {
        throw(game, id, prey);
    }
}

/// It is thrown at the end of the first charge that its owner begins, and lost if that is hurt.
fn throw_after_charge(game: &mut Game, id: ObjectId, owner: ObjectId) {
    if is_in(game, owner, |kind| kind.pain_state) {
        return objects::destroy(game, id);
    }
    match (game[id].extra[PROGRESS], game[owner].modes.contains(Modes::SKULL_FLY)) {
        (SPAWNED, false) => game[id].extra[PROGRESS] = READY,
        (READY, true) => game[id].extra[PROGRESS] = CHARGED,
        (CHARGED, false) => throw(game, id, objects::target_of(game, owner).unwrap_or(owner)),
        _ => {}
    }
}

fn throw(game: &mut Game, id: ObjectId, prey: ObjectId) {
    let speed = throw_speed(game, id);
    physics::launch(game, id, angle_to(game, id, prey), speed * game[id].scale);
    let ball = &mut game[id];
    ball.move_count = speed.to_int();
    ball.flags -= ObjectFlags::NO_CLIP | ObjectFlags::NO_CLIP_HEIGHT | ObjectFlags::NO_CLIP_THING;
}
