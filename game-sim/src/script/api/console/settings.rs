//! The console variables as the program and its player see them.

use super::super::prelude::*;
use super::{find, try_set, variable};
use crate::state::{Variable, VariableFlags, VariableKind};

/// Sets `unlocked` or a console variable of the game, and says whether the name is either.
pub fn set_variable(game: &mut Game, name: &str, text: &str) -> std::result::Result<bool, String> {
    let found = find(game, name).filter(|id| variable(game, id.0).kind != VariableKind::Fixed);
    let Some(id) = found else {
        if name == "unlocked" {
            let numbers = text.split(',').map(|number| number.trim().parse());
            let numbers = numbers.collect::<std::result::Result<_, _>>();
            game.progress.unlocked =
                numbers.map_err(|_| "write the unlockables' numbers as 1,3,4")?;
        }
        return Ok(name == "unlocked");
    };
    try_set(game, id, text, true).map_err(|error| game.scripts.lua.report(&error))?.map(|()| true)
}

/// A console variable of the game.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct ScriptVariable {
    /// The variable's name.
    pub name: String,
    /// The current value.
    pub value: String,
    /// The default value.
    pub default: String,
    /// The values that have names.
    pub words: Vec<String>,
}

fn of_kind(game: &Game, kinds: &[VariableKind]) -> Vec<ScriptVariable> {
    let describe = |it: &Variable| ScriptVariable {
        name: it.name.clone(),
        value: it.text.clone(),
        default: it.default.clone(),
        words: it.words.iter().map(|(word, _)| word.clone()).collect(),
    };
    game.scripts
        .console
        .variables
        .iter()
        .filter(|it| kinds.contains(&it.kind))
        .map(describe)
        .collect()
}

/// The console variables that scripts have registered.
pub fn variables(game: &Game) -> Vec<ScriptVariable> {
    of_kind(game, &[VariableKind::Script])
}

/// Those of SRB2's own that a player can set: the ones that the engine acts on, or keeps for scripts.
pub fn built_in_variables(game: &Game) -> Vec<ScriptVariable> {
    of_kind(game, &[VariableKind::Used, VariableKind::Kept])
}

/// The names and values of the scripts' variables that should last from one game to the next (`CV_SAVE`).
pub fn saved_variables(game: &Game) -> impl Iterator<Item = (&str, &str)> {
    let is_saved =
        |it: &&Variable| it.kind == VariableKind::Script && it.flags.contains(VariableFlags::SAVE);
    game.scripts
        .console
        .variables
        .iter()
        .filter(is_saved)
        .map(|it| (it.name.as_str(), it.text.as_str()))
}

/// How fast the keys turn a player, as a share of their usual speed (`cam_turnmultiplier`).
pub fn turning_speed(game: &Game) -> f64 {
    const USUAL: f64 = 0.75;
    let value = game.scripts.console.value("cam_turnmultiplier");
    value.map_or(1.0, |raw| Fixed::from_raw(raw).to_f64() / USUAL)
}

/// Whether a player may look up and down (`allowmlook`).
pub fn allows_pitch(game: &Game) -> bool {
    game.scripts.console.value("allowmlook") != Some(0)
}
