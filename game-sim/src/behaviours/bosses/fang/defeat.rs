//! Fang's exit. He leaps for the escape point, where a signpost that is passing the train hits him.
//! A double of him just fades away.
//!
//! The signpost is three objects, each the tracer of the last: its upper pole, its lower pole and
//! its sign.

use std::ops::ControlFlow::{self, Break, Continue};

use engine_core::math::{Angle, Fixed, FixedVec2};
use engine_core::world::{Object, ObjectFlags, ObjectId};

use super::{IS_DOUBLE, is_over_waypoint};
use crate::actions::call;
use crate::behaviours::PLAIN;
use crate::behaviours::bosses::parts::{
    SECOND, enter, enter_next_state, is_in, set_transparency, stored_angle,
};
use crate::behaviours::bosses::turn::DEATH_GRAVITY;
use crate::definitions::{Frame, sounds, types};
use crate::game::{Behaviour, CollisionResult, Rules};
use crate::{Game, audio, objects};

const FADING_TICS: i32 = 2 * SECOND;

const TRAIN_SPEED: Fixed = Fixed::from_int(64);
const POLE_HEIGHT: Fixed = Fixed::from_int(256);
const POLE_SCALE: Fixed = Fixed::from_int(2);

/// Upward speeds: his with nowhere to go, and after the crash his and the sign's.
const AIMLESS_RISE: Fixed = Fixed::from_int(10);
const CRASH_RISE: Fixed = Fixed::from_int(14);
const SIGN_RISE: Fixed = Fixed::from_int(6);

/// Three sixteenths of a turn.
const SIGN_SPIN: Angle = Angle::from_raw(3 << 28);

/// It spins by `move_direction`.
const SIGN: Behaviour = Behaviour {
    scenery_think: |game, id| {
        let sign = &mut game[id];
        sign.angle += stored_angle(sign);
        Continue(())
    },
    ..PLAIN
};

pub(super) fn register(rules: &mut Rules) {
    rules.behaviour(&[types::FSGNA], &SIGN);
}

/// His fuse times the pause after the last hit.
pub(super) fn end_pause(game: &mut Game, id: ObjectId) -> ControlFlow<()> {
    if game[id].modes.contains(IS_DOUBLE) {
        call(game, "A_BossDeath", id, [0, 0]);
        return Break(());
    }
    enter_next_state(game, id);
    Continue(())
}

pub(super) fn fade_double(fang: &mut Object) {
    if !fang.modes.contains(IS_DOUBLE) {
        return;
    }
    set_transparency(fang, (10 - fang.fuse / (FADING_TICS / 10)).clamp(0, 9));
    if fang.fuse % 2 == 0 {
        fang.look.is_colourised = !fang.look.is_colourised;
        fang.look.frame ^= Frame::BRIGHT.bits();
    }
}

#[doc(alias = "P_DoBoss5Death")]
pub(in crate::behaviours::bosses) fn leave(game: &mut Game, id: ObjectId) {
    if game[id].modes.contains(IS_DOUBLE) {
        return objects::remove_object(game, id);
    }
    if let Some(goal) = objects::tracer_of(game, id) {
        call(game, "A_Boss5Jump", id, [0, 0]);
        let course = game[id].momentum.xy() * 15 / 16;
        game[id].momentum.set_xy(course);
        let distance = objects::offset_to(game, id, goal).xy().hypot();
        send_signpost(game, goal, distance.raw().checked_div(course.hypot().raw()).unwrap_or(0));
    } else {
        game[id].set_rise(AIMLESS_RISE);
        game[id].flags.insert(ObjectFlags::NO_GRAVITY);
    }
    game[id].flags |= ObjectFlags::NO_CLIP | ObjectFlags::NO_CLIP_HEIGHT;
}

/// It travels the way that the escape point faces, to get there in so many tics.
fn send_signpost(game: &mut Game, goal: ObjectId, tics: i32) -> Option<()> {
    let (heading, joint) = (game[goal].angle, game[goal].floor + POLE_HEIGHT + Fixed::ONE);
    let start = game[goal].xy() - FixedVec2::polar(heading, TRAIN_SPEED * tics);
    let set_off = |part: &mut Object, facing| {
        part.angle = facing;
        part.launch(heading, TRAIN_SPEED);
    };
    let upper = objects::spawn_scaled(game, types::FSGNB, start.extend(joint), POLE_SCALE)?;
    set_off(&mut game[upper], heading);

    let foot = start.extend(joint - POLE_HEIGHT);
    let lower = objects::spawn_scaled(game, types::FSGNB, foot, POLE_SCALE)?;
    set_off(&mut game[lower], heading);
    game[lower].flags.insert(ObjectFlags::NO_CLIP_THING);
    game[upper].tracer = Some(lower);

    let top = (start + FixedVec2::polar(heading, Fixed::ONE)).extend(joint + POLE_HEIGHT);
    let sign = objects::spawn(game, types::FSGNA, top)?;
    set_off(&mut game[sign], heading - Angle::DEG_90);
    game[lower].tracer = Some(sign);
    Some(())
}

/// He can be hit once he is over the escape point, and falls after he has been.
pub(super) fn fly_away(game: &mut Game, id: ObjectId) {
    if is_in(game, id, |kind| kind.expiry_state) {
        game[id].momentum.z -= DEATH_GRAVITY;
    } else if is_over_waypoint(game, id) {
        game[id].flags.remove(ObjectFlags::NO_CLIP);
    }
}

#[doc(alias = "P_SlapStick")]
pub(super) fn hit_signpost(
    game: &mut Game,
    id: ObjectId,
    upper: ObjectId,
) -> Option<CollisionResult> {
    if game[upper].kind != types::FSGNB {
        return None;
    }
    let lower = objects::tracer_of(game, upper).filter(|_| game[id].is_level_with(&game[upper]));
    let sign = lower.and_then(|lower| objects::tracer_of(game, lower));
    let Some((lower, sign)) = lower.zip(sign) else { return Some(CollisionResult::Pass) };

    // He and the sign each take two thirds of the other's speed.
    let [post, his] = [upper, id].map(|it| game[it].momentum.xy() / 3);
    game[sign].momentum.set_xy(post + his * 2);
    game[id].momentum.set_xy(post * 2 + his);
    knock_off_sign(game, id, sign, game[upper].angle);
    game[id].set_rise(CRASH_RISE);
    game[id].flags |= ObjectFlags::NO_GRAVITY | ObjectFlags::NO_CLIP;
    enter(game, id, |kind| kind.expiry_state);
    game[sign].tics = game[id].tics;
    call(game, "A_Scream", sign, [0, 0]);
    audio::play_sound(game, sounds::ALTDI1, Some(id));
    (game[upper].tracer, game[lower].tracer) = (None, None);
    objects::set_state(game, lower, game.type_of(upper).expiry_state);
    enter(game, upper, |kind| kind.death_state);
    None
}

/// It spins only if he has hit it on its left.
fn knock_off_sign(game: &mut Game, id: ObjectId, sign: ObjectId, heading: Angle) {
    let is_on_left = objects::angle_to(game, sign, id) - heading <= Angle::DEG_180;
    let sign = &mut game[sign];
    sign.set_rise(SIGN_RISE);
    sign.flags.remove(ObjectFlags::NO_GRAVITY | ObjectFlags::NO_CLIP);
    sign.move_direction = if is_on_left { SIGN_SPIN.signed() } else { 0 };
}
