//! Executors that speak to the player: music, text prompts and console scripts.

use engine_core::level::Tag;

use crate::definitions::PageId;
use crate::game::{Event, Special};
use crate::specials::prompt::{close_prompt, page_named, show_prompt};
use crate::specials::special::Source;
use crate::state::thinkers::executors::Cause;
use crate::state::{Music, Prompt};
use crate::{Game, audio};

#[derive(Debug)]
pub(super) struct ChangeMusic {
    /// Without one, the music that is playing goes on. An empty one is silence.
    name: Option<Box<str>>,
    loops: bool,
    restarts: bool,
    milliseconds: i32,
    is_relative: bool,
    /// In percent.
    volume: Option<u8>,
}

impl ChangeMusic {
    pub fn read(source: &Source) -> Self {
        Self {
            name: source.strings[0]
                .as_deref()
                .filter(|name| !name.is_empty())
                .map(|name| name.trim_start_matches('-').into()),
            loops: !source.has(0, 32),
            restarts: source.has(0, 16),
            milliseconds: source.args[1],
            is_relative: source.has(0, 2),
            volume: source.is_set(4).then_some(source.args[4].clamp(0, 100) as u8),
        }
    }
}

impl Special for ChangeMusic {
    fn run(&self, game: &mut Game, _: Cause) {
        let before = game.music.clone();
        let name = self.name.as_deref().unwrap_or(&before.name);
        let has_started = audio::change_music(game, name, self.loops, self.restarts);
        if has_started || self.milliseconds != 0 {
            let start = if self.is_relative { before.milliseconds() } else { 0 };
            game.music.tics = Music::tics_in(start.saturating_add_signed(self.milliseconds));
        }
        game.music.volume = self.volume.unwrap_or(game.music.volume);
        if !has_started && game.music != before {
            game.announce(Event::MusicChanged);
        }
    }
}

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
                tics_shown: 0,
            },
        );
    }
}

/// Runs the console commands in the lump with this name.
#[derive(Debug)]
pub(super) struct RunScript(pub Box<str>);

impl Special for RunScript {
    fn run(&self, game: &mut Game, _: Cause) {
        let text = game.assets().files().find(&self.0).and_then(|lump| lump.read().ok());
        match text.map(|text| String::from_utf8_lossy(&text).into_owned()) {
            Some(text) => game.queue_commands(&text),
            None => game.warn(format!("no file has the console script {}", self.0)),
        }
    }
}
