//! Truth: 0 is false.
//!
//! One quirk is kept. SRB2's compiler settles a test of a literal by itself, and takes every
//! number for true. So a literal 0 is true, except as the left side of `or`.

use super::{Emitter, Expr};

impl Emitter {
    /// A boolean that says whether `expr` is true.
    pub(super) fn condition(&mut self, expr: &Expr) {
        self.test(expr, true);
    }

    fn test(&mut self, expr: &Expr, literal_zero: bool) {
        match expr {
            Expr::Number(number) => self.put(&(*number != 0 || literal_zero).to_string()),
            Expr::Bracketed(inner) => self.in_brackets(|this| this.test(inner, literal_zero)),
            Expr::And(sides) => {
                self.test(&sides[0], true);
                self.put(" and ");
                self.test(&sides[1], literal_zero);
            }
            Expr::Or(sides) => {
                self.test(&sides[0], false);
                self.put(" or ");
                self.test(&sides[1], literal_zero);
            }
            _ if expr.is_boolean() => self.value(expr),
            _ => {
                self.put("(");
                self.value(expr);
                self.put(" or 0)~=0");
            }
        }
    }

    /// The value of `a or b`.
    pub(super) fn or(&mut self, [a, b]: &[Expr; 2]) {
        self.if_true(a);
        self.put(" or ");
        self.value(b);
    }

    /// The value of `a and b`.
    pub(super) fn and(&mut self, [a, b]: &[Expr; 2]) {
        if a.is_boolean() {
            self.value(a);
            self.put(" and ");
            return self.value(b);
        }
        self.helper("unbox", |this| {
            this.if_false(a);
            this.put(" or ");
            this.value(b);
        });
    }

    /// The value of `expr` if that is true, and otherwise nil or false.
    fn if_true(&mut self, expr: &Expr) {
        match expr {
            Expr::Bracketed(inner) => self.in_brackets(|this| this.if_true(inner)),
            Expr::And(sides) => {
                self.condition(&sides[0]);
                self.put(" and ");
                self.if_true(&sides[1]);
            }
            Expr::Or(sides) => {
                self.if_true(&sides[0]);
                self.put(" or ");
                self.if_true(&sides[1]);
            }
            Expr::Number(0) => self.put("false"),
            Expr::Number(_) | Expr::String(_) | Expr::Table(_) => self.value(expr),
            _ if expr.is_boolean() => self.value(expr),
            _ => self.helper("truthy", |this| this.value(expr)),
        }
    }

    /// A box that holds the value of `expr` if that is false, and otherwise nil or false.
    fn if_false(&mut self, expr: &Expr) {
        match expr {
            Expr::Bracketed(inner) => self.if_false(inner),
            Expr::And(sides) => {
                self.if_false(&sides[0]);
                self.put(" or ");
                self.if_false(&sides[1]);
            }
            Expr::Or(sides) => {
                self.put("not");
                self.in_brackets(|this| this.test(&sides[0], false));
                self.put(" and ");
                self.in_brackets(|this| this.if_false(&sides[1]));
            }
            Expr::Number(_) => self.put("false"),
            _ => self.helper("box", |this| this.value(expr)),
        }
    }

    fn in_brackets(&mut self, write: impl FnOnce(&mut Self)) {
        self.put("(");
        write(self);
        self.put(")");
    }
}
