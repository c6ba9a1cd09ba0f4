//! The tree of a parsed script. A trailing `u32` is a source line.

use std::cmp::Ordering;

/// A whole file.
pub(super) struct Chunk {
    pub function: Function,
    pub variables: Vec<Variable>,
}

/// A local's place in [`Chunk::variables`].
pub(super) type VariableId = usize;

/// A local variable or a parameter.
pub(super) struct Variable {
    pub name: String,
    /// How many functions enclose the one that declares it.
    pub depth: usize,
    pub is_captured: bool,
    /// Whether it may change after a closure has captured it.
    pub is_assigned: bool,
}

impl Variable {
    /// Closures can each have a copy of any other.
    pub fn needs_cell(&self) -> bool {
        self.is_captured && self.is_assigned
    }
}

pub(super) type Block = Vec<(Statement, u32)>;

#[derive(Debug)]
pub(super) enum Statement {
    Local(Vec<VariableId>, Vec<Expr>),
    LocalFunction(VariableId, Function),
    Assign(Vec<Expr>, Vec<Expr>),
    Call(Expr),
    Do(Block),
    /// The tested branches, and the `else`.
    If(Vec<(Expr, Block)>, Block),
    While(Expr, Block),
    Repeat(Block, Expr),
    /// The variable; its start, limit and perhaps step; the body.
    Count(VariableId, Vec<Expr>, Block),
    ForEach(Vec<VariableId>, Vec<Expr>, Block),
    Return(Vec<Expr>),
    /// Leaves this many loops.
    Break(usize),
    Continue,
}

#[derive(Debug)]
pub(super) struct Function {
    pub parameters: Vec<VariableId>,
    pub has_varargs: bool,
    /// The locals of enclosing functions that it uses.
    pub captures: Vec<VariableId>,
    pub body: Block,
    pub line: u32,
}

#[derive(Debug)]
pub(super) enum Expr {
    Nil,
    Boolean(bool),
    /// A literal, or arithmetic on literals.
    Number(i32),
    String(Vec<u8>),
    Varargs,
    Function(Function),
    /// Fields, each with its key unless it is positional.
    Table(Vec<(Option<Expr>, Expr)>),
    Local(VariableId),
    Global(String, u32),
    /// `$`: the target of the enclosing assignment with this index.
    Target(usize),
    Index(Box<[Expr; 2]>, u32),
    Call {
        callee: Box<Expr>,
        method: Option<String>,
        arguments: Vec<Expr>,
        line: u32,
    },
    Bracketed(Box<Expr>),
    Not(Box<Expr>),
    Unary(UnaryOp, Box<Expr>, u32),
    Arithmetic(Arithmetic, Box<[Expr; 2]>, u32),
    Compare(Comparison, Box<[Expr; 2]>, u32),
    Concat(Box<[Expr; 2]>, u32),
    And(Box<[Expr; 2]>),
    Or(Box<[Expr; 2]>),
}

impl Expr {
    /// Whether it gives any number of values when it comes last in a list.
    pub fn is_open(&self) -> bool {
        matches!(self, Self::Call { .. } | Self::Varargs)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Comparison {
    Equal,
    Unequal,
    Ordered(Order),
}

/// Each has a bit for each ordering that it admits.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Order {
    Less = 0b001,
    LessOrEqual = 0b011,
    Greater = 0b100,
    GreaterOrEqual = 0b110,
}

impl Order {
    #[inline]
    pub fn admits(self, ordering: Ordering) -> bool {
        self as u8 >> (ordering as i8 + 1) & 1 == 1
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum UnaryOp {
    Negate,
    Invert,
    Length,
}

/// An operator on two integers.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Arithmetic {
    Add,
    Subtract,
    Multiply,
    Divide,
    Remainder,
    Power,
    And,
    Or,
    Xor,
    ShiftLeft,
    ShiftRight,
}

impl Arithmetic {
    /// The result, unless it is a division by zero.
    #[inline(always)]
    pub fn apply(self, a: i32, b: i32) -> Option<i32> {
        Some(match self {
            Self::Add => a.wrapping_add(b),
            Self::Subtract => a.wrapping_sub(b),
            Self::Multiply => a.wrapping_mul(b),
            Self::Divide | Self::Remainder if b == 0 => return None,
            Self::Divide => a.wrapping_div(b),
            Self::Remainder => a.wrapping_rem(b),
            Self::Power => power(a, b),
            Self::And => a & b,
            Self::Or => a | b,
            Self::Xor => a ^ b,
            Self::ShiftLeft => a.wrapping_shl(b as u32),
            Self::ShiftRight => (a as u32).wrapping_shr(b as u32) as i32,
        })
    }

    /// SRB2's compiler works out these operators on literals, and not the bit operators. It shows,
    /// because a literal 0 can count as true.
    pub fn folds(self) -> bool {
        !matches!(self, Self::And | Self::Or | Self::Xor | Self::ShiftLeft | Self::ShiftRight)
    }
}

/// The dialect's `^`, which goes through single precision.
#[inline(never)]
fn power(base: i32, exponent: i32) -> i32 {
    let real = libm::pow(base.into(), exponent.into()) as f32;
    i32::try_from(real as i64).unwrap_or(i32::MIN)
}
