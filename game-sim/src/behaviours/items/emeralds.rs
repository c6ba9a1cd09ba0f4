//! Emeralds, the shards of an emerald hunt, and what only team games have.

use std::ops::ControlFlow::Continue;

use engine_core::level::Thing;
use engine_core::world::{ObjectId, PlayerId, TypeId};

use super::rings::{SHADOW, SPILLED};
use crate::behaviours::PLAIN;
use crate::definitions::types;
use crate::game::{Behaviour, Rules};
use crate::{Game, objects};

/// The exit timer once the last shard is found.
const HUNT_EXIT_TICS: u32 = 99;

const EMERALD: Behaviour =
    Behaviour { place: place_emerald, shadow: SHADOW, touch: touch_emerald, ..PLAIN };
const SHARD: Behaviour =
    Behaviour { floats_unless: Some(0), shadow: SHADOW, touch: touch_shard, ..PLAIN };
const SPILLED_STONE: Behaviour = Behaviour { think: PLAIN.think, touch: touch_stone, ..SPILLED };

const MULTIPLAYER_ONLY: Behaviour =
    Behaviour { place: |_, _, _| None, think: |_, _| Continue(()), touch: |_, _, _| {}, ..PLAIN };

pub(super) fn register(rules: &mut Rules) {
    let emeralds = Vec::from_iter((types::EMERALD1.0..=types::EMERALD7.0).map(TypeId));
    rules.behaviour(&emeralds, &EMERALD);
    rules.behaviour(&[types::EMERHUNT], &SHARD);
    rules.behaviour(&[types::FLINGEMERALD], &SPILLED_STONE);
    rules.behaviour(&[types::EMERALDSPAWN, types::REDFLAG, types::BLUEFLAG], &MULTIPLAYER_ONLY);
}

/// An emerald's speed is its bit.
fn place_emerald(game: &mut Game, kind: TypeId, _: &Thing) -> Option<TypeId> {
    (game.emeralds & game.definitions.types[kind].speed as u8 == 0).then_some(kind)
}

/// With a `threshold` it is a power stone, which the player holds and can lose.
fn touch_emerald(game: &mut Game, id: ObjectId, player: PlayerId) {
    if game[player].is_sidekick() {
        return;
    }
    let bit = game.type_of(id).speed;
    if game[id].threshold == 0 {
        game.emeralds |= bit as u8;
        game.specials.stage_failed = false;
    } else {
        game[player].powers.emeralds |= bit as u16;
    }
    objects::collect(game, id, player);
}

/// A spilled stone's `threshold` is its bit.
fn touch_stone(game: &mut Game, id: ObjectId, player: PlayerId) {
    if objects::can_pick_up(game, player, true) {
        game[player].powers.emeralds |= game[id].threshold as u16;
        objects::collect(game, id, player);
    }
}

fn touch_shard(game: &mut Game, id: ObjectId, player: PlayerId) {
    if game[player].is_sidekick() {
        return;
    }
    game.census.shards = game.census.shards.map(|shard| shard.filter(|&shard| shard != id));
    if game.census.shards.iter().all(Option::is_none) {
        game.player_ids().for_each(|player| game[player].exiting = HUNT_EXIT_TICS);
    }
    objects::collect(game, id, player);
}
