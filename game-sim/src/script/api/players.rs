//! Functions on players.

use engine_core::level::SectorEffects;

use super::player::CameraOf;
use super::prelude::*;
use super::skins::find_skin;
use crate::state::{PlayerFlags, Shield};
use crate::{camera, objects, physics, player, progress};

/// The player at this machine.
pub(super) const LOCAL: PlayerId = PlayerId(0);

/// A player who has an object in the level.
#[derive(Clone, Copy)]
pub(super) struct Spawned(pub PlayerId);

impl FromScript for Spawned {
    fn from_script(value: Value, game: &Game) -> Result<Self> {
        let id: PlayerId = read(game, value)?;
        if game.world.contains(game[id].object) {
            Ok(Self(id))
        } else {
            fail("the player has not spawned")
        }
    }
}

pub(super) const QUERIES: &[Binding] = functions! { |game| Reads;
    P_CanPickupItem(player: PlayerId, _weapon: bool) => game[player].can_collect();
    P_PlayerTouchingSectorSpecialFlag(player: Spawned, flag: SectorEffects) =>
        physics::sector_felt(game, game[player.0].object, flag);
    P_MobjTouchingSectorSpecialFlag(mobj: ObjectId, flag: SectorEffects) =>
        physics::sector_felt(game, mobj, flag);
    P_TeleportCameraMove(camera: CameraOf, x: Fixed, y: Fixed, z: Fixed) =>
        game[camera.0].camera.now.eye = FixedVec3::new(x, y, z);
    P_ResetCamera(player: Spawned, _camera: Value) => camera::reset_camera(game, player.0);
    R_PointToAngle(x: Fixed, y: Fixed) => from_view(game, x, y).angle();
    R_PointToDist(x: Fixed, y: Fixed) => from_view(game, x, y).length();
};

pub(super) const CHANGES: &[Binding] = functions! { |game| Changes;
    P_GivePlayerRings(player: PlayerId, count: i32) => progress::give_rings(game, player, count);
    P_GivePlayerLives(player: PlayerId, count: i32) => progress::give_lives(game, player, count);
    P_GiveCoopLives(player: PlayerId, count: i32) => progress::award_lives(game, player, count);
    P_AddPlayerScore(player: PlayerId, points: i32) => progress::give_score(game, player, points);
    P_ResetScore(player: PlayerId) => game[player].kill_chain = 0;
    P_DoPlayerPain(player: Spawned, _source: Option<ObjectId>, inflictor: Option<ObjectId>) =>
        player::knock_back(game, player.0, inflictor);
    P_PlayerRingBurst(player: Spawned, count: Option<i32>) => {
        let count = count.filter(|&count| count >= 0).unwrap_or(game[player.0].rings);
        player::spill_rings(game, player.0, count);
    };
    P_PlayerCanDamage(player: Spawned, mobj: ObjectId) => objects::can_damage(game, player.0, mobj);
    P_SwitchShield(player: Spawned, shield: Shield) => game[player.0].shield = shield;
    P_RemoveShield(player: PlayerId) => game[player].shield = game[player].shield.weakened();
    P_SpawnShieldOrb(player: Spawned) => player::move_shield(game, player.0);
    P_BlackOw(player: Spawned) => player::detonate_shield(game, player.0);
    P_FlashPal(player: PlayerId, palette: u16, tics: u16) =>
        game[player].flash = (palette, tics);
    P_DoPlayerFinish(player: Spawned) => progress::finish_level(game, player.0);
    P_DoPlayerExit(player: Spawned, finished: bool) => progress::start_exit(game, player.0, finished);
    R_SetPlayerSkin(player: PlayerId, skin: Value) => {
        let skin = find_skin(game, skin)?;
        player::change_skin(game, player, skin);
    };
};

/// The way from the local player's camera to a point.
fn from_view(game: &Game, x: Fixed, y: Fixed) -> FixedVec2 {
    let eye = game.players().first().map(|player| player.camera.position().xy());
    FixedVec2::new(x, y) - eye.unwrap_or_default()
}
