//! A console variable, and the values that it can take.

use bitflags::bitflags;

use crate::definitions::CallbackId;

bitflags! {
    /// A variable's options (`CV_`).
    #[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
    pub(crate) struct VariableFlags: i32 {
        const SAVE = 1;
        /// Its callbacks are called.
        const CALL = 1 << 1;
        /// They are not called for its default.
        const NO_INIT = 1 << 3;
        /// Its value is in fixed point.
        const FLOAT = 1 << 4;
        const SHOW_CHANGES = 1 << 7;
        const HIDDEN = 1 << 10;
        const CHEAT = 1 << 11;
        /// Scripts may set it.
        const ALLOW_LUA = 1 << 12;

        const _ = !0;
    }
}

/// Whose a variable is, and what changing it does.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, strum::EnumString)]
#[strum(serialize_all = "lowercase")]
pub(crate) enum VariableKind {
    #[default]
    Script,
    /// The engine acts on it.
    Used,
    /// It matters only with several players.
    Kept,
    /// One of SRB2's own settings.
    Fixed,
}

#[derive(Clone, Default, Hash)]
#[doc(alias = "consvar_t")]
pub(crate) struct Variable {
    pub name: String,
    pub default: String,
    pub text: String,
    pub value: i32,
    pub flags: VariableFlags,
    pub kind: VariableKind,
    /// Whether a command or a step has set it.
    pub is_changed: bool,
    pub range: Option<(i32, i32)>,
    /// Values with names. Without a range, there are no others.
    pub words: Vec<(String, i32)>,
    pub on_change: Option<CallbackId>,
    pub can_change: Option<CallbackId>,
}

/// Any of these pairs sets a variable that has one of them as its values.
const SWITCHES: [[&str; 2]; 3] = [["Off", "On"], ["No", "Yes"], ["False", "True"]];

impl Variable {
    /// Limits it to these values, among which `MIN` and `MAX` give a range.
    pub fn allow(&mut self, mut words: Vec<(String, i32)>) -> Result<(), &'static str> {
        let mut take = |name| words.extract_if(.., |it| it.0.eq_ignore_ascii_case(name)).last();
        self.range = match (take("MIN"), take("MAX")) {
            (Some(low), Some(high)) => Some((low.1, high.1)),
            (None, None) => None,
            _ => return Err("PossibleValue needs both MIN and MAX, or neither"),
        };
        self.words = words;
        Ok(())
    }

    /// Takes the value that a text stands for, and says whether there is one.
    pub fn assign(&mut self, text: &str) -> bool {
        self.meaning(text).map(|meaning| (self.text, self.value) = meaning).is_some()
    }

    fn meaning(&self, text: &str) -> Option<(String, i32)> {
        let number = self.number_in(text);
        let named = self.words.iter().find(|word| word.0.eq_ignore_ascii_case(text));
        let numbered = |number| self.words.iter().find(|word| Some(word.1) == number);
        if let Some(word) = named.or_else(|| numbered(number.or(self.switch_in(text)))) {
            return Some(word.clone());
        }
        let Some((low, high)) = self.range else {
            return self.words.is_empty().then(|| (text.to_owned(), number.unwrap_or(0)));
        };
        let is = |word: &str| text.eq_ignore_ascii_case(word);
        if is("MIN") || number.is_some_and(|number| number < low) {
            Some(("MIN".to_owned(), low))
        } else if is("MAX") || number? > high {
            Some(("MAX".to_owned(), high))
        } else {
            Some((text.to_owned(), number?))
        }
    }

    /// The number that a text starts with. Zero counts only if it is written as one.
    fn number_in(&self, text: &str) -> Option<i32> {
        let (digits, is_float) = (text.trim_start(), self.flags.contains(VariableFlags::FLOAT));
        let is_part = |&(place, letter): &(usize, char)| {
            letter.is_ascii_digit()
                || is_float && letter == '.'
                || place == 0 && "+-".contains(letter)
        };
        let number: f64 =
            digits[..digits.char_indices().take_while(is_part).count()].parse().ok()?;
        let value = i32::try_from((number * if is_float { 65536.0 } else { 1.0 }) as i64).ok()?;
        (number != 0.0 || text.starts_with('0')).then_some(value)
    }

    fn switch_in(&self, text: &str) -> Option<i32> {
        let place = |pair: &[&str; 2]| pair.iter().position(|word| word.eq_ignore_ascii_case(text));
        SWITCHES.iter().find_map(place).filter(|_| self.is_switch()).map(|place| place as i32)
    }

    pub fn is_switch(&self) -> bool {
        let is_of = |pair: &[&str; 2]| self.words.iter().all(|word| pair.contains(&&*word.0));
        self.range.is_none() && self.words.len() == 2 && SWITCHES.iter().any(is_of)
    }

    /// The text of the value some steps further on. Past a range come the words, and then its other end.
    #[doc(alias = "CV_AddValue")]
    pub fn stepped(&self, step: i32) -> String {
        let wanted = self.value.wrapping_add(step);
        let place = self.words.iter().position(|word| word.1 == self.value).map(|it| it as i64);
        let count = self.words.len() as i64;
        match self.range {
            None if count > 0 => {
                let next = (place.unwrap_or(-1) + i64::from(step)).rem_euclid(count);
                self.words[next as usize].0.clone()
            }
            Some((low, high)) if !(low..=high).contains(&wanted) => {
                let (before, other_end) = if step > 0 { (-1, low) } else { (count, high) };
                let next = usize::try_from(place.unwrap_or(before) + i64::from(step.signum()));
                let word = self.words.iter().find(|word| word.1 == wanted);
                let word = word.or_else(|| self.words.get(next.ok()?));
                word.map_or(other_end.to_string(), |word| word.0.clone())
            }
            _ => wanted.to_string(),
        }
    }
}
