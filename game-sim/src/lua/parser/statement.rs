//! Blocks and statements.

use super::super::syntax::{Function, Statement};
use super::{Block, Expr, Parser, Result, Scope, Token};

impl Parser {
    pub(super) fn block(&mut self) -> Result<Block> {
        self.scoped(Self::statements)
    }

    fn statements(&mut self) -> Result<Block> {
        let mut block = Block::new();
        while !self.at_block_end() {
            let (line, is_last) =
                (self.line(), ["return", "break", "continue"].contains(&self.symbol()));
            block.push((self.nested(Self::statement)?, line));
            self.eat(";");
            if is_last {
                break;
            }
        }
        Ok(block)
    }

    fn at_block_end(&self) -> bool {
        *self.peek() == Token::End || ["end", "else", "elseif", "until"].contains(&self.symbol())
    }

    fn statement(&mut self) -> Result<Statement> {
        let read: fn(&mut Self, u32) -> Result<Statement> = match self.symbol() {
            "if" => Self::branches,
            "while" => Self::while_loop,
            "repeat" => Self::repeat_loop,
            "for" => Self::for_loop,
            "do" => |parser, line| parser.block_to_end(line).map(Statement::Do),
            "function" => Self::named_function,
            "local" => Self::local,
            "return" => |parser, _| parser.results(),
            "break" => |parser, _| parser.break_loops(),
            "continue" if self.scope.loops == 0 => return self.fail("'continue' is not in a loop"),
            "continue" => |_, _| Ok(Statement::Continue),
            _ => return self.call_or_assignment(),
        };
        self.take();
        read(self, self.last_line)
    }

    fn block_to_end(&mut self, line: u32) -> Result<Block> {
        let block = self.block()?;
        self.close("end", line)?;
        Ok(block)
    }

    fn branches(&mut self, line: u32) -> Result<Statement> {
        let mut branches = Vec::new();
        while branches.is_empty() || self.eat("elseif") {
            let condition = self.expression()?;
            self.eat("then");
            branches.push((condition, self.block()?));
        }
        let rest = if self.eat("else") { self.block()? } else { Block::new() };
        self.close("end", line)?;
        Ok(Statement::If(branches, rest))
    }

    fn loop_block(&mut self, closer: &str, line: u32) -> Result<Block> {
        self.scope.loops += 1;
        let body = self.statements()?;
        self.scope.loops -= 1;
        self.close(closer, line)?;
        Ok(body)
    }

    fn loop_body(&mut self, line: u32) -> Result<Block> {
        self.eat("do");
        self.scoped(|parser| parser.loop_block("end", line))
    }

    fn while_loop(&mut self, line: u32) -> Result<Statement> {
        Ok(Statement::While(self.expression()?, self.loop_body(line)?))
    }

    fn repeat_loop(&mut self, line: u32) -> Result<Statement> {
        self.scoped(|it| Ok(Statement::Repeat(it.loop_block("until", line)?, it.expression()?)))
    }

    fn for_loop(&mut self, line: u32) -> Result<Statement> {
        let mut names = self.list(Self::name)?;
        if names.len() > 1 || !self.eat("=") {
            self.expect("in")?;
            let values = self.list(Self::expression)?;
            return self.scoped(|parser| {
                Ok(Statement::ForEach(parser.declare_all(names)?, values, parser.loop_body(line)?))
            });
        }
        let range = self.list(Self::expression)?;
        if !(2..=3).contains(&range.len()) {
            return self.fail("'for' takes a start, a limit and perhaps a step");
        }
        self.scoped(|parser| {
            Ok(Statement::Count(parser.declare(names.remove(0))?, range, parser.loop_body(line)?))
        })
    }

    fn break_loops(&mut self) -> Result<Statement> {
        let mut count = 1;
        if let Token::Number(number) = *self.peek() {
            self.take();
            count = number as usize;
        }
        if !(1..=self.scope.loops).contains(&count) {
            return self.fail(format!("cannot break out of {count} of {} loops", self.scope.loops));
        }
        Ok(Statement::Break(count))
    }

    fn results(&mut self) -> Result<Statement> {
        let is_bare = self.at_block_end() || self.symbol() == ";";
        Ok(Statement::Return(if is_bare { Vec::new() } else { self.list(Self::expression)? }))
    }

    fn local(&mut self, line: u32) -> Result<Statement> {
        if self.eat("function") {
            let name = self.name()?;
            let (id, function) = (self.declare(name)?, self.function(Vec::new(), line)?);
            // One that calls itself captures its name before that has a value.
            self.variables[id].is_assigned |= self.variables[id].is_captured;
            return Ok(Statement::LocalFunction(id, function));
        }
        let names = self.list(Self::name)?;
        let values = if self.eat("=") { self.list(Self::expression)? } else { Vec::new() };
        Ok(Statement::Local(self.declare_all(names)?, values))
    }

    fn named_function(&mut self, line: u32) -> Result<Statement> {
        let mut target = self.variable()?;
        let mut is_method = false;
        while !is_method && [".", ":"].contains(&self.symbol()) {
            self.descend()?;
            is_method = self.take() == Token::Symbol(":");
            target = Expr::Index(Box::new([target, Expr::String(self.name()?.into())]), line);
        }
        self.note_assignment(&target);
        let function = self.function(Vec::from_iter(is_method.then(|| "self".to_owned())), line)?;
        Ok(Statement::Assign(vec![target], vec![Expr::Function(function)]))
    }

    /// Parameters in brackets, which come after those in `names`, and a body.
    pub(super) fn function(&mut self, mut names: Vec<String>, line: u32) -> Result<Function> {
        self.expect("(")?;
        let (mut has_more, mut has_varargs) = (self.symbol() != ")", false);
        while has_more {
            has_varargs = self.eat("...");
            if !has_varargs {
                names.push(self.name()?);
            }
            has_more = !has_varargs && self.eat(",");
        }
        self.expect(")")?;
        self.function_body(names, has_varargs, line)
    }

    pub(super) fn function_body(
        &mut self,
        names: Vec<String>,
        has_varargs: bool,
        line: u32,
    ) -> Result<Function> {
        let scope = Scope { has_varargs, ..Scope::default() };
        self.outer_scopes.push(std::mem::replace(&mut self.scope, scope));
        let (parameters, body) = (self.declare_all(names)?, self.block_to_end(line)?);
        let outer = self.outer_scopes.pop().unwrap_or_default();
        let Scope { captures, .. } = std::mem::replace(&mut self.scope, outer);
        Ok(Function { parameters, has_varargs, captures, body, line })
    }

    fn call_or_assignment(&mut self) -> Result<Statement> {
        let mut targets = self.list(Self::suffixed)?;
        if let [Expr::Call { .. }] = targets[..] {
            return Ok(Statement::Call(targets.remove(0)));
        }
        if !targets
            .iter()
            .all(|target| matches!(target, Expr::Local(_) | Expr::Global(..) | Expr::Index(..)))
        {
            return self.fail("only a variable or a field can be assigned to");
        }
        targets.iter().for_each(|target| self.note_assignment(target));
        self.expect("=")?;
        (self.scope.targets, self.scope.value) = (targets.len(), 0);
        let values = self.list(|parser| {
            let value = parser.expression();
            parser.scope.value += 1;
            value
        })?;
        self.scope.targets = 0;
        Ok(Statement::Assign(targets, values))
    }
}
