//! The hidden sling: a short chain with a handle, which appears when a line changes its state.

use engine_core::math::Fixed;
use engine_core::world::{ObjectFlags, ObjectId};

use super::{THROUGH_WALLS, turn};
use crate::behaviours::PLAIN;
use crate::definitions::types;
use crate::game::{Behaviour, Rules};
use crate::{Game, objects};

const LENGTH: i32 = 4;
const SPEED: i32 = 128;

const SLING: Behaviour = Behaviour { scenery_think: turn, ..PLAIN };

pub(super) fn register(rules: &mut Rules) {
    rules.action("A_SlingAppear", appear);
    rules.behaviour(&[types::HIDDEN_SLING], &SLING);
}

fn appear(game: &mut Game, id: ObjectId, _: [i32; 2]) {
    let hiding = THROUGH_WALLS | ObjectFlags::NO_BLOCKMAP | ObjectFlags::NO_GRAVITY;
    objects::set_flags(game, id, game[id].flags - hiding);
    game.world.relink(id);
    let pivot = &mut game[id];
    (pivot.last_look, pivot.move_count, pivot.friction) = (SPEED, SPEED, Fixed::from_raw(SPEED));
    (pivot.threshold, pivot.move_factor) = (0, Fixed::ZERO);

    let mut last = id;
    for out in (1..=LENGTH).rev() {
        let kind = if out == LENGTH { types::SMALLGRABCHAIN } else { types::SMALLMACECHAIN };
        let Some(new) = objects::spawn(game, kind, game[id].position) else { return };
        let piece = &mut game[new];
        (piece.tracer, piece.move_count) = (Some(id), out);
        piece.flags.insert(THROUGH_WALLS);
        objects::join_chain(game, std::mem::replace(&mut last, new), new);
    }
}
