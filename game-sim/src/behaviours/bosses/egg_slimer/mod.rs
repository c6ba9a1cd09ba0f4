//! The Egg Slimer of Techno Hill. It circles an axis spraying goop, and in its pinch phase bounces
//! after its prey on a pogo stick.
//!
//! `move_count` is the tics for which it still flashes.

mod circle;
mod goop;
mod pogo;

use std::ops::ControlFlow::{self, Continue};

use engine_core::math::{Fixed, FixedVec2};
use engine_core::world::{Modes, ObjectFlags, ObjectId};

use super::arena::Cue;
use super::defeat::{PIECE_SPEED, shed};
use super::jets::Jets;
use super::parts::{SECOND, count_down, enter, is_in, is_in_pinch, speed_of};
use super::turn::{smoke_in_pinch, wake};
use crate::actions::{self, call};
use crate::behaviours::PLAIN;
use crate::definitions::{states, types};
use crate::game::{Behaviour, Rules};
use crate::{Game, objects};

/// The thing argument that keeps it from speeding up as it is hit.
const STEADY: usize = 5;

const SPIGOT_HEIGHT: Fixed = Fixed::from_int(32);

const EGG_SLIMER: Behaviour = Behaviour {
    default_height: 33,
    spawn: |game, id| game[id].water_top = speed_of(game, id),
    set_up: |game, id, thing| {
        if thing.args[STEADY] == 0 {
            game[id].modes.insert(Modes::AMBUSH);
        }
    },
    boss_think: think,
    pain,
    ..PLAIN
};

pub(super) fn register(rules: &mut Rules) {
    rules.behaviour(&[types::EGGMOBILE2], &EGG_SLIMER);
    rules.action("A_Boss2TakeDamage", flinch);
    circle::register(rules);
    goop::register(rules);
    pogo::register(rules);
}

#[doc(alias = "P_Boss2Thinker")]
fn think(game: &mut Game, id: ObjectId) -> ControlFlow<()> {
    smoke_in_pinch(game, id);
    count_down(&mut game[id].move_count);
    if game[id].move_count == 0 {
        game[id].modes.remove(Modes::FRET);
    }
    if objects::tracer_of(game, id).is_none() {
        Jets::EggMobile.light(game, id);
    }
    let is_pinched = is_in_pinch(game, id);
    if is_pinched && actions::prey_of(game, id).is_none() {
        wake(game, id);
    } else if !is_pinched && is_in(game, id, |kind| kind.spawn_state) {
        call(game, "A_Boss2Chase", id, [0, 0]);
    } else if game[id].is_alive()
        && !is_in(game, id, |kind| kind.pain_state)
        && !pogo::is_gloating(game, id)
    {
        game[id].flags.remove(ObjectFlags::NO_GRAVITY);
        call(game, "A_Boss2Pogo", id, [0, 0]);
        Cue::Pinch.run(game, id);
    }
    Continue(())
}

/// Once it is on its pogo stick, a hit does not stop it.
fn pain(game: &mut Game, id: ObjectId) {
    if game[id].health < game.type_of(id).damage {
        enter(game, id, |kind| kind.melee_state);
    } else {
        enter(game, id, |kind| kind.pain_state);
    }
}

/// It turns round, and flashes for so many tics.
fn flinch(game: &mut Game, id: ObjectId, args @ [tics, _]: [i32; 2]) {
    call(game, "A_Pain", id, args);
    game[id].reaction_time = 1;
    game[id].move_count = if tics == 0 { SECOND } else { tics };
}

pub(super) fn shed_spigot(game: &mut Game, id: ObjectId) {
    let offset = FixedVec2::ZERO.extend(game.type_of(id).height + SPIGOT_HEIGHT);
    if let Some(spigot) = shed(game, id, offset, states::BOSSSPIGOT) {
        let climb = game[id].momentum.z;
        game[spigot].set_rise(PIECE_SPEED);
        game[spigot].momentum.z += climb;
    }
}
