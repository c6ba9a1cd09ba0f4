//! A player's object, whatever its type.

use std::ops::ControlFlow::Continue;

use engine_core::world::{ObjectId, PlayerId};

use super::{PLAIN, PLAIN_MOVEMENT};
use crate::game::{Behaviour, Movement};
use crate::{Game, player};

pub(crate) const PLAYER: Behaviour = Behaviour {
    think: |game, id| {
        player::move_body(game, owner(game, id));
        Continue(())
    },
    movement: Movement {
        land: |game, id, from_air| player::land_player(game, owner(game, id), from_air),
        catch_wall: |game, id, line| player::grab_wall(game, owner(game, id), line),
        ..PLAIN_MOVEMENT
    },
    take_damage: |game, id, damage, _| {
        player::hurt_player(game, owner(game, id), damage);
        true
    },
    death: |game, id, damage| player::kill_player(game, owner(game, id), damage.kind),
    enter_death_state: |_, _, _| {},
    ..PLAIN
};

fn owner(game: &Game, id: ObjectId) -> PlayerId {
    game[id].player.expect("only a player's object has this behaviour")
}
