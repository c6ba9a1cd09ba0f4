//! Going from screen to screen, and from level to level.

use anyhow::bail;
use engine_core::archive::MapName;
use game_sim::GamePhase;
use render_gl::lightmap::Rig;

use super::time::Pace;
use super::{Screen, Shell, UiCommand};
use crate::game::Setup;
use crate::lighting::Subject;
use crate::play::menu::{Menu, Page};
use crate::play::session::Session;
use crate::play::watch::Watcher;
use crate::replay::Replay;
use crate::{files, terminal};

impl Shell {
    pub(super) fn tick(&mut self) -> anyhow::Result<()> {
        let is_open = self.menus.is_empty() && !self.console.is_open;
        match (&self.screen.it, self.pace) {
            (Screen::Title, _) => self.tick_backdrop(),
            (_, Pace::Backwards(_)) => {
                self.seek(self.session.timeline().now().saturating_sub(1));
                Ok(())
            }
            (Screen::Results, Pace::Forwards) if is_open && self.skips_results() => self.proceed(),
            (Screen::Level | Screen::Results, Pace::Forwards) if is_open => self.step(),
            _ => Ok(()),
        }
    }

    fn skips_results(&self) -> bool {
        self.session.game.results().last().is_some_and(|level| level.is_skipped)
    }

    fn tick_backdrop(&mut self) -> anyhow::Result<()> {
        if self.session.is_at_end_of_replay() || self.session.game.phase() != GamePhase::Level {
            return self.start_backdrop();
        }
        self.session.tick(&mut self.controls, &self.settings)
    }

    /// Runs one tic, unless a replay has come to its end.
    pub(super) fn step(&mut self) -> anyhow::Result<()> {
        if self.session.is_at_end_of_replay() {
            self.session.end_playback();
            self.follow_phase();
            if matches!(self.screen.it, Screen::Level) {
                self.open(Page::Pause);
            }
            self.announce("The replay is over: resume to play on");
            return Ok(());
        }
        let outcome = self.session.tick(&mut self.controls, &self.settings);
        self.listen();
        self.follow_phase();
        outcome
    }

    /// Leaves a screen that waits for the player.
    pub(super) fn proceed(&mut self) -> anyhow::Result<()> {
        match (&self.screen.it, self.session.game.next_map()) {
            (Screen::Results, _) if self.session.is_playing_back() => {
                self.seek(self.session.timeline().next_level().unwrap_or(u32::MAX));
            }
            (Screen::Results, next) => match next.filter(|_| self.watcher.is_none()) {
                Some(map) => self.enter(map)?,
                // A mapper has come for this level.
                None if self.watcher.is_some() => self.enter(self.session.setup.map)?,
                None => self.show(Screen::Ending),
            },
            // The game itself begins again with fresh lives.
            (Screen::GameOver, _) => self.step()?,
            (Screen::Ending, _) => self.show_title()?,
            (Screen::Title | Screen::Level, _) => {}
        }
        Ok(())
    }

    pub(super) fn enter(&mut self, map: MapName) -> anyhow::Result<()> {
        self.session.enter(map, &mut self.controls)?;
        self.sound.iter_mut().for_each(|sound| sound.jump());
        self.show(Screen::Level);
        Ok(())
    }

    pub(super) fn start_new_game(&mut self, map: Option<MapName>) -> anyhow::Result<()> {
        let setup = Setup { map: map.unwrap_or(self.opening.map), ..self.opening.clone() };
        self.start_session(setup.with_controls(&self.settings))?;
        self.show(Screen::Level);
        Ok(())
    }

    pub(super) fn show_title(&mut self) -> anyhow::Result<()> {
        self.start_backdrop()?;
        self.show(Screen::Title);
        self.open(Page::Title);
        Ok(())
    }

    /// Starts the built-in game's replay, or else a slow look round the first level.
    fn start_backdrop(&mut self) -> anyhow::Result<()> {
        let stored = files::built_in(&format!("Replays/{}.replay", self.opening.map));
        match stored.filter(|_| self.paths.is_empty()).and_then(|bytes| Replay::parse(bytes).ok()) {
            Some(replay) => {
                self.start_session(replay.setup.clone())?;
                self.session.play(replay);
            }
            None => {
                self.start_session(self.opening.clone())?;
                self.session.pan();
            }
        }
        Ok(())
    }

    fn start_session(&mut self, setup: Setup) -> anyhow::Result<()> {
        self.session.stop_recording()?;
        // A bake can go on from the title screen, whose game has loaded just the same things.
        if !(matches!(self.screen.it, Screen::Title) && self.paths.is_empty()) {
            self.lighting.forget();
            self.lamps.forget();
        }
        self.session = Session::new(files::open(&self.paths)?, setup, &mut self.settings)?;
        self.session.align(&mut self.controls);
        self.pace = Pace::Forwards;
        Ok(())
    }

    /// Takes up whatever has been saved. A change to the sidecar alone leaves the game as it is.
    pub(super) fn follow_files(&mut self) {
        let changes = self.watcher.iter().flat_map(Watcher::take_changes).collect::<Vec<_>>();
        if changes.is_empty() {
            return;
        }
        let sidecar =
            Subject::of(&self.session.game, self.session.setup.map).sources().beside("ent");
        let is_sidecar = |path| {
            sidecar.as_ref().is_some_and(|it| same_file::is_same_file(path, it).unwrap_or_default())
        };
        // Only a whole reload takes a sidecar's fault off the screen.
        let had_fault =
            self.problem.as_ref().is_some_and(|it| it.1.to_lowercase().contains(".ent"));
        if changes.iter().all(is_sidecar) && !had_fault && check_lights(&self.session).is_ok() {
            self.relight();
            terminal::note(format_args!("Reloaded {}'s lights", self.session.setup.map));
        } else {
            self.obey(UiCommand::Reload);
        }
    }

    pub(super) fn relight(&mut self) {
        self.lighting.reread_lights();
        self.lamps.forget();
    }

    /// Loads the files again. If they have become worse, the game goes on with the old ones.
    pub(super) fn reload(&mut self) -> anyhow::Result<()> {
        let mut fresh = match self.load_afresh() {
            Ok(fresh) => fresh,
            Err(error) => {
                terminal::note(format_args!("Not reloaded: {error:#}"));
                self.problem =
                    Some(("Not reloaded: the last good files are kept", format!("{error:#}")));
                return Ok(());
            }
        };
        self.session.stop_recording()?;
        fresh.take_over(&self.session);
        (self.session, self.problem) = (fresh, None);
        self.lighting.reread_level();
        self.lamps.forget();
        self.report_faults();
        terminal::note(format_args!("Reloaded {}", self.session.setup.map));
        match self.screen.it {
            Screen::Title => self.start_backdrop()?,
            Screen::Level => {}
            _ => self.enter(self.session.setup.map)?,
        }
        Ok(())
    }

    fn load_afresh(&mut self) -> anyhow::Result<Session> {
        let variables = self.session.chosen_variables();
        let setup = Setup { warp: None, variables, ..self.session.setup.clone() };
        let mut fresh = Session::new(files::open(&self.paths)?, setup, &mut self.settings)?;
        fresh.faults.extend(check_lights(&fresh).err().map(|error| format!("{error:#}")));
        if fresh.faults.len() > self.session.faults.len() {
            bail!("{}", fresh.faults.join("\n"));
        }
        Ok(fresh)
    }

    pub(super) fn show(&mut self, screen: Screen) {
        self.screen = screen.into();
        self.menus.clear();
    }

    pub(super) fn open(&mut self, page: Page) {
        self.release_keys();
        self.menus.push(Menu::new(page, self.session.game.assets().files()).into());
    }
}

fn check_lights(session: &Session) -> anyhow::Result<()> {
    Rig::new(&Subject::of(&session.game, session.setup.map).lights()?)?;
    Ok(())
}
