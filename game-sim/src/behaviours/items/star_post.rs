//! Star posts. A thing's arguments are the post's place in the order, and whether a player
//! respawns exactly at it.

use engine_core::level::Thing;
use engine_core::world::{ObjectId, PlayerId};

use crate::behaviours::PLAIN;
use crate::definitions::types;
use crate::game::{Behaviour, Rules};
use crate::{Game, objects, progress};

const STAR_POST: Behaviour = Behaviour { set_up, touch, ..PLAIN };

pub(super) fn register(rules: &mut Rules) {
    rules.behaviour(&[types::STARPOST], &STAR_POST);
}

fn set_up(game: &mut Game, id: ObjectId, thing: &Thing) {
    game[id].health = thing.args[0].wrapping_add(1);
}

fn touch(game: &mut Game, id: ObjectId, player: PlayerId) {
    let snaps = objects::thing_arg(game, id, 1).is_some_and(|arg| arg != 0);
    progress::touch_star_post(game, player, id, snaps);
}
