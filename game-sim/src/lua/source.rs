//! Expressions over constants, as SOC writes them.

use super::syntax::{Expr, UnaryOp};
use super::{lexer, parser};

/// The value of an arithmetic expression over named constants. A comparison gives no number,
/// and so counts as 0.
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
    let mut expr = &parser::lone_expression(lexer::tokens(text.as_bytes()).ok()?).ok()?;
    while let Expr::Bracketed(inner) = expr {
        expr = inner;
    }
    match expr {
        Expr::Compare(_, sides, _) => {
            sides.iter().all(|it| value(it, constant).is_some()).then_some(0)
        }
        _ => value(expr, constant),
    }
}
