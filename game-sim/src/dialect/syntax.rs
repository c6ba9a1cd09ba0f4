//! The tree of a parsed script. A trailing `u32` is a source line.

pub(super) type Block = Vec<(Statement, u32)>;

#[derive(Debug)]
pub(super) enum Statement {
    Local(Vec<String>, Vec<Expr>),
    LocalFunction(String, Function),
    Assign(Vec<Expr>, Vec<Expr>),
    Call(Expr),
    Do(Block),
    /// The tested branches, and the `else`.
    If(Vec<(Expr, Block)>, Block),
    While(Expr, Block),
    Repeat(Block, Expr),
    /// The variable; its start, limit and perhaps step; the body.
    Count(String, Vec<Expr>, Block),
    ForEach(Vec<String>, Vec<Expr>, Block),
    Return(Vec<Expr>),
    /// Leaves this many loops.
    Break(usize),
    Continue,
}

impl Statement {
    /// Whether it holds a `continue` of the loop that it stands in.
    pub fn continues(&self) -> bool {
        let within = |block: &Block| block.iter().any(|(statement, _)| statement.continues());
        match self {
            Self::Continue => true,
            Self::Do(block) => within(block),
            Self::If(branches, rest) => {
                branches.iter().any(|(_, block)| within(block)) || within(rest)
            }
            _ => false,
        }
    }

    /// The locals that it declares.
    pub fn locals(&self) -> &[String] {
        match self {
            Self::Local(names, _) => names,
            Self::LocalFunction(name, _) => std::slice::from_ref(name),
            _ => &[],
        }
    }
}

#[derive(Debug)]
pub(super) struct Function {
    /// The last may be `...`.
    pub parameters: Vec<String>,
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
    Name(String, u32),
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
    Compare(&'static str, Box<[Expr; 2]>, u32),
    Concat(Box<[Expr; 2]>, u32),
    And(Box<[Expr; 2]>),
    Or(Box<[Expr; 2]>),
}

impl Expr {
    /// Whether it always gives `true` or `false`.
    pub fn is_boolean(&self) -> bool {
        match self {
            Self::Boolean(_) | Self::Not(_) | Self::Compare(..) => true,
            Self::Bracketed(inner) => inner.is_boolean(),
            Self::And(sides) | Self::Or(sides) => sides.iter().all(Self::is_boolean),
            _ => false,
        }
    }

    /// The name of the field, if this is a string that could follow a dot.
    pub fn as_word(&self) -> Option<&str> {
        let Self::String(bytes) = self else { return None };
        let is_word = bytes.iter().all(|&byte| byte.is_ascii_alphanumeric() || byte == b'_');
        str::from_utf8(bytes).ok().filter(|_| is_word)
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

    /// The name of its helper.
    pub fn helper(self) -> &'static str {
        ["add", "sub", "mul", "div", "mod", "pow", "band", "bor", "bxor", "shl", "shr"]
            [self as usize]
    }
}

/// The dialect's `^`, which goes through single precision.
pub(crate) fn power(base: i32, exponent: i32) -> i32 {
    let real = libm::pow(base.into(), exponent.into()) as f32;
    i32::try_from(real as i64).unwrap_or(i32::MIN)
}
