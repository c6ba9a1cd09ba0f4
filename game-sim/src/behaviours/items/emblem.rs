//! Emblems. One's health is its number in the SOC, and its `reaction_time` has its options.

use std::ops::ControlFlow::{self, Continue};

use engine_core::level::Thing;
use engine_core::math::{Fixed, FixedVec3};
use engine_core::world::{Modes, ObjectFlags, ObjectId, PlayerId};

use super::attraction::follow_loop;
use super::rings::SHADOW;
use crate::behaviours::PLAIN;
use crate::content::pack::{Emblem, EmblemKind};
use crate::definitions::{Frame, types};
use crate::game::{Behaviour, Event, Rules};
use crate::state::Award;
use crate::{Game, objects, progress};

/// The options that let a NiGHTS loop pull it in, and that hide it until one goes round it.
const PULLED_BY_LOOPS: i32 = 1;
const REVEALED_BY_LOOPS: i32 = 2;

/// The transparency of one that cannot be taken, in tenths.
const FAINT: u32 = 5;

const EMBLEM: Behaviour = Behaviour {
    floats_unless: Some(1),
    can_set_up: |game, thing| record_of(game, thing).is_some(),
    set_up,
    shadow: SHADOW,
    think,
    touch,
    ..PLAIN
};

pub(super) fn register(rules: &mut Rules) {
    rules.behaviour(&[types::EMBLEM], &EMBLEM);
}

fn record_of<'a>(game: &'a Game, thing: &Thing) -> Option<(&'a u16, &'a Emblem)> {
    let (map, tag) = (game.map_number()?, thing.tags.iter().next().unwrap_or(0));
    game.pack().emblems.iter().rfind(|(_, it)| it.is_placed() && (it.map, it.tag) == (map, tag))
}

fn set_up(game: &mut Game, id: ObjectId, thing: &Thing) {
    let Some((&number, record)) = record_of(game, thing) else { return };
    let (options, colour) =
        ((record.kind == EmblemKind::Global).then_some(record.value), record.colour);
    let picture = record.picture as i32 - 'A' as i32;
    objects::set_state(game, id, objects::state_after(game.type_of(id).spawn_state, picture));
    let emblem = &mut game[id];
    (emblem.health, emblem.look.colour) = (number.into(), colour);
    emblem.reaction_time = options.unwrap_or(emblem.reaction_time);
    if options.is_some_and(|options| options & REVEALED_BY_LOOPS != 0) {
        emblem.flags = (emblem.flags | ObjectFlags::NIGHTS_ITEM) - ObjectFlags::SPECIAL;
        emblem.modes.insert(Modes::HIDDEN);
    }
}

/// Whether an emblem has not been found yet, and is one for this player.
#[doc(alias = "P_CanPickupEmblem")]
pub(super) fn can_take(game: &Game, id: ObjectId, player: PlayerId) -> bool {
    let number = game[id].health as u16;
    let suits = |it: &Emblem| {
        it.kind != EmblemKind::Skin
            || game.skin_of_secret(&it.written, it.value) == Some(game[player].skin)
    };
    !game.progress.emblems.contains(&number)
        && !game[player].is_sidekick()
        && game.pack().emblems.get(&number).is_some_and(suits)
}

/// Whether an object is an emblem that a player's NiGHTS loop pulls in.
pub(crate) fn is_emblem_for_loop(game: &Game, id: ObjectId, player: PlayerId) -> bool {
    game[id].kind == types::EMBLEM
        && game[id].reaction_time & PULLED_BY_LOOPS != 0
        && can_take(game, id, player)
}

fn think(game: &mut Game, id: ObjectId) -> ControlFlow<()> {
    let is_wanted = game.player_ids().next().is_some_and(|player| can_take(game, id, player));
    let frame = Frame::from_bits_retain(game[id].look.frame);
    game[id].look.frame =
        frame.with_field(Frame::TRANSPARENCY, if is_wanted { 0 } else { FAINT }).bits();
    if game[id].modes.contains(Modes::NIGHTS_PULL) {
        follow_loop(game, id);
    }
    Continue(())
}

fn touch(game: &mut Game, id: ObjectId, player: PlayerId) {
    if game[id].modes.contains(Modes::NIGHTS_PULL) && game[id].tracer == Some(game[player].object) {
        let emblem = &mut game[id];
        emblem.modes.remove(Modes::NIGHTS_PULL);
        (emblem.tracer, emblem.move_factor, emblem.momentum) = (None, Fixed::ZERO, FixedVec3::ZERO);
    }
    if can_take(game, id, player) {
        let number = game[id].health as u16;
        game.progress.emblems.insert(number);
        game.announce(Event::Earned(Award::Emblem(number)));
        progress::grant_awards(game);
        objects::collect(game, id, player);
    }
}
