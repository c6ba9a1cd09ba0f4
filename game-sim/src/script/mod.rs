//! SRB2's Lua API and hooks, on the interpreter in `lua`.
//!
//! The tables in `api` say what a script can read, write and call. `calls` makes every call of a
//! script, and is where errors and runaway scripts stop. All that scripts change is in the game's
//! state, so nothing here keeps any of its own.

mod annotations;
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
mod repl;
mod report;
mod signature;
mod watch;

#[cfg(test)]
mod tests;

use engine_core::tick::TICS_PER_SECOND;
use engine_core::world::PlayerId;

use crate::Game;
use crate::content::hooks::Hook;
use crate::lua::{self, WeakEntries};

pub use self::annotations::annotations;
pub(crate) use self::api::actions::run_action;
pub use self::api::commands::{
    built_in_commands, commands, play_local_input, run_command, take_local_input, take_requests,
};
pub use self::api::console::settings::{
    ScriptVariable, allows_pitch, built_in_variables, saved_variables, set_variable, turning_speed,
    variables,
};
pub use self::api::hud::{HudCharacter, HudScreen, draw_hud, draw_screen, shows_hud_item};
pub use self::api::input::{
    bind_control, edit_any_input, edit_input, frees_mouse, hears_key, held_keys, key, reads_motion,
    seen_motion, set_motion,
};
pub use self::api::io::{MAX_BYTES as MAX_FILE_BYTES, files_found, take_written_files};
pub(crate) use self::loader::{load, run_soc_lump};
pub use self::reference::reference;
pub use self::repl::evaluate;
pub use self::report::{Finding, check_syntax, find_unsupported};
pub use self::watch::{ProfileRow, profile};
pub use crate::game::{Message, Request, ScriptOptions, StoredFile, TraceFilter, Warnings};
pub use crate::state::{LocalInput, Motion};

/// Does what waits for the start of a tic.
pub(crate) fn start_tic(game: &mut Game) {
    game.scratch.calls.refused_spawns = 0;
    if game.scripts.lua.may_have_weak_tables
        && game.campaign.tics.is_multiple_of(TICS_PER_SECOND.into())
    {
        // A script that holds too much is told so when it next allocates.
        _ = lua::collect(game, WeakEntries::Clear);
    }
    if game.scripts.is_installed() {
        game.scripts.devices.input = game.players().first().map(|it| it.input).unwrap_or_default();
    }
    api::commands::run_queued(game);
    api::io::open_waiting(game);
}

/// Whether the game has any Lua.
pub fn has_lua(game: &Game) -> bool {
    game.scripts.is_installed()
}

/// The player whose view should be shown. A script can choose another than the first.
pub fn display_player(game: &Game) -> PlayerId {
    game.player_ids().find(|&id| id == game.scripts.display_player).unwrap_or_default()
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
