//! Reading a text lump token by token, with errors that give its file, name and line.

use std::ops::RangeInclusive;

use super::AssetError;
use super::warnings::Warnings;
use crate::archive::Lump;
use crate::text::{Token, Tokens, leading_number};

/// The definitions in a lump. SRB2 reads only lumps that are named in capitals, so with any other
/// name a fault just means that the lump is something else.
pub(super) fn definitions<T>(
    lump: Lump,
    parse: fn(Lump) -> Result<Vec<T>, AssetError>,
    warnings: &Warnings,
) -> Result<Vec<T>, AssetError> {
    parse(lump).or_else(|error| {
        if lump.is_in_capitals() {
            return Err(error);
        }
        warnings.add(format!("{error}; it is skipped, as its name is not in capitals"));
        Ok(Vec::new())
    })
}

pub(super) struct Parser<'a> {
    lump: Lump<'a>,
    tokens: Tokens<'a>,
}

impl<'a> Parser<'a> {
    pub fn new(lump: Lump<'a>, text: &'a [u8]) -> Self {
        Self { lump, tokens: Tokens::new(text) }
    }

    pub fn is_finished(&self) -> bool {
        self.tokens.clone().next().is_none()
    }

    pub fn next_starts_with(&self, byte: u8) -> bool {
        self.tokens.clone().next().is_some_and(|token| token.bytes.starts_with(&[byte]))
    }

    /// The file, the lump and the line that has been reached.
    pub fn place(&self) -> String {
        format!("{}, line {}", self.lump, self.tokens.line())
    }

    /// Takes the next token if it is `word`.
    pub fn accept(&mut self, word: &str) -> bool {
        self.tokens.accept(word)
    }

    /// Takes the next token, which `read` must make sense of.
    pub fn expect<T>(
        &mut self,
        expected: &str,
        read: impl FnOnce(Token<'a>) -> Option<T>,
    ) -> Result<T, AssetError> {
        let token = self.tokens.next();
        token.and_then(read).ok_or_else(|| AssetError::Syntax {
            lump: self.lump.to_string(),
            line: token.map_or(self.tokens.line(), |token| token.line),
            expected: expected.to_owned(),
            found: token.map_or("the end".to_owned(), |token| format!("`{:.40}`", token.text())),
        })
    }

    /// Takes one of `words`, and returns it as it is spelt there.
    pub fn keyword(&mut self, words: &[&'static str]) -> Result<&'static str, AssetError> {
        match words.iter().find(|word| self.accept(word)) {
            Some(word) => Ok(word),
            None => self.expect(&format!("`{}`", words.join("` or `")), |_| None),
        }
    }

    /// Takes any token, and returns it in upper case.
    pub fn word(&mut self, expected: &str) -> Result<String, AssetError> {
        self.expect(expected, |token| Some(token.text().to_ascii_uppercase()))
    }

    /// Takes a lump's or texture's name, and returns it in upper case.
    pub fn name(&mut self) -> Result<String, AssetError> {
        self.expect("a name of at most 8 characters", |token| {
            (token.bytes.len() <= 8).then(|| token.text().to_ascii_uppercase())
        })
    }

    /// Takes any token. As in SRB2 its value is the number that it begins with, or else 0.
    pub fn leading_number(&mut self) -> Result<f64, AssetError> {
        self.expect("a number", |token| Some(leading_number(&token.text()).unwrap_or(0.0)))
    }

    pub fn integer(&mut self, range: RangeInclusive<i32>) -> Result<i32, AssetError> {
        let read = |token: Token| token.parse().filter(|number| range.contains(number));
        self.expect(&format!("a whole number from {} to {}", range.start(), range.end()), read)
    }
}
