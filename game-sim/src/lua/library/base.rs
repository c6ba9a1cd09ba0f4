//! The global functions.

use smallvec::smallvec;

use super::{NEXT, NEXT_ELEMENT, iterate, one};
use crate::lua::call::{call, call_for_one};
use crate::lua::collector::{WeakEntries, collect};
use crate::lua::error::{Error, Result, fail};
use crate::lua::heap::{Body, Event};
use crate::lua::strings::parse_number;
use crate::lua::value::{ClosureId, Native, Value, Values, Variant};
use crate::lua::{Host, Lua, operators};

pub(super) fn type_name(lua: &mut Lua) -> Result<Values> {
    one(lua.heap.string(lua.any_argument(0)?.type_name()))
}

pub(super) fn to_string(host: &mut dyn Host) -> Result<Values> {
    let value = host.lua().any_argument(0)?;
    one(operators::to_string(host, value)?)
}

pub(super) fn to_number(lua: &mut Lua) -> Result<Values> {
    match lua.number_argument_or(1, 10)? {
        10 => one(lua.to_number(lua.any_argument(0)?)),
        base @ 2..=36 => {
            let text = lua.text_argument(0)?;
            lua.heap.count_bytes(text.len());
            one(parse_number(&text, base as u32))
        }
        _ => lua.bad_argument(1, "base out of range"),
    }
}

/// Each argument gets a line of its own.
pub(super) fn print(host: &mut dyn Host) -> Result<Values> {
    let values = Values::from(host.lua().arguments());
    if values.is_empty() {
        host.print(b"");
    }
    for value in values {
        let text = operators::to_string(host, value)?;
        let Some(line) = host.lua().text_of(text).map(Vec::from) else {
            return fail("'tostring' must return a string to 'print'");
        };
        host.lua().heap.count_bytes(line.len());
        host.print(&line);
    }
    Ok(Values::new())
}

pub(super) fn select(lua: &mut Lua) -> Result<Values> {
    let count = lua.arguments().len() as i32;
    if lua.heap.bytes_of(lua.argument(0)).is_some_and(|text| text.starts_with(b"#")) {
        return one(count - 1);
    }
    let first = match lua.number_argument(0)? {
        from_end @ ..0 => count + from_end,
        first => first.min(count),
    };
    if first < 1 {
        return lua.bad_argument(0, "index out of range");
    }
    Ok(lua.arguments()[first as usize..].into())
}

pub(super) fn pairs(lua: &mut Lua) -> Result<Values> {
    Ok(smallvec![NEXT.into(), lua.table_argument(0)?.into(), Value::NIL])
}

pub(super) fn ipairs(lua: &mut Lua) -> Result<Values> {
    Ok(smallvec![NEXT_ELEMENT.into(), lua.table_argument(0)?.into(), 0.into()])
}

pub(super) fn next(lua: &mut Lua) -> Result<Values> {
    let entry = entry_after(lua, NEXT, lua.argument(1))?;
    if entry.is_empty() { one(Value::NIL) } else { Ok(entry) }
}

pub(super) fn next_element(lua: &mut Lua) -> Result<Values> {
    let key = lua.number_argument(1)?;
    entry_after(lua, NEXT_ELEMENT, key.into())
}

fn entry_after(lua: &mut Lua, iterator: Native, key: Value) -> Result<Values> {
    let table = lua.table_argument(0)?;
    match iterate(&mut lua.heap, iterator.into(), table, key) {
        Some((Value::NIL, _)) => Ok(Values::new()),
        Some((key, value)) => Ok(smallvec![key, value]),
        None => fail("invalid key to 'next'"),
    }
}

pub(super) fn raw_equal(lua: &mut Lua) -> Result<Values> {
    one(lua.any_argument(0)? == lua.any_argument(1)?)
}

pub(super) fn raw_get(lua: &mut Lua) -> Result<Values> {
    let (table, key) = (lua.table_argument(0)?, lua.any_argument(1)?);
    one(lua.heap.search(table).get(key))
}

pub(super) fn raw_set(lua: &mut Lua) -> Result<Values> {
    let (table, key, value) = (lua.table_argument(0)?, lua.any_argument(1)?, lua.any_argument(2)?);
    if key.is_nil() {
        return fail("table index is nil");
    }
    lua.heap.set(table, key, value);
    one(table)
}

pub(super) fn get_metatable(lua: &mut Lua) -> Result<Values> {
    let value = lua.any_argument(0)?;
    let metatable = match value.as_handle() {
        Some(handle) => lua.expose_metatable(handle.class),
        None => lua.metatable(value),
    };
    let shown = lua.heap.event(metatable, Event::Metatable);
    if shown.is_nil() { one(metatable) } else { one(shown) }
}

/// An empty table stands in for the userdata. It has a new metatable, another proxy's, or none.
pub(super) fn new_proxy(lua: &mut Lua) -> Result<Values> {
    let model = Value::from(lua.arguments().first().copied());
    let metatable = lua.metatable(model).or_else(|| model.is_true().then(|| lua.heap.new_table()));
    let proxy = lua.heap.new_table();
    lua.heap[proxy].metatable = metatable;
    one(proxy)
}

pub(super) fn set_metatable(lua: &mut Lua) -> Result<Values> {
    let table = lua.table_argument(0)?;
    let metatable = match lua.arguments().get(1).map(|value| value.variant()) {
        Some(Variant::Nil) => None,
        Some(Variant::Table(metatable)) => Some(metatable),
        _ => return lua.bad_argument(1, "nil or table expected"),
    };
    if !lua.metamethod(table.into(), Event::Metatable).is_nil() {
        return fail("cannot change a protected metatable");
    }
    lua.heap[table].metatable = metatable;
    one(table)
}

/// The function that the first argument is, or gives the level of, unless that is native.
fn script_function(lua: &mut Lua) -> Result<Option<ClosureId>> {
    let mut function = lua.argument(0);
    if !function.is_function() {
        let level = usize::try_from(lua.number_argument_or(0, 1)?).ok();
        let Some(frame) = level.and_then(|level| lua.frame_at_level(level)).flatten() else {
            return lua.bad_argument(0, "invalid level");
        };
        function = frame.function;
    }
    Ok(match (function.variant(), lua.body_of(function)) {
        (Variant::Closure(closure), Some(Body::Script(_))) => Some(closure),
        _ => None,
    })
}

pub(super) fn get_environment(lua: &mut Lua) -> Result<Values> {
    one(script_function(lua)?.map_or(lua.globals, |closure| lua.heap[closure].environment))
}

pub(super) fn set_environment(lua: &mut Lua) -> Result<Values> {
    let environment = lua.table_argument(1)?;
    let Some(closure) = script_function(lua)? else {
        return fail("'setfenv' cannot change the environment of an engine function");
    };
    lua.heap[closure].environment = environment;
    one(closure)
}

pub(super) fn error(lua: &mut Lua) -> Result<Values> {
    let level = lua.number_argument_or(1, 1)?;
    raise(lua, lua.argument(0), level)
}

pub(super) fn assert(lua: &mut Lua) -> Result<Values> {
    if lua.any_argument(0)?.is_true() {
        return Ok(lua.arguments().into());
    }
    let given = Some(lua.argument(1)).filter(|message| !message.is_nil());
    let message = given.unwrap_or_else(|| lua.heap.string("assertion failed!"));
    raise(lua, message, 1)
}

/// A message gets the file and line of the call at `level`.
fn raise(lua: &mut Lua, mut value: Value, level: i32) -> Result<Values> {
    if level > 0 && lua.text_of(value).is_some() {
        let prefix = lua.heap.string(lua.prefix_at_level(level as usize));
        value = lua.join(&[prefix, value])?;
    }
    Err(Error::thrown(value))
}

/// Puts `true` before the results, or gives `false` and the error.
pub(super) fn protected(lua: &mut Lua, outcome: Result<Values>) -> Result<Values> {
    match outcome {
        Ok(mut results) => {
            results.insert(0, true.into());
            Ok(results)
        }
        Err(error) if error.can_be_caught() => Ok(smallvec![false.into(), lua.error_value(&error)]),
        Err(error) => Err(error),
    }
}

pub(super) fn pcall(host: &mut dyn Host) -> Result<Values> {
    let function = host.lua().any_argument(0)?;
    let arguments = Values::from(&host.lua().arguments()[1..]);
    let outcome = call(host, function, &arguments);
    protected(host.lua(), outcome)
}

pub(super) fn xpcall(host: &mut dyn Host) -> Result<Values> {
    let (function, handler) = (host.lua().argument(0), host.lua().any_argument(1)?);
    let outcome = call(host, function, &[]);
    let mut results = protected(host.lua(), outcome)?;
    if !results[0].is_true() {
        results[1] = match call_for_one(host, handler, &results[1..]) {
            Err(error) if error.can_be_caught() => {
                host.lua().heap.string("error in error handling")
            }
            handled => handled?,
        };
    }
    Ok(results)
}

/// The true figure would tell a script when the collector has run.
pub(super) fn kilobytes(_: &mut Lua) -> Result<Values> {
    one(0)
}

/// The collector has no settings, and cannot be stopped.
pub(super) fn collect_garbage(host: &mut dyn Host) -> Result<Values> {
    let lua = host.lua();
    let option = if lua.argument(0).is_nil() { None } else { Some(lua.text_argument(0)?) };
    match option.as_deref() {
        Some(b"count") => kilobytes(lua),
        Some(b"stop" | b"restart") => one(0),
        Some(b"setpause" | b"setstepmul") => one(200),
        Some(b"step") => one(true),
        Some(b"collect") | None => {
            lua.heap.count_bytes(lua.heap.size());
            collect(host, WeakEntries::Clear).and_then(|()| one(0))
        }
        Some(_) => lua.bad_argument(0, "invalid option"),
    }
}
