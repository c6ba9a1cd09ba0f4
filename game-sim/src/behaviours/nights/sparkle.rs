//! The sparkles of a flight's trail and of a paraloop. They drift through everything.

use std::ops::ControlFlow;

use engine_core::world::ObjectId;

use crate::behaviours::PLAIN;
use crate::definitions::types;
use crate::game::{Behaviour, Rules};
use crate::{Game, objects};

const SPARKLE: Behaviour = Behaviour { scenery_think: drift, ..PLAIN };

pub(super) fn register(rules: &mut Rules) {
    rules.behaviour(&[types::NIGHTSPARKLE], &SPARKLE);
}

fn drift(game: &mut Game, id: ObjectId) -> ControlFlow<()> {
    objects::advance_state(game, id);
    game.remains(id)?;
    objects::move_to(game, id, game[id].position + game[id].momentum);
    ControlFlow::Break(())
}
