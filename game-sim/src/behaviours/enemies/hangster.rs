//! The Hangster, a bat that drops from the ceiling, flies along the floor and goes back up.

use std::ops::ControlFlow;

use engine_core::math::{Fixed, FixedVec2};
use engine_core::world::{Object, ObjectId};

use super::parts::{self, thrust_ahead};
use crate::behaviours::PLAIN;
use crate::definitions::{states, types};
use crate::game::{Behaviour, Rules};
use crate::{Game, objects};

/// It levels out this far above its floor or its prey.
const PULL_UP_HEIGHT: Fixed = Fixed::from_int(80);

const HANGSTER: Behaviour = Behaviour { think, ..PLAIN };

pub(super) fn register(rules: &mut Rules) {
    rules.behaviour(&[types::HANGSTER], &HANGSTER);
}

fn think(game: &mut Game, id: ObjectId) -> ControlFlow<()> {
    let mut state = game[id].state;
    if matches!(state, states::HANGSTER_SWOOP1 | states::HANGSTER_SWOOP2) && dive(game, id) {
        state = states::HANGSTER_ARC1;
        objects::set_state(game, id, state);
    }
    match state {
        states::HANGSTER_ARC1 => {
            parts::face_target(game, id);
            thrust_ahead(game, id, Fixed::ONE);
        }
        states::HANGSTER_ARC2 => thrust_ahead(game, id, Fixed::from(2)),
        states::HANGSTER_ARC3 => thrust_ahead(game, id, Fixed::from(4)),
        states::HANGSTER_FLY1 if game[id].momentum.xy().is_zero() => {
            game[id].extra[0] = 0;
            objects::set_state(game, id, states::HANGSTER_ARCUP1);
        }
        states::HANGSTER_RETURN1 | states::HANGSTER_RETURN2 if is_at_ceiling(&game[id]) => {
            objects::set_state(game, id, states::HANGSTER_RETURN3);
            game[id].momentum.set_xy(FixedVec2::ZERO);
            return roost(game, id);
        }
        states::HANGSTER_RETURN3 => return roost(game, id),
        _ => {}
    }
    ControlFlow::Continue(())
}

/// Leaves a trail, and says whether it is low enough to level out.
fn dive(game: &mut Game, id: ObjectId) -> bool {
    objects::spawn_ghost(game, id);
    let is_near = |height| game[id].position.z - height <= PULL_UP_HEIGHT;
    is_near(game[id].floor)
        || objects::target_of(game, id).is_some_and(|prey| is_near(game[prey].position.z))
}

fn is_at_ceiling(bat: &Object) -> bool {
    bat.momentum.z.is_zero() && bat.top() == bat.ceiling
}

/// It cannot hang from the sky, so there it flies away.
fn roost(game: &mut Game, id: ObjectId) -> ControlFlow<()> {
    let ceiling = &game.world.level.sectors[game[id].sector()].ceiling;
    if is_at_ceiling(&game[id])
        && game.assets().is_sky(ceiling.texture)
        && ceiling.height == game[id].ceiling
    {
        objects::remove_object(game, id);
        return ControlFlow::Break(());
    }
    ControlFlow::Continue(())
}
