//! The Egg Colosseum of Castle Eggman. Eggman sits in a cage and swings three arms of spiked balls,
//! until a button lifts the cage. In the pinch phase he takes off and drags them round the arena.
//!
//! `move_direction` is the [`Phase`], `move_count` the arms' angle in fixed-point degrees, and
//! `water_top` the height at which he started.

mod arms;
mod cage;
mod caged;
mod flight;
mod spectator;

use std::ops::ControlFlow::{self, Continue};

use engine_core::math::{Angle, Fixed};
use engine_core::world::{Modes, Object, ObjectId};

use super::parts::{is_in, is_in_pinch, play_numbered};
use super::turn::smoke_in_pinch;
use crate::behaviours::PLAIN;
use crate::definitions::types;
use crate::game::{Behaviour, Rules};
use crate::{Game, actions, objects};

#[derive(Clone, Copy, PartialEq, Eq)]
enum Phase {
    Entrance,
    CagedAnticlockwise,
    CagedClockwise,
    TakeOff,
    FlyingClockwise,
    FlyingAnticlockwise,
}

impl Phase {
    fn of(boss: &Object) -> Option<Self> {
        use Phase::*;
        let all = [
            Entrance,
            CagedAnticlockwise,
            CagedClockwise,
            TakeOff,
            FlyingClockwise,
            FlyingAnticlockwise,
        ];
        all.get(boss.move_direction as usize).copied()
    }

    fn begin(self, boss: &mut Object) {
        boss.move_direction = self as i32;
    }
}

/// What the arena's buttons have asked for, in `reaction_time`.
const CAGE_DOWN: i32 = 0;
const CAGE_UP: i32 = 1;
const HURRY: i32 = 2;

const COLOSSEUM: Behaviour = Behaviour {
    spawn: |game, id| game[id].modes.insert(Modes::INVERT_AIMABLE),
    boss_think: think,
    ..PLAIN
};

pub(super) fn register(rules: &mut Rules) {
    rules.behaviour(&[types::EGGMOBILE4], &COLOSSEUM);
    rules.action("A_Boss4Raise", |game, id, [sound, _]| request(game, id, CAGE_UP, sound));
    rules.action("A_Boss4SpeedUp", |game, id, [sound, _]| request(game, id, HURRY, sound));
    rules.action("A_Boss4Reverse", reverse);
    arms::register(rules);
    spectator::register(rules);
}

fn request(game: &mut Game, id: ObjectId, request: i32, sound: i32) {
    play_numbered(game, sound, None);
    game[id].reaction_time = request;
}

/// The arguments are the sounds for before the pinch phase and during it.
fn reverse(game: &mut Game, id: ObjectId, [caged_sound, flying_sound]: [i32; 2]) {
    let boss = &mut game[id];
    let (phase, sound) = match Phase::of(boss) {
        Some(Phase::CagedAnticlockwise) => (Phase::CagedClockwise, caged_sound),
        Some(Phase::Entrance | Phase::CagedClockwise) => (Phase::CagedAnticlockwise, caged_sound),
        Some(Phase::FlyingClockwise) => (Phase::FlyingAnticlockwise, flying_sound),
        _ => (Phase::FlyingClockwise, flying_sound),
    };
    phase.begin(boss);
    if matches!(phase, Phase::FlyingClockwise | Phase::FlyingAnticlockwise) {
        // He stays where he is, and so has to cross the arena.
        (boss.angle, boss.move_factor) = (boss.angle + Angle::DEG_180, -boss.move_factor);
    }
    request(game, id, CAGE_DOWN, sound);
}

#[doc(alias = "P_Boss4Thinker")]
fn think(game: &mut Game, id: ObjectId) -> ControlFlow<()> {
    smoke_in_pinch(game, id);
    if is_in(game, id, |kind| kind.spawn_state) {
        if !is_in_pinch(game, id) {
            game[id].modes.remove(Modes::FRET);
        }
        game[id].reaction_time = CAGE_DOWN;
    }
    if game[id].health == 0 {
        if objects::tracer_of(game, id).is_some() {
            cage::destroy(game, id);
            arms::destroy(game, id);
        }
        return Continue(());
    }
    match Phase::of(&game[id]) {
        Some(Phase::Entrance) => caged::make_entrance(game, id),
        Some(Phase::CagedAnticlockwise) => caged::fight(game, id, 1),
        Some(Phase::CagedClockwise) => caged::fight(game, id, -1),
        Some(Phase::TakeOff) => flight::take_off(game, id),
        Some(Phase::FlyingClockwise) => flight::circle(game, id, -1),
        Some(Phase::FlyingAnticlockwise) => flight::circle(game, id, 1),
        None => {}
    }
    Continue(())
}

/// The arms' speeds are given in 256ths of a degree a tic.
fn arm_speed(speed: i32) -> Fixed {
    Fixed::from_raw(speed << 8)
}

fn keep_target(game: &mut Game, id: ObjectId) {
    if objects::target_of(game, id).is_none_or(|prey| game[prey].health == 0) {
        actions::target_any_player(game, id);
    }
}
