//! A player's object, whatever its type.

use std::ops::ControlFlow::Break;

use engine_core::world::{ObjectId, PlayerId};

use super::{PLAIN, PLAIN_MOVEMENT};
use crate::game::{Behaviour, Movement};
use crate::{Game, player};

pub(crate) const PLAYER: Behaviour = Behaviour {
    think: |game, id| {
        player::move_body(game, owner(game, id));
        Break(())
    },
    movement: Movement {
        land: |game, id, from_air| _ = player::land_player(game, owner(game, id), from_air),
        stands_on: Some(|game, id, fof| player::runs_on_water(game, owner(game, id), fof)),
        catch_wall: |game, id, line| player::meet_wall(game, owner(game, id), line),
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
