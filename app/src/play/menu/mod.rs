//! Menus, for the keyboard, the mouse and a gamepad alike.

mod command;
mod draw;
mod pages;

use std::ops::Range;

use engine_core::archive::Files;
use glam::Vec2;

pub use self::command::{Page, TimeCommand, UiCommand};
use self::pages::{Kind, Row};
use crate::variables::{Key, Settings, Variable};

/// A longer menu scrolls.
const MOST_ROWS: usize = 13;

/// What a key means in a menu. Bindings play no part, so that no choice of them can spoil it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Nudge {
    Up,
    Down,
    Left,
    Right,
    Confirm,
    Back,
}

impl Nudge {
    pub fn of(key: Key) -> Option<Self> {
        Some(match key.name() {
            "up" | "w" | "pad_up" => Self::Up,
            "down" | "s" | "pad_down" => Self::Down,
            "left" | "a" | "pad_left" => Self::Left,
            "right" | "d" | "pad_right" => Self::Right,
            "enter" | "numpadenter" | "space" | "pad_a" => Self::Confirm,
            "escape" | "backspace" | "mouse2" | "pad_b" => Self::Back,
            _ => return None,
        })
    }
}

pub struct Menu {
    pub page: Page,
    rows: Vec<Row>,
    chosen: usize,
    first_shown: usize,
    /// Whether the next key is for the chosen action.
    is_listening: bool,
    /// The size of the page that it was last drawn on.
    extent: Vec2,
}

impl Menu {
    pub fn new(page: Page, files: &Files) -> Self {
        let rows = page.rows(files);
        Self { page, rows, chosen: 0, first_shown: 0, is_listening: false, extent: Vec2::ZERO }
    }

    pub fn is_listening(&self) -> bool {
        self.is_listening
    }

    /// Gives the action that is being listened for a key. The pause keys leave it as it was.
    pub fn bind(&mut self, key: Key, settings: &Settings) -> Option<UiCommand> {
        self.is_listening = false;
        let Kind::Keys(action) = self.rows[self.chosen].kind else { return None };
        let keys = settings.bindings.spell_with(action, key);
        (!key.is_pause()).then(|| UiCommand::Set(Variable::for_keys_of(action).name, keys))
    }

    pub fn nudge(&mut self, nudge: Nudge, settings: &Settings) -> Option<UiCommand> {
        let (count, steps) = (self.rows.len(), if nudge == Nudge::Left { -1 } else { 1 });
        match (nudge, &self.rows[self.chosen].kind) {
            (Nudge::Up, _) => self.choose((self.chosen + count - 1) % count),
            (Nudge::Down, _) => self.choose((self.chosen + 1) % count),
            (Nudge::Back, _) => return self.page.heading().map(|_| UiCommand::Back),
            (Nudge::Confirm, Kind::Button(command)) => return Some(command.clone()),
            (Nudge::Confirm, Kind::Keys(_)) => self.is_listening = true,
            (_, Kind::Choice(variable)) => {
                return Some(UiCommand::Set(variable.name, variable.cycled(settings, steps)));
            }
            (Nudge::Left | Nudge::Right, Kind::Slider(variable, scale)) => {
                let value = number(*variable, settings) + scale.step * steps as f64;
                return Some(UiCommand::Set(variable.name, scale.stop(value)));
            }
            _ => {}
        }
        None
    }

    /// Follows the pointer, whose place is a share of the picture's size. While its button is
    /// held it drags a slider.
    pub fn point(&mut self, pointer: Vec2, is_held: bool) -> Option<UiCommand> {
        if is_held {
            return self.slide(pointer);
        }
        if let Some(row) = self.row_at(pointer).filter(|_| !self.is_listening) {
            self.chosen = row;
        }
        None
    }

    pub fn click(&mut self, pointer: Vec2, settings: &Settings) -> Option<UiCommand> {
        self.chosen = self.row_at(pointer)?;
        self.slide(pointer).or_else(|| self.nudge(Nudge::Confirm, settings))
    }

    pub fn scroll(&mut self, rows: isize) {
        let last = self.rows.len().saturating_sub(MOST_ROWS);
        self.first_shown = self.first_shown.saturating_add_signed(rows).min(last);
        self.chosen = self.chosen.clamp(self.shown().start, self.shown().end - 1);
    }

    fn slide(&self, pointer: Vec2) -> Option<UiCommand> {
        let Kind::Slider(variable, scale) = self.rows[self.chosen].kind else { return None };
        let (corner, size) = self.track(self.chosen);
        let share = f64::from((pointer.x * self.extent.x - corner.x) / size.x);
        let value = scale.stop(scale.least + share * (scale.most - scale.least));
        (share > -0.2).then_some(UiCommand::Set(variable.name, value))
    }

    fn choose(&mut self, row: usize) {
        self.chosen = row;
        self.first_shown = self.first_shown.clamp((row + 1).saturating_sub(MOST_ROWS), row);
    }

    fn shown(&self) -> Range<usize> {
        self.first_shown..self.rows.len().min(self.first_shown + MOST_ROWS)
    }

    fn row_at(&self, pointer: Vec2) -> Option<usize> {
        let point = pointer * self.extent;
        self.shown().find(|&row| {
            let (corner, size) = self.place(row);
            point.cmpge(corner).all() && point.cmplt(corner + size).all()
        })
    }
}

fn number(variable: Variable, settings: &Settings) -> f64 {
    variable.get(settings).parse().unwrap_or_default()
}
