//! What each screen sounds like.

use super::time::Pace;
use super::{Screen, Shell};
use crate::sound::{Listener, Sound, Tune};
use crate::terminal;

impl Shell {
    pub fn turn_sound_on(&mut self) {
        self.sound = Sound::open();
    }

    /// Answers a press, if it goes to a menu.
    pub(super) fn chime(&mut self) {
        let is_in_menu = !self.menus.is_empty() && !self.console.is_open;
        if let Some(sound) = self.sound.as_mut().filter(|_| is_in_menu) {
            sound.play(&self.session.game, "menu1");
        }
    }

    /// Plays what the latest tic asked for. The game behind the title is not heard.
    pub(super) fn listen(&mut self) {
        if let (Some(sound), Screen::Level) = (&mut self.sound, &self.screen.it) {
            let view = self.session.view(&self.controls);
            sound.follow(&self.session.game, Listener { position: view.eye, angle: view.angle });
        }
    }

    pub(super) fn tend_sound(&mut self) {
        // Music goes on among the options, so that its volume can be judged.
        let is_among_options = self.menus.last().is_some_and(|menu| menu.it.page.is_table());
        let is_paused = matches!(self.screen.it, Screen::Level)
            && !(self.is_running() && self.pace == Pace::Forwards);
        let tune = self.tune();
        let Some(sound) = &mut self.sound else { return };
        sound.set_volumes(self.settings.sound_volume / 100.0, self.settings.music_volume / 100.0);
        sound.set_sound_font(self.settings.sound_font.as_deref());
        sound.set_paused(is_paused && !is_among_options);
        sound.show(&self.session.game, tune);
        if !is_paused {
            sound.follow_music(&self.session.game);
        }
        terminal::warn(sound.take_warnings());
    }

    /// The screen's own music. With none, the game's plays.
    fn tune(&self) -> Option<Tune> {
        match self.screen.it {
            Screen::Title | Screen::Ending => Some(Tune::looping("_TITLE")),
            Screen::Level | Screen::Results | Screen::GameOver => None,
        }
    }
}
