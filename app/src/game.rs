//! Starting a game from what the command line names.

use anyhow::ensure;
use engine_core::archive::MapName;
use engine_core::level;
use engine_core::math::{Fixed, FixedVec3};
use engine_core::world::PlayerId;
use game_sim::player::ControlStyle;
use game_sim::script::{self, ScriptOptions};
use game_sim::{Game, Options, Progress, SavedGame};
use serde::{Deserialize, Serialize};

use crate::cli::Content;
use crate::storage::Storage;
use crate::variables::{Settings, Steering};
use crate::{scripts, terminal};

/// The one player of a local game.
pub const PLAYER: PlayerId = PlayerId(0);

/// All that decides how a level starts, apart from the files.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Setup {
    #[serde(with = "by_name")]
    pub map: MapName,
    pub seed: u32,
    pub auto_brake: bool,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub control_style: Option<Steering>,
    pub skin: Option<String>,
    /// The skin of a sidekick.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub bot: Option<String>,
    /// Where the player's feet start, if not where the map says.
    pub warp: Option<[f64; 3]>,
    /// The names and values of scripts' variables.
    pub variables: Vec<(String, String)>,
    #[serde(skip)]
    pub storage: Storage,
    /// The bytes of one of SRB2's demos, if the level starts as that did.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub demo: Option<Vec<u8>>,
    /// What earlier games have earned.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub progress: Option<Progress>,
    /// The game that this one continues.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub saved_game: Option<SavedGame>,
    /// Whether the game is saved, and so may go on without continues.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub is_saved: bool,
}

impl Setup {
    pub fn new(map: MapName) -> Self {
        Self {
            map,
            seed: 0,
            auto_brake: false,
            control_style: None,
            skin: None,
            bot: None,
            warp: None,
            demo: None,
            progress: None,
            saved_game: None,
            is_saved: false,
            variables: Vec::new(),
            storage: Storage::Empty,
        }
    }

    /// The same, steered as the settings say.
    pub fn with_controls(mut self, settings: &Settings) -> Self {
        let usual = Settings::default().camera_variables();
        self.variables
            .extend(settings.camera_variables().into_iter().filter(|it| !usual.contains(it)));
        Self {
            auto_brake: settings.auto_brake,
            control_style: Some(settings.control_style),
            ..self
        }
    }

    pub fn options(&self) -> Options {
        let mut options = Options::default();
        (options.seed, options.auto_brake) = (self.seed, self.auto_brake);
        options.control_style = self.control_style.map(ControlStyle::from);
        options.skin.clone_from(&self.skin);
        options.bot_skin.clone_from(&self.bot);
        (options.saved_game, options.is_saved) = (self.saved_game.clone(), self.is_saved);
        options
    }

    /// Gives its progress and variables to a new game whose scripts are loaded. Returns the warnings.
    pub fn prepare(&self, game: &mut Game) -> Vec<String> {
        let mut warnings = Vec::new();
        self.progress.iter().for_each(|earned| game.set_progress(earned.clone()));
        for (name, value) in &self.variables {
            warnings.extend(script::set_variable(game, name, value).err());
        }
        warnings
    }

    /// Starts the level in a new game whose scripts are loaded, and returns the warnings.
    pub fn start(&self, game: &mut Game) -> anyhow::Result<Vec<String>> {
        let mut warnings = self.prepare(game);
        let demo = self.demo.as_deref().map(game_sim::Demo::parse).transpose()?;
        warnings.extend(match demo.filter(|demo| demo.map == self.map) {
            Some(demo) => game.start_demo(demo)?,
            None => game.start_map(self.map)?,
        });
        self.warp.into_iter().for_each(|place| warp(game, place));
        Ok(warnings)
    }
}

pub mod by_name {
    use engine_core::archive::MapName;
    use serde::{Deserialize, Deserializer, Serializer, de};

    pub fn serialize<S: Serializer>(map: &MapName, to: S) -> Result<S::Ok, S::Error> {
        to.collect_str(map)
    }

    pub fn deserialize<'a, D: Deserializer<'a>>(from: D) -> Result<MapName, D::Error> {
        String::deserialize(from)?.parse().map_err(de::Error::custom)
    }
}

/// Puts the player's feet at a point, or as near to it as the floor and ceiling there allow.
pub fn warp(game: &mut Game, place: [f64; 3]) {
    let [x, y, z] = place.map(|n| Fixed::from_f64(n.clamp(-32000.0, 32000.0)));
    let id = game[PLAYER].object;
    game.teleport(id, FixedVec3 { x, y, z });
    let Some(body) = game.world.get_mut(id) else { return };
    body.position.z = z.min(body.ceiling - body.height).max(body.floor);
    body.momentum = FixedVec3::ZERO;
    body.skip_interpolation();
    game.reset_camera(PLAYER);
}

/// A game that is ready for its first tic, and its map.
pub fn start(
    content: &Content,
    options: &Options,
    settings: &mut Settings,
) -> anyhow::Result<(Game, MapName)> {
    let assets = content.open()?;
    let map = content.choose_map(&assets)?;
    let mut game = Game::new(assets, options)?;
    game.load_scripts(ScriptOptions::new(scripts::show));
    settings.offer_to_scripts(&mut game)?;
    terminal::warn(enter(&mut game, map)?);
    Ok((game, map))
}

/// Fails if a limit on work has changed the course of the game. Its warning said which.
pub fn ensure_nothing_was_skipped(game: &Game) -> anyhow::Result<()> {
    ensure!(!game.has_looped(), "an endless loop was cut short");
    ensure!(!game.is_over_budget(), "a limit was reached, so some of the game's work was skipped");
    Ok(())
}

/// The title of the level being played, or else the name of its map.
pub fn title(game: &Game, map: MapName) -> String {
    let title = game.world.level.header.title.replace(char::is_control, "");
    if title.trim().is_empty() { map.to_string() } else { title.trim().to_owned() }
}

/// Whether the level is played through the player's eyes. Doom's are too cramped to be chased in.
pub fn is_first_person(game: &Game) -> bool {
    game.world.level.game == level::Game::Doom
}

/// Starts a map, and decodes its textures so that no frame has to. Returns the warnings.
pub fn enter(game: &mut Game, map: MapName) -> anyhow::Result<Vec<String>> {
    let warnings = game.start_map(map)?;
    game.assets().decode_used_textures();
    Ok(warnings)
}
