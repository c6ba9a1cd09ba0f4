//! The Egg Zapper of Greenflower. It hovers after its prey and sweeps the ground with lasers, and
//! in its pinch phase charges inside a ring of spiked balls.

mod laser;

use std::ops::ControlFlow::{self, Continue};

use engine_core::math::{Angle, Fixed, FixedVec3};
use engine_core::world::{Modes, Object, ObjectFlags, ObjectId};

use super::arena::Cue;
use super::jets::Jets;
use super::parts::{count_down, enter, is_in, is_in_pinch};
use super::turn::{face_while_attacking, smoke_in_pinch, trail_while_charging, wake};
use crate::actions::{self, play_own};
use crate::behaviours::{PLAIN, PLAIN_MOVEMENT};
use crate::definitions::types;
use crate::game::{Behaviour, Movement, Rules};
use crate::{Game, objects};

/// The share of its vertical speed that it keeps while it holds its height.
const DAMPING: Fixed = Fixed::from_f64(0.875);

/// It hovers within a band that starts this many units over its prey's floor and over its own.
const ABOVE_PREYS_FLOOR: i32 = 64;
const ABOVE_OWN_FLOOR: i32 = 33;
const BAND: i32 = 16;

const EGG_MOBILE: Behaviour = Behaviour {
    default_height: 128,
    boss_think: think,
    movement: Movement { charges_through: true, float: |_, _| {}, ..PLAIN_MOVEMENT },
    ..PLAIN
};

pub(super) fn register(rules: &mut Rules) {
    rules.behaviour(&[types::EGGMOBILE], &EGG_MOBILE);
    rules.action("A_Boss1Chase", |game, id, _| chase(game, id));
    rules.action("A_Boss1Spikeballs", add_spiked_ball);
    laser::register(rules);
}

#[doc(alias = "P_Boss1Thinker")]
fn think(game: &mut Game, id: ObjectId) -> ControlFlow<()> {
    smoke_in_pinch(game, id);
    trail_while_charging(game, id);
    if game[id].modes.contains(Modes::FRET) && objects::is_about_to_recover(game, id) {
        game[id].modes.remove(Modes::FRET | Modes::SKULL_FLY);
        game[id].momentum = FixedVec3::ZERO;
    }
    if objects::tracer_of(game, id).is_none() {
        Jets::EggMobile.light(game, id);
    }
    if let Some(prey) = actions::prey_of(game, id) {
        level_off(game, id);
        face_while_attacking(game, id, prey);
    } else if !laser::is_sweeping(game, id) {
        wake(game, id);
    }
    Continue(())
}

fn level_off(game: &mut Game, id: ObjectId) {
    let is_waiting = is_in(game, id, |kind| kind.spawn_state);
    let boss = &mut game[id];
    if boss.modes.contains(Modes::SKULL_FLY) {
        // The higher a charge takes it, the more its climb is slowed.
        let excess = boss.altitude() - boss.height * 2;
        if excess.is_positive() && boss.rise().is_positive() {
            boss.momentum.z = boss.momentum.z * (Fixed::ONE - (excess >> 12));
        }
    } else if !is_waiting && boss.is_alive() && boss.flags.contains(ObjectFlags::FLOAT) {
        boss.momentum.z = boss.momentum.z * DAMPING;
    }
}

fn chase(game: &mut Game, id: ObjectId) {
    let Some(prey) = actions::keep_prey(game, id) else { return };
    count_down(&mut game[id].reaction_time);
    actions::turn_to_walk(game, id);
    if actions::recover_from_attack(game, id) {
        return;
    }
    if game[id].move_count == 0 && actions::decides_to_shoot(game, id) {
        return attack(game, id);
    }
    if game[id].flags.contains(ObjectFlags::FLOAT) && !game[id].modes.contains(Modes::SKULL_FLY) {
        game[id].momentum.z = hovering_climb(&game[id], &game[prey], game.type_of(id).speed);
    }
    if objects::distance_to(game, id, prey) > game[id].radius + game[prey].radius {
        actions::walk_on(game, id);
    } else {
        wait_over(game, id, prey);
    }
}

fn attack(game: &mut Game, id: ObjectId) {
    if is_in_pinch(game, id) {
        Cue::Pinch.run_if_set(game, id);
        enter(game, id, |kind| kind.raise_state);
    } else if game.world.random.chance(Fixed::HALF) {
        enter(game, id, |kind| kind.missile_state);
    } else {
        enter(game, id, |kind| kind.melee_state);
    }
    game[id].modes.insert(Modes::JUST_ATTACKED);
    game[id].reaction_time = game.type_of(id).reaction_time;
}

/// It stays above its prey, but within reach of a jump.
fn hovering_climb(boss: &Object, prey: &Object, speed: i32) -> Fixed {
    let lowest = (prey.floor + boss.scaled(ABOVE_PREYS_FLOOR))
        .max(prey.position.z - boss.height)
        .max(boss.floor + boss.scaled(ABOVE_OWN_FLOOR));
    match boss.position.z {
        z if z > lowest + boss.scaled(BAND) => -Fixed::HALF * speed * boss.scale,
        z if z < lowest => Fixed::HALF * speed * boss.scale,
        _ => boss.momentum.z * DAMPING,
    }
}

/// With its prey beneath it, it only turns now and then to the nearest diagonal.
fn wait_over(game: &mut Game, id: ObjectId, prey: ObjectId) {
    game[id].move_count = game[id].move_count.wrapping_sub(1);
    if game[id].move_count < 0 {
        let way = objects::offset_to(game, id, prey);
        let eighths = if way.x.is_positive() { 1 } else { 3 };
        game[id].move_direction = if way.y.is_negative() { 8 - eighths } else { eighths };
        game[id].move_count = i32::from(game.world.random.byte() & 15);
    }
}

/// A ball circles the boss at the angle in `move_direction`, and the distance in `threshold`.
fn add_spiked_ball(game: &mut Game, id: ObjectId, [index, count]: [i32; 2]) {
    let Some(ball) = objects::spawn(game, types::EGGMOBILE_BALL, game[id].position) else { return };
    let share = Fixed::from_int(index) / Fixed::from_int(count);
    let gap = Fixed::from_raw(game.type_of(ball).pain_chance);
    game[ball].target = Some(id);
    game[ball].move_direction = Angle::from_degrees(share * 360).signed();
    game[ball].threshold = (game[ball].radius + game[id].radius + gap).raw();
    play_own(game, ball, |kind| kind.see_sound);
    objects::run_state_action(game, ball, game[ball].state);
}
