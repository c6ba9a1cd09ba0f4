//! Expressions, and lists of them.

use super::Compiler;
use super::assignment::{Operand, Target, named};
use crate::lua::code::{Count, Op, Origin, OriginKind, Register};
use crate::lua::syntax::Expr;
use crate::lua::value::Value;

/// A constructor stores its positional values this many at a time.
const BATCH: usize = 50;

impl<'a> Compiler<'a> {
    pub(super) fn constant(&mut self, expr: &Expr) -> Option<Value> {
        match expr {
            Expr::Nil => Some(Value::NIL),
            Expr::Boolean(truth) => Some((*truth).into()),
            Expr::Number(number) => Some((*number).into()),
            Expr::String(bytes) => Some(self.heap.name(bytes)),
            _ => None,
        }
    }

    /// Puts a value in the next register.
    pub(super) fn push(&mut self, expr: &'a Expr) -> Register {
        self.value(expr, self.scope.free);
        self.reserve(1)
    }

    /// Puts a value in `to`, which is a local or the first free register. A local is written by
    /// the last instruction, so the expression can use its old value.
    pub(super) fn value(&mut self, expr: &'a Expr, to: Register) {
        self.scoped(|compiler| match compiler.constant(expr) {
            Some(value) => _ = compiler.emit(Op::Load { to, value }),
            None => compiler.computed(expr, to),
        });
    }

    fn computed(&mut self, expr: &'a Expr, to: Register) {
        let from = match expr {
            Expr::Table(fields) => self.table(fields),
            Expr::And(_) | Expr::Or(_) => self.logical(expr),
            Expr::Call { .. } | Expr::Varargs => self.open_value(expr, Some(1)),
            _ => return self.operation(expr, to),
        };
        if from != to {
            self.emit(Op::Move { to, from });
        }
    }

    fn operation(&mut self, expr: &'a Expr, to: Register) {
        match expr {
            Expr::Bracketed(inner) => self.value(inner, to),
            Expr::Not(_) | Expr::Compare(..) => self.boolean(expr, to),
            Expr::Function(function) => {
                let prototype = self.function(function);
                self.emit(Op::Closure { to, prototype });
            }
            Expr::Unary(op, operand, line) => {
                let op = Op::Unary { op: *op, to, from: self.register(operand) };
                self.emit_on(op, [&**operand], *line);
            }
            Expr::Arithmetic(op, sides, line) => {
                let (op, a) = (*op, self.operand(&sides[0]));
                let op = if let Expr::Number(b) = sides[1] {
                    Op::ArithmeticConstant { op, to, a: self.fetch(a), b }
                } else {
                    let b = self.register(&sides[1]);
                    Op::Arithmetic { op, to, a: self.fetch(a), b }
                };
                self.emit_on(op.shortcut(), &**sides, *line);
            }
            Expr::Concat(_, line) => self.concat(expr, to, *line),
            _ => {
                let target = self.target(expr);
                self.read(target, to);
            }
        }
    }

    /// Emits an instruction that works on the values of these expressions.
    fn emit_on(&mut self, op: Op, operands: impl IntoIterator<Item = &'a Expr>, line: u32) {
        let origins = Vec::from_iter(operands.into_iter().map(|operand| self.origin(operand)));
        self.line = line;
        self.emit_naming(op, &origins);
    }

    fn concat(&mut self, mut rest: &'a Expr, to: Register, line: u32) {
        let mut parts = Vec::new();
        while let Expr::Concat(sides, _) = rest {
            parts.push(&sides[0]);
            rest = &sides[1];
        }
        parts.push(rest);
        let first = self.scope.free;
        parts.iter().for_each(|part| _ = self.push(part));
        self.emit_on(Op::Concat { to, first, count: parts.len() as u8 }, parts, line);
    }

    /// Puts `count` values of a call or of `...` in the next registers, and returns the first.
    pub(super) fn open_value(&mut self, expr: &'a Expr, count: Count) -> Register {
        let first = self.scope.free;
        if let Expr::Varargs = expr {
            self.emit(Op::Varargs { to: first, count });
        } else {
            self.call(expr, |function, arguments| Op::Call { function, arguments, results: count });
        }
        self.reserve(count.unwrap_or(0).into())
    }

    /// Puts a function and its arguments in the next registers, and emits `op` for them.
    pub(super) fn call(&mut self, expr: &'a Expr, op: impl FnOnce(Register, Count) -> Op) {
        let Expr::Call { callee, method, arguments, line } = expr else { return };
        self.scoped(|compiler| {
            let function = compiler.scope.free;
            let origin = match method {
                Some(name) => compiler.push_method(callee, name, *line),
                None => {
                    compiler.push(callee);
                    compiler.origin(callee)
                }
            };
            let count = compiler.push_all(arguments);
            let count = count.map(|count| count.wrapping_add(method.is_some().into()));
            compiler.line = *line;
            compiler.emit_naming(op(function, count), &[origin]);
        });
    }

    /// Puts an object's method in the next register, and the object after it.
    fn push_method(&mut self, object: &'a Expr, name: &str, line: u32) -> Option<Origin> {
        let from = self.scoped(|compiler| compiler.register(object));
        let (to, key) = (self.reserve(2), self.heap.name(name));
        self.emit(Op::Move { to: to.wrapping_add(1), from });
        self.emit_on(Op::GetField { to, object: from, key }, [object], line);
        named(OriginKind::Method, key)
    }

    /// Puts all the values of a list in the next registers.
    pub(super) fn push_all(&mut self, list: &'a [Expr]) -> Count {
        let open = list.last().filter(|last| last.is_open());
        list[..list.len() - usize::from(open.is_some())].iter().for_each(|it| _ = self.push(it));
        match open {
            Some(last) => {
                self.open_value(last, None);
                None
            }
            None => Some(list.len() as u8),
        }
    }

    /// Puts the values of a list in the next `count` registers, with nils for any that it lacks.
    pub(super) fn push_exactly(&mut self, list: &'a [Expr], count: usize) -> Register {
        self.scoped(|compiler| {
            for (index, expr) in list.iter().enumerate() {
                if index + 1 == list.len() && expr.is_open() {
                    compiler.open_value(expr, Some(count.saturating_sub(index) as u8));
                    return;
                }
                compiler.push(expr);
            }
            (list.len()..count).for_each(|_| _ = compiler.push(&Expr::Nil));
        });
        self.reserve(count)
    }

    fn table(&mut self, fields: &'a [(Option<Expr>, Expr)]) -> Register {
        let open = fields.last().filter(|(key, value)| key.is_none() && value.is_open());
        let fields = &fields[..fields.len() - usize::from(open.is_some())];
        let keyed = fields.iter().filter(|(key, _)| key.is_some()).count();
        let (table, array, nodes) = (self.reserve(1), room(fields.len() - keyed), room(keyed));
        self.emit(Op::NewTable { to: table, array, nodes });

        let (first, mut stored, mut waiting) = (self.scope.free, 0, 0);
        for (key, value) in fields {
            if waiting == BATCH {
                self.emit(Op::SetList { table, count: Some(BATCH as u8), stored });
                (self.scope.free, stored, waiting) = (first, stored + BATCH as u32, 0);
            }
            if let Some(key) = key {
                self.scoped(|compiler| compiler.keyed_field(table, key, value));
            } else {
                self.push(value);
                waiting += 1;
            }
        }
        if let Some((_, last)) = open {
            self.open_value(last, None);
            self.emit(Op::SetList { table, count: None, stored });
        } else if waiting > 0 {
            self.emit(Op::SetList { table, count: Some(waiting as u8), stored });
        }
        table
    }

    fn keyed_field(&mut self, table: Register, key: &'a Expr, value: &'a Expr) {
        let (key, from) = (self.key(key), self.register(value));
        self.write(Target::Field { object: Operand::Register(table), key, origin: None }, from);
    }
}

/// The room that a constructor makes for its fields: their number, rounded up to four significant
/// bits. It shows in the order of `pairs`.
fn room(count: usize) -> u32 {
    let dropped_bits = (usize::BITS - count.leading_zeros()).saturating_sub(4);
    count.next_multiple_of(1 << dropped_bits) as u32
}
