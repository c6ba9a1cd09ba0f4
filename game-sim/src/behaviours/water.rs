//! Bubbles and drops.

use std::ops::ControlFlow;
use std::ops::ControlFlow::Continue;

use engine_core::math::Fixed;
use engine_core::world::ObjectId;

use super::plain::{PLAIN, pick_up, read_ambush};
use crate::game::Behaviour;
use crate::{Game, objects, physics, player};

pub(crate) const BUBBLE: Behaviour = Behaviour { think: burst_out_of_water, ..PLAIN };

pub(super) const AIR: Behaviour = Behaviour {
    touch: |game, id, player| {
        if player::breathe(game, player, id) {
            pick_up(game, id, player);
        }
    },
    ..BUBBLE
};

/// Its argument makes it bubble with no player near.
pub(super) const BUBBLE_PATCH: Behaviour = Behaviour { set_up: read_ambush, ..PLAIN };

pub(super) const DROP: Behaviour = Behaviour { think: splash_on_landing, ..PLAIN };

fn burst_out_of_water(game: &mut Game, id: ObjectId) -> ControlFlow<()> {
    physics::check_water(game, id, game[id].height);
    if !game[id].is_underwater() || game[id].top() >= game[id].ceiling {
        objects::remove_object(game, id);
    }
    Continue(())
}

fn splash_on_landing(game: &mut Game, id: ObjectId) -> ControlFlow<()> {
    physics::check_water(game, id, game[id].height);
    let drop = &mut game[id];
    if drop.is_alive() && (drop.is_grounded() || drop.is_underwater()) {
        (drop.health, drop.momentum.z) = (0, Fixed::ZERO);
        objects::set_state(game, id, game.type_of(id).death_state);
    }
    Continue(())
}
