//! The Sea Egg of Deep Sea. It rises from one pipe after another, shocks the water and fires
//! torpedoes until it is hit. In its pinch phase two decoys rise with it.
//!
//! `reaction_time` is set while it waits at the bottom of a pipe, `move_count` counts its shots
//! while it is up, and `move_direction` is set while it hurries away from a hit.

mod decoy;
mod pipes;

use std::ops::ControlFlow::{self, Continue};

use engine_core::math::Fixed;
use engine_core::world::{Modes, ObjectId};

use self::pipes::DEPTH;
use super::arena::Cue;
use super::parts::{count_down, enter, is_in, is_in_pinch, part_of_turn, stay_in};
use super::shockwave;
use super::turn::{find_player, smoke_in_pinch};
use crate::behaviours::PLAIN;
use crate::definitions::types;
use crate::game::{Behaviour, Rules};
use crate::{Game, objects};

/// It has reached its pipe, and looks for no other.
const IN_PIPE: Modes = Modes::STRONG_BOX;
/// It has yet to reach any.
const NEW: Modes = Modes::CLASSIC_PUSH;

/// While it fires, each tic turns it by one part in this many towards its prey.
const TURNING_PARTS: u32 = 4;

const SEA_EGG: Behaviour = Behaviour {
    spawn: |game, id| {
        game[id].move_factor = DEPTH;
        game[id].modes.insert(NEW);
    },
    set_up: |game, id, thing| game[id].custom_values[0] = thing.args[0],
    boss_think: think,
    death: decoy::pop_all,
    ..PLAIN
};

pub(super) fn register(rules: &mut Rules) {
    rules.behaviour(&[types::EGGMOBILE3], &SEA_EGG);
    rules.action("A_Boss3TakeDamage", |game, id, [shots, _]| {
        (game[id].move_count, game[id].move_factor) = (shots, DEPTH);
    });
    decoy::register(rules);
}

#[doc(alias = "P_Boss3Thinker")]
fn think(game: &mut Game, id: ObjectId) -> ControlFlow<()> {
    smoke_in_pinch(game, id);
    if is_in(game, id, |kind| kind.spawn_state) {
        game[id].modes.remove(Modes::FRET);
    } else if game[id].modes.contains(Modes::FRET) {
        game[id].move_direction = 1;
    }
    match &game[id] {
        boss if !boss.is_alive() => {}
        boss if boss.reaction_time != 0 => choose_pipe(game, id),
        boss if boss.move_count != 0 => attack(game, id),
        boss if boss.threshold >= 0 => travel(game, id),
        _ => {}
    }
    Continue(())
}

fn is_hurrying(game: &Game, id: ObjectId) -> bool {
    game[id].move_direction != 0 || is_in_pinch(game, id)
}

fn choose_pipe(game: &mut Game, id: ObjectId) {
    let last = game[id].threshold;
    game[id].threshold = pipes::pick(game, &[last]);
    stay_in(game, id, |kind| kind.spawn_state);
    if count_down(&mut game[id].reaction_time) && is_in_pinch(game, id) {
        decoy::replace_all(game, id, last);
        Cue::Pinch.run(game, id);
    }
}

/// Its attack is the states from the missile state to the raise state, over and over. Only in the
/// pinch phase does it run out of shots.
fn attack(game: &mut Game, id: ObjectId) {
    let (first, last) = (game.type_of(id).missile_state, game.type_of(id).raise_state);
    let is_firing = (first..=last).contains(&game[id].state);
    if !is_firing {
        find_player(game, id, true);
    }
    let Some(prey) = objects::target_player(game, id).map(|it| game[it].object) else { return };
    if is_firing {
        let turn = part_of_turn(game[id].angle, objects::angle_to(game, id, prey), TURNING_PARTS);
        game[id].angle += turn;
    } else if !(is_in_pinch(game, id) && count_down(&mut game[id].move_count)) {
        objects::set_state(game, id, objects::state_after(first, 1));
    }
}

/// Its tracer is the mouth of its pipe.
fn travel(game: &mut Game, id: ObjectId) {
    game[id].target = None;
    if !game[id].modes.contains(Modes::FRET) {
        stay_in(game, id, |kind| kind.spawn_state);
    }
    if !game[id].modes.contains(IN_PIPE) {
        game[id].tracer = pipes::mouth(game, id);
    }
    let Some(mouth) = objects::tracer_of(game, id) else { return };
    if !pipes::approach(game, id, mouth, is_hurrying(game, id)) {
        return;
    }
    let boss = &mut game[id];
    if boss.move_factor.is_zero() {
        surface(game, id);
    } else if boss.modes.intersects(IN_PIPE | NEW) {
        boss.modes.remove(IN_PIPE | NEW);
        (boss.reaction_time, boss.move_direction) = (1, 0);
    } else {
        boss.modes.insert(IN_PIPE);
        boss.move_factor = Fixed::ZERO;
    }
}

fn surface(game: &mut Game, id: ObjectId) {
    (game[id].move_count, game[id].move_factor) = (game[id].health.wrapping_add(1), DEPTH);
    shockwave::send_out(game, id, types::SHOCKWAVE, shockwave::USUAL_SPARKS);
    find_player(game, id, true);
    if objects::target_player(game, id).is_some() {
        enter(game, id, |kind| kind.missile_state);
    }
}
