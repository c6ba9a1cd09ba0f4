//! `coroutine`. Resuming one swaps its stack with the running one, and runs the interpreter on it.

use super::base::protected;
use super::{RESUME_WRAPPED, one};
use crate::lua::call::{nested, start_call};
use crate::lua::error::{Error, ErrorKind, Result};
use crate::lua::heap::{Body, Status};
use crate::lua::stack::Stack;
use crate::lua::value::{CoroutineId, Value, Values, Variant};
use crate::lua::{Host, Lua, interpreter};

fn new_coroutine(lua: &mut Lua) -> Result<Value> {
    match lua.body_of(lua.argument(0)) {
        Some(Body::Script(_)) => Ok(lua.heap.add_coroutine(lua.argument(0))),
        _ => lua.bad_argument(0, "Lua function expected"),
    }
}

fn as_coroutine(lua: &Lua, value: Value) -> Result<CoroutineId> {
    match value.variant() {
        Variant::Coroutine(id) => Ok(id),
        _ => lua.bad_argument(0, "coroutine expected"),
    }
}

pub(super) fn create(lua: &mut Lua) -> Result<Values> {
    one(new_coroutine(lua)?)
}

pub(super) fn wrap(lua: &mut Lua) -> Result<Values> {
    let coroutine = new_coroutine(lua)?;
    one(lua.heap.bind(RESUME_WRAPPED, &[coroutine]))
}

pub(super) fn running(lua: &mut Lua) -> Result<Values> {
    one(lua.resumed.last().copied())
}

fn status_name(lua: &Lua, id: CoroutineId) -> &'static str {
    match lua.heap[id].status {
        Status::New(_) | Status::Suspended => "suspended",
        Status::Resumed if lua.resumed.last() == Some(&id) => "running",
        Status::Resumed => "normal",
        Status::Dead => "dead",
    }
}

pub(super) fn status(lua: &mut Lua) -> Result<Values> {
    one(lua.heap.string(status_name(lua, as_coroutine(lua, lua.argument(0))?)))
}

/// Its frame stays on the stack, with what it yields, until the coroutine is resumed.
pub(super) fn suspend(_: &mut Lua) -> Result<Values> {
    Err(Error::of_kind(ErrorKind::Yield, ""))
}

pub(super) fn resume(host: &mut dyn Host) -> Result<Values> {
    let lua = host.lua();
    let id = as_coroutine(lua, lua.argument(0))?;
    let arguments = Values::from(&lua.arguments()[1..]);
    let outcome = run(host, id, &arguments);
    protected(host.lua(), outcome)
}

pub(super) fn resume_wrapped(host: &mut dyn Host) -> Result<Values> {
    let lua = host.lua();
    let coroutine = lua.upvalues()[0];
    let (id, arguments) = (as_coroutine(lua, coroutine)?, Values::from(lua.arguments()));
    run(host, id, &arguments)
}

/// Runs a coroutine until it yields or ends.
fn run(host: &mut dyn Host, id: CoroutineId, arguments: &[Value]) -> Result<Values> {
    let lua = host.lua();
    let status = lua.heap[id].status;
    if matches!(status, Status::Dead | Status::Resumed) {
        return Err(Error::new(format!("cannot resume {} coroutine", status_name(lua, id))));
    }
    lua.heap.allocate(lua.stack.take_growth());
    lua.heap[id].status = Status::Resumed;
    std::mem::swap(&mut lua.stack, &mut lua.heap[id].stack);
    lua.resumed.push(id);

    let outcome = nested(host, |host| {
        match status {
            Status::New(function) => start_call(host, function, arguments)?,
            _ => host.lua().return_values(arguments)?,
        }
        interpreter::run(host, 0)
    });

    let lua = host.lua();
    let (status, results) = match outcome {
        Ok(()) => (Status::Dead, Ok(lua.stack.slots[..lua.stack.open_end].into())),
        Err(it) if it.kind() == ErrorKind::Yield => (Status::Suspended, Ok(lua.arguments().into())),
        Err(error) => (Status::Dead, Err(lua.locate(error))),
    };
    lua.heap.allocate(lua.stack.take_growth());
    if status == Status::Dead {
        lua.stack = Stack::default();
    }
    lua.resumed.pop();
    std::mem::swap(&mut lua.stack, &mut lua.heap[id].stack);
    lua.heap[id].status = status;
    results
}
