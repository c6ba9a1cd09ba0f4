//! The instructions that may call a function or fail.

use crate::lua::call::{attend_to_limits, enter};
use crate::lua::code::{Address, Capture, Count, Op, PrototypeId, Register};
use crate::lua::error::{Result, fail};
use crate::lua::heap::{Body, Closure};
use crate::lua::stack::Frame;
use crate::lua::table::Table;
use crate::lua::value::{Value, Values};
use crate::lua::{Host, Lua, operators};

#[inline]
pub(super) fn execute(host: &mut dyn Host, op: Op) -> Result<()> {
    let lua = host.lua();
    let base = lua.stack.frame().base;
    let slot = |register: Register| base + usize::from(register);
    let r = |register: Register| lua.stack.slots[slot(register)];

    let (to, value) = match op {
        Op::Call { function, arguments, results } => {
            let count = lua.stack.run(slot(function) + 1, arguments).len();
            return enter(host, slot(function), count, results);
        }
        Op::TailCall { function, arguments } => return tail_call(host, slot(function), arguments),
        Op::Return { first, count } => {
            lua.return_slots(lua.stack.run(slot(first), count));
            return Ok(());
        }
        Op::Iterate { state, variables } => {
            lua.stack.slots.copy_within(slot(state)..slot(state) + 3, slot(state) + 3);
            return enter(host, slot(state) + 3, 2, Some(variables));
        }
        Op::Varargs { to, count } => return copy_varargs(lua, slot(to), count),

        Op::GetGlobal { to, name } => {
            let environment = environment(lua);
            (to, operators::get(host, environment, name)?)
        }
        Op::Get { to, object, key } => {
            let (object, key) = (r(object), r(key));
            (to, operators::get(host, object, key)?)
        }
        Op::GetField { to, object, key } => {
            let object = r(object);
            (to, operators::get(host, object, key)?)
        }
        Op::SetGlobal { name, from } => {
            let (environment, value) = (environment(lua), r(from));
            return operators::set(host, environment, name, value);
        }
        Op::Set { object, key, from } => {
            let (object, key, value) = (r(object), r(key), r(from));
            return operators::set(host, object, key, value);
        }
        Op::SetField { object, key, from } => {
            let (object, value) = (r(object), r(from));
            return operators::set(host, object, key, value);
        }
        Op::NewTable { to, array, nodes } => {
            (to, lua.heap.add_table(Table::with_room(array as usize, nodes as usize)).into())
        }
        Op::SetList { table, count, stored } => {
            set_list(lua, slot(table), count, stored as usize);
            return Ok(());
        }
        Op::Closure { to, prototype } => (to, new_closure(lua, prototype)),

        Op::Arithmetic { op, to, a, b } => {
            let operands = [r(a), r(b)];
            (to, operators::arithmetic(host, op, operands)?)
        }
        Op::ArithmeticConstant { op, to, a, b } => {
            let operands = [r(a), b.into()];
            (to, operators::arithmetic(host, op, operands)?)
        }
        Op::Unary { op, to, from } => {
            let operand = r(from);
            (to, operators::unary(host, op, operand)?)
        }
        Op::Concat { to, first, count } => {
            let parts = Values::from(&lua.stack.slots[lua.stack.run(slot(first), Some(count))]);
            (to, operators::concat(host, parts)?)
        }

        Op::JumpIfEqual { a, b, when, target } => {
            let operands = [r(a), r(b)];
            let is_equal = operators::equal(host, operands)?;
            return jump_if(host, is_equal == when, target);
        }
        Op::JumpIfOrdered { order, a, b, when, target } => {
            let operands = [r(a), r(b)];
            let holds = operators::ordered(host, order, operands)?;
            return jump_if(host, holds == when, target);
        }
        Op::JumpIfOrderedConstant { order, a, b, when, target } => {
            let operands = [r(a), b.into()];
            let holds = operators::ordered(host, order, operands)?;
            return jump_if(host, holds == when, target);
        }
        Op::StartCount { state, target } => {
            start_count(lua, slot(state))?;
            return jump_if(host, true, target);
        }
        Op::Loop { target } | Op::Count { target, .. } | Op::LoopUnlessNil { target, .. } => {
            attend_to_limits(host)?;
            return jump_if(host, true, target);
        }
        _ => return execute(host, op.general().expect("the fast half finishes all the rest")),
    };
    host.lua().stack.slots[slot(to)] = value;
    Ok(())
}

fn jump_if(host: &mut dyn Host, is_taken: bool, target: Address) -> Result<()> {
    if is_taken {
        host.lua().stack.frame_mut().pc = target;
    }
    Ok(())
}

fn running(lua: &Lua) -> &Closure {
    &lua.heap[lua.stack.frame().function.closure()]
}

fn environment(lua: &Lua) -> Value {
    running(lua).environment.into()
}

/// A script's function takes the place of the running one. Anything else is an ordinary call.
fn tail_call(host: &mut dyn Host, function: usize, arguments: Count) -> Result<()> {
    let lua = host.lua();
    let arguments = lua.stack.run(function + 1, arguments);
    let Some(Body::Script(_)) = lua.body_of(lua.stack.slots[function]) else {
        return enter(host, function, arguments.len(), None);
    };
    let Frame { start, results, .. } = *lua.stack.frame();
    lua.stack.move_down(function..arguments.end, start);
    lua.stack.frames.pop();
    enter(host, start, arguments.len(), results)?;
    host.lua().stack.frame_mut().is_tail_call = true;
    Ok(())
}

fn copy_varargs(lua: &mut Lua, to: usize, wanted: Count) -> Result<()> {
    let Body::Script(id) = running(lua).body else { return Ok(()) };
    let Frame { start, base, .. } = *lua.stack.frame();
    let first = start + 1 + usize::from(lua.program.prototypes[id.0 as usize].parameters);
    let count = base.saturating_sub(first).min(wanted.map_or(usize::MAX, usize::from));
    lua.stack.reserve(to + count)?;
    lua.stack.slots.copy_within(first..first + count, to);
    lua.stack.end_run(to, count, wanted);
    lua.heap.count_bytes(count * size_of::<Value>());
    Ok(())
}

fn set_list(Lua { heap, stack, .. }: &mut Lua, table: usize, count: Count, stored: usize) {
    let values = &stack.slots[stack.run(table + 1, count)];
    let Some(table) = stack.slots[table].as_table() else { return };
    if heap[table].reserve_array(stored + values.len()) {
        heap.allocate(heap[table].bytes());
    }
    for (key, &value) in (stored as i32 + 1..).zip(values) {
        heap.set(table, key.into(), value);
    }
}

fn new_closure(lua: &mut Lua, prototype: PrototypeId) -> Value {
    let (maker, base) = (running(lua), lua.stack.frame().base);
    let captures = lua.program.prototypes[prototype.0 as usize].captures.iter();
    let upvalues = captures.map(|&capture| match capture {
        Capture::Register(register) => lua.stack.slots[base + usize::from(register)],
        Capture::Upvalue(index) => maker.upvalues[usize::from(index)],
    });
    let (body, environment) = (Body::Script(prototype), maker.environment);
    let closure = Closure { body, upvalues: upvalues.collect(), environment };
    lua.heap.add_closure(closure)
}

/// Makes the counter, limit and step numbers, and sets the counter one step back.
fn start_count(lua: &mut Lua, state: usize) -> Result<()> {
    let mut numbers = [0; 3];
    for (index, part) in ["initial value", "limit", "step"].into_iter().enumerate() {
        let Some(number) = lua.to_number(lua.stack.slots[state + index]) else {
            return fail(format!("'for' {part} must be a number"));
        };
        numbers[index] = number;
    }
    numbers[0] = numbers[0].wrapping_sub(numbers[2]);
    lua.stack.write(state, &numbers.map(Value::from))
}
