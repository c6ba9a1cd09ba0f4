//! An object's horizontal move for one tic.

use std::ops::ControlFlow::{self, Continue};

use engine_core::level::{Slope, SlopeId};
use engine_core::math::{Angle, Fixed, FixedVec2, FixedVec3};
use engine_core::world::{Modes, Object, ObjectFlags, ObjectId, Status};

use super::bounce::bounce;
use super::friction::{apply_friction, slow_on_ground};
use super::gravity::refresh_flip;
use super::missiles::{end_missile, has_hit_sky};
use super::pushing::counts_as_pushable;
use super::slide::slide;
use super::slopes::{leave_slope, slope_under};
use super::try_move::{scenery_try_move, try_move_by};
use super::{play_active_sound, while_present};
use crate::state::PlayerFlags;
use crate::{Game, objects};

/// A slope no steeper than this is crossed as if it were level.
const UNFELT_GRADIENT: Fixed = Fixed::from_raw(256);

/// Ground that bends away by more than this throws an object into the air.
const SHARP_CREST: Angle = Angle::degrees(30);

/// How much steeper a ramp counts as when it throws an object up a wall.
const WALL_RUN_BONUS: Angle = Angle::degrees(15);

/// How long a player counts as pushing after sliding along something.
const PUSHING_TICS: u16 = 3;

/// What the ground makes of an object's momentum.
struct Course {
    movement: FixedVec3,
    /// The slope that it sets out on.
    slope: Option<SlopeId>,
    /// The height at which it would end if the ground went on as it is; 0 if it is airborne.
    expected_z: Fixed,
}

/// Moves an object by its horizontal momentum, reacts to whatever blocks it and applies friction.
#[doc(alias = "P_XYMovement")]
pub(crate) fn xy_movement(game: &mut Game, id: ObjectId) {
    let (movement, start) = (&game.behaviour(id).movement, game[id].xy());
    if game[id].momentum.xy().is_zero() && game[id].modes.contains(Modes::SKULL_FLY) {
        return end_charge(game, id);
    }
    let course = plot_course(game, id);
    if counts_as_pushable(game, id) {
        (movement.bust_blocks)(game, id);
    }
    let moved =
        try_move_by(game, id, course.movement.xy()) || game[id].status.contains(Status::SPRUNG);
    if !game.world.contains(id) || !moved && react_to_block(game, id, &course).is_break() {
        return;
    }
    if moved {
        cross_crest(game, id, &course);
    }
    refresh_flip(game, id);
    if !moved {
        (movement.after_block)(game, id);
    }
    apply_friction(game, id, start);
}

/// The plainest move, which always slides and has no friction.
#[doc(alias = "P_RingXYMovement")]
pub(crate) fn ring_xy_movement(game: &mut Game, id: ObjectId) {
    let goal = game[id].xy() + game[id].momentum.xy();
    if !scenery_try_move(game, id, goal) && game.world.contains(id) {
        slide(game, id);
    }
}

/// The move of scenery, which adds friction to that.
#[doc(alias = "P_SceneryXYMovement")]
pub(crate) fn scenery_xy_movement(game: &mut Game, id: ObjectId) {
    let start = game[id].xy();
    ring_xy_movement(game, id);
    if game[id].reaches_ground() && !game[id].flags.contains(ObjectFlags::NO_CLIP_HEIGHT) {
        slow_on_ground(game, id, start);
    }
}

fn end_charge(game: &mut Game, id: ObjectId) {
    game[id].modes.remove(Modes::SKULL_FLY);
    game[id].momentum = FixedVec3::ZERO;
    if !game.behaviour(id).movement.charges_through {
        objects::set_state(game, id, game.type_of(id).spawn_state);
    }
}

fn react_to_block(game: &mut Game, id: ObjectId, course: &Course) -> ControlFlow<()> {
    let movement = &game.behaviour(id).movement;
    (movement.blocked)(game, id);
    let obstacle = game.probe.hit_object.filter(|&other| game.world.contains(other));
    let line = game.probe.last_line;
    let is_handled = game.hook(|hooks, game| hooks.move_blocked(game, id, obstacle, line));
    while_present(game, id)?;
    let flags = game[id].flags;
    if is_handled {
        return Continue(());
    } else if flags.contains(ObjectFlags::BOUNCE) {
        bounce(game, id);
        play_active_sound(game, id);
        (movement.bounced)(game, id);
    } else if flags.contains(ObjectFlags::STICKY) {
        stick(game, id);
    } else if game[id].player.is_some()
        || flags.intersects(ObjectFlags::SLIDE | ObjectFlags::PUSHABLE)
    {
        slide_or_run_up(game, id, course);
    } else {
        (movement.stop)(game, id)?;
    }
    while_present(game, id)
}

fn stick(game: &mut Game, id: ObjectId) {
    play_active_sound(game, id);
    let object = &mut game[id];
    object.momentum = FixedVec3::ZERO;
    object.flags = object.flags.difference(ObjectFlags::STICKY) | ObjectFlags::NO_GRAVITY;
    if has_hit_sky(game, id) {
        objects::remove_object(game, id);
    }
}

/// A blocked missile explodes, and anything else stops.
pub(crate) fn stop_at_wall(game: &mut Game, id: ObjectId) -> ControlFlow<()> {
    if game[id].flags.contains(ObjectFlags::MISSILE) {
        return end_missile(game, id, has_hit_sky(game, id));
    }
    game[id].momentum.set_xy(FixedVec2::ZERO);
    Continue(())
}

/// The slope that an object stands on, unless that is all but level.
fn felt_slope(game: &Game, id: ObjectId) -> Option<&Slope> {
    slope_under(game, id).filter(|slope| slope.gradient.abs() > UNFELT_GRADIENT)
}

/// Slides along a wall. At the top of a steep ramp, the speed lost to the wall goes upwards.
fn slide_or_run_up(game: &mut Game, id: ObjectId, course: &Course) {
    let object = &game[id];
    let run_up = (course.slope)
        .filter(|_| object.upwards(course.expected_z - object.position.z).is_positive())
        .map(|old| &game.world.level.slopes[object.slope.unwrap_or(old)])
        .and_then(|ramp| Some((ramp.heading, wall_run_speed(object, ramp)?)));
    slide(game, id);
    if let Some(player) = game[id].player {
        game[player].powers.pushing = PUSHING_TICS;
    }

    let Some((heading, mut speed)) = run_up else { return };
    let object = &mut game[id];
    if !object.momentum.xy().is_zero() {
        speed = speed * (heading - object.momentum.xy().angle()).sin().abs();
    }
    if object.upwards(speed - object.momentum.z) > Fixed::from_int(2) {
        object.momentum.z = speed;
        object.slope = None;
        if let Some(player) = object.player {
            let player = &mut game[player];
            player.powers.just_launched = 2;
            if player.is(PlayerFlags::SPINNING) {
                player.flags.insert(PlayerFlags::THOKKED);
            }
        }
    }
}

fn wall_run_speed(object: &Object, ramp: &Slope) -> Option<Fixed> {
    if !ramp.has_physics() || ramp.pitch.abs() < Angle::DEG_45 {
        return None;
    }
    let mut pitch = ramp.pitch + WALL_RUN_BONUS;
    if pitch > Angle::DEG_90 && pitch < Angle::DEG_180 {
        pitch = Angle::DEG_90;
    }
    let momentum = object.momentum.xy().extend(object.momentum.z / 2 * 3);
    Some(ramp.turn(momentum, pitch).z / 3 * 2).filter(|speed| !speed.is_zero())
}

fn plot_course(game: &mut Game, id: ObjectId) -> Course {
    if game[id].flags.contains(ObjectFlags::NO_CLIP_HEIGHT) {
        game[id].slope = None;
    }
    let felt = felt_slope(game, id);
    let object = &game[id];
    let mut expected_z = Fixed::ZERO;
    match (felt, object.is_grounded()) {
        (Some(slope), true) => {
            let movement = slope.tilt(object.momentum.xy().extend(Fixed::ZERO));
            let expected_z = object.position.z + movement.z;
            return Course { movement, slope: object.slope, expected_z };
        }
        (Some(_), false) => leave_slope(game, id),
        (None, true) if object.momentum.z.is_zero() => expected_z = object.position.z,
        (None, _) => {}
    }
    Course { movement: game[id].momentum.xy().extend(Fixed::ZERO), slope: None, expected_z }
}

/// Sends an object into the air if the ground has bent away under it.
fn cross_crest(game: &mut Game, id: ObjectId, course: &Course) {
    let object = &game[id];
    if course.slope.is_none() && object.slope.is_none() {
        return;
    }
    let heading = object.momentum.xy().angle();
    let pitch = |slope: Option<SlopeId>| {
        slope.map_or(Angle::ZERO, |slope| game.world.level.slopes[slope].pitch_along(heading))
    };
    let (before, now) = (pitch(course.slope), pitch(object.slope));

    if course.slope.is_some() && !object.flags.contains(ObjectFlags::NO_CLIP_HEIGHT) {
        let leaves = if course.slope == object.slope {
            course.expected_z - object.position.z > (course.movement.z / 2).abs()
        } else {
            before - now > SHARP_CREST && before - now < Angle::DEG_180
        };
        if leaves {
            game[id].slope = course.slope;
            leave_slope(game, id);
        }
    } else if !course.expected_z.is_zero()
        && now > Angle::DEG_180
        && now < Angle::from_raw(u32::MAX) - SHARP_CREST
    {
        let object = &mut game[id];
        object.momentum.z = object.upwards(Fixed::HALF);
        object.position.z = course.expected_z + object.upwards(Fixed::EPSILON);
        object.slope = None;
    }
}
