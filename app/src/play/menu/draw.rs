//! Where a menu's rows are, and how they look.

use glam::{Vec2, vec2};

use super::pages::Kind;
use super::{Menu, Page, number};
use crate::play::ui::theme::{
    DUSK, GOLD, LILAC, NIGHT, ORANGE, RUST, SILVER, SLATE, WHITE, YELLOW,
};
use crate::play::ui::{Align, Pen, ease, screens};
use crate::variables::Settings;

const TABLE_ROW: Vec2 = vec2(440.0, 21.0);
const BUTTON: Vec2 = vec2(200.0, 27.0);
const TRACK: Vec2 = vec2(120.0, 6.0);

impl Menu {
    /// The corner and size of a row.
    pub(super) fn place(&self, row: usize) -> (Vec2, Vec2) {
        let (top, size, pitch) = match self.page {
            // It keeps clear of the hero, and leans as its buttons do.
            Page::Title => {
                let down = 32.0 * row as f32;
                return (
                    vec2(56.0 - down / 5.0, self.extent.y - 160.0 + down),
                    BUTTON * vec2(0.8, 1.0),
                );
            }
            Page::GameOver => (220.0, BUTTON, 32.0),
            Page::Pause => (140.0, BUTTON, 32.0),
            _ => (88.0, TABLE_ROW, 23.0),
        };
        let down = pitch * (row as f32 - self.first_shown as f32);
        (vec2((self.extent.x - size.x) / 2.0, top + down), size)
    }

    /// The corner and size of a row's slider.
    pub(super) fn track(&self, row: usize) -> (Vec2, Vec2) {
        let (corner, size) = self.place(row);
        (corner + vec2(size.x - TRACK.x - 66.0, (size.y - TRACK.y) / 2.0), TRACK)
    }

    /// `age` is the time since it opened, in seconds.
    pub fn draw(&mut self, pen: &mut Pen, settings: &Settings, age: f32) {
        self.extent = pen.page;
        if let Some(heading) = self.page.heading() {
            if self.page.is_table() {
                // The picture stays bright on either side, since options change it.
                let ((first, size), (last, _)) =
                    (self.place(self.first_shown), self.place(self.shown().end - 1));
                pen.tint(
                    vec2(first.x - 22.0, 70.0),
                    vec2(size.x + 44.0, last.y + size.y - 62.0),
                    NIGHT,
                    1,
                );
            } else {
                pen.dim(5);
            }
            let top = if self.page.is_table() { 16.0 } else { 56.0 };
            screens::headline(pen, top, &GOLD, heading, 2.0 * age);
        }
        for row in self.shown() {
            let delay = 0.015 * (row - self.first_shown) as f32;
            self.draw_row(pen, row, (1.0 - ease((age - delay) / 0.15)) * pen.page.x, settings);
        }
        let (count, shown) = (self.rows.len() as f32, self.shown());
        if shown.len() < self.rows.len() {
            let ((first, size), (last, _)) = (self.place(shown.start), self.place(shown.end - 1));
            let (corner, bar) =
                (first + vec2(size.x + 12.0, 0.0), vec2(5.0, last.y + size.y - first.y));
            pen.fill(corner, bar, DUSK);
            let thumb = corner + vec2(0.0, bar.y * shown.start as f32 / count);
            pen.fill(thumb, bar * vec2(1.0, shown.len() as f32 / count), ORANGE);
        }
    }

    fn draw_row(&self, pen: &mut Pen, row: usize, away: f32, settings: &Settings) {
        let ((corner, size), is_chosen) = (self.place(row), row == self.chosen);
        let corner = corner + vec2(away, 0.0);
        if is_chosen {
            pen.ribbon(corner - vec2(8.0, 0.0), size + vec2(16.0, 0.0), ORANGE, 0);
            pen.ribbon(corner - vec2(3.0, 0.0), size + vec2(6.0, 0.0), RUST, 0);
        } else {
            pen.ribbon(corner, size, DUSK, 0);
        }
        let (label, finish) = (&self.rows[row].label, if is_chosen { &SILVER } else { &LILAC });
        if !self.page.is_table() {
            return pen.write(corner + vec2(size.x / 2.0, 5.5), Align::Centre, 15.0, finish, label);
        }
        let height = pen.fit(11.0, size.x - 24.0, label);
        pen.write(corner + vec2(12.0, 4.5), Align::Left, height, finish, label);

        let value = match self.rows[row].kind {
            Kind::Button(_) => return,
            Kind::Choice(variable) if is_chosen => format!("< {} >", variable.get(settings)),
            Kind::Choice(variable) => variable.get(settings),
            Kind::Keys(_) if is_chosen && self.is_listening => "Press a key".to_owned(),
            Kind::Keys(action) => settings.bindings.spell(action).replace('_', " "),
            Kind::Slider(variable, scale) => {
                let (value, track) =
                    (number(variable, settings), self.track(row).0 + vec2(away, 0.0));
                let share = ((value - scale.least) / (scale.most - scale.least)).clamp(0.0, 1.0);
                let filled = TRACK * vec2(share as f32, 1.0);
                pen.ribbon(track, TRACK, NIGHT, 0);
                pen.ribbon(track, filled, if is_chosen { YELLOW } else { SLATE }, 0);
                pen.ribbon(track + vec2(filled.x - 2.0, -3.0), vec2(4.0, 12.0), WHITE, 0);
                format!("{value}{}", scale.unit)
            }
        };
        let height = pen.fit(11.0, size.x / 2.0 + 30.0, &value);
        pen.write(corner + vec2(size.x - 12.0, 4.5), Align::Right, height, &GOLD, &value);
    }
}
