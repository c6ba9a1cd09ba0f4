//! Expressions, for their values.

use super::super::syntax::UnaryOp;
use super::{Emitter, Expr, quote};

impl Emitter {
    pub(super) fn value(&mut self, expr: &Expr) {
        match expr {
            Expr::Nil => self.put("nil"),
            Expr::Boolean(value) => self.put(&value.to_string()),
            Expr::Number(number) => self.put(&format!("({number})")),
            Expr::String(bytes) => self.put(&quote(bytes)),
            Expr::Varargs => self.put(" ..."),
            Expr::Function(function) => {
                self.reach(function.line);
                self.put("function");
                self.function(function);
            }
            Expr::Table(fields) => self.table(fields),
            Expr::Name(name, line) => {
                self.reach(*line);
                self.put(name);
            }
            Expr::Target(index) => self.out.push_str(&self.targets[*index]),
            Expr::Index(parts, line) => {
                self.value(&parts[0]);
                self.put("[");
                self.reach(*line);
                self.value(&parts[1]);
                self.put("]");
            }
            Expr::Call { callee, method, arguments, line } => {
                self.value(callee);
                if let Some(method) = method {
                    self.reach(*line);
                    self.put(&format!(":{method}"));
                }
                self.put("(");
                self.values(arguments);
                self.put(")");
            }
            Expr::Bracketed(inner) => self.bracketed(inner),
            Expr::Not(operand) => {
                self.put("not(");
                self.condition(operand);
                self.put(")");
            }
            Expr::Unary(op, operand, line) => {
                self.reach(*line);
                let name = match op {
                    UnaryOp::Negate => "neg",
                    UnaryOp::Invert => "bnot",
                    UnaryOp::Length => "len",
                };
                self.operation(name, std::slice::from_ref(operand));
            }
            Expr::Arithmetic(op, sides, _) => {
                self.reach(first_line(expr));
                self.operation(op.helper(), &sides[..]);
            }
            Expr::Compare(symbol, sides, line) => self.infix(symbol, sides, *line),
            Expr::Concat(..) => self.helper("weigh", |this| this.chain(expr)),
            Expr::And(sides) => self.and(sides),
            Expr::Or(sides) => self.or(sides),
        }
    }

    /// Exactly one value.
    pub(super) fn bracketed(&mut self, expr: &Expr) {
        self.put("(");
        self.value(expr);
        self.put(")");
    }

    /// A key that is being stored. `pairs` orders tables and functions by their first such use.
    pub(super) fn new_key(&mut self, key: &Expr) {
        match key {
            Expr::Number(_) | Expr::String(_) => self.value(key),
            _ => self.helper("key", |this| this.value(key)),
        }
    }

    fn table(&mut self, fields: &[(Option<Expr>, Expr)]) {
        self.put("{");
        self.list(fields, |this, (key, value)| {
            if let Some(key) = key {
                this.put("[");
                this.new_key(key);
                this.put("]=");
            }
            this.value(value);
        });
        self.put("}");
    }

    /// The operands' names follow them, for the helper's error message.
    fn operation(&mut self, helper: &str, operands: &[Expr]) {
        self.helper(helper, |this| {
            this.values(operands);
            let names: Vec<String> =
                operands.iter().map(|e| describe(e).unwrap_or_default()).collect();
            this.put(&format!(",\"{}\"", names.join(" ")));
        });
    }

    /// `a .. b .. c`, which stays one operation.
    fn chain(&mut self, expr: &Expr) {
        let Expr::Concat(sides, line) = expr else { return self.value(expr) };
        self.value(&sides[0]);
        self.reach(*line);
        self.put(" .. ");
        self.chain(&sides[1]);
    }

    /// Comparisons bind as they do in plain Lua, and all tighter operators have become calls.
    fn infix(&mut self, symbol: &str, sides: &[Expr; 2], line: u32) {
        self.value(&sides[0]);
        self.reach(line);
        self.put(&format!(" {symbol} "));
        self.value(&sides[1]);
    }
}

/// A variable or a path of fields, as the script wrote it.
pub(super) fn describe(expr: &Expr) -> Option<String> {
    match expr {
        Expr::Name(name, _) => Some(name.clone()),
        Expr::Index(parts, _) => Some(format!("{}.{}", describe(&parts[0])?, parts[1].as_word()?)),
        _ => None,
    }
}

/// The line on which an expression starts, or 0 if it is not known.
fn first_line(expr: &Expr) -> u32 {
    match expr {
        Expr::Name(_, line) | Expr::Unary(_, _, line) => *line,
        Expr::Index(parts, _) => first_line(&parts[0]),
        Expr::Call { callee: inner, .. } | Expr::Bracketed(inner) => first_line(inner),
        Expr::Arithmetic(_, sides, line) if matches!(sides[0], Expr::Number(_)) => *line,
        Expr::Arithmetic(_, sides, _) => first_line(&sides[0]),
        _ => 0,
    }
}
