//! Jets that spray a waving line of flames, on and off.
//!
//! `move_count` and `threshold` are the tics on and off, and `move_direction` is the flames' speed
//! in quarters of a unit. The fuse is how far the spray has waved, and `reaction_time` which way.

use std::ops::ControlFlow::{self, Break, Continue};

use engine_core::level::Thing;
use engine_core::math::{Angle, Fixed};
use engine_core::world::{Modes, ObjectFlags, ObjectId};

use crate::behaviours::{PLAIN, PLAIN_MOVEMENT};
use crate::definitions::{sounds, states, types};
use crate::game::{Behaviour, Movement, Rules};
use crate::{Game, audio, objects, physics};

const TICS_PER_FLAME: u32 = 4;
const WIDEST_WAVE: i32 = 16;
const USUAL_SPEED: i32 = 80;

/// A level jet waves up and down, and an upright one points down from the ceiling.
const OTHER_WAY: Modes = Modes::AMBUSH;

const LEVEL_JET: Behaviour = Behaviour {
    set_up,
    scenery_think: |game, id| Continue(_ = spray_ahead(game, id)),
    movement: Movement { z_moved: stay_put, ..PLAIN_MOVEMENT },
    ..PLAIN
};
const UPRIGHT_JET: Behaviour =
    Behaviour { scenery_think: |game, id| Continue(_ = spray_up(game, id)), ..LEVEL_JET };

pub(super) fn register(rules: &mut Rules) {
    rules.action("A_ToggleFlameJet", toggle);
    rules.behaviour(&[types::FLAMEJET], &LEVEL_JET);
    rules.behaviour(&[types::VERTICALFLAMEJET], &UPRIGHT_JET);
}

fn set_up(game: &mut Game, id: ObjectId, thing: &Thing) {
    let jet = &mut game[id];
    [jet.move_count, jet.threshold, jet.move_direction, _, ..] = thing.args;
    if thing.args[3] != 0 {
        jet.modes.insert(OTHER_WAY);
    }
}

fn toggle(game: &mut Game, id: ObjectId, _: [i32; 2]) {
    let jet = &mut game[id];
    jet.modes.toggle(Modes::FIRING);
    let tics = if jet.modes.contains(Modes::FIRING) { jet.move_count } else { jet.threshold };
    if tics != 0 {
        jet.tics = tics;
    }
}

fn stay_put(game: &mut Game, id: ObjectId) -> ControlFlow<()> {
    if game[id].flags.contains(ObjectFlags::BOUNCE) { Continue(()) } else { Break(()) }
}

/// If a flame is due, waves the spray on by `step`, and returns the flame and its speed.
fn light_flame(game: &mut Game, id: ObjectId, step: i32) -> Option<(ObjectId, Fixed)> {
    if !game[id].modes.contains(Modes::FIRING) || !game.world.time.is_multiple_of(TICS_PER_FLAME) {
        return None;
    }
    let jet = &mut game[id];
    if jet.fuse.unsigned_abs() >= WIDEST_WAVE.unsigned_abs() {
        jet.reaction_time = i32::from(jet.fuse < 0);
    }
    jet.fuse += if jet.reaction_time != 0 { step } else { -step };
    let quarters = if jet.move_direction == 0 { USUAL_SPEED } else { jet.move_direction };
    let flame = objects::spawn(game, types::FLAMEJETFLAME, game[id].position)?;
    audio::play_sound(game, sounds::FIRE, Some(flame));
    Some((flame, Fixed::ratio(1, 4) * quarters))
}

fn spray_ahead(game: &mut Game, id: ObjectId) -> Option<()> {
    let (flame, speed) = light_flame(game, id, 2)?;
    objects::set_state(game, flame, states::FLAMEJETFLAME4);
    let (wave, mut angle) = (Fixed::from_int(game[id].fuse), game[id].angle);
    if game[id].modes.contains(OTHER_WAY) {
        game[flame].momentum.z = wave / 4;
    } else {
        angle += Angle::from_degrees(wave);
    }
    game[flame].angle = angle;
    physics::launch(game, flame, angle, speed);
    Some(())
}

fn spray_up(game: &mut Game, id: ObjectId) -> Option<()> {
    let (flame, speed) = light_flame(game, id, 1)?;
    if game[id].modes.contains(OTHER_WAY) {
        game[id].position.z = game[id].ceiling - game[id].height;
        game[flame].momentum.z = -speed;
    } else {
        game[flame].momentum.z = speed;
        objects::set_state(game, flame, states::FLAMEJETFLAME7);
    }
    physics::launch(game, flame, game[id].angle, Fixed::from_int(game[id].fuse) / 3);
    Some(())
}
