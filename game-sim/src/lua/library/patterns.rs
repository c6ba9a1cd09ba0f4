//! `find`, `match`, `gmatch` and `gsub`.

use std::ops::Range;

use smallvec::{SmallVec, smallvec};

use super::matcher::{Capture, Halt, Search};
use super::strings::{made, position};
use super::{NEXT_MATCH, one};
use crate::lua::call::call_for_one;
use crate::lua::error::{Result, fail};
use crate::lua::value::{Value, Values};
use crate::lua::{Host, Lua, operators};

/// The bytes that make a string more than plain text, to `find`.
const SPECIALS: &[u8] = b"^$*+?.([%-";

struct Match {
    span: Range<usize>,
    captures: SmallVec<[Capture; 4]>,
}

impl Match {
    fn first(lua: &mut Lua, text: &[u8], pattern: &[u8], from: usize) -> Result<Option<Self>> {
        let allowed = lua.heap.limits.steps.saturating_sub(lua.heap.steps);
        let mut search = Search::new(text, allowed);
        let found = search.find(pattern, from);
        let left = if found == Err(Halt::OutOfSteps) { 0 } else { search.steps_left };
        lua.heap.spend(allowed - left + 1)?;
        match found {
            Err(Halt::Malformed(fault)) => fail(fault),
            _ => Ok(found.ok().flatten().map(|span| Self { span, captures: search.captures })),
        }
    }

    fn captures(&self, lua: &mut Lua, text: &[u8]) -> Result<Values> {
        let value = |capture: &Capture| match capture {
            Capture::Text(range) => made(lua, &text[range.clone()]),
            Capture::Open(place) | Capture::Position(place) => Ok((*place as i32 + 1).into()),
        };
        self.captures.iter().map(value).collect()
    }

    /// The captures, or the whole match if there are none.
    fn results(&self, lua: &mut Lua, text: &[u8]) -> Result<Values> {
        if self.captures.is_empty() {
            return one(made(lua, &text[self.span.clone()])?);
        }
        self.captures(lua, text)
    }

    /// Where the next search starts. An empty match is not found twice.
    fn resume_at(&self) -> usize {
        self.span.end + usize::from(self.span.is_empty())
    }
}

/// The index that the third argument says to start at.
fn start(lua: &mut Lua, text: &[u8]) -> Result<usize> {
    Ok(position(lua.number_argument_or(2, 1)?, text.len()).saturating_sub(1).min(text.len()))
}

/// A pattern that matches just this text.
fn escaped(text: &[u8]) -> Vec<u8> {
    let escape = |&byte: &u8| [byte.is_ascii_punctuation().then_some(b'%'), Some(byte)];
    text.iter().flat_map(escape).flatten().collect()
}

pub(super) fn find(lua: &mut Lua) -> Result<Values> {
    let (text, mut pattern) = (lua.text_argument(0)?, lua.text_argument(1)?);
    lua.heap.count_bytes(pattern.len());
    if lua.argument(3).is_true() || !pattern.iter().any(|byte| SPECIALS.contains(byte)) {
        pattern = escaped(&pattern).into();
    }
    let from = start(lua, &text)?;
    let Some(found) = Match::first(lua, &text, &pattern, from)? else { return one(Value::NIL) };
    let mut results = found.captures(lua, &text)?;
    results.insert_many(0, [found.span.start + 1, found.span.end].map(|it| (it as i32).into()));
    Ok(results)
}

pub(super) fn first_match(lua: &mut Lua) -> Result<Values> {
    let (text, pattern) = (lua.text_argument(0)?, lua.text_argument(1)?);
    let from = start(lua, &text)?;
    match Match::first(lua, &text, &pattern, from)? {
        Some(found) => found.results(lua, &text),
        None => one(Value::NIL),
    }
}

pub(super) fn gmatch(lua: &mut Lua) -> Result<Values> {
    let (text, pattern) = (lua.text_argument(0)?, lua.text_argument(1)?);
    // A `^` is no anchor here.
    let escape: &[u8] = if pattern.starts_with(b"^") { b"%" } else { b"" };
    let state = [made(lua, &text)?, made(lua, &[escape, &pattern].concat())?, 0.into()];
    one(lua.heap.bind(NEXT_MATCH, &state))
}

pub(super) fn next_match(lua: &mut Lua) -> Result<Values> {
    let &mut [text, pattern, from] = lua.upvalues() else { return Ok(Values::new()) };
    let [text, pattern] = [text, pattern]
        .map(|it| it.as_string().map(|id| lua.heap.strings.shared(id)).unwrap_or_default());
    let Some(found) = Match::first(lua, &text, &pattern, from.payload() as usize)? else {
        return Ok(Values::new());
    };
    lua.upvalues()[2] = (found.resume_at() as i32).into();
    found.results(lua, &text)
}

pub(super) fn gsub(host: &mut dyn Host) -> Result<Values> {
    let lua = host.lua();
    let (text, pattern, with) = (lua.text_argument(0)?, lua.text_argument(1)?, lua.argument(2));
    let template = lua.text_of(with).map(Vec::from);
    if template.is_none() && !with.is_function() && with.as_table().is_none() {
        return lua.bad_argument(2, "string/function/table expected");
    }
    let most = if pattern.starts_with(b"^") { 1 } else { i32::MAX };
    let most = lua.number_argument_or(3, most)?.min(most);

    let (mut output, mut count, mut copied, mut from) = (Vec::new(), 0, 0, 0);
    while count < most
        && from <= text.len()
        && let Some(found) = Match::first(host.lua(), &text, &pattern, from)?
    {
        output.extend_from_slice(&text[copied..found.span.start]);
        match &template {
            Some(template) => expand(host.lua(), template, &found, &text, &mut output)?,
            None => output.extend(replacement(host, with, &found, &text)?),
        }
        host.lua().heap.allow_string(output.len())?;
        (count, copied, from) = (count + 1, found.span.end, found.resume_at());
    }
    output.extend_from_slice(&text[copied..]);
    Ok(smallvec![made(host.lua(), &output)?, count.into()])
}

/// Writes out a template, in which `%0` is the match and `%1` its first capture.
fn expand(
    lua: &mut Lua,
    template: &[u8],
    found: &Match,
    text: &[u8],
    out: &mut Vec<u8>,
) -> Result<()> {
    lua.heap.spend(template.len() as u64 / 4)?;
    let mut bytes = template.iter().copied();
    while let Some(byte) = bytes.next() {
        if byte != b'%' {
            out.push(byte);
            continue;
        }
        let capture = match bytes.next().unwrap_or(0) {
            b'0' => &Capture::Text(found.span.clone()),
            b'1' if found.captures.is_empty() => &Capture::Text(found.span.clone()),
            digit @ b'1'..=b'9' => match found.captures.get(usize::from(digit - b'1')) {
                Some(capture) => capture,
                None => return fail("invalid capture index"),
            },
            other => {
                out.push(other);
                continue;
            }
        };
        match capture {
            Capture::Text(range) => out.extend_from_slice(&text[range.clone()]),
            Capture::Open(place) | Capture::Position(place) => {
                out.extend((place + 1).to_string().bytes())
            }
        }
        lua.heap.allow_string(out.len())?;
    }
    Ok(())
}

/// What a function or a table gives for a match. A false value keeps what was matched.
fn replacement(host: &mut dyn Host, with: Value, found: &Match, text: &[u8]) -> Result<Vec<u8>> {
    let captures = found.results(host.lua(), text)?;
    let value = if with.is_function() {
        call_for_one(host, with, &captures)?
    } else {
        operators::get(host, with, captures[0])?
    };
    match host.lua().text_of(value) {
        _ if !value.is_true() => Ok(text[found.span.clone()].to_vec()),
        Some(text) => Ok(text.into_owned()),
        None => fail(format!("invalid replacement value (a {})", value.type_name())),
    }
}
