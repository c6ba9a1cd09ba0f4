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
    enter_state: |game, id, state| player::set_player_state(game, owner(game, id), state),
    movement: Movement {
        land: |game, id, from_air| player::land_player(game, owner(game, id), from_air),
        catch_wall: |game, id, line| player::grab_wall(game, owner(game, id), line),
        ..PLAIN_MOVEMENT
    },
    pain: |game, id, damage| player::hurt_player(game, owner(game, id), damage),
    death: |game, id, damage| player::kill_player(game, owner(game, id), damage.kind),
    ..PLAIN
};

fn owner(game: &Game, id: ObjectId) -> PlayerId {
    game[id].player.expect("only a player's object has this behaviour")
}
