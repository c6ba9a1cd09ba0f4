//! Gaining and losing shields.

use engine_core::level::LevelType;
use engine_core::world::PlayerId;

use super::air::set_air;
use super::{detonate_shield, spawn_shield_orb};
use crate::definitions::damage_types;
use crate::state::{PlayerFlags, Shield};
use crate::{Game, audio};

/// Gives a player a shield, unless it has as good a one of that kind.
/// A second armageddon shield sets the first one off.
#[doc(alias = "P_SwitchShield")]
pub(crate) fn switch_shield(game: &mut Game, id: PlayerId, new: Shield) {
    if new == Shield::ARMAGEDDON && game[id].shield.outer() == new {
        detonate_shield(game, id);
    }
    let player = &mut game[id];
    let old = player.shield;
    let is_recharge = new.is_force() && old.is_force();
    let is_new =
        if is_recharge { old.spare_hits() < new.0 & !Shield::FORCE.0 } else { old.outer() != new };
    if !is_new {
        return;
    }
    if !is_recharge && player.is(PlayerFlags::SHIELD_ABILITY) {
        player.flags.remove(PlayerFlags::SPINNING | PlayerFlags::SHIELD_ABILITY);
        player.moves.homing = 0;
    }
    player.shield = Shield(new.0 | old.inner().0);
    spawn_shield_orb(game, id);

    if new.wards_off(damage_types::WATER) {
        set_air(game, id, 0);
        if game[id].powers.space_air > 1 {
            game[id].powers.space_air = 0;
            audio::restore_music(game, id);
        }
    }
}

/// Takes one hit's worth from a player's shield.
#[doc(alias = "P_RemoveShield")]
pub(crate) fn remove_shield(game: &mut Game, id: PlayerId) {
    if game[id].shield.outer() == Shield::ARMAGEDDON {
        detonate_shield(game, id);
        return game[id].flags.insert(PlayerFlags::JUMP_HELD);
    }
    let is_mario = game.level_is(LevelType::MARIO);
    let (player, body) = game.parts(id);
    let is_glowing = player.is_super() || is_mario && player.powers.invincibility != 0;
    if player.shield == Shield::FIRE_FLOWER && !is_glowing {
        body.look.colour = player.colour;
    }
    player.shield = player.shield.weakened();
}

/// Sets a power by its `pw_` number. A new shield gets its orb.
#[doc(alias = "P_SetPower")]
pub(crate) fn set_power(game: &mut Game, id: PlayerId, number: usize, value: u16) {
    let shield = game[id].shield;
    game[id].set_power(number, value);
    if game[id].shield != shield {
        spawn_shield_orb(game, id);
    }
}
