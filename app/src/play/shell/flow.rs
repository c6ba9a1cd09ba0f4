//! Going from screen to screen, and from level to level.

use anyhow::bail;
use engine_core::archive::MapName;
use render_gl::lightmap::Rig;

use super::results::Results;
use super::{Order, Screen, Shell};
use crate::game::Setup;
use crate::lighting::Subject;
use crate::play::menu::{Menu, Page};
use crate::play::session::{Session, Stop};
use crate::play::watch::Watcher;
use crate::replay::Replay;
use crate::{files, terminal};

impl Shell {
    pub(super) fn tick(&mut self) -> anyhow::Result<()> {
        if let (Screen::Results(_), Some(scripts)) = (&self.screen.it, self.session.game.scripts())
        {
            scripts.tick_intermission(&mut self.session.game);
        }
        if !self.is_running() {
            return Ok(());
        }
        let is_title = matches!(self.screen.it, Screen::Title);
        match self.session.stop() {
            None => self.session.tick(&mut self.controls, &self.settings).map(|()| self.listen()),
            Some(_) if is_title => self.start_backdrop(),
            Some(stop) => self.halt(stop),
        }
    }

    fn halt(&mut self, stop: Stop) -> anyhow::Result<()> {
        self.session.check_playback();
        // The results change the score, so a recording has to end first.
        let saved = self.session.stop_tape();
        match stop {
            Stop::Exit => {
                let results = Results::award(&mut self.session.game);
                self.finished.push(results);
                self.show(Screen::Results(results));
            }
            Stop::OutOfLives => {
                self.show(Screen::GameOver);
                self.open(Page::GameOver);
            }
            Stop::EndOfReplay => {
                self.open(Page::Pause);
                self.announce("The replay is over: resume to play on");
            }
        }
        saved
    }

    /// Leaves a screen that waits for the player.
    pub(super) fn proceed(&mut self) -> anyhow::Result<()> {
        match (&self.screen.it, self.session.game.next_map()) {
            (Screen::Results(_), next) => match next.filter(|_| self.watcher.is_none()) {
                Some(map) => self.enter(map)?,
                // A mapper has come for this level.
                None if self.watcher.is_some() => self.enter(self.session.setup.map)?,
                None => self.show(Screen::Ending),
            },
            (Screen::GameOver, _) => {
                // The game itself begins again with fresh lives.
                self.finished.clear();
                self.session.tick(&mut self.controls, &self.settings)?;
                self.show(Screen::Level);
            }
            (Screen::Ending, _) => self.show_title()?,
            (Screen::Title | Screen::Level, _) => {}
        }
        Ok(())
    }

    pub(super) fn enter(&mut self, map: MapName) -> anyhow::Result<()> {
        self.session.enter(map, &mut self.controls)?;
        self.show(Screen::Level);
        Ok(())
    }

    pub(super) fn start_new_game(&mut self, map: Option<MapName>) -> anyhow::Result<()> {
        let (map, auto_brake) = (map.unwrap_or(self.opening.map), self.settings.auto_brake);
        self.start_session(Setup { map, auto_brake, ..self.opening.clone() })?;
        self.finished.clear();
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
        self.session.stop_tape()?;
        // A bake can go on from the title screen, whose game has loaded just the same things.
        if !(matches!(self.screen.it, Screen::Title) && self.paths.is_empty()) {
            self.lighting.forget();
            self.lamps.forget();
        }
        self.session = Session::new(files::open(&self.paths)?, setup, &mut self.settings)?;
        self.session.align(&mut self.controls);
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
            self.obey(Order::Reload);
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
        self.session.stop_tape()?;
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
        let setup = Setup { warp: None, ..self.session.setup.clone() };
        let mut fresh = Session::new(files::open(&self.paths)?, setup, &mut self.settings)?;
        fresh.faults.extend(check_lights(&fresh).err().map(|error| format!("{error:#}")));
        if fresh.faults.len() > self.session.faults.len() {
            bail!("{}", fresh.faults.join("\n"));
        }
        Ok(fresh)
    }

    fn show(&mut self, screen: Screen) {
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
