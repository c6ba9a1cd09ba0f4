//! The power-ups of a course, whose type's speed is their strength; and the points that rise from
//! a link.

use std::ops::ControlFlow::{self, Continue};

use engine_core::level::LevelType;
use engine_core::math::FixedVec2;
use engine_core::world::{ObjectId, PlayerId};

use crate::behaviours::PLAIN;
use crate::behaviours::plain::read_ambush;
use crate::definitions::colours::*;
use crate::definitions::types;
use crate::game::{Behaviour, Rules};
use crate::{Game, audio, objects};

/// What a link's points flash through, below 300 links, below 600, and beyond.
#[rustfmt::skip]
const LINK_COLOURS: [[u16; 12]; 3] = [
    [SHAMROCK, AQUA, SKY, BLUE, PURPLE, MAGENTA, ROSY, RED, ORANGE, GOLD, YELLOW, PERIDOT],
    [EMERALD, OCEAN, AQUAMARINE, SAPPHIRE, GALAXY, SIBERITE, TAFFY, RUBY, GARNET, TOPAZ, LEMON, LIME],
    [ISLAND, TURQUOISE, DREAM, DAYBREAK, VAPOR, FUCHSIA, VIOLET, EVENTIDE, KETCHUP, FOUNDATION,
        HEADLIGHT, CHARTREUSE],
];

const POWER_UP: Behaviour = Behaviour { touch, ..PLAIN };
const POINTS: Behaviour = Behaviour {
    think: flash,
    fuse: |game, id| {
        objects::remove_object(game, id);
        game.remains(id)
    },
    ..PLAIN
};
/// Its argument keeps it from following a player.
const NIGHTOPIAN: Behaviour = Behaviour { set_up: read_ambush, ..PLAIN };

pub(super) fn register(rules: &mut Rules) {
    use types::{
        NIGHTSDRILLREFILL, NIGHTSEXTRATIME, NIGHTSHELPER, NIGHTSLINKFREEZE, NIGHTSSUPERLOOP,
    };
    let kinds =
        [NIGHTSSUPERLOOP, NIGHTSDRILLREFILL, NIGHTSHELPER, NIGHTSEXTRATIME, NIGHTSLINKFREEZE];
    rules.behaviour(&kinds, &POWER_UP);
    rules.behaviour(&[types::NIGHTSCORE], &POINTS);
    rules.behaviour(&[types::PIAN], &NIGHTOPIAN);
}

/// Its extra values are its place in the cycle, and which cycle that is.
fn flash(game: &mut Game, id: ObjectId) -> ControlFlow<()> {
    let [start, cycle] = game[id].extra;
    let colours = LINK_COLOURS[cycle.clamp(0, 2) as usize];
    game[id].look.colour =
        colours[game.world.time.wrapping_add(start as u32) as usize % colours.len()];
    Continue(())
}

/// In a special stage, every player who can use it gets it.
fn touch(game: &mut Game, id: ObjectId, player: PlayerId) {
    let is_stage = game.is_special_stage();
    let works_on_foot =
        game[id].kind == types::NIGHTSEXTRATIME && is_stage && !game.level_is(LevelType::NIGHTS);
    let can_use = |game: &Game, player: PlayerId| works_on_foot || game[player].is_in_nights();
    if game[player].is_sidekick() || !can_use(game, player) {
        return;
    }
    for other in game.player_ids() {
        if other == player || is_stage && can_use(game, other) {
            empower(game, id, other);
        }
    }
    objects::collect(game, id, player);
}

fn empower(game: &mut Game, id: ObjectId, player: PlayerId) {
    let (strength, stacks) = (game.type_of(id).speed, game.is_special_stage());
    let link_tics = game.config().timers.link;
    let (kind, state) = (game[id].kind, &mut game[player]);
    let (powers, flight) = (&mut state.powers, &mut state.nights);
    match kind {
        types::NIGHTSSUPERLOOP => powers.super_loop = strength as u16,
        types::NIGHTSDRILLREFILL => flight.drill_meter = strength,
        types::NIGHTSLINKFREEZE => {
            let kept = if stacks { powers.link_freeze } else { 0 };
            powers.link_freeze = kept.wrapping_add(strength as u16);
            flight.link_tics = link_tics.into();
        }
        types::NIGHTSEXTRATIME => {
            for tics in
                [&mut flight.tics_left, &mut flight.starting_tics, &mut flight.lap_starting_tics]
            {
                *tics = tics.wrapping_add(strength as u32);
            }
            audio::restore_music(game, player);
        }
        _ => {
            powers.helper = strength as u16;
            call_helper(game, game[player].object);
        }
    }
}

fn call_helper(game: &mut Game, body: ObjectId) {
    let overhead = game[body].position + FixedVec2::ZERO.extend(game.type_of(body).height);
    if let Some(helper) = objects::spawn(game, types::NIGHTOPIANHELPER, overhead) {
        game[helper].target = Some(body);
    }
}
