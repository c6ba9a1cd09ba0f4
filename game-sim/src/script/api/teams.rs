//! Functions for the game types with weapons, teams and flags, as they work in single player.

use engine_core::level::SectorEffects;

use super::objects::with_room;
use super::players::Spawned;
use super::prelude::*;
use crate::definitions::types;
use crate::game::ALL_EMERALDS;
use crate::player::drops;
use crate::{audio, objects, physics, progress};

pub(super) const QUERIES: &[Binding] = functions! { |game| Reads;
    P_IsFlagAtBase(flag: TypeId) => {
        let base = if flag == types::REDFLAG { SectorEffects::RED_BASE } else { SectorEffects::BLUE_BASE };
        objects::of_type(game, flag).any(|id| {
            game.world.level.sectors[game[id].sector()].effects.contains(base) || physics::feels(game, id, base)
        })
    };
};

pub(super) const CHANGES: &[Binding] = functions! { |game| Changes;
    P_PlayerWeaponPanelBurst(player: Spawned) => drops::spill_panels(with_room(game)?, player.0);
    P_PlayerWeaponAmmoBurst(player: Spawned) => drops::spill_ammunition(with_room(game)?, player.0);
    P_PlayerWeaponPanelOrAmmoBurst(player: Spawned) => drops::spill_weapons(with_room(game)?, player.0);
    P_PlayerEmeraldBurst(player: Spawned, toss: bool) => drops::spill_emeralds(with_room(game)?, player.0, toss);
    P_PlayerFlagBurst(player: Spawned, toss: bool) => drops::drop_flag(with_room(game)?, player.0, toss);
    P_StealPlayerScore(player: PlayerId, points: u32) => steal_score(game, player, points);
    P_DoMatchSuper(player: PlayerId) => spend_emeralds(game, player);
    // Only a game with teams has their colours.
    P_ColorTeamMissile(_missile: ObjectId, _player: PlayerId) => ();
};

/// Takes up to so many points from every other player.
fn steal_score(game: &mut Game, thief: PlayerId, points: u32) {
    let others = game.players.iter_mut().enumerate().filter(|&(slot, _)| slot != thief.index());
    let stolen = others.fold(0_u32, |sum, (_, other)| {
        let taken = other.score.min(points);
        other.score -= taken;
        sum.wrapping_add(taken)
    });
    if stolen > 0 {
        progress::give_score(game, thief, stolen as i32);
    }
}

/// All seven of a match's emeralds give invincibility and speed shoes.
fn spend_emeralds(game: &mut Game, id: PlayerId) {
    const STOLEN_POINTS: u32 = 50;
    if game[id].power(drops::EMERALDS) as u8 & ALL_EMERALDS != ALL_EMERALDS {
        return;
    }
    let tics = game.config().timers.invincibility.wrapping_add(1);
    let player = &mut game[id];
    player.set_power(drops::EMERALDS, 0);
    (player.powers.invincibility, player.powers.speed_shoes) = (tics, tics);
    if !player.is_super() {
        audio::play_jingle(game, id, audio::Jingle::Invincibility);
    }
    steal_score(game, id, STOLEN_POINTS);
}
