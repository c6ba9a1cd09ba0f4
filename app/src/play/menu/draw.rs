//! How a menu looks.

use game_sim::Game;
use glam::vec2;

use super::layout::{Layout, MAX_ROWS, TRACK};
use super::row::{Kind, Row};
use super::{Menu, Page, details, number};
use crate::play::ui::theme::{
    DUSK, GOLD, LILAC, NIGHT, ORANGE, RUST, SILVER, SLATE, WHITE, YELLOW,
};
use crate::play::ui::{Align, Pen, ease, screens};
use crate::variables::Settings;

impl Menu {
    /// `age` is the time since it opened, in seconds.
    pub fn draw(&mut self, pen: &mut Pen, game: &Game, settings: &Settings, age: f32) {
        self.extent = pen.page;
        let (layout, chosen) = (self.page.layout(), &self.rows[self.chosen]);
        if layout == Layout::Portrait {
            return details::portrait(pen, game, &chosen.details, (self.chosen, self.rows.len()));
        }
        self.draw_ground(pen);
        if let Some(heading) = self.page.heading() {
            let top = if self.page == Page::Pause { 56.0 } else { 16.0 };
            screens::headline(pen, top, &GOLD, heading, 2.0 * age);
        }
        for row in self.shown() {
            let delay = 0.015 * (row - self.first_shown) as f32;
            self.draw_row(pen, row, (1.0 - ease((age - delay) / 0.15)) * pen.page.x, settings);
        }
        self.draw_scroll_bar(pen);
        match layout {
            Layout::List => details::pane(pen, game, &chosen.details),
            _ => details::report(pen, &self.rows[0].details),
        }
    }

    fn draw_ground(&self, pen: &mut Pen) {
        let middle = pen.page.x / 2.0;
        match self.page.layout() {
            // The picture stays bright on either side, since options change it.
            Layout::Table => {
                let (last, size) = self.place(self.shown().end - 1);
                let ground = vec2(size.x + 44.0, last.y + size.y - 62.0);
                pen.tint(vec2(last.x - 22.0, 70.0), ground, NIGHT, 1);
            }
            Layout::List => {
                let is_tall =
                    |it: &Row| it.details.picture.is_some() || !it.details.text.is_empty();
                let rows = if self.rows.iter().any(is_tall) {
                    MAX_ROWS
                } else {
                    self.shown().len().max(5)
                };
                let bottom = self.place(self.first_shown + rows).0.y;
                pen.tint(vec2(middle - 312.0, 70.0), vec2(624.0, bottom - 64.0), NIGHT, 1);
            }
            Layout::Buttons(_) if self.page.heading().is_some() => pen.dim(5),
            _ => {}
        }
    }

    fn draw_scroll_bar(&self, pen: &mut Pen) {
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
        let (label, is_heading) = (&self.rows[row].label, self.rows[row].is_heading());
        if is_heading {
            pen.fill(corner + vec2(0.0, size.y - 2.0), vec2(size.x, 1.5), SLATE);
        } else if is_chosen {
            pen.ribbon(corner - vec2(8.0, 0.0), size + vec2(16.0, 0.0), ORANGE, 0);
            pen.ribbon(corner - vec2(3.0, 0.0), size + vec2(6.0, 0.0), RUST, 0);
        } else {
            pen.ribbon(corner, size, DUSK, 0);
        }
        if matches!(self.rows[row].kind, Kind::Path) {
            return pen.print(corner + vec2(2.0, 6.0), Align::Left, YELLOW, label);
        }
        let finish = if is_chosen { &SILVER } else { &LILAC };
        if !matches!(self.page.layout(), Layout::Table | Layout::List) {
            let height = (size.y - 7.0).min(15.0);
            let place = corner + vec2(size.x / 2.0, (size.y - height) / 2.0 - 0.5);
            return pen.write(place, Align::Centre, height, finish, label);
        }
        let value = self.draw_value(pen, row, away, settings);
        let height = pen.fit(11.0, size.x / 2.0 + 30.0, &value);
        pen.write(corner + vec2(size.x - 12.0, 4.5), Align::Right, height, &GOLD, &value);
        let room = size.x - 32.0 - pen.measure(height, &value);
        let (indent, finish) = if is_heading { (2.0, &GOLD) } else { (12.0, finish) };
        let height = pen.fit(11.0, room, label);
        pen.write(corner + vec2(indent, 10.0 - height / 2.0), Align::Left, height, finish, label);
    }

    /// Draws any slider, and gives the words for the row's right end.
    fn draw_value(&self, pen: &mut Pen, row: usize, away: f32, settings: &Settings) -> String {
        let is_chosen = row == self.chosen;
        match self.rows[row].kind {
            Kind::Button(_) | Kind::Note | Kind::Heading | Kind::Path => {
                self.rows[row].value.clone()
            }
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
        }
    }
}
