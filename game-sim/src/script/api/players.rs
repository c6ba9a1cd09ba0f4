//! Functions on players.

use engine_core::level::SectorEffects;

use super::mobj::MaybeObject;
use super::player::CameraOf;
use super::prelude::*;
use super::skins::{SkinChoice, is_usable};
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
    P_TeleportCameraMove(camera: CameraOf, x: Fixed, y: Fixed, z: Fixed) => {
        let GameState { world, players, .. } = &mut game.state;
        camera::teleport(world, &mut players[camera.0.index()].camera, FixedVec3::new(x, y, z));
    };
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
    P_GiveCoopLives(player: PlayerId, count: i32, sound: Option<bool>) => match sound {
        Some(false) => progress::give_lives(game, player, count),
        _ => progress::award_lives(game, player, count),
    };
    P_AddPlayerScore(player: PlayerId, points: i32) => progress::give_score(game, player, points);
    P_ResetScore(player: PlayerId) => game[player].kill_chain = 0;
    P_DoPlayerPain(player: Spawned, source: MaybeObject, inflictor: MaybeObject) =>
        player::knock_back(game, player.0, source.0, inflictor.0);
    P_PlayerRingBurst(player: Spawned, count: Option<i32>) => {
        let count = count.filter(|&count| count != -1).unwrap_or(game[player.0].rings);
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
    G_AddPlayer(skin: Option<String>, color: Option<String>, name: Option<String>, bot: Option<i32>) => {
        let colour = color.map(|name| game.definitions.colour_called(&name).unwrap_or_default());
        add_player(game, skin, bot).inspect(|&id| {
            game[id].colour = colour.unwrap_or(game[id].colour);
            game[id].session.name = name.map(Into::into);
        })
    };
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
    P_DoPlayerExit(player: Spawned, finished: Option<bool>) =>
        progress::start_exit(game, player.0, finished.unwrap_or(true));
    R_SetPlayerSkin(player: PlayerId, skin: SkinChoice) => match is_usable(game, Some(player), skin.0) {
        true => player::change_skin(game, player, skin.0),
        false => return fail("that skin is locked: ask R_SkinUsable first"),
    };
};

/// A skin or a kind of bot that does not exist is taken as the usual one.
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
