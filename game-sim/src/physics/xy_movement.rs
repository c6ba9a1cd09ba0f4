//! An object's horizontal move for one tic.

use engine_core::level::{Sector, Slope, SlopeId};
use engine_core::math::{Angle, Fixed, FixedVec2, FixedVec3};
use engine_core::world::{Modes, Object, ObjectFlags, ObjectId, PlayerId, Status};

use super::gravity::refresh_flip;
use super::slide::{bounce, slide};
use super::slopes::{has_footing, leave_slope, slope_under};
use super::try_move::{Ledges, limited, try_move_by, try_steps};
use crate::state::PlayerFlags;
use crate::{Game, objects};

/// A slope no steeper than this is crossed as if it were level.
const UNFELT_GRADIENT: Fixed = Fixed::from_raw(256);

/// Ground that bends away by more than this, 30°, throws an object into the air.
const SHARP_CREST: Angle = Angle::from_raw(0x1555_5555);

/// How much steeper a ramp counts as when it throws an object up a wall: 15°.
const WALL_RUN_BONUS: Angle = Angle::from_raw(0x0AAA_AAAB);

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
    let start = game[id].xy();
    let course = plot_course(game, id);
    let moved =
        try_move_by(game, id, course.movement.xy()) || game[id].status.contains(Status::SPRUNG);
    if !game.world.contains(id) {
        return;
    }
    if moved {
        cross_crest(game, id, &course);
    } else {
        react_to_block(game, id, &course);
    }
    if game.world.contains(id) {
        refresh_flip(game, id);
        apply_friction(game, id, start);
    }
}

/// The plainer move of scenery, which always slides and ignores slopes.
#[doc(alias = "P_SceneryXYMovement")]
pub(crate) fn scenery_xy_movement(game: &mut Game, id: ObjectId) {
    let object = &game[id];
    let (start, momentum) = (object.xy(), object.momentum.xy());
    let step = Fixed::from_int(32);
    let mut left = momentum;
    while !left.is_zero() && game.world.contains(id) {
        let part = limited(left, step);
        if !try_steps(game, id, game[id].xy() + part, Ledges::Cross, step) {
            slide(game, id);
            break;
        }
        left -= part;
    }
    apply_friction(game, id, start);
}

fn react_to_block(game: &mut Game, id: ObjectId, course: &Course) {
    let probe = &game.probe;
    let (obstacle, line) = (probe.hit_object, probe.last_line);
    if game.hook(|hooks, game| hooks.move_blocked(game, id, obstacle, line))
        || !game.world.contains(id)
    {
        return;
    }
    let object = &mut game[id];
    if object.flags.contains(ObjectFlags::BOUNCE) {
        bounce(game, id);
    } else if object.flags.contains(ObjectFlags::STICKY) {
        object.momentum = FixedVec3::ZERO;
        object.flags.insert(ObjectFlags::NO_GRAVITY | ObjectFlags::NO_CLIP_HEIGHT);
    } else if object.player.is_some()
        || object.flags.intersects(ObjectFlags::SLIDE | ObjectFlags::PUSHABLE)
    {
        slide_or_run_up(game, id, course);
    } else if object.flags.contains(ObjectFlags::MISSILE) {
        objects::explode_missile(game, id);
    } else {
        object.momentum.set_xy(FixedVec2::ZERO);
    }
}

/// Slides along a wall. At the top of a steep ramp, the speed lost to the wall goes upwards.
fn slide_or_run_up(game: &mut Game, id: ObjectId, course: &Course) {
    let object = &game[id];
    let run_up = (course.slope)
        .filter(|_| object.upwards(course.expected_z - object.position.z).is_positive())
        .map(|old| &game.world.level.slopes[object.slope.unwrap_or(old)])
        .and_then(|ramp| Some((ramp.heading, wall_run_speed(object, ramp)?)));
    slide(game, id);

    let Some((heading, mut speed)) = run_up else { return };
    let object = &mut game[id];
    if !object.momentum.xy().is_zero() {
        speed = speed * (heading - object.momentum.xy().angle()).sin().abs();
    }
    if object.upwards(speed - object.momentum.z) > Fixed::from_int(2) {
        object.momentum.z = speed;
        object.slope = None;
        if let Some(player) = object.player.filter(|&it| game[it].is(PlayerFlags::SPINNING)) {
            game[player].flags.insert(PlayerFlags::THOKKED);
        }
    }
}

fn wall_run_speed(object: &Object, ramp: &Slope) -> Option<Fixed> {
    if !ramp.has_physics() || ramp.pitch.min(-ramp.pitch) < Angle::DEG_45 {
        return None;
    }
    let mut pitch = ramp.pitch + WALL_RUN_BONUS;
    if pitch > Angle::DEG_90 && pitch < Angle::DEG_180 {
        pitch = Angle::DEG_90;
    }
    let momentum = object.momentum.xy().extend(object.momentum.z / 2 * 3);
    Some(ramp.turn(momentum, pitch).z / 3 * 2).filter(|speed| !speed.is_zero())
}

fn apply_friction(game: &mut Game, id: ObjectId, start: FixedVec2) {
    let object = &mut game[id];
    if object.flags.intersects(ObjectFlags::MISSILE | ObjectFlags::NO_CLIP_HEIGHT)
        || object.modes.contains(Modes::SKULL_FLY)
    {
        return;
    }
    let friction = if object.xy() == start { Sector::DEFAULT_FRICTION } else { object.friction };
    if let Some(player) = object.player {
        return apply_player_friction(game, player, friction);
    }
    if !object.reaches_ground() {
        return;
    }
    let (momentum, crawl) = (object.momentum.xy(), object.scale / 32);
    if momentum.x.abs() < crawl && momentum.y.abs() < crawl {
        object.momentum.set_xy(FixedVec2::ZERO);
    } else if !object.modes.contains(Modes::SLIDE_PUSH) {
        object.momentum.set_xy(momentum * friction);
        object.friction = Sector::DEFAULT_FRICTION;
    }
}

fn plot_course(game: &mut Game, id: ObjectId) -> Course {
    let felt = slope_under(game, id).filter(|slope| slope.gradient.abs() > UNFELT_GRADIENT);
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

    if course.slope.is_some() {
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

fn apply_player_friction(game: &mut Game, id: PlayerId, friction: Fixed) {
    let footing = has_footing(game, id);
    let (player, body) = game.parts(id);
    let own = player.own_momentum;
    let spins = player.is(PlayerFlags::SPINNING);
    let rolls_on = spins && !player.is(PlayerFlags::CHARGING) && !own.is_zero();
    if rolls_on || !body.reaches_ground() && !player.is(PlayerFlags::SLIDING) {
        return;
    }
    let is_slow = own.x.abs() < body.scale && own.y.abs() < body.scale;
    if is_slow && !player.input.steers() && !spins && footing {
        body.momentum.set_xy(player.conveyed);
    } else if !body.status.contains(Status::SPRUNG) {
        body.momentum.set_xy(body.momentum.xy() * friction);
    }
}
