//! The tokenizer shared by `TEXTMAP`, `TEXTURES`, `ANIMDEFS` and `SPRTINFO`.
//!
//! It works on bytes, so comments may be in any encoding, and it copies nothing.

use std::borrow::Cow;
use std::str::FromStr;

const BYTE_ORDER_MARK: &[u8] = b"\xEF\xBB\xBF";

/// `bytes` without the UTF-8 byte order mark that some editors put first.
pub(crate) fn without_bom(bytes: &[u8]) -> &[u8] {
    bytes.strip_prefix(BYTE_ORDER_MARK).unwrap_or(bytes)
}

/// Whether a text begins with the byte order mark of UTF-16, which Windows calls "Unicode".
pub(crate) fn is_utf16(text: &[u8]) -> bool {
    matches!(text, [0xFF, 0xFE, ..] | [0xFE, 0xFF, ..])
}

/// A name from a binary record, without the zeros that pad it.
pub(crate) fn unpadded(name: &[u8]) -> &[u8] {
    name.split(|&byte| byte == 0).next().unwrap_or_default()
}

/// The number that a text begins with, so that `28<<16` is 28.
pub(crate) fn leading_number(text: &str) -> Option<f64> {
    let end = text.find(|c: char| !c.is_ascii_digit() && !"+-.".contains(c));
    text[..end.unwrap_or(text.len())].parse().ok()
}

/// A word, a quoted string without its quotes, or one of `,`, `{` and `}`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Token<'a> {
    pub bytes: &'a [u8],
    /// The line on which it starts, from 1.
    pub line: u32,
    pub quoted: bool,
}

impl<'a> Token<'a> {
    /// Whether this is the unquoted `word`, in any letter case.
    #[inline]
    pub fn is(&self, word: &str) -> bool {
        !self.quoted && self.bytes.eq_ignore_ascii_case(word.as_bytes())
    }

    pub fn text(&self) -> Cow<'a, str> {
        String::from_utf8_lossy(self.bytes)
    }

    /// The whole token as a number.
    pub fn parse<T: FromStr>(&self) -> Option<T> {
        str::from_utf8(self.bytes).ok()?.parse().ok()
    }
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Class {
    Word,
    Separator,
    Punctuation,
    Quote,
    Slash,
}

const CLASSES: [Class; 256] = {
    let mut classes = [Class::Word; 256];
    let mut byte = 0;
    while byte < 256 {
        classes[byte] = match byte as u8 {
            0..=b' ' | b'=' | b';' => Class::Separator,
            b',' | b'{' | b'}' => Class::Punctuation,
            b'"' => Class::Quote,
            b'/' => Class::Slash,
            _ => Class::Word,
        };
        byte += 1;
    }
    classes
};

/// The tokens of a text. White space, `=` and `;` only separate; `//` and `/* */` are comments.
/// A quote or comment that is never closed runs to the end. Clone it to look ahead.
#[derive(Clone, Debug)]
pub(crate) struct Tokens<'a> {
    rest: &'a [u8],
    line: u32,
}

impl<'a> Tokens<'a> {
    pub fn new(text: &'a [u8]) -> Self {
        Self { rest: without_bom(text), line: 1 }
    }

    /// The line that has been reached, from 1.
    pub fn line(&self) -> u32 {
        self.line
    }

    /// Takes the next token if it is the unquoted `word`, in any letter case.
    pub fn accept(&mut self, word: &str) -> bool {
        let mut ahead = self.clone();
        let found = ahead.next().is_some_and(|token| token.is(word));
        if found {
            *self = ahead;
        }
        found
    }

    /// Takes everything before `closer`, and drops the closer.
    fn take_until(&mut self, closer: &[u8]) -> &'a [u8] {
        let end = self.rest.windows(closer.len()).position(|window| window == closer);
        let (inside, rest) = self.rest.split_at(end.unwrap_or(self.rest.len()));
        self.rest = rest.get(closer.len()..).unwrap_or_default();
        self.line += inside.iter().filter(|&&byte| byte == b'\n').count() as u32;
        inside
    }

    #[inline]
    fn take(&mut self, length: usize) -> &'a [u8] {
        let (taken, rest) = self.rest.split_at(length);
        self.rest = rest;
        taken
    }

    #[inline]
    fn word_length(&self) -> usize {
        let ends_word = |(at, &byte): (usize, &u8)| match CLASSES[usize::from(byte)] {
            Class::Word => false,
            Class::Slash => matches!(self.rest.get(at + 1), Some(b'/' | b'*')),
            _ => true,
        };
        self.rest.iter().enumerate().position(ends_word).unwrap_or(self.rest.len())
    }

    fn skip_comment(&mut self) {
        if self.take(2) == b"/*" {
            self.take_until(b"*/");
        } else {
            let end = self.rest.iter().position(|byte| matches!(byte, b'\n' | b'\r'));
            self.take(end.unwrap_or(self.rest.len()));
        }
    }
}

impl<'a> Iterator for Tokens<'a> {
    type Item = Token<'a>;

    #[inline]
    fn next(&mut self) -> Option<Token<'a>> {
        loop {
            let (&first, after) = self.rest.split_first()?;
            let line = self.line;
            let length = match CLASSES[usize::from(first)] {
                Class::Separator => {
                    self.line += u32::from(first == b'\n');
                    self.rest = after;
                    continue;
                }
                Class::Slash if matches!(after.first(), Some(b'/' | b'*')) => {
                    self.skip_comment();
                    continue;
                }
                Class::Quote => {
                    self.rest = after;
                    return Some(Token { bytes: self.take_until(b"\""), line, quoted: true });
                }
                Class::Punctuation => 1,
                Class::Word | Class::Slash => self.word_length(),
            };
            return Some(Token { bytes: self.take(length), line, quoted: false });
        }
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;

    fn words(text: &[u8]) -> Vec<String> {
        Tokens::new(text).map(|token| format!("{}:{}", token.line, token.text())).collect()
    }

    #[test]
    fn separators_and_comments_vanish_but_their_lines_count() {
        let text = b"\xEF\xBB\xBFa=1;// caf\xE9\r\nb/*\n*/{\"x = y\",c/d}";
        assert_eq!(words(text), ["1:a", "1:1", "2:b", "3:{", "3:x = y", "3:,", "3:c/d", "3:}"]);
    }

    #[test]
    fn a_carriage_return_ends_a_comment() {
        assert_eq!(words(b"// a\rb"), ["1:b"]);
    }

    #[test]
    fn a_quoted_brace_is_only_text() {
        let mut tokens = Tokens::new(b"\"}\" }");
        assert!(!tokens.accept("}"));
        assert_eq!(tokens.next().unwrap().bytes, b"}");
        assert!(tokens.accept("}"));
    }

    proptest! {
        #[test]
        fn any_text_comes_to_an_end(text in "[a/*\"{\n =]{0,40}") {
            prop_assert!(Tokens::new(text.as_bytes()).take(41).count() <= text.len());
        }
    }
}
