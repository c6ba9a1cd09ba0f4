//! What can change a game between two tics.

use anyhow::{Result, anyhow};
use engine_core::archive::MapName;
use game_sim::Game;
use game_sim::script::{self, LocalInput, Motion};
use serde::{Deserialize, Serialize};

use crate::game;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Command {
    /// A script's console command, as it was typed.
    Console(String),
    /// A script's variable, and its new value.
    Set(String, String),
    /// A key's name, whether it is down, and whether it is repeating.
    Key(String, bool, bool),
    /// A control's number, and the names of its keys.
    Bind(usize, Vec<String>),
    /// The mouse's movement, the pointer's place, and the sticks.
    Motion([i32; 2], [i32; 2], [i32; 4]),
    /// Whether the button that centres the view is down.
    Centre(bool),
    /// A line of Lua, as it was typed.
    Lua(String),
    Warp([f64; 3]),
    Map(#[serde(with = "game::by_name")] MapName),
    /// Console text that a `PlayerCmd` or HUD hook has sent.
    #[serde(untagged)]
    HookText(String),
    /// A variable that such a hook has set, its value, and whether its callback was called.
    #[serde(untagged)]
    HookSet(String, String, bool),
}

/// What came of a command.
#[derive(Default)]
pub struct Outcome {
    /// Whether a script has kept a key for itself.
    pub is_swallowed: bool,
    pub warnings: Vec<String>,
}

impl Command {
    pub fn run(&self, game: &mut Game) -> Result<Outcome> {
        let mut outcome = Outcome::default();
        match self {
            Self::Console(line) => script::run_command(game, line).map_err(|it| anyhow!(it))?,
            Self::Set(name, value) => {
                script::set_variable(game, name, value).map_err(|it| anyhow!(it))?;
            }
            Self::Key(name, is_down, is_repeat) => {
                outcome.is_swallowed = script::key(game, name, *is_down, *is_repeat);
            }
            Self::Bind(control, keys) => script::bind_control(game, *control, keys),
            &Self::Motion(mouse, pointer, sticks) => {
                script::set_motion(game, Motion { mouse, pointer, sticks })
            }
            Self::Centre(is_down) => game[game::PLAYER].camera.set_centre_button(*is_down),
            Self::Lua(line) => script::evaluate(game, line).map_err(|it| anyhow!(it))?,
            Self::Warp(place) => {
                game.mark_cheated();
                game::warp(game, *place);
            }
            Self::Map(map) => outcome.warnings = game::enter(game, *map)?,
            Self::HookText(text) => {
                script::play_local_input(game, &LocalInput::Command(text.clone()))
            }
            Self::HookSet(name, value, is_announced) => {
                let (name, value, is_announced) = (name.clone(), value.clone(), *is_announced);
                script::play_local_input(game, &LocalInput::Variable { name, value, is_announced });
            }
        }
        Ok(outcome)
    }
}

impl From<LocalInput> for Command {
    fn from(input: LocalInput) -> Self {
        match input {
            LocalInput::Command(text) => Self::HookText(text),
            LocalInput::Variable { name, value, is_announced } => {
                Self::HookSet(name, value, is_announced)
            }
        }
    }
}
