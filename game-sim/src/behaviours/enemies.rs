//! The enemies that need more than their actions.

use engine_core::world::Status;

use super::plain::{PLAIN, read_ambush};
use crate::game::Behaviour;
use crate::physics;

/// Its top is a spring.
pub(super) const SPRING_SHELL: Behaviour = Behaviour {
    touch_enemy: |game, id, player| {
        let (body, shell) = (game.body(player), &game[id]);
        if shell.upwards(body.position.z - shell.position.z) <= shell.height / 2 {
            (PLAIN.touch_enemy)(game, id, player);
        } else if !body.status.contains(Status::SPRUNG) {
            physics::fire_spring(game, id, game[player].object);
        }
    },
    ..PLAIN
};

/// Its argument is the height of its leap.
pub(super) const FISH: Behaviour =
    Behaviour { set_up: |game, id, thing| game[id].threshold = thing.args[0], ..PLAIN };

pub(super) const SKIM: Behaviour = Behaviour { takes_steps: false, ..PLAIN };

/// Its argument makes it stay put.
pub(super) const BUZZ: Behaviour = Behaviour { set_up: read_ambush, ..PLAIN };
