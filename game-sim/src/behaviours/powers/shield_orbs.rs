//! How each shield's orb shows its move.
//!
//! A move is the orb's pain state, together with the raise state on the overlay that is its tracer.

use std::ops::ControlFlow::{self, Continue};

use engine_core::math::FixedVec3;
use engine_core::world::{Modes, ObjectFlags, ObjectId, PlayerId, StateId, Status};

use crate::behaviours::PLAIN;
use crate::definitions::types;
use crate::game::{Behaviour, Rules};
use crate::state::PlayerFlags;
use crate::{Game, objects};

/// The height of the ring that a force shield throws off, in units, and how long it lasts.
const PULSE_HEIGHT: i32 = 38;
const PULSE_TICS: i32 = 10;

pub(super) fn register(rules: &mut Rules) {
    const STILL: Behaviour = Behaviour { scenery_think: |_, _| Continue(()), ..PLAIN };
    const ORB: Behaviour = Behaviour { scenery_think: think, ..PLAIN };
    use types::*;
    rules.behaviour(&[PITY_ORB, WHIRLWIND_ORB, ARMAGEDDON_ORB], &STILL);
    rules.behaviour(&[ATTRACT_ORB, ELEMENTAL_ORB, FORCE_ORB, FLAMEAURA_ORB], &ORB);
    rules.behaviour(&[BUBBLEWRAP_ORB, THUNDERCOIN_ORB], &ORB);
}

fn think(game: &mut Game, id: ObjectId) -> ControlFlow<()> {
    let wearer =
        objects::target_player(game, id).filter(|_| game[id].modes.contains(Modes::SHIELD));
    let Some(wearer) = wearer else { return Continue(()) };
    let is_in_use = game[wearer].is(PlayerFlags::SHIELD_ABILITY);
    match game[id].kind {
        types::ATTRACT_ORB if is_in_use && game[wearer].moves.homing != 0 => {
            hold_state(game, id, game.type_of(id).pain_state);
        }
        types::ELEMENTAL_ORB if is_in_use => keep_up_move(game, id),
        types::FORCE_ORB => {
            if is_in_use {
                pulse(game, id, wearer);
            }
            face_with_wearer(game, id, wearer);
        }
        types::FLAMEAURA_ORB => {
            face_with_wearer(game, id, wearer);
            if is_in_use {
                keep_up_move(game, id);
            }
        }
        types::BUBBLEWRAP_ORB => stretch_or_squash(game, id, wearer),
        types::THUNDERCOIN_ORB if is_in_use && objects::tracer_of(game, id).is_some() => {
            show_move(game, id, 0);
            game[wearer].flags.remove(PlayerFlags::SHIELD_ABILITY);
        }
        _ => {}
    }
    Continue(())
}

/// Enters a state, with one more tic to make up for the one that this turn takes.
fn hold_state(game: &mut Game, id: ObjectId, state: StateId) {
    if objects::set_state(game, id, state) {
        game[id].tics = game[id].tics.wrapping_add(1);
    }
}

fn show_move(game: &mut Game, id: ObjectId, step: i32) {
    let (own, overlay) = (game.type_of(id).pain_state, game.type_of(id).raise_state);
    hold_state(game, id, objects::state_after(own, step));
    if let Some(layer) = objects::tracer_of(game, id) {
        hold_state(game, layer, objects::state_after(overlay, step));
    }
}

/// Whether an object is short of the states from `first` on, or is just leaving them.
fn is_outside(game: &Game, id: ObjectId, first: StateId) -> bool {
    let object = &game[id];
    object.state < first || object.tics == 1 && game.definitions.states[object.state].next < first
}

fn keep_up_move(game: &mut Game, id: ObjectId) {
    let first = game.type_of(id).raise_state;
    if objects::tracer_of(game, id).is_some_and(|layer| is_outside(game, layer, first)) {
        show_move(game, id, 0);
    }
}

fn face_with_wearer(game: &mut Game, id: ObjectId, wearer: PlayerId) {
    if game[id].state < game.type_of(id).pain_state {
        game[id].angle = game.body(wearer).angle;
    }
}

/// A bubble is long while it dives, and flat when it lands.
fn stretch_or_squash(game: &mut Game, id: ObjectId, wearer: PlayerId) {
    let diving = game.type_of(id).pain_state;
    if objects::tracer_of(game, id).is_none() {
        return;
    }
    if game[wearer].is(PlayerFlags::SHIELD_ABILITY) && is_outside(game, id, diving) {
        show_move(game, id, 0);
    } else if game.body(wearer).status.contains(Status::JUST_HIT_FLOOR) && game[id].state == diving
    {
        show_move(game, id, 1);
    }
}

fn pulse(game: &mut Game, id: ObjectId, wearer: PlayerId) {
    game[wearer].flags.remove(PlayerFlags::SHIELD_ABILITY);
    let Some(ring) = objects::spawn_from(game, id, FixedVec3::ZERO, types::GHOST) else { return };
    objects::set_state(game, ring, game.type_of(id).raise_state);
    let rise = game.body(wearer).momentum.z;
    let ring = &mut game[ring];
    (ring.goal_scale, ring.scale_speed) = (ring.scale * 2, ring.scale_speed * ring.scale);
    (ring.height, ring.fuse, ring.momentum.z) = (ring.scaled(PULSE_HEIGHT), PULSE_TICS, rise);
    ring.flags.insert(ObjectFlags::NO_CLIP_HEIGHT);
}
