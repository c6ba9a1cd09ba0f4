//! Functions on players.

use engine_core::level::SectorEffects;

use super::player::CameraOf;
use super::prelude::*;
use super::skins::find_skin;
use crate::state::{GameState, Player, Shield};
use crate::{camera, objects, physics, player, progress};

/// The player at this machine.
pub(super) const LOCAL: PlayerId = PlayerId(0);

/// A player who has an object in the level.
#[derive(Clone, Copy)]
pub(super) struct Spawned(pub PlayerId);

impl FromScript for Spawned {
    fn lua_type() -> String {
        "player_t".into()
    }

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
    P_CanPickupItem(player: PlayerId, is_weapon: bool) => objects::can_pick_up(game, player, is_weapon);
    P_SuperReady(player: PlayerId) => player::is_super_ready(game, player);
    P_IsLocalPlayer(player: PlayerId) => player == LOCAL;
    P_PlayerTouchingSectorSpecialFlag(player: Spawned, flag: SectorEffects) =>
        physics::sector_felt(game, game[player.0].object, flag);
    P_MobjTouchingSectorSpecialFlag(mobj: ObjectId, flag: SectorEffects) =>
        physics::sector_felt(game, mobj, flag);
    P_TeleportCameraMove(camera: CameraOf, x: Fixed, y: Fixed, z: Fixed) =>
        game[camera.0].camera.now.eye = FixedVec3::new(x, y, z);
    P_TryCameraMove(camera: CameraOf, x: Fixed, y: Fixed) => {
        let GameState { world, players, .. } = &mut game.state;
        camera::try_move(world, &mut players[camera.0.index()].camera, FixedVec2::new(x, y))
    };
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
    P_DoPlayerPain(player: Spawned, source: Option<ObjectId>, inflictor: Option<ObjectId>) =>
        player::knock_back(game, player.0, source, inflictor);
    P_PlayerRingBurst(player: Spawned, count: Option<i32>) => {
        let count = count.filter(|&count| count >= 0).unwrap_or(game[player.0].rings);
        player::spill_rings(game, player.0, count);
    };
    P_PlayerCanDamage(player: Spawned, mobj: ObjectId) => objects::can_damage(game, player.0, mobj);
    P_SwitchShield(player: Spawned, shield: Shield) => player::switch_shield(game, player.0, shield);
    P_RemoveShield(player: Spawned) => player::remove_shield(game, player.0);
    P_SpawnShieldOrb(player: Spawned) => player::spawn_shield_orb(game, player.0);
    P_DoJumpShield(player: Spawned) => player::shield_jump(game, player.0);
    P_DoBubbleBounce(player: Spawned) => player::bubble_bounce(game, player.0);
    P_ElementalFire(player: Spawned, is_ring: bool) => player::elemental_fire(game, player.0, is_ring);
    P_NukeEnemies(inflictor: ObjectId, source: ObjectId, radius: Fixed) =>
        player::nuke_enemies(game, inflictor, Some(source), radius);
    P_DoSuperTransformation(player: Spawned, gives_rings: bool) =>
        player::transform(game, player.0, gives_rings);
    P_DoSuperDetransformation(player: Spawned) => player::revert(game, player.0);
    P_DoFollowMobj(player: Spawned, mobj: ObjectId) => player::move_follower(game, player.0, mobj);
    P_DoTailsOverlay(player: Spawned, mobj: ObjectId) => player::move_tails(game, player.0, mobj);
    P_DoMetalJetFume(player: Spawned, mobj: ObjectId) => player::move_jet_fume(game, player.0, mobj);
    G_AddPlayer(skin: Option<String>, _colour: Value, _name: Option<String>, kind: Option<i32>) =>
        add_player(game, skin, kind);
    G_RemovePlayer(number: u8) => match game.players.get_mut(usize::from(number)) {
        Some(player) if player.is_in_game && player.is_bot() => {
            player.bot.is_leaving = true;
            true
        }
        Some(player) if player.is_in_game => return fail("only a bot can be removed"),
        _ => return fail(format!("there is no player {number}")),
    };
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

/// A skin or a kind of bot that does not exist is taken as the usual one.
/// As in a single-player game of SRB2, the bot has its skin's own colour.
fn add_player(game: &mut Game, skin: Option<String>, kind: Option<i32>) -> Option<PlayerId> {
    let mut skins = game.assets().skins().iter();
    let skin = skin.and_then(|name| skins.position(|skin| skin.name.eq_ignore_ascii_case(&name)));
    let kind =
        kind.and_then(|kind| u8::try_from(kind).ok()).unwrap_or(u8::MAX).min(Player::RIVAL_BOT);
    player::add_bot(game, skin.unwrap_or(0), kind)
}

/// The way from the local player's camera to a point.
fn from_view(game: &Game, x: Fixed, y: Fixed) -> FixedVec2 {
    let eye = game.players().first().map(|player| player.camera.position().xy());
    FixedVec2::new(x, y) - eye.unwrap_or_default()
}
