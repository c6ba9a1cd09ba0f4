//! Rewinding, stepping and seeking.

use game_sim::GamePhase;

use super::{Screen, Shell};
use crate::play::menu::{Page, TimeCommand};
use crate::play::ui::hud::clock;

/// How the game's clock is going.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Pace {
    #[default]
    Forwards,
    Frozen,
    /// With whether it was frozen before.
    Backwards(bool),
}

impl Shell {
    /// Whether the keys for time work on this screen.
    pub(super) fn can_move_in_time(&self) -> bool {
        let page = self.menus.last().map(|menu| menu.it.page);
        !matches!(self.screen.it, Screen::Title | Screen::Ending | Screen::Cutscene(..))
            && !self.is_leaving_screen()
            && matches!(page, None | Some(Page::Pause | Page::GameOver))
    }

    pub(super) fn move_in_time(&mut self, command: TimeCommand) -> anyhow::Result<()> {
        anyhow::ensure!(self.can_move_in_time(), "no game is being played");
        let now = self.session.timeline().now();
        match command {
            TimeCommand::Rewind if matches!(self.pace, Pace::Backwards(_)) => {}
            TimeCommand::Rewind => {
                self.menus.clear();
                self.pace = Pace::Backwards(self.pace == Pace::Frozen);
            }
            TimeCommand::QuickSave => {
                self.session.quick_save();
                self.announce("Saved, until the game ends");
            }
            TimeCommand::QuickLoad if self.session.quick_load(&mut self.controls) => {
                self.follow_jump()
            }
            TimeCommand::QuickLoad => self.announce("Nothing has been saved in this game"),
            TimeCommand::Freeze if self.pace == Pace::Frozen => self.pace = Pace::Forwards,
            TimeCommand::Freeze => self.pace = Pace::Frozen,
            TimeCommand::Step { is_forwards } => {
                self.pace = Pace::Frozen;
                match is_forwards {
                    true if now == self.session.timeline().end() => self.step()?,
                    true => self.seek(now + 1),
                    false => self.seek(now.saturating_sub(1)),
                }
            }
            TimeCommand::SeekBy(tics) => self.seek(now.saturating_add_signed(tics)),
            TimeCommand::SeekTo(tic) => self.seek(tic),
        }
        Ok(())
    }

    pub(super) fn stop_rewinding(&mut self) {
        if let Pace::Backwards(was_frozen) = self.pace {
            self.pace = if was_frozen { Pace::Frozen } else { Pace::Forwards };
        }
    }

    pub(super) fn seek(&mut self, tic: u32) {
        self.session.seek(tic, &mut self.controls);
        self.follow_jump();
    }

    fn follow_jump(&mut self) {
        self.sound.iter_mut().for_each(|sound| sound.jump());
        self.menus.retain(|menu| menu.it.page == Page::GameOver);
        self.follow_phase();
        self.wipes.clear();
    }

    /// Shows the screen that goes with the game's phase.
    pub(super) fn follow_phase(&mut self) {
        let is_passing = self.session.is_playing_back() || matches!(self.pace, Pace::Backwards(_));
        match (self.session.game.phase(), &self.screen.it) {
            (GamePhase::Results, Screen::Results) | (GamePhase::GameOver, Screen::GameOver) => {}
            (GamePhase::Results, _) => self.show(Screen::Results),
            (GamePhase::GameOver, _) if !is_passing => {
                self.show(Screen::GameOver);
                self.open(Page::GameOver);
            }
            (_, Screen::Level) => {}
            _ => self.show(Screen::Level),
        }
    }

    /// A few words on the clock and on any replay.
    pub(super) fn time_status(&self) -> Option<String> {
        let (timeline, is_playing_back) = (self.session.timeline(), self.session.is_playing_back());
        let (now, end) = (timeline.now(), timeline.end());
        match self.pace {
            Pace::Backwards(_) => Some(format!("Rewinding {}", clock(now))),
            Pace::Frozen if now < end => Some(format!("Tic {now} of {end}")),
            Pace::Frozen => Some(format!("Tic {now}")),
            Pace::Forwards if is_playing_back => {
                Some(format!("Replay {} of {}", clock(now), clock(end)))
            }
            Pace::Forwards => timeline.recording().map(|_| "Recording".to_owned()),
        }
    }
}
