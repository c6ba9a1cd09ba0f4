//! Pieces of a broken block, which last until they reach the ground.

use std::ops::ControlFlow::{self, Break, Continue};

use engine_core::world::{ObjectId, Slab, TypeId};

use crate::behaviours::PLAIN;
use crate::definitions::types;
use crate::game::{Behaviour, Rules};
use crate::{Game, objects};

const DEBRIS: Behaviour = Behaviour { scenery_think: break_on_ground, ..PLAIN };

pub(super) fn register(rules: &mut Rules) {
    let rocks = Vec::from_iter((types::ROCKCRUMBLE1.0..=types::ROCKCRUMBLE16.0).map(TypeId));
    rules.behaviour(&rocks, &DEBRIS);
    rules.behaviour(&[types::WOODDEBRIS, types::BRICKDEBRIS, types::BROKENROBOT], &DEBRIS);
}

fn break_on_ground(game: &mut Game, id: ObjectId) -> ControlFlow<()> {
    let (piece, death) = (&game[id], game.type_of(id).death_state);
    let gap =
        game.world.level.gap_at(piece.xy(), Slab { bottom: piece.position.z, top: piece.top() });
    let has_landed =
        if piece.is_flipped() { piece.top() >= gap.top } else { piece.position.z <= gap.bottom };
    if !has_landed || piece.state == death {
        return Continue(());
    }
    objects::set_state(game, id, death);
    Break(())
}
