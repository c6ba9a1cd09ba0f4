//! A player's object, whatever its type.

use std::ops::ControlFlow::{Break, Continue};

use engine_core::world::{ObjectId, PlayerId};

use super::{PLAIN, PLAIN_MOVEMENT};
use crate::game::{Behaviour, CollisionResult, Movement};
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
        be_hit: Some(|game, id, other| {
            player::carry_player(game, owner(game, id), game[other].player?);
            Some(CollisionResult::Pass)
        }),
        blocked: |game, id| {
            let player = owner(game, id);
            game[player].session.is_blocked |= game[player].is_bot();
        },
        after_block: |game, id| player::nights::rebound_from_wall(game, owner(game, id)),
        submerged: |game, id| player::submerge(game, owner(game, id)),
        ..PLAIN_MOVEMENT
    },
    dead_think: |game, id| {
        player::corpse_think(game, owner(game, id));
        Continue(())
    },
    fuse: |_, _| Continue(()),
    take_damage: |game, id, damage, is_forced| {
        player::hurt_player(game, owner(game, id), damage, is_forced)
    },
    death: |game, id, damage| player::kill_player(game, owner(game, id), damage),
    enter_death_state: |_, _, _| {},
    ..PLAIN
};

fn owner(game: &Game, id: ObjectId) -> PlayerId {
    game[id].player.expect("only a player's object has this behaviour")
}
