//! Deciding whether a key is for the console, a menu, a script or the player.

use game_sim::script;
use glam::{DVec2, Vec2};

use super::{Screen, Shell, UiCommand};
use crate::play::menu::{Menu, Nudge, Page, TimeCommand};
use crate::variables::{Action, Key};

/// Keys are ignored for this many seconds on a screen that may catch the player pressing one.
const GRACE: f32 = 0.6;
/// Seconds until a stick that is held in a menu repeats, the first time and after that.
const REPEAT: [f32; 2] = [0.4, 0.12];
/// The least and greatest height of the overhead map, in map units.
const MAP_SPANS: [f64; 2] = [512.0, 65536.0];

/// What is remembered of the pointer and the pad.
#[derive(Default)]
pub struct Devices {
    /// Whether the latest press was on a pad.
    pub is_using_pad: bool,
    /// Shares of the window's width and height.
    pointer: Vec2,
    is_dragging: bool,
    /// The way that the left stick points, and the seconds until that counts again.
    tilt: Option<(Nudge, f32)>,
    /// The way that the wheel has turned, which counts as a key for one tic.
    wheel: Option<Key>,
}

impl Shell {
    /// `text` is what the key types. `key` is absent for one that has no name.
    pub fn press(&mut self, key: Option<Key>, text: &str, is_repeat: bool) {
        if self.console.is_open && !key.is_some_and(|key| self.works_in_console(key, text)) {
            let words = self.vocabulary();
            if let Some(line) = self.console.key(key, text, &words) {
                self.execute(&line);
            }
            return;
        }
        let Some(key) = key.filter(|_| !self.is_leaving_screen()) else { return };
        self.devices.is_using_pad = key.is_on_pad();
        if key.is_pause() && !self.console.is_open && self.problem_on_panel().is_some() {
            self.problem = None;
            return;
        }
        // Scripts do not hear of these keys, since that would itself be a change to the game.
        if let Some(UiCommand::Time(command)) =
            self.settings.bindings.action(key).and_then(UiCommand::of)
            && self.can_move_in_time()
            && !self.console.is_open
        {
            let repeats = matches!(command, TimeCommand::Step { .. } | TimeCommand::SeekBy(_));
            return if repeats || !is_repeat {
                self.dispatch(UiCommand::Time(command))
            };
        }
        if self.is_on_results() && self.press_on_results(key, is_repeat) {
            return;
        }
        let command = match self.menus.last_mut() {
            _ if self.console.is_open && key.is_pause() => Some(UiCommand::ToggleConsole),
            _ if self.console.is_open => self.command_for(key),
            Some(menu) if menu.it.is_listening() && is_repeat => None,
            Some(menu) if menu.it.is_listening() => menu.it.bind(key, &self.settings),
            Some(_) => return self.press_in_menu(key, is_repeat),
            None if matches!(self.screen.it, Screen::Level) => self.press_in_level(key, is_repeat),
            None if key.is_pause() => (self.screen.age > GRACE).then_some(UiCommand::Skip),
            None if is_confirmation(key) => (self.screen.age > GRACE).then_some(UiCommand::Proceed),
            None => self.command_for(key),
        };
        command.into_iter().filter(|_| !is_repeat).for_each(|command| self.dispatch(command));
    }

    pub fn release(&mut self, key: Key) {
        self.devices.is_dragging &= key.name() != "mouse1";
        self.controls.release(key);
        match self.settings.bindings.action(key).and_then(UiCommand::of) {
            Some(UiCommand::Time(TimeCommand::Rewind)) => self.stop_rewinding(),
            Some(UiCommand::Time(_)) => {}
            _ if self.wants_mouse() || self.is_on_results() => {
                _ = self.session.offer_key(key, false, false)
            }
            _ => {}
        }
    }

    pub fn toggle_full_screen(&mut self) {
        self.dispatch(UiCommand::Cycle("full_screen"));
    }

    /// Whether keys type text.
    pub fn is_typing(&self) -> bool {
        self.console.is_open
    }

    pub fn move_mouse(&mut self, counts: DVec2) {
        if self.grabs_mouse() {
            self.controls.move_mouse(counts, &self.settings);
        }
    }

    /// Whether the mouse turns the view, and so has no pointer.
    pub fn grabs_mouse(&self) -> bool {
        self.wants_mouse() && !script::frees_mouse(&self.session.game)
    }

    /// Tells scripts where the pointer is, in the window's pixels.
    pub fn locate_pointer(&mut self, pixel: DVec2) {
        self.controls.pointer = pixel * self.settings.resolution_scale / 100.0;
    }

    /// The pointer's place is a share of the window's width and height.
    pub fn move_pointer(&mut self, pointer: Vec2) {
        let is_held = self.devices.is_dragging;
        self.devices.pointer = pointer;
        self.use_menu(|menu, _| menu.point(pointer, is_held));
    }

    /// Turns the wheel by so many notches away from the user.
    pub fn scroll(&mut self, notches: isize) {
        if self.console.is_open {
            self.console.scroll(3 * notches);
        } else if let Some(menu) = self.menus.last_mut() {
            menu.it.scroll(-notches);
        } else if self.settings.show_map {
            self.map_span =
                (self.map_span * 0.8f64.powi(notches as i32)).clamp(MAP_SPANS[0], MAP_SPANS[1]);
        } else if notches != 0 && self.wants_mouse() {
            self.release_wheel();
            self.devices.wheel = Key::named(if notches > 0 { "wheelup" } else { "wheeldown" });
            self.press(self.devices.wheel, "", false);
        }
    }

    pub(super) fn release_wheel(&mut self) {
        self.devices.wheel.take().into_iter().for_each(|key| self.release(key));
    }

    pub fn move_sticks(&mut self, sticks: [DVec2; 2]) {
        self.controls.sticks = sticks;
    }

    /// The window will not hear of keys going up. A mapper leaves it in order to edit, and wants
    /// no menu over the level.
    pub fn lose_focus(&mut self) {
        self.release_keys();
        if self.wants_mouse() && self.watcher.is_none() && !self.session.is_playing_back() {
            self.open(Page::Pause);
        }
    }

    pub(super) fn release_keys(&mut self) {
        self.stop_rewinding();
        for key in self.controls.release_all() {
            self.session.offer_key(key, false, false);
        }
    }

    /// Lets the left stick work a menu.
    pub(super) fn steer_menu(&mut self, seconds: f32) {
        let DVec2 { x, y } = self.controls.sticks[0];
        let ways = [(y, Nudge::Up), (-y, Nudge::Down), (-x, Nudge::Left), (x, Nudge::Right)];
        let way = ways.into_iter().find(|&(push, _)| push > 0.6).map(|(_, way)| way);
        let (wait, is_due) = match self.devices.tilt {
            Some((held, wait)) if Some(held) == way && wait > seconds => (wait - seconds, false),
            Some((held, _)) if Some(held) == way => (REPEAT[1], true),
            _ => (REPEAT[0], true),
        };
        self.devices.tilt = way.map(|way| (way, wait));
        if let Some(way) = way.filter(|_| is_due) {
            self.chime();
            self.use_menu(|menu, shell| {
                if menu.is_listening() { None } else { menu.nudge(way, &shell.settings) }
            });
        }
    }

    /// Whether a key does its usual job even while the console is open.
    fn works_in_console(&self, key: Key, text: &str) -> bool {
        match self.settings.bindings.action(key) {
            Some(Action::Console) => true,
            Some(Action::Screenshot | Action::FullScreen | Action::Reload) => text.is_empty(),
            _ => key.is_pause(),
        }
    }

    fn press_in_level(&mut self, key: Key, is_repeat: bool) -> Option<UiCommand> {
        let command = self.command_for(key);
        let is_swallowed = self.session.offer_key(key, true, is_repeat);
        // No script may keep the player from the menu or the console.
        if key.is_pause() {
            return Some(UiCommand::Open(Page::Pause));
        } else if is_swallowed && command != Some(UiCommand::ToggleConsole) {
            return None;
        }
        match key.name() {
            "equal" | "numpadadd" if self.settings.show_map => self.scroll(1),
            "minus" | "numpadsubtract" if self.settings.show_map => self.scroll(-1),
            _ => {}
        }
        self.controls.press(key);
        command
    }

    fn is_on_results(&self) -> bool {
        matches!(self.screen.it, Screen::Results) && self.menus.is_empty() && !self.console.is_open
    }

    /// Scripts hear the keys there too. Says whether one has kept a key that it may keep.
    fn press_on_results(&mut self, key: Key, is_repeat: bool) -> bool {
        let is_swallowed = self.session.offer_key(key, true, is_repeat);
        if !is_swallowed {
            self.controls.press(key);
        }
        is_swallowed
            && !key.is_pause()
            && self.settings.bindings.action(key) != Some(Action::Console)
    }

    fn press_in_menu(&mut self, key: Key, is_repeat: bool) {
        let nudge = match key.name() {
            "pad_start" if matches!(self.screen.it, Screen::Level) => Some(Nudge::Back),
            "pad_start" => Some(Nudge::Confirm),
            _ => Nudge::of(key),
        };
        let is_hasty = matches!(self.screen.it, Screen::GameOver) && self.screen.age < GRACE;
        if is_hasty || is_repeat && matches!(nudge, None | Some(Nudge::Confirm | Nudge::Back)) {
            return;
        }
        if let Some(nudge) = nudge {
            self.chime();
            self.use_menu(|menu, shell| menu.nudge(nudge, &shell.settings));
        } else if key.name() == "mouse1" {
            self.chime();
            self.devices.is_dragging = true;
            self.use_menu(|menu, shell| menu.click(shell.devices.pointer, &shell.settings));
        } else if let Some(command) = self.command_for(key) {
            self.dispatch(command);
        }
    }

    /// Does something with the menu that shows, and then what that asks for.
    fn use_menu(&mut self, action: impl FnOnce(&mut Menu, &Self) -> Option<UiCommand>) {
        let is_free = !self.console.is_open && !self.is_leaving_screen();
        let Some(mut menu) = self.menus.pop_if(|_| is_free) else { return };
        let command = action(&mut menu.it, self);
        self.menus.push(menu);
        command.into_iter().for_each(|command| self.dispatch(command));
    }

    /// What a key is bound to, if that makes sense on this screen.
    fn command_for(&self, key: Key) -> Option<UiCommand> {
        let command = UiCommand::of(self.settings.bindings.action(key)?);
        let command = command.filter(|command| !matches!(command, UiCommand::Time(_)))?;
        let is_for_levels = matches!(command, UiCommand::Restart | UiCommand::NextCamera);
        (!is_for_levels || matches!(self.screen.it, Screen::Level)).then_some(command)
    }
}

fn is_confirmation(key: Key) -> bool {
    key.name() == "mouse1" || Nudge::of(key) == Some(Nudge::Confirm)
}
