//! The lines of a SOC text, and the small values that its blocks share.

use crate::text::without_bom;

/// A longer line is read as several.
const LONGEST_LINE: usize = 1023;

/// The character that stands for the first of the sixteen text colours.
const FIRST_COLOUR: u8 = 0x80;

/// A lump as text. A byte that is not part of UTF-8 becomes the character with its number.
pub fn decode(bytes: &[u8]) -> String {
    let mut text = String::with_capacity(bytes.len());
    for chunk in without_bom(bytes).utf8_chunks() {
        text += chunk.valid();
        text.extend(chunk.invalid().iter().copied().map(char::from));
    }
    text
}

/// Text as scripts and fonts take it, with one byte for each change of colour.
pub fn encode(text: &str) -> Vec<u8> {
    let mut bytes = Vec::with_capacity(text.len());
    for letter in text.chars() {
        match u8::try_from(letter) {
            Ok(byte @ ..0xA0) => bytes.push(byte),
            _ => bytes.extend(letter.encode_utf8(&mut [0; 4]).bytes()),
        }
    }
    bytes
}

/// A line, with its escapes replaced.
#[derive(Clone, Debug)]
pub struct SocLine {
    /// Its number, from 1.
    pub number: usize,
    /// All of it, with its comment and its line feed.
    pub text: String,
}

impl SocLine {
    /// Whether it has nothing, not even a space. Such a line ends a block.
    pub fn is_empty(&self) -> bool {
        self.text == "\n"
    }

    /// Whether it is a comment from its first column.
    pub fn is_comment(&self) -> bool {
        self.text.starts_with('#')
    }

    /// What comes before any `#`.
    pub fn uncommented(&self) -> &str {
        self.text.split(['#', '\n']).next().unwrap_or_default()
    }

    /// Its first two words in upper case, such as `LEVEL` and `G8`. Only spaces part words.
    pub fn heading(&self) -> (String, Option<String>) {
        let words = self.text.split(' ').filter(|word| !word.is_empty());
        let mut words = words.map(|word| word.trim_end_matches('\n').to_ascii_uppercase());
        (words.next().unwrap_or_default(), words.next())
    }

    /// The halves of `Key = value`. The character on each side of the `=` is dropped, whatever it
    /// is, and nothing else is.
    pub fn assignment(&self) -> Option<(&str, &str)> {
        let (key, value) = self.uncommented().split_once('=')?;
        let (mut key, mut value) = (key.chars(), value.chars());
        key.next_back();
        value.next();
        Some((key.as_str(), value.as_str()))
    }
}

/// Goes through a text. The caller knows the kinds of block, and how each one's lines are written.
#[derive(Clone)]
pub struct SocReader<'a> {
    rest: std::str::Chars<'a>,
    lines_read: usize,
}

impl<'a> SocReader<'a> {
    /// Starts at the first line.
    pub fn new(text: &'a str) -> Self {
        Self { rest: text.chars(), lines_read: 0 }
    }

    /// The next line of the present block that is not a comment.
    pub fn next_in_block(&mut self) -> Option<SocLine> {
        self.find(|line| !line.is_comment()).filter(|line| !line.is_empty())
    }

    /// Passes over the rest of the present block.
    pub fn skip_block(&mut self) {
        self.find(SocLine::is_empty);
    }

    /// The text up to the next `#`, which is passed over, or else the next `most` characters.
    pub fn text_to_hash(&mut self, most: usize) -> String {
        let letters = std::iter::from_fn(|| self.letter()).take(most);
        letters.take_while(|&letter| letter != '#').collect()
    }

    /// `^0` to `^F` change the colour, and `\` takes two hex digits. Doubled, each is itself.
    fn letter(&mut self) -> Option<char> {
        let digit = |letter: Option<char>| Some(letter?.to_digit(16)? as u8);
        let letter = self.rest.find(|&letter| letter != '\r')?;
        let escaped = if matches!(letter, '^' | '\\') { self.raw() } else { None };
        Some(match letter {
            '\n' => {
                self.lines_read += 1;
                letter
            }
            _ if escaped == Some(letter) => letter,
            '^' => char::from(FIRST_COLOUR + digit(escaped).unwrap_or(0)),
            '\\' => digit(escaped)
                .and_then(|high| Some(high << 4 | digit(self.raw())?))
                .map_or('?', char::from),
            _ => letter,
        })
    }

    fn raw(&mut self) -> Option<char> {
        self.rest.next().inspect(|&letter| self.lines_read += usize::from(letter == '\n'))
    }
}

impl Iterator for SocReader<'_> {
    type Item = SocLine;

    fn next(&mut self) -> Option<SocLine> {
        let mut line = SocLine { number: self.lines_read + 1, text: String::new() };
        while line.text.len() < LONGEST_LINE && !line.text.ends_with('\n') {
            let Some(letter) = self.letter() else { break };
            line.text.push(letter);
        }
        (!line.text.is_empty()).then_some(line)
    }
}

/// The whole number that a value starts with, or else 0.
pub fn leading_number(value: &str) -> i32 {
    let value = value.trim_ascii_start();
    let digits = value.strip_prefix(['-', '+']).unwrap_or(value).bytes();
    let sign = if value.starts_with('-') { -1 } else { 1 };
    let add =
        |sum: i64, digit: u8| sum.saturating_mul(10).saturating_add(sign * i64::from(digit - b'0'));
    digits.take_while(u8::is_ascii_digit).fold(0, add) as i32
}

/// The decimal number that a value starts with, or else 0.
pub fn leading_decimal(value: &str) -> f64 {
    let value = value.trim_ascii_start();
    // Each prefix is tried, so a very long value must not count whole.
    let length =
        value.bytes().take(64).take_while(|byte| b"+-.0123456789eE".contains(byte)).count();
    (1..=length).rev().find_map(|end| value[..end].parse().ok()).unwrap_or(0.0)
}

/// Whether a value starts as "true" or "yes" does, or with any number but 0.
pub fn is_on(value: &str) -> bool {
    value.starts_with(['t', 'T', 'y', 'Y']) || leading_number(value) != 0
}

/// The number of the map whose name ends in the first two characters of `code`, or else 0.
#[doc(alias = "M_MapNumber")]
pub fn map_code(code: &str) -> i32 {
    let name = code.get(..2).and_then(|code| format!("MAP{code}").parse().ok());
    name.map_or(0, |name: crate::archive::MapName| name.number().into())
}

/// A map's number, from that number or from a code such as `G8`.
pub fn map_number(value: &str) -> i32 {
    let is_code = value.starts_with(|first: char| first.is_ascii_alphabetic());
    if is_code { map_code(value) } else { leading_number(value) }
}

/// Stores as much of a text as `most` characters allow, and fails if that is not all.
pub fn store_text(place: &mut String, text: &str, most: usize) -> Result<(), String> {
    *place = text.chars().take(most).collect();
    match place.len() < text.len() {
        true => Err(format!("only {most} characters fit, so this is cut to {place:?}")),
        false => Ok(()),
    }
}

/// What is wrong with a key that its block does not have.
pub fn unknown(key: &str) -> String {
    format!("'{key:.40}' is not a field of this block, or is not written as 'Key = value'")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn escapes_become_colours_and_bytes() {
        let line = SocReader::new("^2a^^b\\41\\\\\\x^z\r\nnext").next().unwrap();
        assert_eq!(encode(&line.text), b"\x82a^bA\\?\x80\n");
    }

    #[test]
    fn an_assignment_drops_one_character_on_each_side() {
        let lines = SocReader::new("Key  =  two # note\nAct=12\n");
        let halves = lines.map(|line| format!("{:?}", line.assignment().unwrap()));
        assert_eq!(Vec::from_iter(halves), [r#"("Key ", " two ")"#, r#"("Ac", "2")"#]);
    }

    #[test]
    fn a_number_ends_at_the_first_other_character() {
        assert_eq!(
            [" 10.25", "-3x", "+4", "x1", "4294967297"].map(leading_number),
            [10, -3, 4, 0, 1]
        );
        assert_eq!(["0.5f", "1e1e", "low"].map(leading_decimal), [0.5, 10.0, 0.0]);
    }
}
