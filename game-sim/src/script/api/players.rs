//! Functions on players.

use engine_core::level::SectorEffects;

use super::player::CameraOf;
use super::prelude::*;
use super::skins::find_skin;
use crate::player::{PlayerFlags, Shield};

/// The player at this machine.
pub(super) const LOCAL: PlayerId = PlayerId(0);

/// A player who has an object in the level.
#[derive(Clone, Copy)]
struct Spawned(PlayerId);

impl FromScript for Spawned {
    fn from_script(value: &Value, cx: &Context) -> Result<Self> {
        let id: PlayerId = cx.read(value)?;
        if cx.world.contains(cx[id].object) {
            Ok(Self(id))
        } else {
            fail("the player has not spawned")
        }
    }
}

pub(super) const QUERIES: &[Binding] = functions! { |cx| Reads;
    P_PlayerInPain(player: PlayerId) => cx[player].is_in_pain();
    P_CanPickupItem(player: PlayerId, _weapon: bool) => cx[player].can_collect();
    P_GetPlayerHeight(player: Spawned) => cx.standing_height(player.0);
    P_GetPlayerSpinHeight(player: Spawned) =>
        cx[player.0].stats.spin_height * cx.body(player.0).scale;
    P_PlayerTouchingSectorSpecialFlag(player: Spawned, flag: SectorEffects) =>
        cx.sector_felt(cx[player.0].object, flag);
    P_MobjTouchingSectorSpecialFlag(mobj: ObjectId, flag: SectorEffects) =>
        cx.sector_felt(mobj, flag);
    P_PlayerCanEnterSpinGaps(player: PlayerId) => cx[player].fits_spin_gaps();
    P_LookForEnemies(player: Spawned) => cx.homing_prey(player.0);
    P_GetJumpFlags(_player: PlayerId) => PlayerFlags::JUMPED;
    P_TeleportCameraMove(camera: CameraOf, x: Fixed, y: Fixed, z: Fixed) =>
        cx[camera.0].camera.now.eye = FixedVec3::new(x, y, z);
    P_ResetCamera(player: Spawned, _camera: Value) => cx.reset_camera(player.0);
    R_PointToAngle(x: Fixed, y: Fixed) => from_view(cx, x, y).angle();
    R_PointToDist(x: Fixed, y: Fixed) => from_view(cx, x, y).length();
};

pub(super) const CHANGES: &[Binding] = functions! { |cx| Changes;
    P_GivePlayerRings(player: PlayerId, count: i32) => cx.give_rings(player, count);
    P_GivePlayerLives(player: PlayerId, count: i32) => cx.give_lives(player, count);
    P_GiveCoopLives(player: PlayerId, count: i32) => cx.give_lives(player, count);
    P_PlayerHitFloor(player: Spawned, rolls: Option<bool>) => cx.land_player(player.0, rolls.unwrap_or(true));
    P_SpawnThokMobj(player: Spawned) => cx.leave_trail(player.0);
    P_AddPlayerScore(player: PlayerId, points: i32) => cx.give_score(player, points);
    P_ResetScore(player: PlayerId) => cx[player].kill_chain = 0;
    P_ResetPlayer(player: PlayerId) => cx[player].reset();
    P_DoJump(player: Spawned, _sound: bool) => cx.jump_from_ground(player.0);
    P_DoPlayerPain(player: Spawned, _source: Option<ObjectId>, inflictor: Option<ObjectId>) =>
        cx.knock_back(player.0, inflictor);
    P_PlayerRingBurst(player: Spawned, count: Option<i32>) => {
        let count = count.filter(|&count| count >= 0).unwrap_or(cx[player.0].rings);
        cx.spill_rings(player.0, count);
    };
    P_PlayerCanDamage(player: Spawned, mobj: ObjectId) => cx.can_damage(player.0, mobj);
    P_SwitchShield(player: Spawned, shield: Shield) => cx[player.0].shield = shield;
    P_RemoveShield(player: PlayerId) => cx[player].shield = cx[player].shield.weakened();
    P_SpawnShieldOrb(player: Spawned) => cx.move_shield(player.0);
    P_BlackOw(player: Spawned) => cx.detonate_shield(player.0);
    P_FlashPal(player: PlayerId, palette: u8, tics: i32) =>
        cx[player].flash = (palette, tics.clamp(0, u8::MAX.into()) as u8);
    P_DoPlayerFinish(player: Spawned) => cx.finish_level(player.0);
    P_DoPlayerExit(player: Spawned, _finished: bool) => cx.start_exit(player.0);
    R_SetPlayerSkin(player: PlayerId, skin: Value) => {
        let skin = find_skin(cx, &skin)?;
        cx.change_skin(player, skin);
    };
};

/// The way from the local player's camera to a point.
fn from_view(cx: &Context, x: Fixed, y: Fixed) -> FixedVec2 {
    let eye = cx.players().first().map(|player| player.camera.position().xy());
    FixedVec2::new(x, y) - eye.unwrap_or_default()
}
