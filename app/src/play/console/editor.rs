//! The line being typed, with its history and completion.

/// Something that a line can start with.
#[derive(Clone, Debug)]
pub struct Word {
    pub name: String,
    pub help: String,
    /// What may follow it, as far as that is known.
    pub arguments: Vec<String>,
}

#[derive(Default)]
pub struct Editor {
    letters: Vec<char>,
    cursor: usize,
    history: Vec<String>,
    /// How far back in the history the line is from; 0 is a new one.
    recalled: usize,
}

impl Editor {
    /// The text, and the number of letters before the cursor.
    pub fn line(&self) -> (String, usize) {
        (String::from_iter(&self.letters), self.cursor)
    }

    /// Acts on the key called `name`, or else types `text`.
    pub fn edit(&mut self, name: &str, text: &str) {
        match name {
            "left" => self.cursor = self.cursor.saturating_sub(1),
            "right" => self.cursor = (self.cursor + 1).min(self.letters.len()),
            "home" => self.cursor = 0,
            "end" => self.cursor = self.letters.len(),
            "up" => self.recall((self.recalled + 1).min(self.history.len())),
            "down" => self.recall(self.recalled.saturating_sub(1)),
            "delete" if self.cursor < self.letters.len() => _ = self.letters.remove(self.cursor),
            "backspace" if self.cursor > 0 => {
                self.cursor -= 1;
                self.letters.remove(self.cursor);
            }
            _ => {
                for letter in text.chars().filter(|letter| !letter.is_control()) {
                    self.letters.insert(self.cursor, letter);
                    self.cursor += 1;
                }
            }
        }
    }

    /// Gives the line, remembers it, and starts another.
    pub fn take(&mut self) -> String {
        let line = self.line().0.trim().to_owned();
        if !line.is_empty() && self.history.last() != Some(&line) {
            self.history.push(line.clone());
        }
        self.recall(0);
        line
    }

    /// Types as much of the last word as is certain. If that is not all, gives the candidates.
    pub fn complete(&mut self, words: &[Word]) -> Vec<String> {
        let line = self.line().0;
        let (before, start) = line.split_at(line.rfind(' ').map_or(0, |blank| blank + 1));
        let mut candidates = match before.trim() {
            "" => Vec::from_iter(words.iter().map(|word| word.name.clone())),
            _ => self.subject(words).map(|word| word.arguments.clone()).unwrap_or_default(),
        };
        candidates.retain(|word| word.to_lowercase().starts_with(&start.to_lowercase()));
        if let [only] = &candidates[..] {
            self.replace(&format!("{before}{only} "));
            return Vec::new();
        }
        if let Some(first) = candidates.first() {
            let is_shared = |&(place, letter): &(usize, char)| {
                candidates.iter().all(|other| other.chars().nth(place) == Some(letter))
            };
            let shared = first.chars().enumerate().take_while(is_shared).map(|(_, letter)| letter);
            self.replace(&String::from_iter(before.chars().chain(shared)));
        }
        candidates
    }

    /// The word that the line starts with.
    pub fn subject<'a>(&self, words: &'a [Word]) -> Option<&'a Word> {
        let line = self.line().0;
        let first = line.split_whitespace().next()?;
        words.iter().find(|word| word.name.eq_ignore_ascii_case(first))
    }

    fn recall(&mut self, back: usize) {
        self.recalled = back;
        self.replace(&self.history.get(self.history.len() - back).cloned().unwrap_or_default());
    }

    fn replace(&mut self, line: &str) {
        self.letters = line.chars().collect();
        self.cursor = self.letters.len();
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn tab_completes_names_and_then_values() {
        let word = |name: &str| Word {
            name: name.into(),
            help: String::new(),
            arguments: vec!["on".into(), "off".into()],
        };
        let (words, mut editor) = (["show_hud", "show_map", "fov"].map(word), Editor::default());
        let mut tab = |text| {
            editor.edit("", text);
            (editor.complete(&words).len(), editor.line().0)
        };
        assert_eq!(tab("S"), (2, "show_".into()));
        assert_eq!(tab("m"), (0, "show_map ".into()));
        assert_eq!(tab("of"), (0, "show_map off ".into()));
    }

    #[test]
    fn old_lines_come_back_and_can_be_edited() {
        let mut editor = Editor::default();
        for line in ["fov 9é", "map 2", "map 2", ""] {
            editor.edit("", line);
            editor.take();
        }
        ["up", "up", "up", "left", "backspace"].iter().for_each(|key| editor.edit(key, ""));
        assert_eq!(editor.line(), ("fov é".into(), 4));
        ["down", "down"].iter().for_each(|key| editor.edit(key, ""));
        assert_eq!(editor.line().0, "");
    }
}
