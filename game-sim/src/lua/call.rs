//! Starting and ending calls.
//!
//! A script's call of a script only pushes a frame. A call from Rust, such as of a hook or a
//! metamethod, runs the interpreter anew, and so uses the machine's own stack.

use std::ops::Range;

use super::code::{Count, PrototypeId};
use super::collector::{WeakEntries, collect};
use super::error::{Error, ErrorKind, Result};
use super::heap::{Body, Event};
use super::stack::{Frame, overflow};
use super::value::{Native, Value, Values, Variant};
use super::{Host, Lua, interpreter, library};

/// How deep calls from Rust may go inside each other.
const MAX_NESTING: u32 = 200;

/// Calls anything that can be called, and returns its results.
pub fn call(host: &mut dyn Host, function: Value, arguments: &[Value]) -> Result<Values> {
    let results = call_in_place(host, function, arguments)?;
    Ok(host.lua().stack.slots[results].into())
}

/// [`call`], for its first result.
#[inline]
pub fn call_for_one(host: &mut dyn Host, function: Value, arguments: &[Value]) -> Result<Value> {
    let mut results = call_in_place(host, function, arguments)?;
    Ok(results.next().map(|slot| host.lua().stack.slots[slot]).into())
}

/// Returns the slots that hold the results.
fn call_in_place(
    host: &mut dyn Host,
    function: Value,
    arguments: &[Value],
) -> Result<Range<usize>> {
    let lua = host.lua();
    let (depth, start) = (lua.stack.frames.len(), lua.stack.top());
    let outcome = nested(host, |host| {
        start_call(host, function, arguments)?;
        interpreter::run(host, depth)
    });
    let lua = host.lua();
    outcome.map(|()| start..lua.stack.open_end).map_err(|error| {
        let error = lua.locate(match error.kind() {
            ErrorKind::Yield => Error::new("attempt to yield across metamethod/C-call boundary"),
            _ => error,
        });
        lua.stack.frames.truncate(depth);
        error
    })
}

/// Runs something that takes room on the machine's stack.
#[inline]
pub(super) fn nested(
    host: &mut dyn Host,
    run: impl FnOnce(&mut dyn Host) -> Result<()>,
) -> Result<()> {
    let nesting = host.lua().nesting;
    if nesting == MAX_NESTING {
        return Err(overflow());
    }
    host.lua().nesting = nesting + 1;
    let outcome = run(host);
    host.lua().nesting = nesting;
    outcome
}

/// [`enter`]s a function above the running one.
#[inline]
pub(super) fn start_call(host: &mut dyn Host, function: Value, arguments: &[Value]) -> Result<()> {
    let stack = &mut host.lua().stack;
    let start = stack.top();
    stack.write(start + 1, arguments)?;
    stack.slots[start] = function;
    enter(host, start, arguments.len(), None)
}

/// Calls the function in slot `start` with the `count` values after it. A native one is run to
/// its end. A script's gets its frame, for the interpreter to go on with.
#[inline]
pub(super) fn enter(host: &mut dyn Host, start: usize, count: usize, results: Count) -> Result<()> {
    let lua = host.lua();
    let function = lua.stack.slots[start];
    let Some(body) = lua.body_of(function) else {
        lua.insert_call_handler(start, count)?;
        return enter(host, start, count + 1, results);
    };
    let (base, end) = (start + 1, start + 1 + count);
    let frame =
        Frame { function, start, base, end, pc: 0, is_native: true, is_tail_call: false, results };
    match body {
        Body::Script(prototype) => lua.push_script(prototype, frame)?,
        _ => lua.stack.push(frame)?,
    }
    if lua.heap.step() {
        attend_to_limits(host)?;
    }
    let values = match body {
        Body::Script(_) => return Ok(()),
        Body::Native(Native::Library(number)) => library::call(host, number)?,
        Body::Native(Native::Host(number)) => host.call(number)?,
        Body::Collected => Values::new(),
    };
    host.lua().return_values(&values)
}

/// Stops a script that has run too long, and collects garbage if that is due.
#[cold]
pub(super) fn attend_to_limits(host: &mut dyn Host) -> Result<()> {
    let heap = &mut host.lua().heap;
    heap.spend(0)?;
    if heap.is_collection_due() { collect(host, WeakEntries::Keep) } else { Ok(()) }
}

impl Lua {
    #[inline]
    pub(super) fn body_of(&self, function: Value) -> Option<Body> {
        match function.variant() {
            Variant::Closure(closure) => Some(self.heap[closure].body),
            Variant::Native(native) => Some(Body::Native(native)),
            _ => None,
        }
    }

    /// Makes the value in slot `start` the first argument of its `__call`.
    #[cold]
    fn insert_call_handler(&mut self, start: usize, count: usize) -> Result<()> {
        let callee = self.stack.slots[start];
        let handler = self.metamethod(callee, Event::Call);
        if !handler.is_function() {
            return Err(self.type_error("call", callee, Some(0)));
        }
        self.stack.reserve(start + count + 1)?;
        self.stack.slots.copy_within(start..=start + count, start + 1);
        self.stack.slots[start] = handler;
        Ok(())
    }

    /// `frame` is as a native would have it, with the arguments as its registers.
    #[inline]
    fn push_script(&mut self, prototype: PrototypeId, frame: Frame) -> Result<()> {
        let prototype = &self.program.prototypes[prototype.0 as usize];
        let given = (frame.end - frame.base).min(prototype.parameters.into());
        let base = if prototype.has_varargs { frame.end } else { frame.base };
        self.stack.reserve(base)?;
        if prototype.has_varargs {
            self.stack.slots.copy_within(frame.base..frame.base + given, base);
        }
        self.stack.end_run(base, given, Some(prototype.parameters));
        let end = base + usize::from(prototype.registers);
        self.stack.push(Frame { base, end, pc: prototype.entry, is_native: false, ..frame })
    }

    /// Ends the running call, with the values in some of its slots as its results.
    #[inline]
    pub(super) fn return_slots(&mut self, slots: Range<usize>) {
        let Frame { start, results, .. } = *self.stack.frame();
        self.stack.frames.pop();
        self.stack.move_down(slots.clone(), start);
        self.stack.end_run(start, slots.len(), results);
    }

    /// Ends the running call with these results.
    #[inline]
    pub(super) fn return_values(&mut self, values: &[Value]) -> Result<()> {
        let Frame { start, results, .. } = *self.stack.frame();
        self.stack.write(start, values)?;
        self.stack.frames.pop();
        self.stack.end_run(start, values.len(), results);
        self.heap.count_bytes(size_of_val(values));
        Ok(())
    }

    /// The arguments of the running native function.
    #[inline]
    pub fn arguments(&self) -> &[Value] {
        let frame = self.stack.frame();
        &self.stack.slots[frame.base..frame.end]
    }

    /// The running function.
    pub fn callee(&self) -> Value {
        self.stack.frame().function
    }

    /// The values that the running native function was [bound](super::Heap::bind) to.
    pub fn upvalues(&mut self) -> &mut [Value] {
        match self.stack.frame().function.variant() {
            Variant::Closure(closure) => &mut self.heap[closure].upvalues,
            _ => &mut [],
        }
    }
}
