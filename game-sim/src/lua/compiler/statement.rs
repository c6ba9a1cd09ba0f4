//! Blocks and statements.

use super::assignment::Target;
use super::{Compiler, Jumps, Loop};
use crate::lua::code::Op;
use crate::lua::syntax::{Block, Expr, Statement, VariableId};
use crate::lua::value::Value;

impl<'a> Compiler<'a> {
    pub(super) fn block(&mut self, block: &'a Block) {
        self.scoped(|compiler| block.iter().for_each(|it| compiler.statement(it)));
    }

    fn statement(&mut self, (statement, line): &'a (Statement, u32)) {
        self.line = *line;
        match statement {
            Statement::Local(variables, values) => {
                let first = self.push_exactly(values, variables.len());
                self.declare(variables, first);
            }
            Statement::LocalFunction(variable, function) => {
                let at = self.push(&Expr::Nil);
                self.declare(&[*variable], at);
                let prototype = self.function(function);
                let to = self.scoped(|compiler| compiler.reserve(1));
                self.emit(Op::Closure { to, prototype });
                self.write(Target::Local(*variable), to);
            }
            _ => self.scoped(|compiler| compiler.plain_statement(statement, *line)),
        }
    }

    /// One that declares no local of the enclosing block.
    fn plain_statement(&mut self, statement: &'a Statement, line: u32) {
        match statement {
            Statement::Assign(targets, values) => self.assign(targets, values),
            Statement::Call(call) => _ = self.open_value(call, Some(0)),
            Statement::Do(block) => self.block(block),
            Statement::If(branches, rest) => self.branches(branches, rest),
            Statement::While(condition, body) => {
                let (target, done) = (self.here(), self.branch(condition, false));
                let breaks = self.loop_body(body, line);
                self.emit(Op::Loop { target });
                self.land(done.into_iter().chain(breaks));
            }
            Statement::Repeat(body, condition) => self.repeat(body, condition),
            Statement::Count(variable, range, body) => self.count(*variable, range, body, line),
            Statement::ForEach(variables, values, body) => {
                self.for_each(variables, values, body, line);
            }
            Statement::Return(values) => self.results(values),
            Statement::Break(count) => {
                let (jump, depth) = (self.jump(), self.scope.loops.len() - count);
                self.scope.loops[depth].breaks.push(jump);
            }
            Statement::Continue => {
                let jump = self.jump();
                self.innermost_loop().continues.push(jump);
            }
            Statement::Local(..) | Statement::LocalFunction(..) => {}
        }
    }

    fn innermost_loop(&mut self) -> &mut Loop {
        self.scope.loops.last_mut().expect("the parser has checked that there is a loop")
    }

    fn branches(&mut self, branches: &'a [(Expr, Block)], rest: &'a Block) {
        let mut ends = Jumps::new();
        for (index, (condition, body)) in branches.iter().enumerate() {
            let next = self.branch(condition, false);
            self.block(body);
            if index + 1 < branches.len() || !rest.is_empty() {
                ends.push(self.jump());
            }
            self.land(next);
        }
        self.block(rest);
        self.land(ends);
    }

    /// Returns the jumps out of the loop. What comes next is its test, on its first `line`.
    fn loop_body(&mut self, body: &'a Block, line: u32) -> Jumps {
        self.scope.loops.push(Loop::default());
        self.block(body);
        let Loop { breaks, continues } = self.scope.loops.pop().unwrap_or_default();
        self.land(continues);
        self.line = line;
        breaks
    }

    /// The condition sees the body's locals. Those that a `continue` has skipped are nil.
    fn repeat(&mut self, body: &'a Block, condition: &'a Expr) {
        let (target, outer_locals) = (self.here(), self.scope.locals.len());
        self.scope.loops.push(Loop::default());
        // For each of the body's locals, the jumps from just before it.
        let mut skipping = Vec::<Jumps>::new();
        for statement in body {
            self.statement(statement);
            skipping.resize_with(self.scope.locals.len() - outer_locals, || {
                std::mem::take(&mut self.scope.loops.last_mut().expect("it was pushed").continues)
            });
        }
        let Loop { breaks, mut continues } = self.scope.loops.pop().unwrap_or_default();
        if skipping.iter().any(|jumps| !jumps.is_empty()) {
            continues.push(self.jump());
            for (jumps, (id, to)) in
                skipping.into_iter().zip(self.scope.locals.split_off(outer_locals))
            {
                self.land(jumps);
                self.emit(Op::Load { to, value: Value::NIL });
                self.declare(&[id], to);
            }
        }
        self.land(continues);
        let done = self.branch(condition, true);
        self.emit(Op::Loop { target });
        self.land(done.into_iter().chain(breaks));
    }

    fn count(&mut self, variable: VariableId, range: &'a [Expr], body: &'a Block, line: u32) {
        let state = self.scope.free;
        range.iter().chain([&Expr::Number(1)]).take(3).for_each(|part| _ = self.push(part));
        self.line = line;
        let start = self.emit(Op::StartCount { state, target: 0 });
        let (target, at) = (self.here(), self.reserve(1));
        self.declare(&[variable], at);
        let breaks = self.loop_body(body, line);
        self.land([start]);
        self.emit(Op::Count { state, target });
        self.land(breaks);
    }

    fn for_each(&mut self, names: &[VariableId], values: &'a [Expr], body: &'a Block, line: u32) {
        let state = self.push_exactly(values, 3);
        // The call of the iterator takes three registers.
        self.scoped(|compiler| compiler.reserve(3));
        let start = self.jump();
        let (target, first) = (self.here(), self.reserve(names.len()));
        self.declare(names, first);
        let breaks = self.loop_body(body, line);
        self.land([start]);
        self.emit(Op::Iterate { state, variables: names.len() as u8 });
        self.emit(Op::LoopUnlessNil { state, target });
        self.land(breaks);
    }

    fn results(&mut self, values: &'a [Expr]) {
        let free = self.scope.free;
        let (first, count) = match values {
            [call @ Expr::Call { .. }] => {
                self.call(call, |function, arguments| Op::TailCall { function, arguments });
                (free, None)
            }
            [value] if !value.is_open() => (self.register(value), Some(1)),
            _ => (free, self.push_all(values)),
        };
        self.emit(Op::Return { first, count });
    }
}
