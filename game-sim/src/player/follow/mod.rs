//! The object that follows a player about.

mod jet_fume;
mod tails;

use engine_core::math::FixedVec3;
use engine_core::world::{Modes, ObjectId, PlayerId, Status, TypeId};

use crate::definitions::types;
use crate::{Game, objects};

pub(crate) use self::jet_fume::move_jet_fume;
pub(crate) use self::tails::move_tails;

/// Dyes a player, and gives it the follower that it should have, in its place.
pub(crate) fn after_think(game: &mut Game, id: PlayerId) {
    let (player, body) = game.parts(id);
    if player.powers.dye != 0 {
        (body.look.colour, body.look.is_colourised) = (player.powers.dye, true);
    }
    let wanted = player.follower_type.filter(|kind| kind.0 != 0 && body.is_alive());
    let present = game[id].follower.and_then(|follower| game.world.get(follower));
    if present.map(|follower| follower.kind) != wanted {
        dismiss_follower(game, id);
        game[id].follower = wanted.and_then(|kind| spawn_follower(game, id, kind));
    }
    if let Some(follower) = game[id].follower.filter(|&follower| game.world.contains(follower)) {
        move_follower(game, id, follower);
    }
}

pub(crate) fn dismiss_follower(game: &mut Game, id: PlayerId) {
    if let Some(follower) = game[id].follower.take() {
        objects::remove_object(game, follower);
    }
}

fn spawn_follower(game: &mut Game, id: PlayerId, kind: TypeId) -> Option<ObjectId> {
    let body = game[id].object;
    let follower = objects::spawn_from(game, body, FixedVec3::ZERO, kind)?;
    game[follower].tracer = Some(body);
    match kind {
        types::METALJETFUME => game[follower].look.is_colourised = true,
        _ => game[follower].modes.insert(Modes::LINK_DRAW),
    }
    Some(follower)
}

#[doc(alias = "P_DoFollowMobj")]
pub(crate) fn move_follower(game: &mut Game, id: PlayerId, follower: ObjectId) {
    if game.hook(|hooks, game| hooks.follow(game, id, follower)) || !game.world.contains(follower) {
        return;
    }
    match game[follower].kind {
        types::TAILSOVERLAY => move_tails(game, id, follower),
        types::METALJETFUME => move_jet_fume(game, id, follower),
        _ => (game.content.tables.rules.follow)(game, follower),
    }
}

/// Puts a follower somewhere, the same way up as its player.
fn place(game: &mut Game, follower: ObjectId, position: FixedVec3, is_flipped: bool) {
    game[follower].status.set(Status::FLIPPED, is_flipped);
    objects::move_to(game, follower, position);
}
