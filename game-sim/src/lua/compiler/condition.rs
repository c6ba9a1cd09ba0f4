//! Tests, and `and`, `or` and `not`.
//!
//! One quirk is kept. SRB2's compiler settles a test of a literal by itself, and takes every
//! number for true. So a literal 0 is true, except as the left side of `or`.

use super::{Compiler, Jumps};
use crate::lua::code::{Address, Op, Register};
use crate::lua::syntax::{Comparison, Expr};

impl<'a> Compiler<'a> {
    /// Jumps if the truth of `expr` is `when`, and otherwise goes on.
    pub(super) fn branch(&mut self, expr: &'a Expr, when: bool) -> Jumps {
        self.branch_on(expr, when, true)
    }

    fn branch_on(&mut self, expr: &'a Expr, when: bool, literal_zero: bool) -> Jumps {
        let known = match expr {
            Expr::Nil | Expr::Boolean(false) => false,
            Expr::Boolean(true) | Expr::String(_) => true,
            Expr::Number(number) => *number != 0 || literal_zero,
            Expr::Bracketed(inner) => return self.branch_on(inner, when, literal_zero),
            Expr::Not(inner) => return self.branch(inner, !when),
            Expr::And(sides) | Expr::Or(sides) => {
                // A true left side settles an `or`, and a false one an `and`.
                let settles = matches!(expr, Expr::Or(_));
                let settled = self.branch_on(&sides[0], settles, !settles);
                let jumps = self.branch_on(&sides[1], when, literal_zero);
                return self.join(jumps, settled, settles == when);
            }
            _ => return vec![self.scoped(|compiler| compiler.test(expr, when))],
        };
        Vec::from_iter((known == when).then(|| self.jump()))
    }

    /// The jumps of a left side join those of the right if they `agree`, and otherwise go on.
    fn join(&mut self, mut jumps: Jumps, settled: Jumps, agree: bool) -> Jumps {
        if agree {
            jumps.extend(settled)
        } else {
            self.land(settled)
        }
        jumps
    }

    fn test(&mut self, expr: &'a Expr, when: bool) -> Address {
        let target = 0;
        let Expr::Compare(comparison, sides, line) = expr else {
            let value = self.register(expr);
            return self.emit(Op::JumpIf { value, when, target });
        };
        let (a, constant) = (self.operand(&sides[0]), self.constant(&sides[1]));
        let when = when != (*comparison == Comparison::Unequal);
        let op = match (*comparison, constant, constant.and_then(|it| it.as_number())) {
            (Comparison::Ordered(order), _, Some(b)) => {
                Op::JumpIfOrderedConstant { order, a: self.fetch(a), b, when, target }
            }
            (Comparison::Ordered(order), ..) => {
                let b = self.register(&sides[1]);
                Op::JumpIfOrdered { order, a: self.fetch(a), b, when, target }
            }
            (_, Some(b), _) => Op::JumpIfEqualConstant { a: self.fetch(a), b, when, target },
            (_, None, _) => {
                let b = self.register(&sides[1]);
                Op::JumpIfEqual { a: self.fetch(a), b, when, target }
            }
        };
        self.line = *line;
        self.emit(op)
    }

    /// Puts the truth of `expr` in `to`.
    pub(super) fn boolean(&mut self, expr: &'a Expr, to: Register) {
        let if_false = self.branch(expr, false);
        self.emit(Op::Load { to, value: true.into() });
        let past = self.jump();
        self.land(if_false);
        self.emit(Op::Load { to, value: false.into() });
        self.land([past]);
    }

    /// Puts the value of an `and` or an `or` in the next register.
    pub(super) fn logical(&mut self, expr: &'a Expr) -> Register {
        let (Expr::And(sides) | Expr::Or(sides)) = expr else { return self.push(expr) };
        let settled = self.keep_if(&sides[0], matches!(expr, Expr::Or(_)));
        let to = self.push(&sides[1]);
        self.land(settled);
        to
    }

    /// Jumps with the value in the next register if its truth is `when`, and otherwise goes on.
    fn keep_if(&mut self, expr: &'a Expr, when: bool) -> Jumps {
        match expr {
            Expr::Number(_) if !when => Jumps::new(),
            Expr::Bracketed(inner) => self.keep_if(inner, when),
            Expr::And(sides) | Expr::Or(sides) => {
                let settles = matches!(expr, Expr::Or(_));
                let settled = if settles == when {
                    self.keep_if(&sides[0], when)
                } else {
                    self.branch_on(&sides[0], settles, !settles)
                };
                let jumps = self.keep_if(&sides[1], when);
                self.join(jumps, settled, settles == when)
            }
            _ => {
                let value = self.scoped(|compiler| compiler.push(expr));
                vec![self.emit(Op::JumpIf { value, when, target: 0 })]
            }
        }
    }
}
