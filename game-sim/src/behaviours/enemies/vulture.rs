//! The BASH, a vulture that hovers to its prey's height and then flies at it, and can crash.
//!
//! In flight the reaction time counts down while it is off course.

use engine_core::math::{Angle, Fixed, FixedVec2, FixedVec3};
use engine_core::world::{ObjectFlags, ObjectId, Slab, StateId};

use super::parts::{self, enter, target_or_rest};
use crate::behaviours::{PLAIN, PLAIN_MOVEMENT};
use crate::definitions::types;
use crate::game::{Behaviour, CollisionResult, Movement, Rules};
use crate::objects::offset_to;
use crate::{Game, actions, objects, physics};

/// The place in `extra` of its speed in the last tic.
const LAST_SPEED: usize = 0;

const TOP_SPEED: Fixed = Fixed::from_int(18);
/// Losing this much speed in a tic is a crash.
const CRASH: Fixed = Fixed::from_int(15);
/// It tries to see its prey from this far above, from level, and from as far below.
const LOOKOUT: Fixed = Fixed::from_int(128);
/// Below this height its jet raises dust.
const DUST_HEIGHT: Fixed = Fixed::from_int(128);

const VULTURE: Behaviour = Behaviour {
    movement: Movement { be_hit: Some(make_way), has_friction: |_, _| false, ..PLAIN_MOVEMENT },
    ..PLAIN
};

pub(super) fn register(rules: &mut Rules) {
    rules.behaviour(&[types::VULTURE], &VULTURE);
    rules.action("A_VultureHover", hover);
    rules.action("A_VultureBlast", blast);
    rules.action("A_VultureFly", fly);
    rules.action("A_VultureVtol", take_off);
    rules.action("A_VultureCheck", land);
}

/// Vultures push one another apart, whatever their heights.
fn make_way(game: &mut Game, id: ObjectId, mover: ObjectId) -> Option<CollisionResult> {
    if game[mover].kind == types::VULTURE {
        let away = offset_to(game, mover, id);
        game[id].momentum += away / away.hypot();
    }
    None
}

fn hover(game: &mut Game, id: ObjectId, _: [i32; 2]) {
    let Some(prey) = target_or_rest(game, id) else { return };
    game[id].flags.insert(ObjectFlags::NO_GRAVITY);
    let momentum = &mut game[id].momentum;
    (momentum.x, momentum.y) = (momentum.x - momentum.x / 24, momentum.y - momentum.y / 24);
    raise_dust(game, id);
    if !parts::face_target(game, id) {
        return;
    }
    let excess = objects::middle(game, id).z - lookout_height(game, id, prey);
    let (rise, limit) = (game[id].momentum.z, Fixed::from(game.type_of(id).speed));
    let rise = if (rise * 16).abs() > excess.abs() {
        rise - rise / 16
    } else if excess.is_negative() {
        (rise + Fixed::ONE / 8).min(limit)
    } else {
        (rise - Fixed::ONE / 8).max(-limit)
    };
    game[id].momentum.z = rise;
    if excess.abs() < LOOKOUT && rise.abs() < Fixed::ONE && game.world.can_see(id, prey) {
        enter(game, id, |kind| kind.missile_state);
        (game[id].momentum, game[id].extra[LAST_SPEED]) = (FixedVec3::ZERO, 0);
    }
}

/// The first height near its prey's from which it could see that.
fn lookout_height(game: &mut Game, id: ObjectId, prey: ObjectId) -> Fixed {
    let (z, level) = (game[id].position.z, objects::middle(game, prey).z);
    let found = [level + LOOKOUT, level, level - LOOKOUT].into_iter().find(|&height| {
        game[id].position.z = height;
        game.world.can_see(id, prey)
    });
    game[id].position.z = z;
    found.unwrap_or(level)
}

fn floor_under(game: &Game, position: FixedVec3, height: Fixed) -> Fixed {
    let body = Slab { bottom: position.z, top: position.z + height };
    game.world.level.gap_at(position.xy(), body).bottom
}

fn raise_dust(game: &mut Game, id: ObjectId) {
    let (position, height) = (game[id].position, game[id].height);
    let altitude = position.z - floor_under(game, position, height);
    if altitude >= DUST_HEIGHT {
        return;
    }
    let first = Angle::DEG_22_5 * (game.world.time as i32 & 1);
    for angle in (0..8).map(|index| first + Angle::DEG_45 * index) {
        let point = position.xy() + FixedVec2::polar(angle, altitude + Fixed::from(64));
        let floor = floor_under(game, point.extend(position.z), height);
        let Some(dust) = objects::spawn(game, types::ARIDDUST, point.extend(floor)) else {
            continue;
        };
        let look = game.world.random.between(0, 2) as u32;
        objects::set_state(game, dust, StateId(game[dust].state.0.wrapping_add(look)));
        let drift = game[id].momentum.xy().extend(Fixed::ZERO);
        physics::thrust(game, dust, angle, Fixed::from(12) / (altitude / 2).max(Fixed::ONE));
        game[dust].momentum += drift;
    }
}

/// Leaves an upright ring of smoke as it sets off.
fn blast(game: &mut Game, id: ObjectId, _: [i32; 2]) {
    actions::play_own(game, id, |kind| kind.attack_sound);
    let (centre, facing) = (objects::middle(game, id), game[id].angle);
    let left = FixedVec2::new(-facing.sin(), facing.cos());
    for angle in (0..8).map(|index| Angle::DEG_45 * index) {
        let out = (left * angle.cos()).extend(angle.sin());
        let position = centre + out * 48;
        let Some(smoke) = objects::spawn(game, types::PARTICLE, position) else { continue };
        objects::set_scale_and_goal(game, smoke, Fixed::from(4));
        let smoke = &mut game[smoke];
        (smoke.goal_scale, smoke.scale_speed, smoke.fuse) = (Fixed::ONE, Fixed::from(4) / 35, 35);
        smoke.momentum = FixedVec3::new(out.x * 3, out.y * 3, out.z * 6);
    }
}

fn fly(game: &mut Game, id: ObjectId, _: [i32; 2]) {
    let Some(prey) = target_or_rest(game, id) else { return };
    if game.world.time.is_multiple_of(4) {
        actions::play_own(game, id, |kind| kind.active_sound);
    }
    let course = plot_course(game, id, prey);
    raise_dust(game, id);
    leave_smoke(game, id);
    game[id].momentum += course / course.hypot() * 2;

    let speed = game[id].momentum.hypot();
    let vulture = &mut game[id];
    if speed > TOP_SPEED / 2 && vulture.reaction_time == 0 {
        enter(game, id, |kind| kind.see_state);
    } else if Fixed::from_raw(vulture.extra[LAST_SPEED]) - speed > CRASH {
        vulture.flags.remove(ObjectFlags::NO_GRAVITY);
        enter(game, id, |kind| kind.pain_state);
        parts::silence(game, id);
        actions::play_own(game, id, |kind| kind.pain_sound);
    } else {
        vulture.extra[LAST_SPEED] = speed.raw();
        if speed > TOP_SPEED {
            vulture.momentum = vulture.momentum / speed * TOP_SPEED;
        }
        vulture.angle = vulture.momentum.xy().angle();
    }
}

/// The way to its prey. The further off course or away it is, the higher it aims over the floor.
fn plot_course(game: &mut Game, id: ObjectId, prey: ObjectId) -> FixedVec3 {
    let way = offset_to(game, id, prey);
    let error = (way.xy().angle() - game[id].angle).abs();
    let range = way.xy().hypot();
    let clearance = if error < Angle::DEG_45 {
        parts::reset_reaction(game, id);
        if range <= Fixed::from(768) {
            return way;
        }
        (range / 8).min(Fixed::from(128))
    } else {
        game[id].reaction_time = game[id].reaction_time.wrapping_sub(1);
        if error < Angle::DEG_90 { (range / 2).min(Fixed::from(192)) } else { Fixed::from(232) }
    };
    let lowest = floor_under(game, game[prey].position, Fixed::ZERO) + clearance;
    way.xy().extend(way.z.max(lowest - game[id].position.z))
}

fn leave_smoke(game: &mut Game, id: ObjectId) {
    let [z, y, x] = [(); 3].map(|()| game.world.random.fraction() - Fixed::HALF);
    let position = objects::middle(game, id) + FixedVec3::new(x, y, z);
    if let Some(smoke) = objects::spawn(game, types::PARTICLE, position) {
        objects::set_scale_and_goal(game, smoke, Fixed::from(2));
        let smoke = &mut game[smoke];
        (smoke.goal_scale, smoke.scale_speed, smoke.fuse) = (Fixed::ONE / 3, Fixed::ONE / 40, 70);
    }
}

/// An older vulture rose or sank to the middle half of its prey, and then attacked.
fn take_off(game: &mut Game, id: ObjectId, _: [i32; 2]) {
    let Some(prey) = objects::target_of(game, id) else { return };
    game[id].flags.insert(ObjectFlags::NO_GRAVITY | ObjectFlags::FLOAT);
    if !parts::face_target(game, id) {
        return;
    }
    parts::silence(game, id);
    let (feet, quarter) = (game[prey].position.z, game[prey].height / 4);
    let vulture = &mut game[id];
    if vulture.position.z < feet + quarter && vulture.top() < vulture.ceiling {
        vulture.momentum.z = vulture.scaled(2);
    } else if vulture.position.z > (feet + quarter * 3).max(vulture.floor) {
        vulture.momentum.z = vulture.scaled(-2);
    } else {
        vulture.momentum.z = Fixed::ZERO;
        enter(game, id, |kind| kind.missile_state);
        actions::play_own(game, id, |kind| kind.active_sound);
    }
}

/// Once a wall had stopped it, it dropped to the floor and turned about.
fn land(game: &mut Game, id: ObjectId, _: [i32; 2]) {
    let vulture = &mut game[id];
    if vulture.momentum.xy().is_zero() {
        vulture.flags.remove(ObjectFlags::NO_GRAVITY);
        if vulture.position.z <= vulture.floor {
            vulture.angle += Angle::DEG_180;
            enter(game, id, |kind| kind.spawn_state);
        }
    }
}
