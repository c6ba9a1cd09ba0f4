//! Cuts source bytes into tokens.

use std::fmt;

/// Why a script does not compile.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{line}: {message}")]
pub struct SyntaxError {
    pub line: u32,
    pub message: String,
}

pub(super) type Result<T> = std::result::Result<T, SyntaxError>;

const KEYWORDS: [&str; 22] = [
    "and", "break", "continue", "do", "else", "elseif", "end", "false", "for", "function", "if",
    "in", "local", "nil", "not", "or", "repeat", "return", "then", "true", "until", "while",
];

/// Longer symbols come before those that they start with.
const SYMBOLS: [&str; 34] = [
    "...", "..", "==", "~=", "!=", "<=", ">=", "<<", ">>", "^^", "+", "-", "*", "/", "%", "^", "#",
    "&", "|", "~", "!", "<", ">", "=", "(", ")", "{", "}", "[", "]", ";", ":", ",", ".",
];

#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) enum Token {
    Name(String),
    Number(i32),
    String(Vec<u8>),
    /// `$` and its number, which is 0 if it has none.
    Dollar(usize),
    /// A keyword or punctuation.
    Symbol(&'static str),
    End,
}

impl fmt::Display for Token {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Name(name) => write!(f, "'{name}'"),
            Self::Number(number) => write!(f, "'{number}'"),
            Self::String(_) => f.write_str("a string"),
            Self::Dollar(_) => f.write_str("'$'"),
            Self::Symbol(symbol) => write!(f, "'{symbol}'"),
            Self::End => f.write_str("the end of the file"),
        }
    }
}

/// Each token with the line that it ends on. The last is [`Token::End`].
pub(super) fn tokens(source: &[u8]) -> Result<Vec<(Token, u32)>> {
    let mut lexer = Lexer { rest: source, line: 1, tokens: Vec::new(), open_strings: 0 };
    if source.starts_with("\u{feff}".as_bytes()) {
        return lexer.fail("SRB2 refuses a byte-order mark: save the file without one");
    }
    while !lexer.rest.is_empty() {
        lexer.step()?;
    }
    if lexer.open_strings > 0 {
        return lexer.fail("unfinished string");
    }
    lexer.push(Token::End);
    Ok(lexer.tokens)
}

struct Lexer<'a> {
    rest: &'a [u8],
    line: u32,
    tokens: Vec<(Token, u32)>,
    /// How many strings are waiting for an interpolated expression to end.
    open_strings: usize,
}

impl<'a> Lexer<'a> {
    fn step(&mut self) -> Result<()> {
        match self.rest {
            [byte, ..] if byte.is_ascii_whitespace() || *byte == 0x0B => _ = self.next(),
            [b'-', b'-', ..] | [b'/', b'/' | b'*', ..] => self.comment()?,
            [b'0'..=b'9', ..] | [b'.', b'0'..=b'9', ..] => self.number()?,
            [b'a'..=b'z' | b'A'..=b'Z' | b'_', ..] => self.word(),
            [quote @ (b'"' | b'\''), ..] => {
                self.next();
                self.string(*quote)?;
            }
            [b'\\', ..] if self.open_strings > 0 => {
                self.next();
                self.open_strings -= 1;
                self.push(Token::Symbol(".."));
                self.string(b'"')?;
            }
            [b'$', ..] => {
                self.next();
                let digits = self.take_while(|byte| byte.is_ascii_digit());
                let number = if digits.is_empty() { Ok(0) } else { digits.parse() };
                self.push(Token::Dollar(number.unwrap_or(usize::MAX)));
            }
            _ => match self.long_bracket()? {
                Some(text) => self.push(Token::String(text)),
                None => self.symbol()?,
            },
        }
        Ok(())
    }

    fn comment(&mut self) -> Result<()> {
        if self.eat("/*") {
            while !self.eat("*/") {
                self.next_or("unfinished comment")?;
            }
        } else if !self.eat("--") || self.long_bracket()?.is_none() {
            let length = self.rest.iter().take_while(|byte| !b"\r\n".contains(byte)).count();
            self.rest = &self.rest[length..];
        }
        Ok(())
    }

    fn number(&mut self) -> Result<()> {
        let text = self.take_while(|byte| byte.is_ascii_alphanumeric() || b"._".contains(&byte));
        let value = match text.strip_prefix("0x").or(text.strip_prefix("0X")) {
            Some(hex) => u128::from_str_radix(hex, 16).ok().map(|value| value as i32),
            None if text.bytes().all(|byte| byte.is_ascii_digit()) => {
                Some(text.parse().unwrap_or(i32::MIN))
            }
            None => None,
        };
        let Some(value) = value else {
            return self.fail(format!("'{text}' is not a whole number"));
        };
        self.push(Token::Number(value));
        Ok(())
    }

    fn word(&mut self) {
        let word = self.take_while(|byte| byte.is_ascii_alphanumeric() || byte == b'_');
        let keyword = KEYWORDS.into_iter().find(|&keyword| keyword == word);
        self.push(keyword.map_or_else(|| Token::Name(word.to_owned()), Token::Symbol));
    }

    fn symbol(&mut self) -> Result<()> {
        let Some(symbol) = SYMBOLS.into_iter().find(|symbol| self.eat(symbol)) else {
            return self.fail(format!("unexpected character '{}'", self.rest[0].escape_ascii()));
        };
        self.push(Token::Symbol(if symbol == "!=" { "~=" } else { symbol }));
        Ok(())
    }

    /// Reads up to the closing quote, or up to an interpolated expression.
    fn string(&mut self, quote: u8) -> Result<()> {
        let mut text = Vec::new();
        loop {
            if let [] | [b'\r' | b'\n', ..] = self.rest {
                return self.fail("unfinished string");
            }
            if quote == b'"' && self.eat("\\$") {
                self.open_strings += 1;
                self.push(Token::String(text));
                self.push(Token::Symbol(".."));
                return Ok(());
            }
            match self.next_or("unfinished string")? {
                b'\\' => self.escape(&mut text)?,
                byte if byte == quote => break,
                byte => text.push(byte),
            }
        }
        self.push(Token::String(text));
        Ok(())
    }

    fn escape(&mut self, text: &mut Vec<u8>) -> Result<()> {
        if self.eat("x") {
            let (value, digits) = self.hex_escape('x', [2, 4])?;
            text.extend(&value.to_be_bytes()[4 - digits / 2..]);
        } else if self.eat("u") {
            let letter = char::from_u32(self.hex_escape('u', [4, 6])?.0);
            text.extend(letter.unwrap_or(char::REPLACEMENT_CHARACTER).to_string().bytes());
        } else if self.rest.first().is_some_and(u8::is_ascii_digit) {
            let mut room = 0..3;
            let digits = self.take_while(|byte| byte.is_ascii_digit() && room.next().is_some());
            text.push(digits.parse().or_else(|_| self.fail(format!("\\{digits} is over 255")))?);
        } else {
            let byte = self.next_or("unfinished string")?;
            let control = b"abtnvfr".iter().position(|&letter| letter == byte);
            text.push(control.map_or(byte, |index| 0x07 + index as u8));
        }
        Ok(())
    }

    fn hex_escape(&mut self, letter: char, [short, long]: [usize; 2]) -> Result<(u32, usize)> {
        let digits = self.take_while(|byte| byte.is_ascii_hexdigit());
        match u32::from_str_radix(digits, 16) {
            Ok(value) if [short, long].contains(&digits.len()) => Ok((value, digits.len())),
            _ => self.fail(format!("\\{letter}{digits} must have {short} or {long} hex digits")),
        }
    }

    /// The text of `[[...]]` or `[=[...]=]`, if one starts here.
    fn long_bracket(&mut self) -> Result<Option<Vec<u8>>> {
        let Some(inside) = self.rest.strip_prefix(b"[") else { return Ok(None) };
        let level = "=".repeat(inside.iter().take_while(|&&byte| byte == b'=').count());
        if !self.eat(&format!("[{level}[")) {
            return Ok(None);
        }
        if let [b'\r' | b'\n', ..] = self.rest {
            self.next();
        }
        let (close, mut text) = (format!("]{level}]"), Vec::new());
        while !self.eat(&close) {
            if level.is_empty() && self.eat("[[") {
                return self.fail("[[ cannot nest: use [=[ ]=] around it");
            }
            text.push(self.next_or("unfinished long string or comment")?);
        }
        Ok(Some(text))
    }

    /// The next byte. Every kind of line ending is one line feed.
    fn next(&mut self) -> Option<u8> {
        if ["\r\n", "\n\r", "\n", "\r"].iter().any(|ending| self.eat(ending)) {
            self.line += 1;
            return Some(b'\n');
        }
        self.rest.split_off_first().copied()
    }

    fn next_or(&mut self, message: &str) -> Result<u8> {
        self.next().map_or_else(|| self.fail(message), Ok)
    }

    fn eat(&mut self, text: &str) -> bool {
        self.rest.strip_prefix(text.as_bytes()).map(|rest| self.rest = rest).is_some()
    }

    /// `wanted` accepts only ASCII.
    fn take_while(&mut self, mut wanted: impl FnMut(u8) -> bool) -> &'a str {
        let taken;
        (taken, self.rest) =
            self.rest.split_at(self.rest.iter().take_while(|&&b| wanted(b)).count());
        str::from_utf8(taken).unwrap_or_default()
    }

    fn push(&mut self, token: Token) {
        self.tokens.push((token, self.line));
    }

    fn fail<T>(&self, message: impl Into<String>) -> Result<T> {
        Err(SyntaxError { line: self.line, message: message.into() })
    }
}
