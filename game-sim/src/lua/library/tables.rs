//! `table`, and `unpack`. None of them uses a metamethod.

use super::arguments::allow_results;
use super::strings::made;
use super::{NEXT, iterate, one};
use crate::lua::call::call_for_one;
use crate::lua::error::{Result, fail};
use crate::lua::value::{TableId, Value, Values};
use crate::lua::{Host, Lua};

/// The first argument, and its length.
pub(super) fn list(lua: &Lua) -> Result<(TableId, i32)> {
    lua.table_argument(0).map(|table| (table, lua.heap[table].length()))
}

fn copy_element(lua: &mut Lua, table: TableId, from: i32, to: i32) -> Result<()> {
    let value = lua.heap[table].get(from.into());
    lua.heap.set(table, to.into(), value);
    lua.heap.spend(1)
}

pub(super) fn length(lua: &mut Lua) -> Result<Values> {
    one(list(lua)?.1)
}

pub(super) fn greatest_key(lua: &mut Lua) -> Result<Values> {
    let table = lua.table_argument(0)?;
    lua.heap.count_bytes(lua.heap[table].bytes());
    one(lua.heap[table].entries().filter_map(|(key, _)| key.as_number()).fold(0, i32::max))
}

pub(super) fn insert(lua: &mut Lua) -> Result<Values> {
    let (table, length) = list(lua)?;
    let (place, value) = match *lua.arguments() {
        [_, value] => (length.wrapping_add(1), value),
        [_, _, value] => (lua.number_argument(1)?, value),
        _ => return fail("wrong number of arguments to 'insert'"),
    };
    for from in (place..=length).rev() {
        copy_element(lua, table, from, from.wrapping_add(1))?;
    }
    lua.heap.set(table, place.into(), value);
    Ok(Values::new())
}

pub(super) fn remove(lua: &mut Lua) -> Result<Values> {
    let (table, length) = list(lua)?;
    let place = lua.number_argument_or(1, length)?;
    if !(1..=length).contains(&place) {
        return Ok(Values::new());
    }
    let removed = lua.heap[table].get(place.into());
    for to in place..length {
        copy_element(lua, table, to + 1, to)?;
    }
    lua.heap.set(table, length.into(), Value::NIL);
    one(removed)
}

pub(super) fn unpack(lua: &mut Lua) -> Result<Values> {
    let (table, length) = list(lua)?;
    let (first, last) = (lua.number_argument_or(1, 1)?, lua.number_argument_or(2, length)?);
    allow_results(first.into(), last.into())?;
    Ok((first..=last).map(|key| lua.heap[table].get(key.into())).collect())
}

pub(super) fn concat(lua: &mut Lua) -> Result<Values> {
    let (table, length) = list(lua)?;
    let separator = if lua.argument(1).is_nil() { [].into() } else { lua.text_argument(1)? };
    let (first, last) = (lua.number_argument_or(2, 1)?, lua.number_argument_or(3, length)?);
    let mut joined = Vec::new();
    for key in first..=last {
        let value = lua.heap[table].get(key.into());
        let Some(text) = lua.text_of(value) else {
            let kind = value.type_name();
            return fail(format!("invalid value ({kind}) at index {key} in table for 'concat'"));
        };
        joined.extend_from_slice(&text);
        if key < last {
            joined.extend_from_slice(&separator);
        }
        lua.heap.allow_string(joined.len())?;
        lua.heap.spend(1)?;
    }
    one(made(lua, &joined)?)
}

/// Calls a function on each entry, until it returns something.
pub(super) fn for_each(host: &mut dyn Host) -> Result<Values> {
    let (table, function) = (host.lua().table_argument(0)?, host.lua().function_argument(1)?);
    let mut key = Value::NIL;
    loop {
        let Some((next, value)) = iterate(&mut host.lua().heap, NEXT.into(), table, key) else {
            return fail("invalid key to 'next'");
        };
        key = next;
        if key.is_nil() {
            return Ok(Values::new());
        }
        host.lua().stack.hold(key);
        let result = call_for_one(host, function, &[key, value])?;
        if !result.is_nil() {
            return one(result);
        }
    }
}

pub(super) fn for_each_element(host: &mut dyn Host) -> Result<Values> {
    let ((table, length), function) = (list(host.lua())?, host.lua().function_argument(1)?);
    for key in (1..=length).map(Value::from) {
        let value = host.lua().heap[table].get(key);
        let result = call_for_one(host, function, &[key, value])?;
        if !result.is_nil() {
            return one(result);
        }
    }
    Ok(Values::new())
}
