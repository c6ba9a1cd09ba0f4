//! Translates SRB2's dialect of Lua into code that LuaJIT runs, line for line.
//!
//! The dialect's numbers are wrapping 32-bit integers and its 0 is false, so every operator and
//! condition is rewritten. The result calls the helpers in `support/operators.lua`, which the JIT
//! compiler inlines.

mod emit;
mod lexer;
mod parser;
mod syntax;

#[cfg(test)]
mod tests;

pub(crate) use syntax::power;
use syntax::{Expr, UnaryOp};

/// Why a script does not compile.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{line}: {message}")]
pub(crate) struct SyntaxError {
    pub line: u32,
    pub message: String,
}

type Result<T> = std::result::Result<T, SyntaxError>;

/// How assignments to fields are translated.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Stores {
    /// As they are.
    Direct,
    /// Through a helper that honours `__usedindex`, which is slower.
    Watched,
}

/// A chunk that takes the table of helpers and returns the script as a function.
pub(crate) fn translate(source: &[u8], stores: Stores) -> Result<String> {
    Ok(emit::chunk(&parser::chunk(lexer::tokens(source)?)?, stores))
}

/// The value of an arithmetic expression over named constants.
pub(crate) fn evaluate(text: &str, constant: &dyn Fn(&str) -> Option<i32>) -> Option<i32> {
    fn value(expr: &Expr, constant: &dyn Fn(&str) -> Option<i32>) -> Option<i32> {
        match expr {
            Expr::Number(number) => Some(*number),
            Expr::Name(name, _) => constant(name),
            Expr::Bracketed(inner) => value(inner, constant),
            Expr::Unary(UnaryOp::Negate, inner, _) => Some(value(inner, constant)?.wrapping_neg()),
            Expr::Unary(UnaryOp::Invert, inner, _) => Some(!value(inner, constant)?),
            Expr::Arithmetic(op, sides, _) => {
                op.apply(value(&sides[0], constant)?, value(&sides[1], constant)?)
            }
            _ => None,
        }
    }
    value(&parser::lone_expression(lexer::tokens(text.as_bytes()).ok()?).ok()?, constant)
}

/// Every `name` and `name.field` in a script, with its line.
pub(crate) fn mentions(source: &[u8]) -> Vec<(String, u32)> {
    use lexer::Token::{Name, Symbol};
    let tokens = lexer::tokens(source).unwrap_or_default();
    let token = |index: usize| tokens.get(index).map(|(token, _)| token);
    let mention =
        |index: usize| match [index.wrapping_sub(1), index, index + 1, index + 2].map(token) {
            [Some(Symbol("." | ":")), ..] => None,
            [_, Some(Name(table)), Some(Symbol(".")), Some(Name(field))] => {
                Some(format!("{table}.{field}"))
            }
            [_, Some(Name(name)), ..] => Some(name.clone()),
            _ => None,
        };
    (0..tokens.len()).filter_map(|index| Some((mention(index)?, tokens[index].1))).collect()
}
