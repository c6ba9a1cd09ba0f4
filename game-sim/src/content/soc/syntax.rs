//! The three ways in which the lines of a block are written.
//!
//! Each calls `set` with a key in lower case, and ends at an empty line or at one that it cannot
//! split.

use engine_core::load::soc::SocLine;

use super::{Outcome, Soc};

/// The most characters of a text that runs over several lines.
const LONGEST_TEXT: usize = 4095;

impl Soc<'_> {
    /// `Key = value`, where the value is the rest of the line as it was written.
    pub(super) fn assignments(&mut self, mut set: impl FnMut(&mut Self, &str, &str) -> Outcome) {
        while let Some(line) = self.next_line() {
            let Some((key, value)) = line.assignment() else { return self.end_early(&line) };
            set(self, &key.to_ascii_lowercase(), value).unwrap_or_else(|fault| self.warn(fault));
        }
    }

    /// `Key = word` or `Key word`, where the word is in upper case. `2 * TICRATE` is 2.
    pub(super) fn fields(&mut self, mut set: impl FnMut(&mut Self, &str, &str) -> Outcome) {
        while let Some(line) = self.next_line() {
            let code = line.text.split('#').next().unwrap_or_default();
            let Some((key, word)) = key_and_word(code) else { return self.end_early(&line) };
            let outcome = set(self, &key, &word.to_ascii_uppercase());
            outcome.unwrap_or_else(|fault| self.warn(fault));
        }
    }

    /// Likewise, in a block where `#` ends a text, and so cannot follow a value as a comment.
    /// `set` is given the word as it was written, and the whole line.
    pub(super) fn fields_with_text(
        &mut self,
        mut set: impl FnMut(&mut Self, &str, &str, &SocLine) -> Outcome,
    ) {
        while let Some(line) = self.reader.next().filter(|line| !line.is_empty()) {
            self.line = line.number;
            let Some((key, word)) = key_and_word(&line.text) else { return self.end_early(&line) };
            if !key.starts_with('#') {
                set(self, &key, word, &line).unwrap_or_else(|fault| self.warn(fault));
            }
        }
    }

    /// The parts of a cutscene or a prompt, and their count, which are written as `Key number`.
    pub(super) fn parts(&mut self, mut set: impl FnMut(&mut Self, &str, &str) -> Outcome) {
        while let Some(line) = self.next_line() {
            let mut words = line.uncommented().split(' ').filter(|word| !word.is_empty());
            let outcome = match (words.next(), words.next()) {
                (None, _) if line.text.contains('#') => return,
                (None, _) => Ok(()),
                (Some(key), None) => Err(format!("'{key:.40}' needs a number")),
                (Some(key), Some(number)) => set(self, &key.to_ascii_lowercase(), number),
            };
            outcome.unwrap_or_else(|fault| self.warn(fault));
        }
    }

    /// Everything from a line's `=` to the next `#`, which may be some lines further on.
    pub(super) fn text_from(&mut self, line: &SocLine) -> String {
        let first = after_equals(line);
        match first.split_once('#') {
            Some((text, _)) => text.to_owned(),
            None => first.to_owned() + &self.reader.text_to_hash(LONGEST_TEXT),
        }
    }

    pub(super) fn next_line(&mut self) -> Option<SocLine> {
        self.reader.next_in_block().inspect(|line| self.line = line.number)
    }

    fn end_early(&mut self, line: &SocLine) {
        if !line.uncommented().trim().is_empty() {
            self.warn("this line ends its block: write it as 'Key = value'".to_owned());
        }
    }
}

/// What follows a line's `=` and one more character.
pub(super) fn after_equals(line: &SocLine) -> &str {
    let mut rest = line.text.split_once('=').unwrap_or_default().1.chars();
    rest.next();
    rest.as_str()
}

/// The key runs up to the first space. The word is empty if only the line's end follows.
fn key_and_word(text: &str) -> Option<(String, &str)> {
    let (key, rest) = text.trim_start_matches(' ').split_once(' ')?;
    let word = rest.split([' ', '=']).find(|word| !word.is_empty())?;
    Some((key.to_ascii_lowercase(), word.trim_end_matches('\n')))
}
