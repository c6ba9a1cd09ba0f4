//! A game with nobody at the controls: the player follows a replay, or else stands idle.

use anyhow::ensure;
use engine_core::archive::MapName;
use game_sim::script::ScriptOptions;
use game_sim::{Event, Game};

use crate::cli::{Content, Start};
use crate::replay::Replay;
use crate::variables::Settings;
use crate::{files, scripts, terminal};

pub struct Playback {
    pub game: Game,
    pub map: MapName,
    pub replay: Option<Replay>,
    /// The number of tics that have run.
    pub tic: u32,
    /// Tics since the level last began, which it does again when the player dies.
    pub age: u32,
}

impl Playback {
    /// A game that is ready for its first tic.
    pub fn new(
        content: &Content,
        start: &Start,
        replay: Option<Replay>,
        settings: &mut Settings,
    ) -> anyhow::Result<Self> {
        let assets = files::open(&content.files)?;
        let mut setup = match &replay {
            Some(replay) => replay.setup_for(content.wanted_map(assets.files())?)?,
            None => start.setup(content.choose_map(&assets)?),
        };
        let mut game = Game::new(assets, &setup.options())?;
        terminal::warn(replay.as_ref().and_then(|replay| replay.compare_files(&game)));
        game.load_scripts(ScriptOptions::new(scripts::show));
        setup.variables.extend(settings.offer_to_scripts(&mut game)?);
        terminal::warn(setup.start(&mut game)?);
        game.assets().decode_used_textures();
        Ok(Self { game, map: setup.map, replay, tic: 0, age: 0 })
    }

    /// Whether the replay has run out, or its level has ended. An idle game is never over.
    pub fn is_over(&self) -> bool {
        self.replay.as_ref().is_some_and(|it| self.tic >= it.tics() || self.game.has_exited())
    }

    pub fn tick(&mut self) {
        self.tic += 1;
        let input = self.replay.as_ref().and_then(|replay| replay.play(&mut self.game, self.tic));
        self.game.tick(input.as_slice());
        let has_restarted = self.game.events().iter().any(|it| matches!(it, Event::LevelStarted));
        self.age = if has_restarted { 0 } else { self.age + 1 };
    }

    /// Fails if the replay is known to end before `tic`.
    pub fn ensure_reaches(&self, tic: u32) -> anyhow::Result<()> {
        let Some(replay) = &self.replay else { return Ok(()) };
        let last = if self.is_over() { self.tic } else { replay.tics() };
        ensure!(tic <= last, "the replay ends at tic {last}, so it has no tic {tic}");
        Ok(())
    }

    /// A warning, if the replay is over and has gone astray.
    pub fn compare_outcome(&self) -> Option<&'static str> {
        self.replay.as_ref().filter(|_| self.is_over())?.compare_outcome(&self.game)
    }
}
