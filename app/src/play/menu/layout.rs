//! Where a menu's rows are.

use std::ops::Range;

use glam::{Vec2, vec2};

use super::{Menu, Page};

/// A longer menu scrolls.
pub const MAX_ROWS: usize = 13;
pub const TRACK: Vec2 = vec2(120.0, 6.0);
const TABLE_ROW: Vec2 = vec2(440.0, 21.0);
const LIST_ROW: Vec2 = vec2(290.0, 21.0);
const BUTTON: Vec2 = vec2(200.0, 27.0);
const TABLE_TOP: f32 = 88.0;
const TABLE_PITCH: f32 = 23.0;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Layout {
    /// Buttons in the bottom left corner.
    Corner,
    /// A few large buttons, from this far down.
    Buttons(u16),
    /// Wide rows, with a value on the right.
    Table,
    /// Rows on the left, and the details of the chosen one on the right.
    List,
    /// The details of the chosen row, and nothing of the others.
    Portrait,
}

impl Page {
    pub(super) fn layout(self) -> Layout {
        match self {
            Self::Title => Layout::Corner,
            Self::Pause => Layout::Buttons(132),
            Self::GameOver => Layout::Buttons(290),
            Self::Warnings => Layout::Buttons(330),
            Self::AddOns | Self::Options | Self::Controls => Layout::Table,
            Self::SavedGames | Self::Levels | Self::Extras => Layout::List,
            Self::Characters(_) => Layout::Portrait,
        }
    }
}

impl Menu {
    /// The corner and size of a row.
    pub(super) fn place(&self, row: usize) -> (Vec2, Vec2) {
        let (middle, row) = (self.extent.x / 2.0, row as f32 - self.first_shown as f32);
        let (left, top, size) = match self.page.layout() {
            // It keeps clear of the hero and the logo, and leans as its buttons do.
            Layout::Corner => {
                let count = self.rows.len() as f32;
                let pitch = (200.0 / count).min(32.0);
                let top = self.extent.y - 20.0 - pitch * (count - row);
                (36.0 + pitch * (count - 1.0 - row) / 5.0, top, vec2(160.0, pitch - 5.0))
            }
            Layout::Buttons(top) => (middle - BUTTON.x / 2.0, f32::from(top) + 32.0 * row, BUTTON),
            Layout::Table => (middle - TABLE_ROW.x / 2.0, TABLE_TOP + TABLE_PITCH * row, TABLE_ROW),
            Layout::List => (middle - LIST_ROW.x - 4.0, TABLE_TOP + TABLE_PITCH * row, LIST_ROW),
            Layout::Portrait => (middle - 304.0, 64.0, Vec2::splat(256.0)),
        };
        (vec2(left, top), size)
    }

    /// The corner and size of a row's slider.
    pub(super) fn track(&self, row: usize) -> (Vec2, Vec2) {
        let (corner, size) = self.place(row);
        (corner + vec2(size.x - TRACK.x - 66.0, (size.y - TRACK.y) / 2.0), TRACK)
    }

    pub(super) fn shown(&self) -> Range<usize> {
        match self.page.layout() {
            Layout::Portrait => self.chosen..self.chosen + 1,
            _ => self.first_shown..self.rows.len().min(self.first_shown + MAX_ROWS),
        }
    }

    /// The pointer's place is a share of the picture's size.
    pub(super) fn row_at(&self, pointer: Vec2) -> Option<usize> {
        let point = pointer * self.extent;
        self.shown().filter(|&row| !self.rows[row].is_heading()).find(|&row| {
            let (corner, size) = self.place(row);
            point.cmpge(corner).all() && point.cmplt(corner + size).all()
        })
    }
}
