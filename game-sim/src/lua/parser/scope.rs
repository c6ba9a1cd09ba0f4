//! Which variable each name stands for.

use super::{Expr, Parser, Result, Variable, VariableId};

/// SRB2 refuses a function with more.
const MAX_LOCALS: usize = 200;
const MAX_UPVALUES: usize = 60;

/// What is known at this point of a function.
#[derive(Default)]
pub(super) struct Scope {
    /// Its locals that are in scope, the latest last.
    pub locals: Vec<VariableId>,
    pub captures: Vec<VariableId>,
    pub has_varargs: bool,
    pub loops: usize,
    /// How many targets the enclosing assignment has.
    pub targets: usize,
    /// Which of its values is being read.
    pub value: usize,
}

impl Parser {
    pub(super) fn declare(&mut self, name: String) -> Result<VariableId> {
        if self.scope.locals.len() == MAX_LOCALS {
            return self.fail(format!("a function has more than {MAX_LOCALS} local variables"));
        }
        let (id, depth) = (self.variables.len(), self.outer_scopes.len());
        self.variables.push(Variable { name, depth, is_captured: false, is_assigned: false });
        self.scope.locals.push(id);
        Ok(id)
    }

    pub(super) fn declare_all(&mut self, names: Vec<String>) -> Result<Vec<VariableId>> {
        names.into_iter().map(|name| self.declare(name)).collect()
    }

    /// Reads something whose locals end with it.
    pub(super) fn scoped<T>(&mut self, read: impl FnOnce(&mut Self) -> Result<T>) -> Result<T> {
        let count = self.scope.locals.len();
        let tree = read(self)?;
        self.scope.locals.truncate(count);
        Ok(tree)
    }

    /// Reads a name. Every function between here and a local's own captures it.
    pub(super) fn variable(&mut self) -> Result<Expr> {
        let (line, name) = (self.line(), self.name()?);
        let scopes = self.outer_scopes.iter().chain([&self.scope]);
        let locals = scopes.flat_map(|scope| scope.locals.iter().copied());
        let Some(id) = locals.rev().find(|&id| self.variables[id].name == name) else {
            return Ok(Expr::Global(name, line));
        };
        let variable = &mut self.variables[id];
        let scopes = self.outer_scopes.iter_mut().chain([&mut self.scope]);
        let mut most = 0;
        for scope in scopes.skip(variable.depth + 1) {
            variable.is_captured = true;
            if !scope.captures.contains(&id) {
                scope.captures.push(id);
            }
            most = most.max(scope.captures.len());
        }
        if most > MAX_UPVALUES {
            return self.fail(format!("a function has more than {MAX_UPVALUES} upvalues"));
        }
        Ok(Expr::Local(id))
    }

    pub(super) fn note_assignment(&mut self, target: &Expr) {
        if let Expr::Local(id) = *target {
            self.variables[id].is_assigned = true;
        }
    }
}
