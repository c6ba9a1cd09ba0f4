//! The Egg Colosseum before its pinch phase.
//!
//! `move_factor` is how far the cage is raised. `threshold` counts the tics until a raised cage
//! drops, or those in which the arms gather speed after it has.

use engine_core::level::Tag;
use engine_core::math::{Angle, Fixed};
use engine_core::world::{Modes, ObjectId};

use super::{CAGE_DOWN, CAGE_UP, Phase, arm_speed, arms, cage, keep_target};
use crate::behaviours::bosses::arena::Cue;
use crate::behaviours::bosses::jets::Jets;
use crate::behaviours::bosses::parts::{SECOND, count_down, enter, hits_taken, is_in, is_in_pinch};
use crate::{Game, actions, objects, specials};

const ENTRANCE_HEIGHT: Fixed = Fixed::from_int(800);
const ENTRANCE_GRAVITY: Fixed = Fixed::from_int(5);

const RAISED: Fixed = Fixed::from_int(128);
const RISING_SPEED: Fixed = Fixed::from_int(8);
const DROPPING_SPEED: Fixed = Fixed::from_int(4);

const ARM_SPEED: i32 = 170;
const ARM_SPEED_PER_HIT: i32 = 50;

/// The thing argument with the tag of the executor for a drop. Each hit takes one from the tag.
const DROP_TAG: usize = 5;

/// The cage falls over Eggman. Until it lands, `move_count` is its height and `threshold` its speed.
pub(super) fn make_entrance(game: &mut Game, id: ObjectId) {
    let boss = &mut game[id];
    let before = Fixed::from_raw(boss.move_count);
    let height = if before.is_zero() {
        boss.water_top = boss.position.z;
        arms::build(game, id);
        ENTRANCE_HEIGHT
    } else {
        let speed = Fixed::from_raw(boss.threshold) - ENTRANCE_GRAVITY;
        boss.threshold = speed.raw();
        (before + speed).max(Fixed::ZERO)
    };
    if !cage::lift(game, id, height - before) && before.is_zero() {
        game[id].extra[0] = 1;
        return Phase::CagedAnticlockwise.begin(&mut game[id]);
    }
    game[id].move_count = height.raw();
    if height.is_zero() {
        game[id].modes.remove(Modes::INVERT_AIMABLE);
        Phase::CagedAnticlockwise.begin(&mut game[id]);
    }
    arms::spread(game, id, Angle::ZERO, height);
}

/// `direction` is 1 for anticlockwise, or -1.
pub(super) fn fight(game: &mut Game, id: ObjectId, direction: i32) {
    arms::swing(game, id, swing_speed(game, id, direction));
    if game[id].reaction_time == CAGE_UP {
        raise_cage(game, id);
    } else if drop_cage(game, id) {
        if is_in_pinch(game, id) {
            break_out(game, id);
            arms::spread(game, id, arms::angle(game, id), Fixed::ZERO);
            return Jets::Colosseum.light(game, id);
        }
        announce_drop(game, id);
    }
    arms::spread(game, id, arms::angle(game, id), game[id].move_factor);
    run_timer(game, id);
    if !is_in(game, id, |kind| kind.spawn_state) {
        return;
    }
    if is_in_pinch(game, id) {
        break_out(game, id);
        Jets::Colosseum.light(game, id);
    } else {
        game[id].reaction_time = CAGE_DOWN;
        keep_target(game, id);
        actions::call(game, "A_FaceTarget", id, [0, 0]);
    }
}

/// Half speed while the cage is up, and back to full once it is down.
fn swing_speed(game: &Game, id: ObjectId, direction: i32) -> Fixed {
    let extra = ARM_SPEED_PER_HIT.wrapping_mul(hits_taken(game, id));
    let full = arm_speed(extra.wrapping_add(ARM_SPEED)) * direction;
    if game[id].move_factor.is_zero() {
        full - full * game[id].threshold / (2 * run_up_tics(game, id))
    } else {
        full / 2
    }
}

fn run_up_tics(game: &Game, id: ObjectId) -> i32 {
    (SECOND + SECOND.wrapping_mul(hits_taken(game, id)) / 10).max(1)
}

/// Each hit keeps it up for half a second less.
fn raise_cage(game: &mut Game, id: ObjectId) {
    let before = game[id].move_factor;
    if before.is_zero() {
        game[id].threshold = (5 * SECOND - SECOND.wrapping_mul(hits_taken(game, id)) / 2).max(1);
    }
    if before != RAISED {
        move_cage(game, id, if before < RAISED { before + RISING_SPEED } else { RAISED });
    }
}

/// Says whether it has just come down.
fn drop_cage(game: &mut Game, id: ObjectId) -> bool {
    let before = game[id].move_factor;
    if !before.is_zero() {
        move_cage(game, id, (before - DROPPING_SPEED).max(Fixed::ZERO));
    }
    !before.is_zero() && game[id].move_factor.is_zero()
}

fn move_cage(game: &mut Game, id: ObjectId, height: Fixed) {
    let before = std::mem::replace(&mut game[id].move_factor, height);
    cage::lift(game, id, height - before);
}

fn announce_drop(game: &mut Game, id: ObjectId) {
    if let Some(tag) = objects::thing_arg(game, id, DROP_TAG) {
        specials::run_executor(game, tag.wrapping_sub(hits_taken(game, id)) as Tag, Some(id), None);
    }
    game[id].threshold = run_up_tics(game, id);
}

/// It stands still while he reels from a hit.
fn run_timer(game: &mut Game, id: ObjectId) {
    let boss = &mut game[id];
    if !boss.modes.contains(Modes::FRET)
        && count_down(&mut boss.threshold)
        && boss.reaction_time == CAGE_UP
    {
        enter(game, id, |kind| kind.spawn_state);
        game[id].reaction_time = CAGE_DOWN;
    }
}

fn break_out(game: &mut Game, id: ObjectId) {
    cage::destroy(game, id);
    Phase::TakeOff.begin(&mut game[id]);
    Cue::Pinch.run(game, id);
}
