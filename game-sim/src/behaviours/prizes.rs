//! Tokens, emblems and emeralds.

use engine_core::math::Fixed;

use super::plain::{PLAIN, pick_up};
use crate::game::Behaviour;

pub(super) const TOKEN: Behaviour = Behaviour {
    touch: |game, id, player| {
        game[player].tokens = game[player].tokens.wrapping_add(1);
        pick_up(game, id, player);
    },
    floats_unless: Some(0),
    ..EMBLEM
};

pub(super) const EMBLEM: Behaviour =
    Behaviour { shadow: Some(Fixed::ONE), floats_unless: Some(1), ..PLAIN };

/// Its type holds its bit as its speed.
pub(super) const EMERALD: Behaviour = Behaviour {
    touch: |game, id, player| {
        game.emeralds |= game.type_of(id).speed as u8;
        pick_up(game, id, player);
    },
    shadow: Some(Fixed::ONE),
    ..PLAIN
};
