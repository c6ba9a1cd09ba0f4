//! Variables and fields, as things to read and to assign to.

use super::{Compiler, Place};
use crate::lua::code::{Op, Origin, OriginKind, Register};
use crate::lua::syntax::{Expr, VariableId};
use crate::lua::value::Value;

/// A value that has been worked out, or a local. As in SRB2, a local is read only when the
/// instruction that uses it runs, which shows if a later operand changes it.
#[derive(Clone, Copy)]
pub(super) enum Operand {
    Register(Register),
    Cell(Register),
}

/// A variable or a field whose table and key have been worked out.
#[derive(Clone, Copy)]
pub(super) enum Target {
    Local(VariableId),
    Global(Value),
    Field { object: Operand, key: Key, origin: Option<Origin> },
}

#[derive(Clone, Copy)]
pub(super) enum Key {
    Constant(Value),
    Variable(Operand),
}

impl<'a> Compiler<'a> {
    pub(super) fn operand(&mut self, expr: &'a Expr) -> Operand {
        match self.local_of(expr).map(|id| self.place(id)) {
            Some(Place::Register(register)) => Operand::Register(register),
            Some(Place::Cell(register)) => Operand::Cell(register),
            _ => Operand::Register(self.push(expr)),
        }
    }

    fn local_of(&self, expr: &Expr) -> Option<VariableId> {
        match *expr {
            Expr::Local(id) => Some(id),
            Expr::Target(index) => match self.scope.targets[index] {
                Target::Local(id) => Some(id),
                _ => None,
            },
            _ => None,
        }
    }

    /// A register that has the operand's value.
    pub(super) fn fetch(&mut self, operand: Operand) -> Register {
        match operand {
            Operand::Register(register) => register,
            Operand::Cell(cell) => {
                let to = self.reserve(1);
                self.emit(Op::GetCell { to, cell });
                to
            }
        }
    }

    pub(super) fn register(&mut self, expr: &'a Expr) -> Register {
        let operand = self.operand(expr);
        self.fetch(operand)
    }

    pub(super) fn key(&mut self, key: &'a Expr) -> Key {
        match self.constant(key) {
            Some(constant) => Key::Constant(constant),
            None => Key::Variable(self.operand(key)),
        }
    }

    /// `expr` is a variable, a field or `$`.
    pub(super) fn target(&mut self, expr: &'a Expr) -> Target {
        match expr {
            Expr::Local(id) => Target::Local(*id),
            Expr::Target(index) => self.scope.targets[*index],
            Expr::Global(name, line) => {
                self.line = *line;
                Target::Global(self.heap.name(name))
            }
            Expr::Index(parts, line) => {
                let (object, key) = (self.operand(&parts[0]), self.key(&parts[1]));
                self.line = *line;
                Target::Field { object, key, origin: self.origin(&parts[0]) }
            }
            _ => unreachable!("the parser allows no other target"),
        }
    }

    pub(super) fn read(&mut self, target: Target, to: Register) {
        match target {
            Target::Local(id) => self.emit(match self.place(id) {
                Place::Register(from) => Op::Move { to, from },
                Place::Cell(cell) => Op::GetCell { to, cell },
                Place::Upvalue(index) => Op::GetUpvalue { to, index },
                Place::UpvalueCell(index) => Op::GetUpvalueCell { to, index },
            }),
            Target::Global(name) => self.emit(Op::GetGlobal { to, name }),
            Target::Field { object, key, origin } => {
                let object = self.fetch(object);
                let op = match key {
                    Key::Constant(key) => Op::GetField { to, object, key },
                    Key::Variable(key) => Op::Get { to, object, key: self.fetch(key) },
                };
                self.emit_naming(op, &[origin])
            }
        };
    }

    pub(super) fn write(&mut self, target: Target, from: Register) {
        match target {
            Target::Local(id) => self.emit(match self.place(id) {
                Place::Register(to) => Op::Move { to, from },
                Place::Cell(cell) => Op::SetCell { cell, from },
                Place::Upvalue(index) | Place::UpvalueCell(index) => {
                    Op::SetUpvalueCell { index, from }
                }
            }),
            Target::Global(name) => self.emit(Op::SetGlobal { name, from }),
            Target::Field { object, key, origin } => {
                let object = self.fetch(object);
                let op = match key {
                    Key::Constant(key) => Op::SetField { object, key, from },
                    Key::Variable(key) => Op::Set { object, key: self.fetch(key), from },
                };
                self.emit_naming(op, &[origin])
            }
        };
    }

    /// All the values are worked out before any is stored, and the last target is stored first.
    pub(super) fn assign(&mut self, targets: &'a [Expr], values: &'a [Expr]) {
        if let ([target], [value]) = (targets, values) {
            let target = self.target(target);
            self.scope.targets = vec![target];
            return self.assign_one(target, value);
        }
        self.scope.targets = targets.iter().map(|target| self.settled_target(target)).collect();
        let first = self.push_exactly(values, targets.len());
        for (index, target) in std::mem::take(&mut self.scope.targets).into_iter().enumerate().rev()
        {
            self.scoped(|compiler| compiler.write(target, first.wrapping_add(index as u8)));
        }
    }

    fn assign_one(&mut self, target: Target, value: &'a Expr) {
        if let Target::Local(id) = target
            && let Place::Register(to) = self.place(id)
        {
            return self.value(value, to);
        }
        let (line, from) = (self.line, self.register(value));
        self.line = line;
        self.write(target, from);
    }

    /// A target that storing in another cannot change, as `i` would `t[i]`.
    fn settled_target(&mut self, expr: &'a Expr) -> Target {
        let Expr::Index(parts, _) = expr else { return self.target(expr) };
        let object = Operand::Register(self.push(&parts[0]));
        let key = match self.constant(&parts[1]) {
            Some(constant) => Key::Constant(constant),
            None => Key::Variable(Operand::Register(self.push(&parts[1]))),
        };
        Target::Field { object, key, origin: self.origin(&parts[0]) }
    }

    /// What an error message calls the value of an expression.
    pub(super) fn origin(&mut self, expr: &Expr) -> Option<Origin> {
        if let Some(id) = self.local_of(expr) {
            let is_own = matches!(self.place(id), Place::Register(_) | Place::Cell(_));
            let kind = if is_own { OriginKind::Local } else { OriginKind::Upvalue };
            return named(kind, self.heap.name(&self.variables[id].name));
        }
        match expr {
            Expr::Global(name, _) => named(OriginKind::Global, self.heap.name(name)),
            Expr::Index(parts, _) => named(OriginKind::Field, self.constant(&parts[1])?),
            Expr::Bracketed(inner) => self.origin(inner),
            Expr::Target(index) => match self.scope.targets[*index] {
                Target::Global(name) => named(OriginKind::Global, name),
                Target::Field { key: Key::Constant(name), .. } => named(OriginKind::Field, name),
                _ => None,
            },
            _ => None,
        }
    }
}

pub(super) fn named(kind: OriginKind, name: Value) -> Option<Origin> {
    Some(Origin { kind, name: name.as_string()? })
}
