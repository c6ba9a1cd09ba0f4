//! The orb that shows a shield.

use engine_core::math::FixedVec3;
use engine_core::world::{PlayerId, TypeId};

use crate::definitions::{states, types};
use crate::state::Shield;
use crate::{Game, objects};

/// Keeps the right orb around a player. An orb's type holds its shield as its speed.
pub(crate) fn move_shield(game: &mut Game, id: PlayerId) {
    let (shield, body) = (game[id].shield, game[id].object);
    if std::mem::replace(&mut game[id].shown_shield, shield) != shield {
        game[id].has_own_orb = game.hook(|hooks, game| hooks.shield_spawn(game, id));
    }
    let shield = if game[id].has_own_orb { Shield::NONE } else { shield };
    let orbs = types::ELEMENTAL_ORB.0..=types::THUNDERCOIN_ORB.0;
    let wanted = (orbs.map(TypeId)).find(|&kind| {
        shield != Shield::NONE && game.definitions.types[kind].speed == shield.kind().0.into()
    });
    let orb = game[id].shield_orb.filter(|&orb| game.world.contains(orb));
    if orb.map(|orb| game[orb].kind) != wanted {
        orb.into_iter().for_each(|orb| _ = objects::set_state(game, orb, states::NULL));
        game[id].shield_orb =
            wanted.and_then(|kind| objects::spawn_from(game, body, FixedVec3::ZERO, kind));
    } else if let Some(orb) = orb {
        objects::stick_to(game, orb, body);
    }
}
