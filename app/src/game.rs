//! Starting a game from what the command line names.

use engine_core::archive::MapName;
use engine_core::level;
use engine_core::world::PlayerId;
use game_sim::script::ScriptOptions;
use game_sim::{Game, Options};

use crate::cli::Content;
use crate::variables::Settings;
use crate::{files, scripts, terminal};

/// The one player of a local game.
pub const PLAYER: PlayerId = PlayerId(0);

/// A game that is ready for its first tic, and its map.
pub fn start(
    content: &Content,
    options: &Options,
    settings: &mut Settings,
) -> anyhow::Result<(Game, MapName)> {
    let assets = files::open(&content.files)?;
    let map = files::choose_map(&assets, content.map)?;
    let mut game = Game::new(assets, options)?;
    game.load_scripts(ScriptOptions::new(scripts::show));
    settings.offer_to_scripts(&mut game)?;
    enter(&mut game, map)?;
    Ok((game, map))
}

/// Whether the level is played through the player's eyes. Doom's are too cramped to be chased in.
pub fn is_first_person(game: &Game) -> bool {
    game.world.level.game == level::Game::Doom
}

/// Starts a map, and decodes its textures so that no frame has to.
pub fn enter(game: &mut Game, map: MapName) -> anyhow::Result<()> {
    terminal::warn(game.start_map(map)?);
    game.assets().decode_used_textures();
    Ok(())
}
