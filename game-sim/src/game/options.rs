//! Starting a game, and why that can fail.

use engine_core::load::LoadError;

use crate::state::{ControlStyle, Progress, SavedGame};

/// The choices made when a game starts.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Options {
    /// The start of the random numbers.
    pub seed: u32,
    /// The name of the players' skin, if it is not the first.
    pub skin: Option<String>,
    /// Whether a player who stops steering is braked.
    pub auto_brake: bool,
    /// How many players there are.
    pub players: u8,
    /// The skin of a second character, whom the game plays as the first player's sidekick.
    pub bot_skin: Option<String>,
    /// How the players steer. With none, each faces as its input says, under the automatic camera.
    pub control_style: Option<ControlStyle>,
    /// What the player has earned in earlier games.
    pub progress: Progress,
    /// A game to take up. Its skins count unless others are named here. The caller starts its map.
    pub saved_game: Option<SavedGame>,
    /// Whether the game will be saved, in which case most packs let it go on without continues.
    pub is_saved: bool,
}

impl Default for Options {
    fn default() -> Self {
        Self {
            seed: 0,
            skin: None,
            auto_brake: false,
            players: 1,
            bot_skin: None,
            control_style: None,
            progress: Progress::default(),
            saved_game: None,
            is_saved: false,
        }
    }
}

/// Why a game or a level could not start.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum GameError {
    /// The map could not be loaded.
    #[error(transparent)]
    Load(#[from] LoadError),
    /// No file has the skin that was asked for.
    #[error("there is no skin called {wanted:?}; the skins are: {}", available.join(", "))]
    NoSuchSkin {
        /// The name that was asked for.
        wanted: String,
        /// The names that there are.
        available: Vec<String>,
    },
}
