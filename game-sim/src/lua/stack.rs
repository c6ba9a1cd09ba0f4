//! The calls in progress, and their registers.

use std::ops::Range;

use super::code::{Address, Count};
use super::error::{Error, ErrorKind, Result};
use super::value::Value;

/// Every call has this many slots from its base on, so a `u8` register needs no bounds check.
pub(super) const WINDOW: usize = 256;

const MAX_FRAMES: usize = 20_000;
const MAX_SLOTS: usize = 1 << 20;

#[derive(Clone, Default, Hash)]
pub struct Stack {
    pub(super) slots: Vec<Value>,
    pub(super) frames: Vec<Frame>,
    /// Where the last open run of values ends.
    pub(super) open_end: usize,
    /// How much of its memory the heap has been told of.
    counted: usize,
}

/// A call. Between `start` and `base` are the arguments of a function that takes `...`.
#[derive(Clone, Copy, Hash)]
pub(super) struct Frame {
    pub function: Value,
    /// The slot that the function was in, where its results go.
    pub start: usize,
    /// Its registers are from `base` to `end`. A native's are its arguments.
    pub base: usize,
    pub end: usize,
    /// The next instruction, unless it is native.
    pub pc: Address,
    pub is_native: bool,
    /// Whether it has taken the place of the call that made it.
    pub is_tail_call: bool,
    /// How many results its caller wants.
    pub results: Count,
}

impl Stack {
    /// The first slot that no call uses.
    #[inline]
    pub(super) fn top(&self) -> usize {
        self.frames.last().map_or(0, |frame| frame.end)
    }

    /// The running call.
    #[inline]
    pub(super) fn frame(&self) -> &Frame {
        self.frames.last().expect("only a running function asks for its frame")
    }

    #[inline]
    pub(super) fn frame_mut(&mut self) -> &mut Frame {
        self.frames.last_mut().expect("only a running function asks for its frame")
    }

    /// Makes sure that there is a window of slots from `slot` on.
    #[inline]
    pub(super) fn reserve(&mut self, slot: usize) -> Result<()> {
        if slot + WINDOW > self.slots.len() {
            if slot > MAX_SLOTS {
                return Err(overflow());
            }
            self.slots.resize(slot + WINDOW, Value::NIL);
        }
        Ok(())
    }

    #[inline]
    pub(super) fn push(&mut self, frame: Frame) -> Result<()> {
        if self.frames.len() == MAX_FRAMES {
            return Err(overflow());
        }
        self.frames.push(frame);
        Ok(())
    }

    /// Puts values in the slots from `start` on.
    #[inline]
    pub(super) fn write(&mut self, start: usize, values: &[Value]) -> Result<()> {
        self.reserve(start + values.len())?;
        self.slots[start..].iter_mut().zip(values).for_each(|(slot, &value)| *slot = value);
        Ok(())
    }

    /// Copies slots down the stack. Most runs are too short for a call of `memmove` to pay.
    #[inline]
    pub(super) fn move_down(&mut self, from: Range<usize>, to: usize) {
        for (to, from) in (to..).zip(from) {
            self.slots[to] = self.slots[from];
        }
    }

    /// Ends a run of `count` values at `start`, with nils if more are `wanted`.
    #[inline]
    pub(super) fn end_run(&mut self, start: usize, count: usize, wanted: Count) {
        self.open_end = start + count;
        for slot in self.open_end..start + usize::from(wanted.unwrap_or(0)) {
            self.slots[slot] = Value::NIL;
        }
    }

    /// The slots of a run that starts at `start`.
    #[inline]
    pub(super) fn run(&self, start: usize, count: Count) -> Range<usize> {
        start..count.map_or(self.open_end, |count| start + usize::from(count))
    }

    /// Keeps one value alive for the running native function, in the slot that it was called from.
    pub(super) fn hold(&mut self, value: Value) {
        let start = self.frame().start;
        self.slots[start] = value;
    }

    /// Clears what calls that have returned left behind.
    pub(super) fn forget_unused(&mut self) {
        let top = self.top();
        let length = self.slots.len().min(top + WINDOW);
        self.slots.truncate(top);
        self.slots.resize(length, Value::NIL);
    }

    /// Every value that it keeps alive.
    pub(super) fn values(&self) -> impl Iterator<Item = Value> {
        let functions = self.frames.iter().map(|frame| frame.function);
        self.slots[..self.top()].iter().copied().chain(functions)
    }

    /// The memory that it has grown by since this was last asked.
    pub(super) fn take_growth(&mut self) -> usize {
        let bytes = self.bytes();
        bytes.saturating_sub(std::mem::replace(&mut self.counted, bytes))
    }

    pub(super) fn bytes(&self) -> usize {
        size_of_val(&*self.slots) + size_of_val(&*self.frames)
    }
}

pub(super) fn overflow() -> Error {
    Error::of_kind(ErrorKind::StackOverflow, "stack overflow")
}
