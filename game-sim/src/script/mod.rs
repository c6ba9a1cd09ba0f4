//! SRB2's Lua API and hooks, on the interpreter in `lua`.
//!
//! The tables in `api` say what a script can read, write and call. `calls` makes every call of a
//! script, and is where errors and runaway scripts stop. All that scripts change is in the game's
//! state, so nothing here keeps any of its own.

mod api;
mod binding;
mod bot_keys;
mod calls;
mod convert;
mod handles;
mod hooks;
mod host;
mod loader;
mod music_hooks;
mod reference;
mod report;
mod watch;

#[cfg(test)]
mod tests;

use engine_core::tick::TICS_PER_SECOND;

use crate::Game;
use crate::content::hooks::Hook;
use crate::lua::{self, WeakEntries};

pub(crate) use self::api::actions::run_action;
pub use self::api::commands::{commands, play_local_input, run_command, take_local_input};
pub use self::api::console::{ScriptVariable, set_variable, variables};
pub use self::api::hud::{HudCharacter, HudScreen, draw_hud, draw_screen, shows_hud_item};
pub use self::api::input::{edit_input, hears_key, held_keys, key};
pub(crate) use self::loader::{load, run_soc_lump};
pub use self::reference::reference;
pub use self::report::{Finding, check_syntax, find_unsupported};
pub use self::watch::{ProfileRow, profile};
pub use crate::game::{Message, ScriptOptions, TraceFilter, Warnings};
pub use crate::state::LocalInput;

/// Does what waits for the start of a tic.
pub(crate) fn start_tic(game: &mut Game) {
    game.scratch.calls.refused_spawns = 0;
    if game.scripts.lua.may_have_weak_tables
        && game.campaign.tics.is_multiple_of(TICS_PER_SECOND.into())
    {
        // A script that holds too much is told so when it next allocates.
        _ = lua::collect(game, WeakEntries::Clear);
    }
    api::commands::run_queued(game);
}

/// How many calls of scripts have ended in an error so far.
pub fn error_count(game: &Game) -> u64 {
    game.scripts.errors
}

/// Whether a HUD or `PlayerCmd` hook has run. The scripts' state then depends on how the game has
/// been shown, and only [`Game::hash_of_play`] can be compared with another run's.
pub fn has_run_local_hooks(game: &Game) -> bool {
    game.scripts.has_run_local_hooks
}

/// Calls `GameQuit`.
pub fn quit(game: &mut Game) {
    hooks::fire(game, Hook::GameQuit, None, true);
}
