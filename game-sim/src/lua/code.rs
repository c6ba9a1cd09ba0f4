//! Compiled code, for a register machine.

use super::syntax::{Arithmetic, Order, UnaryOp};
use super::value::{StringId, Value};

/// One of a call's own slots on the stack.
pub(super) type Register = u8;

/// How many values there are in a run of registers. With none, the run is *open*: it ends where
/// the last call or `...` ended its results.
pub(super) type Count = Option<u8>;

/// The place of an instruction in the [`Program`].
pub(super) type Address = u32;

/// An instruction. A jump with a `when` is taken if its test gives that.
#[derive(Clone, Copy, Debug)]
#[rustfmt::skip]
pub(super) enum Op {
    Move { to: Register, from: Register },
    Load { to: Register, value: Value },
    /// Puts the register's value in a new cell, and the cell in the register.
    NewCell { at: Register },
    GetCell { to: Register, cell: Register },
    SetCell { cell: Register, from: Register },
    GetUpvalue { to: Register, index: u8 },
    GetUpvalueCell { to: Register, index: u8 },
    SetUpvalueCell { index: u8, from: Register },
    GetGlobal { to: Register, name: Value },
    SetGlobal { name: Value, from: Register },
    Get { to: Register, object: Register, key: Register },
    GetField { to: Register, object: Register, key: Value },
    Set { object: Register, key: Register, from: Register },
    SetField { object: Register, key: Value, from: Register },
    NewTable { to: Register, array: u32, nodes: u32 },
    /// Stores the registers after `table` under the keys after `stored`.
    SetList { table: Register, count: Count, stored: u32 },
    Closure { to: Register, prototype: PrototypeId },
    Varargs { to: Register, count: Count },

    Arithmetic { op: Arithmetic, to: Register, a: Register, b: Register },
    ArithmeticConstant { op: Arithmetic, to: Register, a: Register, b: i32 },
    // The commonest of those, which save the interpreter a second dispatch.
    Add { to: Register, a: Register, b: Register },
    Subtract { to: Register, a: Register, b: Register },
    Multiply { to: Register, a: Register, b: Register },
    AddConstant { to: Register, a: Register, b: i32 },
    SubtractConstant { to: Register, a: Register, b: i32 },
    MultiplyConstant { to: Register, a: Register, b: i32 },
    DivideConstant { to: Register, a: Register, b: i32 },
    RemainderConstant { to: Register, a: Register, b: i32 },
    AndConstant { to: Register, a: Register, b: i32 },
    Unary { op: UnaryOp, to: Register, from: Register },
    Concat { to: Register, first: Register, count: u8 },

    Jump { target: Address },
    /// A jump back, which counts a step.
    Loop { target: Address },
    JumpIf { value: Register, when: bool, target: Address },
    JumpIfEqual { a: Register, b: Register, when: bool, target: Address },
    JumpIfEqualConstant { a: Register, b: Value, when: bool, target: Address },
    JumpIfOrdered { order: Order, a: Register, b: Register, when: bool, target: Address },
    JumpIfOrderedConstant { order: Order, a: Register, b: i32, when: bool, target: Address },

    /// `state` and the next three registers are the counter, limit, step and loop variable.
    StartCount { state: Register, target: Address },
    Count { state: Register, target: Address },
    /// `state` and the next two registers are the iterator, its subject and the last key. It is
    /// called with them, and its results go in the loop's variables, which come next.
    Iterate { state: Register, variables: u8 },
    /// Goes round again unless the first variable is nil.
    LoopUnlessNil { state: Register, target: Address },

    /// The arguments follow the function, and the results replace it.
    Call { function: Register, arguments: Count, results: Count },
    /// A `Return` of the open results follows, in case the function is native.
    TailCall { function: Register, arguments: Count },
    Return { first: Register, count: Count },
}

macro_rules! shortcuts {
    ($($shortcut:ident = $general:ident($op:ident);)+) => {
        impl Op {
            /// The quickest instruction that does the same.
            pub fn shortcut(self) -> Self {
                match self {
                    $(Self::$general { op: Arithmetic::$op, to, a, b } => Self::$shortcut { to, a, b },)+
                    _ => self,
                }
            }

            /// The instruction that this one is a shortcut for, if any.
            pub fn general(self) -> Option<Self> {
                match self {
                    $(Self::$shortcut { to, a, b } => Some(Self::$general { op: Arithmetic::$op, to, a, b }),)+
                    _ => None,
                }
            }
        }
    };
}

shortcuts! {
    Add = Arithmetic(Add);
    Subtract = Arithmetic(Subtract);
    Multiply = Arithmetic(Multiply);
    AddConstant = ArithmeticConstant(Add);
    SubtractConstant = ArithmeticConstant(Subtract);
    MultiplyConstant = ArithmeticConstant(Multiply);
    DivideConstant = ArithmeticConstant(Divide);
    RemainderConstant = ArithmeticConstant(Remainder);
    AndConstant = ArithmeticConstant(And);
}

impl Op {
    pub fn target_mut(&mut self) -> Option<&mut Address> {
        match self {
            Self::Jump { target }
            | Self::JumpIf { target, .. }
            | Self::JumpIfEqual { target, .. }
            | Self::JumpIfEqualConstant { target, .. }
            | Self::JumpIfOrdered { target, .. }
            | Self::JumpIfOrderedConstant { target, .. }
            | Self::StartCount { target, .. } => Some(target),
            _ => None,
        }
    }
}

/// What an error message says of an instruction.
#[derive(Clone, Copy, Default)]
pub(super) struct Site {
    pub file: u32,
    pub line: u32,
    /// Where the origins of its operands start in the program's list. The next site's end them.
    pub origins: u32,
}

/// Such as "local" and "x".
#[derive(Clone, Copy)]
pub(super) struct Origin {
    pub kind: OriginKind,
    pub name: StringId,
}

#[derive(Clone, Copy, strum::Display)]
#[strum(serialize_all = "lowercase")]
pub(super) enum OriginKind {
    Local,
    Upvalue,
    Global,
    Field,
    Method,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct PrototypeId(pub u32);

/// A function as it is written.
#[derive(Clone)]
pub(super) struct Prototype {
    /// The instruction before it never runs. Its site is that of a call that has just begun.
    pub entry: Address,
    pub parameters: u8,
    pub has_varargs: bool,
    pub registers: u8,
    /// Where the function that makes a closure of it finds each upvalue.
    pub captures: Box<[Capture]>,
}

#[derive(Clone, Copy)]
pub(super) enum Capture {
    Register(Register),
    Upvalue(u8),
}

/// The code of every script. It only grows, and only while files load.
#[derive(Clone, Default)]
pub(super) struct Program {
    pub code: Vec<Op>,
    /// One for each instruction.
    pub sites: Vec<Site>,
    pub origins: Vec<Option<Origin>>,
    pub prototypes: Vec<Prototype>,
    pub files: Vec<String>,
}

impl Program {
    /// Where an operand of an instruction came from.
    pub fn origin(&self, address: usize, operand: usize) -> Option<Origin> {
        let [this, next] = self.sites.get(address..)?.first_chunk()?;
        *self.origins[this.origins as usize..next.origins as usize].get(operand)?
    }
}
