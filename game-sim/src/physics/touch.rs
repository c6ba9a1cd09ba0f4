//! A player touches a special object.

use engine_core::math::Fixed;
use engine_core::world::{Modes, ObjectFlags, ObjectId, PlayerId};

use crate::Game;

pub(super) fn touch(game: &mut Game, id: ObjectId, toucher: ObjectId) {
    let Some(player) = game[toucher].player else { return };
    let (body, special) = (game.body(player), &game[id]);
    // The player's next vertical move counts too, so that a fast fall misses nothing.
    let lowest = body.position.z + body.momentum.z.min(Fixed::ZERO);
    let highest = body.top() + body.momentum.z.max(Fixed::ZERO);
    if lowest <= special.top() && highest >= special.position.z {
        touch_special(game, player, id);
    }
}

/// Does what touching an object does, wherever the player is.
#[doc(alias = "P_TouchSpecialThing")]
pub(crate) fn touch_special(game: &mut Game, player: PlayerId, id: ObjectId) {
    let body = game[player].object;
    if !game[body].is_alive()
        || !game[id].is_alive()
        || game.hook(|hooks, game| hooks.touch_special(game, id, body))
        || !game.world.contains(id)
    {
        return;
    }
    if !game[id].flags.intersects(ObjectFlags::HOSTILE) {
        (game.behaviour(id).touch)(game, id, player);
    } else if !game[id].modes.contains(Modes::FRET) {
        (game.behaviour(id).touch_enemy)(game, id, player);
    }
}
