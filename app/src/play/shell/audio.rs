//! What each screen sounds like.

use super::time::Pace;
use super::{Screen, Shell, results};
use crate::play::pack::title;
use crate::play::ui::hud;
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

    /// Ticks while the results are counted, in a frame that has been `seconds` long.
    pub(super) fn sound_tally(&mut self, seconds: f32) {
        let (game, age) = (&self.session.game, self.screen.age);
        let is_shown =
            matches!(self.screen.it, Screen::Results) && hud::is_shown(game, "intermissiontally");
        let name = game.results().last().and_then(|last| results::sound(last, age - seconds..age));
        if let (Some(sound), Some(name), true) = (&mut self.sound, name, is_shown) {
            sound.play(game, name);
        }
    }

    /// Plays what the latest tic asked for. The game behind the title is not heard.
    pub(super) fn listen(&mut self) {
        if let (Some(sound), Screen::Level | Screen::Results) = (&mut self.sound, &self.screen.it) {
            let view = self.session.view(&self.controls);
            sound.follow(&self.session.game, Listener { position: view.eye, angle: view.angle });
        }
    }

    pub(super) fn tend_sound(&mut self) {
        // Music goes on among the options, so that its volume can be judged.
        let is_among_options = self.menus.last().is_some_and(|menu| menu.it.page.has_options());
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
        let game = &self.session.game;
        match &self.screen.it {
            Screen::Title => Some(title::tune(game, self.menu_path)),
            Screen::Ending => Some(Tune::looping("_TITLE")),
            Screen::Cutscene(playback, _) => Some(playback.tune()),
            Screen::GameOver
                if game.can_continue() && game.assets().files().find("O__CONTI").is_some() =>
            {
                Some(Tune::once("_CONTI"))
            }
            Screen::Level | Screen::Results | Screen::GameOver => None,
        }
    }
}
