//! Executors that speak to the player: text prompts and console scripts.

use engine_core::level::Tag;

use crate::Game;
use crate::definitions::PageId;
use crate::game::Special;
use crate::specials::prompt::{close_prompt, page_named, show_prompt};
use crate::specials::special::Source;
use crate::state::Prompt;
use crate::state::thinkers::executors::Cause;

#[derive(Debug)]
pub(super) struct ShowPrompt {
    page: PageId,
    /// The page's name, which is used in place of its number.
    name: Option<Box<str>>,
    closes: bool,
    afterwards: Option<Tag>,
    takes_controls: bool,
}

impl ShowPrompt {
    pub fn read(source: &Source) -> Self {
        Self {
            page: (source.args[0].max(1), source.args[1].max(1)),
            name: source.strings[0].clone().filter(|_| source.has(2, 4)),
            closes: source.has(2, 1),
            afterwards: source.has(2, 2).then_some(source.tag(3)),
            takes_controls: !source.has(2, 8),
        }
    }
}

impl Special for ShowPrompt {
    fn run(&self, game: &mut Game, cause: Cause) {
        if self.closes {
            return close_prompt(game);
        }
        show_prompt(
            game,
            Prompt {
                page: self.name.as_deref().map_or(Some(self.page), |name| page_named(game, name)),
                afterwards: self.afterwards,
                opener: cause.object,
                takes_controls: self.takes_controls,
                reading: Default::default(),
            },
        );
    }
}

/// Runs the console commands in the lump with this name.
#[derive(Debug)]
pub(super) struct RunScript(pub Box<str>);

impl Special for RunScript {
    fn run(&self, game: &mut Game, _: Cause) {
        run_level_script(game, &self.0);
    }
}

/// A level's scripts can be switched off, and a SOC's cannot.
pub(crate) fn run_level_script(game: &mut Game, name: &str) {
    if game.scripts.console.value("runscripts") != Some(0) {
        run_console_script(game, name);
    }
}

pub(crate) fn run_console_script(game: &mut Game, name: &str) {
    let text = game.assets().files().find(name).and_then(|lump| lump.read().ok());
    match text.map(|text| String::from_utf8_lossy(&text).into_owned()) {
        Some(text) => game.queue_commands(&text),
        None => game.warn(format!("no file has the console script {name}")),
    }
}
