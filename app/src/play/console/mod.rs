//! The console: a log, and a line to type on.

mod editor;

use std::collections::VecDeque;
use std::sync::mpsc::Receiver;
use std::time::{Duration, Instant};

use glam::{Vec2, vec2};

use self::editor::Editor;
pub use self::editor::Word;
use super::ui::theme::{BLACK, GREY, NIGHT, ORANGE, RED, Rgb, SKY, WHITE, YELLOW};
use super::ui::{Align, Pen};
use crate::terminal;
use crate::variables::Key;

const MAX_LINES: usize = 2000;
const LONGEST_LINE: usize = 1000;
/// How long a new line shows over the game, and how many do.
const FRESH: Duration = Duration::from_secs(5);
const MAX_FRESH: usize = 4;
const PAGE_LINES: isize = 8;
const PROMPT: &str = "> ";

pub struct Console {
    pub is_open: bool,
    editor: Editor,
    /// All that goes to the terminal.
    remarks: Receiver<String>,
    lines: VecDeque<Line>,
    /// How many of the latest lines are below the bottom edge.
    scrolled: usize,
}

struct Line {
    text: String,
    colour: Rgb,
    /// When it came, unless it is only for the open console.
    time: Option<Instant>,
}

impl Console {
    pub fn new() -> Self {
        let (editor, remarks) = (Editor::default(), terminal::listen());
        let mut console =
            Self { is_open: false, editor, remarks, lines: VecDeque::new(), scrolled: 0 };
        console.say("Type help for the commands and variables. Tab completes a word.");
        console
    }

    /// Takes in what has been said on the terminal. Warnings are for mappers, and not for players.
    pub fn listen(&mut self, shows_warnings: bool) {
        for remark in Vec::from_iter(self.remarks.try_iter()) {
            let (colour, is_shown) = match remark.split_once(':') {
                Some(("warning", _)) => (YELLOW, shows_warnings),
                Some(("error", _)) => (RED, true),
                _ => (WHITE, true),
            };
            self.add(&remark, colour, is_shown.then(Instant::now));
        }
    }

    /// Answers a command.
    pub fn say(&mut self, text: &str) {
        self.add(text, GREY, None);
    }

    pub fn complain(&mut self, text: &str) {
        self.add(text, RED, None);
    }

    pub fn clear(&mut self) {
        self.lines.clear();
    }

    pub fn scroll(&mut self, lines_back: isize) {
        let oldest = self.lines.len().saturating_sub(1);
        self.scrolled = self.scrolled.saturating_add_signed(lines_back).min(oldest);
    }

    /// Takes a key, and gives back a line once it has been entered.
    pub fn key(&mut self, key: Option<Key>, text: &str, words: &[Word]) -> Option<String> {
        match key.map_or("", Key::name) {
            "enter" | "numpadenter" => {
                let line = self.editor.take();
                self.add(&format!("{PROMPT}{line}"), SKY, None);
                self.scrolled = 0;
                return Some(line);
            }
            "tab" => {
                let candidates = self.editor.complete(words);
                self.say(&candidates.join("  "));
            }
            "pageup" => self.scroll(PAGE_LINES),
            "pagedown" => self.scroll(-PAGE_LINES),
            name => self.editor.edit(name, text),
        }
        None
    }

    pub fn draw(&self, pen: &mut Pen, words: &[Word]) {
        let (cell, size) = (pen.cell(), pen.page * vec2(1.0, 0.6));
        pen.tint(Vec2::ZERO, size, NIGHT, 1);
        pen.fill(vec2(0.0, size.y), vec2(size.x, 2.0), ORANGE);

        let (line, cursor) = self.editor.line();
        let skipped = (cursor + 6).saturating_sub((size.x / cell.x) as usize);
        let mut at = vec2(cell.x, size.y - 2.4 * cell.y);
        let typed = String::from_iter(PROMPT.chars().chain(line.chars().skip(skipped)));
        pen.print(at, Align::Left, WHITE, &typed);
        let before = (PROMPT.len() + cursor - skipped) as f32;
        pen.fill(at + cell * vec2(before, -0.1), cell * vec2(0.2, 1.0), YELLOW);
        if let Some(word) = self.editor.subject(words) {
            pen.print(at + cell * vec2(2.0, 1.2), Align::Left, ORANGE, &word.help);
        }

        at.y -= 0.3 * cell.y;
        for Line { text, colour, .. } in self.lines.iter().rev().skip(self.scrolled) {
            for part in pen.wrap(text, size.x - 2.0 * cell.x).iter().rev() {
                at.y -= cell.y;
                if at.y < 0.0 {
                    return;
                }
                pen.print(at, Align::Left, *colour, part);
            }
        }
    }

    /// Draws the latest lines over the game, up from `bottom`.
    pub fn draw_fresh(&self, pen: &mut Pen, bottom: f32) {
        let is_fresh = |line: &&Line| line.time.is_some_and(|time| time.elapsed() < FRESH);
        let fresh = self.lines.iter().rev().take(8 * MAX_FRESH).filter(is_fresh);
        let parts = fresh.flat_map(|line| {
            pen.wrap(&line.text, pen.page.x - 180.0)
                .into_iter()
                .rev()
                .map(|part| (part, line.colour))
        });
        for (row, (text, colour)) in Vec::from_iter(parts.take(MAX_FRESH)).iter().enumerate() {
            let (cell, length) = (pen.cell(), text.chars().count() as f32);
            let at = vec2(14.0, bottom - cell.y * (row + 1) as f32);
            pen.tint(at - cell * vec2(0.5, 0.1), cell * vec2(length + 1.0, 1.0), BLACK, 4);
            pen.print(at, Align::Left, *colour, text);
        }
    }

    fn add(&mut self, text: &str, colour: Rgb, time: Option<Instant>) {
        for line in text.lines() {
            self.lines.push_back(Line {
                text: line.chars().take(LONGEST_LINE).collect(),
                colour,
                time,
            });
        }
        self.lines.drain(..self.lines.len().saturating_sub(MAX_LINES));
    }

    #[cfg(test)]
    pub fn transcript(&self) -> String {
        String::from_iter(self.lines.iter().map(|line| format!("{}\n", line.text)))
    }
}
