//! Lua: SRB2's dialect, hooks and API, on LuaJIT.
//!
//! `dialect` translates a script, and the Lua in `support/` gives it its operators, library and
//! handles. The tables in `api` say what it can read, write and call. `runtime` makes every
//! call into Lua, and is where errors and runaway scripts stop.

mod api;
mod binding;
mod context;
mod convert;
mod handles;
mod hook_names;
mod hooks;
mod loader;
mod loan;
mod pattern;
mod quick;
mod report;
mod runtime;
mod watch;

#[cfg(test)]
mod tests;

use std::rc::Rc;

use engine_core::render::{Overlay, Size};

pub use api::commands::LocalInput;
pub use api::console::ScriptVariable;
pub use api::hud::HudScreen;
pub use report::{Finding, check_syntax, find_unsupported, reference};
pub use watch::{ProfileRow, TraceFilter};

use self::hook_names::Hook;
use self::runtime::Runtime;
use crate::Game;

/// Something that scripts have to say, or that is to be said about them.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Message<'a> {
    /// One line from `print`. Scripts' strings are bytes.
    Printed(&'a [u8]),
    /// A line for the player's console or chat.
    Console(&'a str),
    /// A fault in SOC, or something that a script asked for and did not get.
    Warning(&'a str),
    /// A script failed. The text has its file and line, and a traceback.
    Error(&'a str),
    /// One line of the hook trace.
    Trace(&'a str),
}

/// How scripts are run and watched.
#[non_exhaustive]
pub struct ScriptOptions {
    /// Receives every message as it happens.
    pub listener: Box<dyn Fn(Message)>,
    /// Which hook calls to report as [`Message::Trace`], if any.
    pub trace: Option<TraceFilter>,
    /// Whether to time hooks, for [`Scripts::profile`].
    pub profile: bool,
    /// Whether the warnings that can repeat wait for [`Scripts::take_warnings`]. Otherwise the
    /// listener gets the first of each.
    pub holds_warnings: bool,
    /// How many loop passes and function calls one hook or file may make before it is stopped.
    pub step_limit: u64,
    /// How many bytes all scripts together may hold.
    pub memory_limit: usize,
}

impl ScriptOptions {
    /// The usual limits, with no trace or profile.
    pub fn new(listener: impl Fn(Message) + 'static) -> Self {
        Self {
            listener: Box::new(listener),
            trace: None,
            profile: false,
            holds_warnings: false,
            step_limit: 100_000_000,
            memory_limit: 512 << 20,
        }
    }
}

/// The scripts of a game. Clones refer to the same ones.
#[derive(Clone)]
pub struct Scripts(Rc<Runtime>);

impl Game {
    /// Runs the Lua and SOC of every file, in load order. Call it once, before the first level.
    /// A faulty script is reported to the listener, and the rest still load.
    pub fn load_scripts(&mut self, options: ScriptOptions) -> Scripts {
        let scripts = Scripts(Runtime::new(options));
        self.scripts = Some(scripts.clone());
        loader::load(&scripts.0, self);
        self.apply_skin_colours();
        scripts
    }

    /// What [`Game::load_scripts`] loaded.
    pub fn scripts(&self) -> Option<Scripts> {
        self.scripts.clone()
    }

    /// Gives a warning to whoever listens to the scripts, unless it has been given before.
    pub(crate) fn warn(&self, warning: String) {
        self.scripts.iter().for_each(|scripts| scripts.0.warn_once(warning.clone()));
    }

    /// Queues console commands, to run between tics.
    pub(crate) fn queue_commands(&self, text: &str) {
        if let Some(Err(error)) = self.scripts().map(|it| api::commands::queue(&it.0, text)) {
            self.warn(runtime::root_cause(&error));
        }
    }

    /// Advances the scripts' clock, and runs the console commands that are due.
    pub(crate) fn start_scripts_tic(&mut self) {
        if let Some(Scripts(runtime)) = &self.scripts() {
            runtime.tics.set(runtime.tics.get() + 1);
            runtime.refused_spawns.set(0);
            let cx = &mut context::Context { game: self, runtime };
            api::sound::end_jingle(cx);
            api::commands::run_queued(cx);
        }
    }
}

impl Scripts {
    /// How many calls have ended in an error so far.
    pub fn error_count(&self) -> u64 {
        self.0.errors.get()
    }

    /// The warnings since the last call, each once and with the number of times that it came.
    pub fn take_warnings(&self) -> Vec<String> {
        self.0.warnings.borrow_mut().take()
    }

    /// The time that each hook and action has taken, the costliest first.
    pub fn profile(&self) -> Vec<ProfileRow> {
        watch::profile(&self.0)
    }

    /// Adds what the HUD hooks draw on a screen of this size, and any text prompt. The hooks run
    /// at most once a tic.
    pub fn draw_hud(&self, game: &mut Game, size: Size, overlay: &mut Overlay) {
        self.draw_screen(game, HudScreen::Game, size, overlay);
    }

    /// [`Scripts::draw_hud`], for the hooks of any screen.
    pub fn draw_screen(
        &self,
        game: &mut Game,
        screen: HudScreen,
        size: Size,
        overlay: &mut Overlay,
    ) {
        api::hud::draw(&self.0, game, screen, size, overlay);
    }

    /// Runs one tic of the screen that shows a level's results.
    pub fn tick_intermission(&self, game: &mut Game) {
        self.0.is_between_levels.set(true);
        self.0.tics.set(self.0.tics.get() + 1);
        let has_failed = game.specials.stage_failed;
        self.0.fire(game, Hook::IntermissionThinker, None, has_failed);
    }

    /// Whether no script has switched off this part of the built-in HUD, such as `rings`.
    pub fn shows_hud_item(&self, item: &str) -> bool {
        !self.0.hud.borrow().hidden.contains(item)
    }

    /// Sets `unlocked` or a console variable that a script has registered, and says whether the
    /// name is either.
    pub fn set_variable(&self, game: &mut Game, name: &str, value: &str) -> Result<bool, String> {
        api::console::set_by_name(&self.0, game, name, value)
    }

    /// Calls `KeyDown` or `KeyUp`, and says whether a hook has swallowed the key.
    pub fn key(&self, game: &mut Game, name: &str, is_down: bool, is_repeat: bool) -> bool {
        api::input::key(&self.0, game, name, is_down, is_repeat)
    }

    /// Lets `PlayerCmd` hooks change the local player's input before it is used.
    pub fn edit_input(&self, game: &mut Game, input: crate::Input) -> crate::Input {
        api::input::edit(&self.0, game, input)
    }

    /// Calls `GameQuit`.
    pub fn quit(&self, game: &mut Game) {
        self.0.fire(game, Hook::GameQuit, None, (true,));
    }
}
