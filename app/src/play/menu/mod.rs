//! Menus, for the keyboard, the mouse and a gamepad alike.

pub mod add_ons;
mod command;
mod details;
mod draw;
mod extras;
mod games;
mod layout;
mod pages;
mod row;

use glam::Vec2;

pub use self::command::{Page, Team, TimeCommand, UiCommand};
pub use self::games::teams;
use self::layout::{Layout, MAX_ROWS};
pub use self::pages::Context;
use self::row::{Kind, Row};
use crate::variables::{Key, Settings, Variable};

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
    pub fn new(page: Page, context: &Context) -> Self {
        let rows = page.rows(context);
        let chosen = match page {
            Page::Characters(_) => {
                context.game.config().first_character.max(0) as usize % rows.len()
            }
            _ => rows.iter().position(|row| !row.is_heading()).unwrap_or_default(),
        };
        Self { page, rows, chosen, first_shown: 0, is_listening: false, extent: Vec2::ZERO }
    }

    /// Makes its rows again, and keeps to the one that was chosen if that is still there.
    pub fn refresh(&mut self, context: &Context) {
        let old = std::mem::replace(self, Self::new(self.page, context));
        let label = old.rows.get(old.chosen).map(|row| &row.label);
        if let Some(row) = self.rows.iter().position(|row| Some(&row.label) == label) {
            self.first_shown = old.first_shown.min(self.rows.len().saturating_sub(MAX_ROWS));
            self.choose(row);
        }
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
        let steps = if nudge == Nudge::Left { -1 } else { 1 };
        match (nudge, &self.rows[self.chosen].kind) {
            (Nudge::Up, _) => self.move_by(-1),
            (Nudge::Down, _) => self.move_by(1),
            (Nudge::Back, _) => return (self.page != Page::GameOver).then_some(UiCommand::Back),
            (Nudge::Confirm, Kind::Button(command)) => return Some(command.clone()),
            (Nudge::Confirm, Kind::Keys(_)) => self.is_listening = true,
            (_, Kind::Choice(variable)) => {
                return Some(UiCommand::Set(variable.name, variable.cycled(settings, steps)));
            }
            (Nudge::Left | Nudge::Right, Kind::Slider(variable, scale)) => {
                let value = number(*variable, settings) + scale.step * steps as f64;
                return Some(UiCommand::Set(variable.name, scale.stop(value)));
            }
            (Nudge::Left | Nudge::Right, _) => self.turn_page(steps),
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
        if self.page.layout() == Layout::Portrait {
            return self.move_by(rows.signum());
        }
        let last = self.rows.len().saturating_sub(MAX_ROWS);
        self.first_shown = self.first_shown.saturating_add_signed(rows).min(last);
        let choices = self.shown().filter(|&row| !self.rows[row].is_heading());
        self.chosen = choices.min_by_key(|row| row.abs_diff(self.chosen)).unwrap_or(self.chosen);
    }

    /// Chooses the next row up or down that can be chosen, going round.
    fn move_by(&mut self, step: isize) {
        let count = self.rows.len() as isize;
        let onwards =
            |steps: isize| (self.chosen as isize + step * steps).rem_euclid(count) as usize;
        if let Some(row) = (1..=count).map(onwards).find(|&row| !self.rows[row].is_heading()) {
            self.choose(row);
        }
    }

    /// Goes a screenful back or on, in a list that is longer than that.
    fn turn_page(&mut self, step: isize) {
        let (count, length) = (self.rows.len(), self.shown().len());
        if length == 1 {
            self.move_by(step);
        } else if length < count {
            self.chosen = self.chosen.saturating_add_signed(step * length as isize).min(count - 1);
            self.scroll(step * length as isize);
        }
    }

    fn slide(&self, pointer: Vec2) -> Option<UiCommand> {
        let Kind::Slider(variable, scale) = self.rows[self.chosen].kind else { return None };
        let (corner, size) = self.track(self.chosen);
        let share = f64::from((pointer.x * self.extent.x - corner.x) / size.x);
        let value = scale.stop(scale.least + share * (scale.most - scale.least));
        (share > -0.2).then_some(UiCommand::Set(variable.name, value))
    }

    /// The row above stays in sight, since it may be a heading.
    fn choose(&mut self, row: usize) {
        self.chosen = row;
        let (least, most) = ((row + 1).saturating_sub(MAX_ROWS), row.saturating_sub(1));
        self.first_shown = self.first_shown.clamp(least, most);
    }
}

fn number(variable: Variable, settings: &Settings) -> f64 {
    variable.get(settings).parse().unwrap_or_default()
}
