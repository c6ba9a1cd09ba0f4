//! The instructions that need no call and cannot fail.

use std::ops::{Index, IndexMut};

use crate::lua::code::{Op, Register};
use crate::lua::heap::{Event, Heap};
use crate::lua::stack::WINDOW;
use crate::lua::syntax::Arithmetic::{Add, And, Divide, Multiply, Remainder, Subtract};
use crate::lua::syntax::UnaryOp;
use crate::lua::value::{CellId, ClosureId, TableId, Value};
use crate::lua::{Lua, library};

/// How many tables a look-up goes through here, by `__index`.
const MAX_INHERITED: usize = 8;

struct Registers<'a>(&'a mut [Value; WINDOW]);

impl Index<Register> for Registers<'_> {
    type Output = Value;

    #[inline]
    fn index(&self, register: Register) -> &Value {
        &self.0[usize::from(register)]
    }
}

impl IndexMut<Register> for Registers<'_> {
    #[inline]
    fn index_mut(&mut self, register: Register) -> &mut Value {
        &mut self.0[usize::from(register)]
    }
}

/// Runs the innermost call, and returns the first instruction that it cannot finish.
pub(super) fn run(Lua { program, heap, stack, .. }: &mut Lua) -> Op {
    let frame = stack.frames.last_mut().expect("a script is running");
    let window = stack.slots[frame.base..].first_chunk_mut().expect("every call has its window");
    let (code, mut r) = (&program.code[..], Registers(window));
    let (closure, mut pc) = (frame.function.closure(), frame.pc as usize);

    /// The value in an `Option`. Without one, the instruction is left to the slow half.
    macro_rules! or_slow {
        ($option:expr) => {
            match $option {
                Some(value) => value,
                None => break,
            }
        };
    }
    macro_rules! number {
        ($register:expr) => {
            or_slow!(r[$register].as_number())
        };
    }
    macro_rules! apply {
        ($op:expr, $register:expr, $number:expr) => {
            Value::from(or_slow!($op.apply(number!($register), $number)))
        };
    }
    macro_rules! jump_if {
        ($test:expr, $target:expr) => {
            if $test {
                // This keeps it a branch, which the processor predicts sooner than the dispatch.
                std::hint::cold_path();
                pc = $target as usize;
            }
        };
    }
    /// The slow half makes the jump if the limits need attention.
    macro_rules! loop_to {
        ($target:expr) => {{
            if heap.step() {
                break;
            }
            pc = $target as usize;
        }};
    }

    loop {
        pc += 1;
        match code[pc - 1] {
            Op::Move { to, from } => r[to] = r[from],
            Op::Load { to, value } => r[to] = value,
            Op::NewCell { at } => r[at] = heap.add_cell(r[at]),
            Op::GetCell { to, cell } => r[to] = heap[r[cell].cell()],
            Op::SetCell { cell, from } => heap[r[cell].cell()] = r[from],
            Op::GetUpvalue { to, index } => r[to] = heap[closure].upvalues[usize::from(index)],
            Op::GetUpvalueCell { to, index } => r[to] = heap[upvalue_cell(heap, closure, index)],
            Op::SetUpvalueCell { index, from } => {
                let cell = upvalue_cell(heap, closure, index);
                heap[cell] = r[from];
            }
            Op::GetGlobal { to, name } => {
                let environment = heap[closure].environment;
                r[to] = or_slow!(look_up(heap, environment, name));
            }
            Op::Get { to, object, key } => {
                r[to] = or_slow!(look_up(heap, or_slow!(r[object].as_table()), r[key]));
            }
            Op::GetField { to, object, key } => {
                r[to] = or_slow!(look_up(heap, or_slow!(r[object].as_table()), key));
            }
            Op::Set { object, key, from } => or_slow!(store(heap, r[object], r[key], r[from])),
            Op::SetField { object, key, from } => or_slow!(store(heap, r[object], key, r[from])),

            Op::Arithmetic { op, to, a, b } => r[to] = apply!(op, a, number!(b)),
            Op::ArithmeticConstant { op, to, a, b } => r[to] = apply!(op, a, b),
            Op::Add { to, a, b } => r[to] = apply!(Add, a, number!(b)),
            Op::Subtract { to, a, b } => r[to] = apply!(Subtract, a, number!(b)),
            Op::Multiply { to, a, b } => r[to] = apply!(Multiply, a, number!(b)),
            Op::AddConstant { to, a, b } => r[to] = apply!(Add, a, b),
            Op::SubtractConstant { to, a, b } => r[to] = apply!(Subtract, a, b),
            Op::MultiplyConstant { to, a, b } => r[to] = apply!(Multiply, a, b),
            Op::DivideConstant { to, a, b } => r[to] = apply!(Divide, a, b),
            Op::RemainderConstant { to, a, b } => r[to] = apply!(Remainder, a, b),
            Op::AndConstant { to, a, b } => r[to] = apply!(And, a, b),
            Op::Unary { op, to, from } => {
                r[to] = Value::from(match op {
                    UnaryOp::Negate => number!(from).wrapping_neg(),
                    UnaryOp::Invert => !number!(from),
                    UnaryOp::Length => {
                        let table = &heap[or_slow!(r[from].as_table())];
                        or_slow!(table.metatable.is_none().then(|| table.length()))
                    }
                });
            }

            Op::Jump { target } => pc = target as usize,
            Op::Loop { target } => loop_to!(target),
            Op::JumpIf { value, when, target } => jump_if!(r[value].is_true() == when, target),
            Op::JumpIfEqual { a, b, when, target } => {
                let (a, b) = (r[a], r[b]);
                if a != b && a.as_table().is_some_and(|table| heap[table].metatable.is_some()) {
                    break;
                }
                jump_if!((a == b) == when, target);
            }
            Op::JumpIfEqualConstant { a, b, when, target } => jump_if!((r[a] == b) == when, target),
            Op::JumpIfOrdered { order, a, b, when, target } => {
                let (a, b) = (number!(a), number!(b));
                jump_if!(order.admits(a.cmp(&b)) == when, target);
            }
            Op::JumpIfOrderedConstant { order, a, b, when, target } => {
                jump_if!(order.admits(number!(a).cmp(&b)) == when, target);
            }

            Op::Count { state, target } => {
                let [counter, limit, step] = [0, 1, 2].map(|it| r[state + it].payload() as i32);
                let counter = counter.wrapping_add(step);
                if if step > 0 { counter <= limit } else { limit <= counter } {
                    (r[state], r[state + 3]) = (counter.into(), counter.into());
                    loop_to!(target);
                }
            }
            Op::Iterate { state, variables: ..=2 } => {
                let table = or_slow!(r[state + 1].as_table());
                (r[state + 3], r[state + 4]) =
                    or_slow!(library::iterate(heap, r[state], table, r[state + 2]));
            }
            Op::LoopUnlessNil { state, target } => {
                if !r[state + 3].is_nil() {
                    r[state + 2] = r[state + 3];
                    loop_to!(target);
                }
            }
            _ => break,
        }
    }
    frame.pc = pc as u32;
    code[pc - 1]
}

#[inline]
fn upvalue_cell(heap: &Heap, closure: ClosureId, index: u8) -> CellId {
    heap[closure].upvalues[usize::from(index)].cell()
}

/// A table's field, unless a function has to be asked for it.
#[inline(always)]
fn look_up(heap: &mut Heap, table: TableId, key: Value) -> Option<Value> {
    let value = heap.search(table).get(key);
    if value.is_nil() { inherited(heap, table, key) } else { Some(value) }
}

#[inline(never)]
fn inherited(heap: &mut Heap, mut table: TableId, key: Value) -> Option<Value> {
    for _ in 0..MAX_INHERITED {
        let parent = heap.event(heap[table].metatable, Event::Index);
        if parent.is_nil() {
            return Some(Value::NIL);
        }
        table = parent.as_table()?;
        let value = heap.search(table).get(key);
        if !value.is_nil() {
            return Some(value);
        }
    }
    None
}

/// Stores in a table that has no metatable.
#[inline(always)]
fn store(heap: &mut Heap, object: Value, key: Value, value: Value) -> Option<()> {
    let table = object.as_table().filter(|&it| heap[it].metatable.is_none() && !key.is_nil())?;
    match heap.search(table).existing(key) {
        Some(slot) => *slot = value,
        None => heap.set(table, key, value),
    }
    Some(())
}
