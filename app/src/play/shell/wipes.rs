//! The wipes between screens and between a pack's menus. Files without fade masks have none.

use engine_core::render::Size;
use game_sim::drawing::{Canvas, FadeMask};
use game_sim::{Destination, Game};

use super::time::Pace;
use super::{Screen, Shell, UiCommand};
use crate::play::pack::menus::MenuPath;
use crate::play::pack::title::{BLACK, WHITE};

/// A fade of the whole picture to a colour, or from it. The game waits for it.
pub struct Wipe {
    mask: FadeMask,
    colour: u8,
    age: u32,
    purpose: Purpose,
}

enum Purpose {
    /// It uncovers the screen that has begun.
    Reveal,
    /// It covers the level, and hides the screen that has begun over that.
    EndLevel,
    /// It covers the screen before a command that leaves it.
    Obey(UiCommand),
    /// It covers a menu's background before the next one's.
    ChangeMenu(MenuPath),
}

/// The mask that the `Wipes` block gives a key, or else SRB2's usual one.
fn mask(game: &Game, key: &str) -> Option<FadeMask> {
    let usual = match key {
        "intermission_toblack" => None,
        "credits_toblack" => Some(99),
        _ => Some(0),
    };
    FadeMask::find(game.assets().files(), game.pack().wipes.get(key).copied().unwrap_or(usual)?)
}

impl Shell {
    fn queue_wipe(&mut self, mask: Option<FadeMask>, colour: u8, purpose: Purpose) {
        self.wipes.extend(mask.map(|mask| Wipe { mask, colour, age: 0, purpose }));
    }

    /// A mapper, or someone who is moving through a replay, does not want to wait.
    fn has_wipes(&self) -> bool {
        self.watcher.is_none()
            && self.pace == Pace::Forwards
            && !(self.campaign.is_live && self.session.is_playing_back())
    }

    /// Whether a command is waiting for its wipe, so that no other should be given.
    pub(super) fn is_leaving_screen(&self) -> bool {
        self.wipes.iter().any(|wipe| matches!(wipe.purpose, Purpose::Obey(_)))
    }

    pub(super) fn is_screen_hidden(&self) -> bool {
        self.wipes.front().is_some_and(|wipe| matches!(wipe.purpose, Purpose::EndLevel))
    }

    /// Holds a command back until the screen has been wiped. It is returned if it needs no wipe.
    pub(super) fn wipe_before(&mut self, command: UiCommand) -> Option<UiCommand> {
        let game = &self.session.game;
        let goes_on = matches!(command, UiCommand::Proceed | UiCommand::Skip);
        let key = match (&command, &self.screen.it) {
            (
                UiCommand::NewGame(_)
                | UiCommand::PlayAs(..)
                | UiCommand::Continue(_)
                | UiCommand::Restart,
                _,
            ) => "level_toblack",
            (UiCommand::Title, _) => "titlescreen_toblack",
            (UiCommand::Credits, _) => "credits_toblack",
            (_, Screen::GameOver) if goes_on => "level_toblack",
            (_, Screen::Ending) if goes_on => "titlescreen_toblack",
            (_, Screen::Results) if goes_on => match game.destination() {
                Destination::Map(map) if game.config().is_special_stage(map.number().into()) => {
                    "speclevel_towhite"
                }
                Destination::Map(_) => "level_toblack",
                Destination::Title => "titlescreen_toblack",
                Destination::Credits | Destination::Ending => "credits_toblack",
                _ => "evaluation_toblack",
            },
            _ => return Some(command),
        };
        let Some(mask) = mask(game, key).filter(|_| self.has_wipes()) else { return Some(command) };
        self.wipes.clear();
        let colour = if key.ends_with("white") { WHITE } else { BLACK };
        self.queue_wipe(Some(mask), colour, Purpose::Obey(command));
        None
    }

    /// Starts the wipes with which the present screen begins.
    pub(super) fn wipe_in(&mut self) {
        self.wipes.clear();
        let game = &self.session.game;
        let (name, is_over_level) = match self.screen.it {
            _ if !self.has_wipes() => return,
            Screen::Cutscene(..) => return,
            Screen::Title => ("titlescreen", false),
            Screen::Level => ("level", false),
            Screen::Ending => ("evaluation", false),
            Screen::Results if game.is_special_stage() => ("specinter", true),
            Screen::Results => ("intermission", true),
            Screen::GameOver => ("continuing", true),
        };
        let colour = if name == "level" && game.is_special_stage() { WHITE } else { BLACK };
        let [before, after] =
            ["toblack", "final"].map(|moment| mask(game, &format!("{name}_{moment}")));
        if is_over_level {
            self.queue_wipe(before, colour, Purpose::EndLevel);
        }
        self.queue_wipe(
            after.filter(|_| !is_over_level || before.is_some()),
            colour,
            Purpose::Reveal,
        );
    }

    /// Gives the title the look of the menu that is open, after any wipe that the pack has for that.
    pub(super) fn follow_menus(&mut self) {
        let next = MenuPath::of(self.menus.last().map(|menu| menu.it.page));
        if !matches!(self.screen.it, Screen::Title)
            || next == self.menu_path
            || !self.wipes.is_empty()
        {
            return;
        }
        let game = &self.session.game;
        let masks = self
            .menu_path
            .wipes_to(next, game)
            .filter(|_| self.has_wipes())
            .map(|masks| masks.map(|it| FadeMask::find(game.assets().files(), it)));
        let [before, after] = masks.unwrap_or_default();
        self.queue_wipe(before, BLACK, Purpose::ChangeMenu(next));
        self.queue_wipe(after, BLACK, Purpose::Reveal);
        if before.is_none() {
            self.change_menu(next);
        }
    }

    fn change_menu(&mut self, next: MenuPath) {
        let tags = std::mem::replace(&mut self.menu_path, next).tags_to(next, &self.session.game);
        tags.into_iter().for_each(|tag| self.session.game.run_menu_tag(tag));
    }

    /// Runs a tic of the first wipe.
    pub(super) fn tick_wipe(&mut self) -> anyhow::Result<()> {
        if let Some(wipe) = self.wipes.front_mut() {
            wipe.age += 1;
        }
        match self.wipes.pop_front_if(|wipe| wipe.age >= wipe.mask.tics()).map(|it| it.purpose) {
            Some(Purpose::Obey(command)) => self.run_ui_command(command)?,
            Some(Purpose::ChangeMenu(next)) => self.change_menu(next),
            Some(Purpose::EndLevel) => self.screen.age = 0.0,
            Some(Purpose::Reveal) | None => {}
        }
        Ok(())
    }

    pub(super) fn draw_wipe(&mut self, size: Size) {
        if let Some(Wipe { mask, colour, age, purpose }) = self.wipes.front() {
            let mut canvas = Canvas::new(&self.session.game, size, &mut self.overlay);
            canvas.wipe(*mask, *age, *colour, matches!(purpose, Purpose::Reveal));
        }
    }
}
