//! Starting levels, starting them again, and going on to the next.

use std::sync::Arc;

use engine_core::archive::MapName;
use engine_core::level::{Level, SectorFlags};
use engine_core::load;
use engine_core::world::PlayerId;

use super::roster::remove_body;
use crate::game::{Event, GameError};
use crate::state::GamePhase;
use crate::{Game, audio, camera, objects, player, specials, tic};

/// Returns the warnings from loading.
pub(crate) fn start_map(game: &mut Game, map: MapName) -> Result<Vec<String>, GameError> {
    let key = (game.assets().identity(), map);
    let known = game.content.levels.get(&key);
    let (level, warnings) = match known.and_then(|it| Some((it.0.upgrade()?, it.1.clone()))) {
        Some(known) => known,
        None => load::level(game.assets_mut(), map).map(|it| (Arc::new(it.level), it.warnings))?,
    };
    game.content.levels.insert(key, (Arc::downgrade(&level), warnings.clone()));
    start_level(game, level);
    Ok(warnings)
}

pub(crate) fn start_level(game: &mut Game, level: Arc<Level>) {
    game.players.iter_mut().for_each(|player| player.checkpoint = None);
    game.tokens_found = 0;
    audio::forget_level_music(game);
    restart_level(game, level);
}

/// Spawns a level's things and starts its specials, but adds no player and runs nothing.
pub(crate) fn set_up_level(game: &mut Game, level: Arc<Level>) {
    game.hook(|hooks, game| hooks.map_change(game, &level.name));
    game.weather = level.header.weather;
    audio::start_level_music(game, &level);
    game.thing_objects = vec![None; level.things.len()];
    game.sounding.clear();
    game.overrides.clear();
    game.world.enter(level);
    (game.specials, game.quake, game.prompt, game.probe) = Default::default();
    (game.content.specials, game.scratch.motion) = Default::default();
    let campaign = &mut game.campaign;
    (campaign.phase, campaign.has_exited) = (GamePhase::Level, false);
    (campaign.next_map, campaign.skips_results, campaign.level_tics) = (None, false, 0);
    game.waiting_spawn_actions = Some(Vec::new());
    specials::complete_binary_things(game);
    objects::spawn_things(game);
    specials::start_specials(game);
    let mut sectors = game.world.level.sectors.iter();
    game.census.has_reversed_gravity =
        sectors.any(|sector| sector.flags.contains(SectorFlags::GRAVITY_FLIP));
}

pub(super) fn restart_level(game: &mut Game, level: Arc<Level>) {
    set_up_level(game, level);
    force_skin(game);
    spawn_players(game);
    objects::run_waiting_spawn_actions(game);
    game.player_ids().for_each(|id| camera::set_up_camera(game, id));
    tic::warm_up(game);
    game.player_ids().for_each(|id| camera::reset_camera(game, id));
    game.announce(Event::LevelStarted);
}

/// Starts the level's objects again, and leaves its planes and thinkers as they are.
#[doc(alias = "P_RespawnThings")]
pub(super) fn restart_objects(game: &mut Game) {
    game.player_ids().for_each(|id| remove_body(game, id));
    for id in game.world.thinkers().to_vec() {
        objects::remove_object(game, id);
    }
    (game.world.time, game.quake, game.campaign.level_tics) = Default::default();
    game.campaign.phase = GamePhase::Level;
    audio::play_level_music(game);
    objects::spawn_things(game);
    spawn_players(game);
    game.announce(Event::LevelStarted);
}

/// The clock goes back to when the first player touched its star post.
fn spawn_players(game: &mut Game) {
    let checkpoint = game.players_in_game().next().and_then(|player| player.checkpoint);
    game.world.time = checkpoint.map_or(0, |checkpoint| checkpoint.time);
    for id in (0..game.players.len() as u32).map(PlayerId) {
        if game[id].is_in_game {
            player::spawn_player(game, id);
        }
    }
}

/// Dresses every player in the skin that the level's header names, if there is one.
#[doc(alias = "P_ForceCharacter")]
fn force_skin(game: &mut Game) {
    let Some(name) = game.world.level.header.setting("forcecharacter") else { return };
    let skins = game.assets().skins();
    let Some(skin) = skins.iter().position(|skin| skin.name.eq_ignore_ascii_case(name)) else {
        return;
    };
    for id in (0..game.players.len() as u32).map(PlayerId) {
        if game[id].is_in_game {
            player::change_skin(game, id, skin as u8);
        }
    }
}
