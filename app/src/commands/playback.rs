//! A game with nobody at the controls: the player follows a replay, or else stands idle.

use anyhow::ensure;
use engine_core::archive::MapName;
use game_sim::Game;
use game_sim::script::ScriptOptions;

use crate::cli::{Content, Start};
use crate::replay::{Replay, Timeline};
use crate::variables::Settings;
use crate::{scripts, terminal};

pub struct Playback {
    pub game: Game,
    pub map: MapName,
    pub replay: Option<Replay>,
    timeline: Timeline,
}

impl Playback {
    /// A game that is ready for its first tic.
    pub fn new(
        content: &Content,
        start: &Start,
        replay: Option<Replay>,
        settings: &mut Settings,
    ) -> anyhow::Result<Self> {
        let assets = content.open()?;
        let mut setup = match &replay {
            Some(replay) => replay.setup_for(content.wanted_map(assets.files())?)?,
            None => start.setup(content.choose_map(&assets)?),
        };
        let mut game = Game::new(assets, &setup.options())?;
        terminal::warn(replay.as_ref().and_then(|replay| replay.compare_files(&game)));
        game.load_scripts(setup.storage.serve(ScriptOptions::new(scripts::show)));
        setup.variables.extend(settings.offer_to_scripts(&mut game)?);
        terminal::warn(setup.start(&mut game)?);
        game.assets().decode_used_textures();
        Ok(Self { game, map: setup.map, timeline: Timeline::new(replay.as_ref()), replay })
    }

    /// The number of tics that have run.
    pub fn tic(&self) -> u32 {
        self.timeline.now()
    }

    /// Whether the replay has run out. An idle game is never over.
    pub fn is_over(&self) -> bool {
        self.replay.as_ref().is_some_and(|replay| self.tic() >= replay.tics())
    }

    pub fn tick(&mut self) {
        match self.replay {
            Some(_) => terminal::warn(self.timeline.play(&mut self.game)),
            None => self.timeline.tick(&mut self.game, None),
        }
        self.map = self.timeline.map().unwrap_or(self.map);
    }

    /// Fails if the replay ends before `tic`.
    pub fn ensure_reaches(&self, tic: u32) -> anyhow::Result<()> {
        let Some(last) = self.replay.as_ref().map(Replay::tics) else { return Ok(()) };
        ensure!(tic <= last, "the replay ends at tic {last}, so it has no tic {tic}");
        Ok(())
    }

    /// A warning, if the replay is over and has gone astray.
    pub fn compare_outcome(&self) -> Option<&'static str> {
        self.replay.as_ref().filter(|_| self.is_over())?.compare_outcome(&self.game)
    }
}
