//! The `string` functions that use no pattern.

use super::arguments::allow_results;
use super::one;
use crate::lua::error::{Result, fail};
use crate::lua::value::{Value, Values};
use crate::lua::{Host, Lua, operators};

/// A position that counts from 1, or back from the end if it is negative.
pub(super) fn position(given: i32, length: usize) -> usize {
    if given < 0 {
        (length + 1).saturating_sub(given.unsigned_abs() as usize)
    } else {
        given as usize
    }
}

fn slice(text: &[u8], first: i32, last: i32) -> &[u8] {
    let [first, last] = [first, last].map(|given| position(given, text.len()));
    text.get(first.max(1) - 1..last.min(text.len())).unwrap_or_default()
}

/// A new string that may be long.
pub(super) fn made(lua: &mut Lua, text: &[u8]) -> Result<Value> {
    lua.heap.allow_string(text.len())?;
    Ok(lua.heap.string(text))
}

pub(super) fn len(lua: &mut Lua) -> Result<Values> {
    one(lua.text_argument(0)?.len() as i32)
}

pub(super) fn sub(lua: &mut Lua) -> Result<Values> {
    let text = lua.text_argument(0)?;
    let (first, last) = (lua.number_argument(1)?, lua.number_argument_or(2, -1)?);
    one(made(lua, slice(&text, first, last))?)
}

pub(super) fn byte(lua: &mut Lua) -> Result<Values> {
    let (text, first) = (lua.text_argument(0)?, lua.number_argument_or(1, 1)?);
    let bytes = slice(&text, first, lua.number_argument_or(2, first)?);
    allow_results(1, bytes.len() as i64)?;
    Ok(bytes.iter().map(|&byte| i32::from(byte).into()).collect())
}

pub(super) fn char(lua: &mut Lua) -> Result<Values> {
    let bytes = (0..lua.arguments().len()).map(|index| {
        u8::try_from(lua.number_argument(index)?)
            .or_else(|_| lua.bad_argument(index, "invalid value"))
    });
    let bytes = bytes.collect::<Result<Vec<u8>>>()?;
    one(lua.heap.string(bytes))
}

pub(super) fn lower(lua: &mut Lua) -> Result<Values> {
    one(made(lua, &lua.text_argument(0)?.to_ascii_lowercase())?)
}

pub(super) fn upper(lua: &mut Lua) -> Result<Values> {
    one(made(lua, &lua.text_argument(0)?.to_ascii_uppercase())?)
}

pub(super) fn reverse(lua: &mut Lua) -> Result<Values> {
    one(made(lua, &Vec::from_iter(lua.text_argument(0)?.iter().rev().copied()))?)
}

pub(super) fn rep(lua: &mut Lua) -> Result<Values> {
    let (text, count) = (lua.text_argument(0)?, lua.number_argument(1)?.max(0) as usize);
    lua.heap.allow_string(text.len().saturating_mul(count))?;
    one(lua.heap.string(text.repeat(count)))
}

/// `+` joins a string and anything else, unless both are numbers.
pub(super) fn add(host: &mut dyn Host) -> Result<Values> {
    let mut joined = Vec::new();
    for index in 0..2 {
        let operand = host.lua().argument(index);
        let text = operators::to_string(host, operand)?;
        let Some(text) = host.lua().text_of(text) else {
            return fail("'tostring' must return a string to '+'");
        };
        joined.extend_from_slice(&text);
    }
    one(made(host.lua(), &joined)?)
}
