//! Starting levels, starting them again, and going on to the next.

use std::rc::Rc;
use std::sync::Arc;

use engine_core::archive::MapName;
use engine_core::level::{Level, LevelHeader, SectorFlags};
use engine_core::load;
use engine_core::world::PlayerId;

use super::roster::remove_body;
use crate::game::{Event, GameError};
use crate::state::GamePhase;
use crate::{Game, audio, camera, objects, player, progress, script, specials, tic};

/// Returns the warnings from loading.
pub(crate) fn start_map(game: &mut Game, map: MapName) -> Result<Vec<String>, GameError> {
    let key = (game.assets().identity(), map);
    let known = game.content.levels.get(&key);
    let (level, warnings) = match known.and_then(|it| Some((it.0.upgrade()?, it.1.clone()))) {
        Some(known) => known,
        None => {
            let header = game.pack().headers.get(&map.number()).cloned().unwrap_or_default();
            let loaded = load::level_with_header(game.assets_mut(), map, header)?;
            (Arc::new(loaded.level), loaded.warnings)
        }
    };
    game.content.levels.insert(key, (Arc::downgrade(&level), warnings.clone()));
    start_level(game, level);
    Ok(warnings)
}

pub(crate) fn start_level(game: &mut Game, level: Arc<Level>) {
    game.players.iter_mut().for_each(|player| player.checkpoint = None);
    (game.tokens_found, game.campaign.is_retry) = (0, false);
    audio::forget_level_music(game);
    restart_level(game, level);
}

/// Spawns a level's things and starts its specials, but adds no player and runs nothing.
pub(crate) fn set_up_level(game: &mut Game, level: Arc<Level>) {
    ensure_header(game, &level);
    let seeded = game.world.random.clone();
    game.hook(|hooks, game| hooks.map_change(game, &level.name));
    // SRB2 seeds a new map's numbers after that hook.
    if !game.campaign.is_retry {
        game.world.random = seeded;
    }
    level.header.soc.iter().for_each(|name| script::run_soc_lump(game, name));
    level.header.console_script.iter().for_each(|name| specials::run_level_script(game, name));
    game.weather = level.header.weather;
    audio::start_level_music(game, &level);
    game.thing_objects = vec![None; level.things.len()];
    game.placing = None;
    game.sounding.clear();
    game.overrides.clear();
    game.world.enter(level);
    (game.specials, game.quake, game.prompt, game.probe) = Default::default();
    (game.content.specials, game.scratch.motion) = Default::default();
    let campaign = &mut game.campaign;
    (campaign.phase, campaign.has_exited) = (GamePhase::Level, false);
    (campaign.next_map, campaign.skips_results, campaign.level_tics) = (None, false, 0);
    (campaign.skips_cutscene, campaign.mares) = Default::default();
    if !campaign.is_title {
        progress::note_entry(game);
    }
    game.waiting_spawn_actions = Some(Vec::new());
    specials::complete_binary_things(game);
    objects::spawn_things(game);
    specials::start_specials(game);
    let mut sectors = game.world.level.sectors.iter();
    game.census.has_reversed_gravity =
        sectors.any(|sector| sector.flags.contains(SectorFlags::GRAVITY_FLIP));
}

/// From here on, scripts see a header even for a map that no file gives one.
fn ensure_header(game: &mut Game, level: &Level) {
    let map = level.name.parse().map(MapName::number).ok();
    if let Some(map) = map.filter(|map| !game.pack().headers.contains_key(map)) {
        Rc::make_mut(&mut game.definitions.pack).headers.insert(map, LevelHeader::default());
    }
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
            game[id].weapons.pity = -1;
            player::spawn_player(game, id);
        }
    }
}

/// Dresses every player in the skin that the level's header names, if there is one.
#[doc(alias = "P_ForceCharacter")]
fn force_skin(game: &mut Game) {
    let Some(skin) = game.skin_called(&game.world.level.header.forced_skin) else { return };
    game.campaign.own_skin = game.campaign.own_skin.or(game.players.first().map(|it| it.skin));
    for id in (0..game.players.len() as u32).map(PlayerId) {
        if game[id].is_in_game {
            player::change_skin(game, id, skin);
        }
    }
}
