//! Going from screen to screen, and from level to level.

use engine_core::archive::{Files, MapName};
use game_sim::pack::Cutscene;
use game_sim::{Destination, GamePhase};

use super::time::Pace;
use super::{Screen, Sequel, Shell};
use crate::play::menu::Page;
use crate::play::pack;
use crate::play::pack::cutscene::Playback;

impl Shell {
    pub(super) fn tick(&mut self) -> anyhow::Result<()> {
        let is_open = self.menus.is_empty() && !self.console.is_open;
        match (&self.screen.it, self.pace) {
            _ if !self.wipes.is_empty() => self.tick_wipe(),
            (Screen::Title, _) => self.tick_backdrop(),
            (Screen::Cutscene(..), _) if is_open => self.run_cutscene(Playback::tick),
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
        let phase = self.session.game.phase();
        let outcome = self.session.tick(&mut self.controls, &self.settings);
        self.listen();
        self.follow_progress(phase);
        self.follow_phase();
        outcome
    }

    /// Leaves a screen that waits for the player.
    pub(super) fn proceed(&mut self) -> anyhow::Result<()> {
        // The key that ends the results must not make the player jump in the next level.
        if matches!(self.screen.it, Screen::Results) {
            self.release_keys();
        }
        match self.screen.it {
            Screen::Results if self.session.is_playing_back() => {
                self.seek(self.session.timeline().next_level().unwrap_or(u32::MAX));
            }
            // A mapper has come for this level.
            Screen::Results if self.watcher.is_some() => self.enter(self.session.setup.map)?,
            Screen::Results => {
                self.show_cutscene(
                    self.session.game.cutscene_after().cloned(),
                    Sequel::Destination,
                )?;
            }
            // The game itself goes on with fresh lives.
            Screen::GameOver => self.step()?,
            Screen::Ending => self.show_title()?,
            Screen::Cutscene(..) => self.run_cutscene(Playback::hurry)?,
            Screen::Title => self.open(Page::Title),
            Screen::Level => {}
        }
        Ok(())
    }

    /// The same, but it ends a cutscene.
    pub(super) fn skip(&mut self) -> anyhow::Result<()> {
        match self.screen.it {
            Screen::Cutscene(_, sequel) => self.show_sequel(sequel),
            _ => self.proceed(),
        }
    }

    fn run_cutscene(&mut self, action: fn(&mut Playback, &Files)) -> anyhow::Result<()> {
        let Screen::Cutscene(playback, _) = &mut self.screen.it else { return Ok(()) };
        action(playback, self.session.game.assets().files());
        if playback.is_over() { self.skip() } else { Ok(()) }
    }

    /// With no cutscene, the sequel comes at once.
    fn show_cutscene(&mut self, cutscene: Option<Cutscene>, sequel: Sequel) -> anyhow::Result<()> {
        let Some(cutscene) = cutscene else { return self.show_sequel(sequel) };
        self.sound.iter_mut().for_each(|sound| sound.jump());
        self.show(Screen::Cutscene(Playback::new(&cutscene).into(), sequel));
        Ok(())
    }

    fn show_sequel(&mut self, sequel: Sequel) -> anyhow::Result<()> {
        match sequel {
            Sequel::Title if self.campaign.is_live => self.show_title()?,
            Sequel::Title => self.show_title_screen(),
            Sequel::Level => self.show(Screen::Level),
            Sequel::Ending => self.show(Screen::Ending),
            // If the next map does not load, the results stay and say so.
            Sequel::Destination => self.go_on().inspect_err(|_| self.show(Screen::Results))?,
        }
        Ok(())
    }

    #[doc(alias = "G_EndGame")]
    fn go_on(&mut self) -> anyhow::Result<()> {
        match self.session.game.destination() {
            Destination::Map(map) => {
                self.enter(map)?;
                self.show_level()
            }
            Destination::Title if self.campaign.is_pack => self.show_title(),
            Destination::Credits | Destination::Ending => self.show_credits(Sequel::Ending),
            _ => self.show_sequel(Sequel::Ending),
        }
    }

    pub(super) fn show_credits(&mut self, sequel: Sequel) -> anyhow::Result<()> {
        let game = &self.session.game;
        self.show_cutscene(game.pack().cutscenes.get(&game.config().credits).cloned(), sequel)
    }

    /// Shows the level that has just been entered, after any cutscene that leads to it.
    pub(super) fn show_level(&mut self) -> anyhow::Result<()> {
        let cutscene = self.session.game.pack().cutscene_before(self.session.setup.map.number());
        self.show_cutscene(cutscene.cloned(), Sequel::Level)
    }

    pub(super) fn enter(&mut self, map: MapName) -> anyhow::Result<()> {
        self.session.enter(map, &mut self.controls)?;
        self.follow_progress(GamePhase::Level);
        self.sound.iter_mut().for_each(|sound| sound.jump());
        self.show(Screen::Level);
        Ok(())
    }

    /// Shows what the game begins with, once its backdrop has started.
    pub(super) fn show_opening(&mut self) -> anyhow::Result<()> {
        let game = &self.session.game;
        if let Some(map) = pack::find_map(game, game.config().boot_map) {
            return self.start_new_game(Some(map));
        }
        self.show_intro()
    }

    pub(super) fn show_intro(&mut self) -> anyhow::Result<()> {
        let game = &self.session.game;
        self.show_cutscene(game.pack().cutscenes.get(&game.config().intro).cloned(), Sequel::Title)
    }

    pub(super) fn show_title(&mut self) -> anyhow::Result<()> {
        self.start_backdrop()?;
        self.show_title_screen();
        Ok(())
    }

    /// A pack's title fills the screen, so its menu waits for a key.
    fn show_title_screen(&mut self) {
        self.show(Screen::Title);
        if !self.campaign.is_pack {
            self.open(Page::Title);
        }
    }

    pub(super) fn show(&mut self, screen: Screen) {
        self.screen = screen.into();
        self.menus.clear();
        self.menu_path = Default::default();
        self.wipe_in();
    }
}
