//! What can be learnt from source text without running it.

use super::syntax::{Expr, UnaryOp};
use super::{lexer, parser};

/// The value of an arithmetic expression over named constants.
pub fn evaluate(text: &str, constant: &dyn Fn(&str) -> Option<i32>) -> Option<i32> {
    fn value(expr: &Expr, constant: &dyn Fn(&str) -> Option<i32>) -> Option<i32> {
        match expr {
            Expr::Number(number) => Some(*number),
            Expr::Global(name, _) => constant(name),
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
pub fn mentions(source: &[u8]) -> Vec<(String, u32)> {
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
