//! Things that a player uses in passing.

use engine_core::world::Modes;

use super::plain::PLAIN;
use crate::game::Behaviour;
use crate::{player, progress};

/// Its health is its number.
pub(super) const STAR_POST: Behaviour = Behaviour {
    set_up: |game, id, thing| {
        game[id].health = thing.args[0].saturating_add(1);
        game[id].modes.set(Modes::AMBUSH, thing.args[1] != 0);
    },
    touch: |game, id, player| progress::touch_star_post(game, player, id),
    ..PLAIN
};

pub(super) const HANDLE: Behaviour =
    Behaviour { touch: |game, id, player| player::catch_chain(game, player, id), ..PLAIN };
