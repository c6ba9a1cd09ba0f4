//! Lua 5.1's string patterns, with a count of the work done.
//!
//! A pattern can backtrack for longer than anyone would wait, so every byte tried is a step.

use std::ops::Range;

use smallvec::SmallVec;

const MAX_CAPTURES: usize = 32;

/// How many repeats and captures may be waiting to try something else.
const MAX_DEPTH: u32 = 200;

/// Why a search has no answer.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Halt {
    Malformed(&'static str),
    OutOfSteps,
}

type Outcome<T> = Result<T, Halt>;

#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) enum Capture {
    /// It starts here, and has not ended yet.
    Open(usize),
    Text(Range<usize>),
    Position(usize),
}

/// What one byte must be.
#[derive(Clone, Copy)]
enum Class<'a> {
    Any,
    Byte(u8),
    /// The letter after a `%`.
    Named(u8),
    /// What stands between `[` and `]`.
    Set(&'a [u8]),
}

impl<'a> Class<'a> {
    /// The class that a pattern starts with, and the rest of the pattern.
    fn read(pattern: &'a [u8]) -> Outcome<(Self, &'a [u8])> {
        match pattern {
            [b'.', rest @ ..] => Ok((Self::Any, rest)),
            [b'%', letter, rest @ ..] => Ok((Self::Named(*letter), rest)),
            [b'[', rest @ ..] => Self::read_set(rest),
            [b'%'] | [] => Err(Halt::Malformed("malformed pattern (ends with '%')")),
            [byte, rest @ ..] => Ok((Self::Byte(*byte), rest)),
        }
    }

    /// A `]` that comes first is a member.
    fn read_set(pattern: &'a [u8]) -> Outcome<(Self, &'a [u8])> {
        let first = usize::from(pattern.starts_with(b"^"));
        let mut end = first;
        loop {
            end += match pattern.get(end) {
                None => return Err(Halt::Malformed("malformed pattern (missing ']')")),
                Some(b']') if end > first => {
                    return Ok((Self::Set(&pattern[..end]), &pattern[end + 1..]));
                }
                Some(b'%') => 2,
                Some(_) => 1,
            };
        }
    }

    fn admits(self, byte: u8) -> bool {
        match self {
            Self::Any => true,
            Self::Byte(wanted) => byte == wanted,
            Self::Named(letter) => is_in_named_class(letter, byte),
            Self::Set([b'^', members @ ..]) => !is_among(members, byte),
            Self::Set(members) => is_among(members, byte),
        }
    }

    /// The steps that testing one byte counts as.
    fn cost(self) -> usize {
        if let Self::Set(members) = self { 1 + members.len() / 8 } else { 1 }
    }
}

fn is_in_named_class(letter: u8, byte: u8) -> bool {
    let is_in = match letter.to_ascii_lowercase() {
        b'a' => byte.is_ascii_alphabetic(),
        b'c' => byte.is_ascii_control(),
        b'd' => byte.is_ascii_digit(),
        b'l' => byte.is_ascii_lowercase(),
        b'p' => byte.is_ascii_punctuation(),
        b's' => matches!(byte, b' ' | b'\t'..=b'\r'),
        b'u' => byte.is_ascii_uppercase(),
        b'w' => byte.is_ascii_alphanumeric(),
        b'x' => byte.is_ascii_hexdigit(),
        b'z' => byte == 0,
        _ => return letter == byte,
    };
    is_in != letter.is_ascii_uppercase()
}

fn is_among(mut members: &[u8], byte: u8) -> bool {
    loop {
        let is_found;
        (is_found, members) = match members {
            [] => return false,
            [b'%', letter, rest @ ..] => (is_in_named_class(*letter, byte), rest),
            [low, b'-', high, rest @ ..] => ((*low..=*high).contains(&byte), rest),
            [member, rest @ ..] => (*member == byte, rest),
        };
        if is_found {
            return true;
        }
    }
}

/// One search of a text.
pub(super) struct Search<'a> {
    text: &'a [u8],
    pub captures: SmallVec<[Capture; 4]>,
    pub steps_left: u64,
    depth: u32,
}

impl<'a> Search<'a> {
    pub fn new(text: &'a [u8], steps: u64) -> Self {
        Self { text, captures: SmallVec::new(), steps_left: steps, depth: 0 }
    }

    /// The first match that starts at `from` or later.
    pub fn find(&mut self, pattern: &[u8], from: usize) -> Outcome<Option<Range<usize>>> {
        let (pattern, last) = match pattern {
            [b'^', rest @ ..] => (rest, from.min(self.text.len())),
            _ => (pattern, self.text.len()),
        };
        for start in from..=last {
            if let Some(end) = self.attempt(pattern, start)? {
                return match self.captures.iter().any(|it| matches!(it, Capture::Open(_))) {
                    true => Err(Halt::Malformed("unfinished capture")),
                    false => Ok(Some(start..end)),
                };
            }
        }
        Ok(None)
    }

    fn spend(&mut self, steps: usize) -> Outcome<()> {
        self.steps_left = self.steps_left.checked_sub(steps as u64).ok_or(Halt::OutOfSteps)?;
        Ok(())
    }

    /// Where a match that starts at `place` ends. If there is none, the captures are as they were.
    fn attempt(&mut self, pattern: &[u8], place: usize) -> Outcome<Option<usize>> {
        if self.depth == MAX_DEPTH {
            return Err(Halt::Malformed("pattern too complex"));
        }
        self.depth += 1;
        let end = self.follow(pattern, place);
        self.depth -= 1;
        end
    }

    fn follow(&mut self, mut pattern: &[u8], mut place: usize) -> Outcome<Option<usize>> {
        loop {
            self.spend(1)?;
            let (next, rest) = match pattern {
                [] => return Ok(Some(place)),
                [b'$'] => return Ok((place == self.text.len()).then_some(place)),
                [b'(', b')', rest @ ..] => return self.open(Capture::Position(place), rest, place),
                [b'(', rest @ ..] => return self.open(Capture::Open(place), rest, place),
                [b')', rest @ ..] => return self.close(rest, place),
                [b'%', b'b', open, close, rest @ ..] => {
                    (self.balanced(*open, *close, place)?, rest)
                }
                [b'%', b'b', ..] => return Err(Halt::Malformed("unbalanced pattern")),
                [b'%', b'f', rest @ ..] => self.frontier(rest, place)?,
                [b'%', digit @ b'0'..=b'9', rest @ ..] => (self.again(*digit, place)?, rest),
                _ => match Class::read(pattern)? {
                    (class, [repeat @ (b'?' | b'*' | b'+' | b'-'), rest @ ..]) => {
                        return self.repeat(class, *repeat, rest, place);
                    }
                    (class, rest) => (self.admits(class, place)?.then_some(place + 1), rest),
                },
            };
            let Some(next) = next else { return Ok(None) };
            (pattern, place) = (rest, next);
        }
    }

    fn admits(&mut self, class: Class, place: usize) -> Outcome<bool> {
        self.spend(class.cost())?;
        Ok(self.text.get(place).is_some_and(|&byte| class.admits(byte)))
    }

    /// `-` tries the shortest run first, and the others the longest.
    fn repeat(
        &mut self,
        class: Class,
        repeat: u8,
        rest: &[u8],
        start: usize,
    ) -> Outcome<Option<usize>> {
        let mut place = start;
        while repeat != b'?' || place == start {
            if repeat == b'-'
                && let Some(end) = self.attempt(rest, place)?
            {
                return Ok(Some(end));
            }
            if !self.admits(class, place)? {
                break;
            }
            place += 1;
        }
        let shortest = if repeat == b'-' { place + 1 } else { start + usize::from(repeat == b'+') };
        (shortest..=place).rev().find_map(|place| self.attempt(rest, place).transpose()).transpose()
    }

    fn open(&mut self, capture: Capture, rest: &[u8], place: usize) -> Outcome<Option<usize>> {
        if self.captures.len() == MAX_CAPTURES {
            return Err(Halt::Malformed("too many captures"));
        }
        self.captures.push(capture);
        let end = self.attempt(rest, place)?;
        if end.is_none() {
            self.captures.pop();
        }
        Ok(end)
    }

    fn close(&mut self, rest: &[u8], place: usize) -> Outcome<Option<usize>> {
        let open = self.captures.iter().enumerate().rev().find_map(|(index, capture)| {
            if let Capture::Open(start) = *capture { Some((index, start)) } else { None }
        });
        let (index, start) = open.ok_or(Halt::Malformed("invalid pattern capture"))?;
        self.captures[index] = Capture::Text(start..place);
        let end = self.attempt(rest, place)?;
        if end.is_none() {
            self.captures[index] = Capture::Open(start);
        }
        Ok(end)
    }

    fn balanced(&mut self, open: u8, close: u8, start: usize) -> Outcome<Option<usize>> {
        let Some(inside) = self.text[start..].strip_prefix(&[open]) else { return Ok(None) };
        let mut depth = 1;
        let length = inside.iter().position(|&byte| {
            depth += if byte == close { -1 } else { i32::from(byte == open) };
            depth == 0
        });
        self.spend(length.unwrap_or(inside.len()))?;
        Ok(length.map(|length| start + length + 2))
    }

    /// Both ends of the text count as a zero byte.
    fn frontier<'p>(
        &mut self,
        pattern: &'p [u8],
        place: usize,
    ) -> Outcome<(Option<usize>, &'p [u8])> {
        let (set @ Class::Set(_), rest) = Class::read(pattern)? else {
            return Err(Halt::Malformed("missing '[' after '%f' in pattern"));
        };
        self.spend(set.cost())?;
        let is_in = |place| set.admits(self.text.get(place).copied().unwrap_or(0));
        Ok(((!is_in(place.wrapping_sub(1)) && is_in(place)).then_some(place), rest))
    }

    /// Matches the text of an earlier capture.
    fn again(&mut self, digit: u8, place: usize) -> Outcome<Option<usize>> {
        let earlier = match self.captures.get(usize::from(digit.wrapping_sub(b'1'))) {
            Some(Capture::Text(range)) => &self.text[range.clone()],
            Some(Capture::Position(_)) => return Ok(None),
            _ => return Err(Halt::Malformed("invalid capture index")),
        };
        self.spend(earlier.len() / 16)?;
        Ok(self.text[place..].starts_with(earlier).then_some(place + earlier.len()))
    }
}
