//! Touching special objects.

use engine_core::math::Fixed;
use engine_core::tick::Damage;
use engine_core::world::{Modes, ObjectFlags, ObjectId, PlayerId};

use super::damage::{damage_object, kill_object};
use crate::definitions::{damage_types, types};
use crate::{Game, audio};

/// Whether an object is at the right height to touch a special one.
pub(crate) fn is_within_reach(game: &Game, id: ObjectId, toucher: ObjectId) -> bool {
    let (special, toucher) = (&game[id], &game[toucher]);
    if special.kind == types::FLINGEMERALD {
        return toucher.position.z <= special.top()
            && toucher.top() >= special.position.z - special.height;
    }
    // The next vertical move counts too, so that a fast fall misses nothing.
    let lowest = toucher.position.z + toucher.momentum.z.min(Fixed::ZERO);
    let highest = toucher.top() + toucher.momentum.z.max(Fixed::ZERO);
    lowest <= special.top() && highest >= special.position.z
}

/// Does what touching an object does, wherever the toucher is.
#[doc(alias = "P_TouchSpecialThing")]
pub(crate) fn touch_special(game: &mut Game, id: ObjectId, toucher: ObjectId) {
    let is_flashing =
        game[id].flags.intersects(ObjectFlags::HOSTILE) && game[id].modes.contains(Modes::FRET);
    if !game[toucher].is_alive() || !game[id].is_alive() || is_flashing {
        return;
    }
    let Some(player) = game[toucher].player else {
        if game[toucher].flags.contains(ObjectFlags::PUSHABLE) {
            _ = (game.behaviour(id).touched_by)(game, id, toucher);
        }
        return;
    };
    if game[toucher].is_spectator
        || game.hook(|hooks, game| hooks.touch_special(game, id, toucher))
        || !game.world.contains(id)
        || (game.behaviour(id).touched_by)(game, id, toucher).is_break()
    {
        return;
    }
    let flags = game[id].flags;
    if flags.intersects(ObjectFlags::HOSTILE) && !flags.contains(ObjectFlags::MISSILE) {
        (game.behaviour(id).touch_enemy)(game, id, player);
    } else if flags.contains(ObjectFlags::FIRE) {
        damage_object(game, toucher, Damage { kind: damage_types::FIRE, ..Damage::by(id) });
    } else {
        (game.behaviour(id).touch)(game, id, player);
    }
}

/// Ends an object that has given a player what it held.
pub(crate) fn collect(game: &mut Game, id: ObjectId, player: PlayerId) {
    let body = game[player].object;
    audio::play_sound(game, game.type_of(id).death_sound, Some(body));
    kill_object(game, id, Damage { inflictor: None, ..Damage::by(body) });
    game[id].look.shadow_scale = Fixed::ZERO;
}

/// Whether a player can collect rings, or else weapons. One who has just been hurt cannot.
#[doc(alias = "P_CanPickupItem")]
pub(crate) fn can_pick_up(game: &Game, player: PlayerId, is_weapon: bool) -> bool {
    let is_alive =
        |player: PlayerId| game.world.get(game[player].object).is_some_and(|body| body.is_alive());
    let is_able = |player: PlayerId| {
        is_alive(player)
            && !(game.config().timers.recovered() + 1..u16::MAX)
                .contains(&game[player].powers.flashing)
    };
    match game[player].is_sidekick() {
        true => is_alive(player) && !is_weapon && is_able(PlayerId(0)),
        false => is_able(player),
    }
}
