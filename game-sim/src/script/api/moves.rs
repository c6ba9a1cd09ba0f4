//! Functions on a player's own moves.

use engine_core::level::FofId;

use super::movement::then_check;
use super::players::Spawned;
use super::prelude::*;
use crate::player::{self, Aim, Jump};
use crate::{objects, physics};

pub(super) const QUERIES: &[Binding] = functions! { |game| Reads;
    P_PlayerInPain(player: PlayerId) => objects::is_in_pain(game, player);
    P_PlayerFullbright(player: Spawned) => game[player.0].is_fullbright(game.body(player.0).state);
    P_GetPlayerHeight(player: Spawned) => objects::standing_height(game, player.0);
    P_GetPlayerSpinHeight(player: Spawned) => objects::spin_height(game, player.0);
    P_GetPlayerControlDirection(player: Spawned) => objects::control_direction(game, player.0) as i32;
    P_PlayerCanEnterSpinGaps(player: PlayerId) => objects::fits_spin_gaps(game, player);
    P_PlayerShouldUseSpinHeight(player: Spawned) => player::is_curled(game, player.0);
    P_LookForEnemies(player: Spawned, nonenemies: Option<bool>, bullet: bool) => {
        let aim = Aim { takes_items: nonenemies.unwrap_or(true), is_bullet: bullet };
        player::nearest_enemy(game, player.0, aim)
    };
    P_GetJumpFlags(player: PlayerId) => game[player].jump_flags();
    P_InJumpFlipSector(mobj: ObjectId) => player::is_in_jump_flip_sector(game, mobj);
    P_CanRunOnWater(player: Spawned, rover: FofId) =>
        player::runs_on_water(game, player.0, &game.world.level.fofs[rover]);
};

pub(super) const CHANGES: &[Binding] = functions! { |game| Changes;
    P_MovePlayer(player: Spawned) => physics::keeping_mover(game, |game| player::steer(game, player.0));
    P_PlayerZMovement(mobj: ObjectId) => then_check(game, mobj, |game| {
        game[mobj].player.into_iter().for_each(|player| player::move_vertically(game, player))
    });
    P_PlayerHitFloor(player: Spawned, rolls: Option<bool>) =>
        player::land_player(game, player.0, rolls.unwrap_or(true));
    P_ResetPlayer(player: Spawned) => objects::reset_player(game, player.0);
    P_DoJump(player: Spawned, sound: Option<bool>, flips: Option<bool>) => {
        let jump = Jump { is_shown: sound.unwrap_or(true), may_flip: flips.unwrap_or(true) };
        player::take_off(game, player.0, jump);
    };
    P_DoAbilityBounce(player: Spawned, changemomz: bool) => player::bounce(game, player.0, changemomz);
    P_DoSpinDashDust(player: Spawned) => player::throw_spin_dust(game, player.0);
    P_SpawnSkidDust(player: Spawned, radius: Fixed, sound: bool) =>
        player::raise_skid_dust(game, player.0, radius, sound);
    P_SpawnThokMobj(player: Spawned) => player::leave_thok_trail(game, player.0);
    P_SpawnSpinMobj(player: Spawned, kind: TypeId) => player::leave_trail(game, player.0, kind);
    P_Telekinesis(player: Spawned, thrust: Fixed, range: Fixed) =>
        player::move_enemies(game, player.0, thrust, range);
    P_SpawnLockOn(player: PlayerId, lockon: ObjectId, state: StateId) => {
        if let Some(marker) = crate::combat::spawn_lock_on(game, player, lockon) {
            objects::set_state_silently(game, marker, state);
        }
    };
    P_Earthquake(inflictor: ObjectId, source: ObjectId, radius: Fixed) =>
        player::earthquake(game, inflictor, Some(source), radius);
};
