//! Statements, loops and assignments.

use super::super::syntax::Statement;
use super::expression::describe;
use super::{Block, COUNT_A_STEP, Emitter, Expr, Loop, Stores, quote};

impl Emitter {
    pub(super) fn block(&mut self, block: &[(Statement, u32)]) {
        for (statement, line) in block {
            self.reach(*line);
            self.statement(statement);
            self.put(";");
        }
    }

    fn statement(&mut self, statement: &Statement) {
        match statement {
            Statement::Local(names, values) => {
                self.put(&format!("local {}", names.join(",")));
                self.put(if values.is_empty() { "" } else { "=" });
                self.values(values);
            }
            Statement::LocalFunction(name, function) => {
                self.put(&format!("local function {name}"));
                self.function(function);
            }
            Statement::Assign(targets, values) => self.assignment(targets, values),
            Statement::Call(call) => self.value(call),
            Statement::Do(block) => self.scoped(block),
            Statement::If(branches, rest) => self.branches(branches, rest),
            Statement::While(condition, body) => self.looping(body, |this| {
                this.put("while ");
                this.condition(condition);
            }),
            Statement::Count(name, range, body) => self.looping(body, |this| {
                this.put(&format!("for {name}="));
                this.list(range, |this, bound| this.helper("bound", |this| this.value(bound)));
            }),
            Statement::ForEach(names, values, body) => self.looping(body, |this| {
                this.put(&format!("for {} in ", names.join(",")));
                this.values(values);
            }),
            Statement::Repeat(body, condition) => self.repeat(body, condition),
            Statement::Return(values) => self.results(values),
            Statement::Break(1) => self.put("break"),
            Statement::Break(count) => {
                let index = self.loops.len() - count;
                self.loops[index].is_left = true;
                self.put(&format!("goto µafter{}", self.loops[index].label));
            }
            Statement::Continue => {
                self.put(&format!("goto µnext{}", self.loops[self.loops.len() - 1].label));
            }
        }
    }

    fn scoped(&mut self, block: &Block) {
        self.put("do ");
        self.block(block);
        self.put(" end");
    }

    fn branches(&mut self, branches: &[(Expr, Block)], rest: &Block) {
        for (index, (condition, block)) in branches.iter().enumerate() {
            self.put(if index == 0 { "if " } else { " elseif " });
            self.condition(condition);
            self.put(" then ");
            self.block(block);
        }
        self.put(if rest.is_empty() { "" } else { " else " });
        self.block(rest);
        self.put(" end");
    }

    /// Writes a loop, given its number, and the label after it if that is used.
    fn numbered_loop(&mut self, write: impl FnOnce(&mut Self, usize)) {
        self.labels += 1;
        let label = self.labels;
        self.loops.push(Loop { label, is_left: false });
        write(self, label);
        if self.loops.pop().is_some_and(|this| this.is_left) {
            self.put(&format!(" ::µafter{label}::"));
        }
    }

    fn looping(&mut self, body: &Block, head: impl FnOnce(&mut Self)) {
        self.numbered_loop(|this, label| {
            head(this);
            this.put(" do");
            this.put(COUNT_A_STEP);
            this.scoped(body);
            this.put(&format!(" ::µnext{label}:: end"));
        });
    }

    /// `until` sees the body's locals, but `goto` may not jump past one. So the statements from
    /// the first `continue` on get a scope of their own, and their locals are copied out of it.
    fn repeat(&mut self, body: &Block, condition: &Expr) {
        let first = body.iter().position(|(statement, _)| statement.continues());
        let (before, after) = body.split_at(first.unwrap_or(body.len()));
        let locals: Vec<&str> =
            after.iter().flat_map(|(s, _)| s.locals()).map(String::as_str).collect();
        let (names, copies) = (locals.join(","), format!("µ_{}", locals.join(",µ_")));
        let unless_none = |code: String| if locals.is_empty() { String::new() } else { code };
        self.numbered_loop(|this, label| {
            this.put("repeat");
            this.put(COUNT_A_STEP);
            this.block(before);
            if let Some((last, leading)) = after.split_last() {
                this.put(&unless_none(format!("local {copies} ")));
                this.put("do ");
                this.block(leading);
                // `return` and `break` must end their block, and declare nothing.
                let is_bare = last.0.locals().is_empty();
                this.put(if is_bare { "do " } else { "" });
                this.block(std::slice::from_ref(last));
                this.put(if is_bare { " end " } else { "" });
                this.put(&unless_none(format!("{copies}={names}")));
                this.put(&format!(" end ::µnext{label}:: "));
                this.put(&unless_none(format!("local {names}={copies}")));
            }
            this.put(" until ");
            this.condition(condition);
        });
    }

    /// A tail call drops the caller's line, which an error needs. So only a call that may be of
    /// one of the script's own functions stays one.
    fn results(&mut self, values: &[Expr]) {
        let is_built_in = |name: &str| {
            name.starts_with(char::is_uppercase) || ["error", "assert"].contains(&name)
        };
        self.put("return ");
        match values {
            [call @ Expr::Call { callee, .. }] => match &**callee {
                Expr::Name(name, _) if is_built_in(name) => {
                    self.helper("pass", |this| this.value(call))
                }
                _ => self.value(call),
            },
            [Expr::Varargs] | [] | [_, _, ..] => self.values(values),
            [value] => self.bracketed(value),
        }
    }

    /// Each target's table and key go into locals first, so that `$` can read them again.
    fn assignment(&mut self, targets: &[Expr], values: &[Expr]) {
        self.put("do ");
        let places: Vec<Place> =
            targets.iter().enumerate().map(|(index, target)| self.place(index, target)).collect();
        self.targets = places.iter().map(Place::code).collect();
        if self.stores == Stores::Direct {
            self.put(&format!("{}=", self.targets.join(",")));
            self.values(values);
        } else {
            self.watched_stores(&places, values);
        }
        self.put(" end");
    }

    fn watched_stores(&mut self, places: &[Place], values: &[Expr]) {
        let names: Vec<String> = (0..places.len()).map(|index| format!("µvalue{index}")).collect();
        self.put(&format!("local {}=", names.join(",")));
        self.values(values);
        for (place, value) in places.iter().zip(&names).rev() {
            self.put(&match place {
                Place::Variable(name) => format!(";{name}={value}"),
                Place::Field { table, key } => format!(";µ.store({table},{key},{value})"),
            });
        }
    }

    fn place(&mut self, index: usize, target: &Expr) -> Place {
        let Expr::Index(parts, _) = target else {
            return Place::Variable(describe(target).unwrap_or_default());
        };
        let [table, key] = &**parts;
        // A plain variable needs no local, and errors can then name it.
        let table_name = match table {
            Expr::Name(name, _) => name.clone(),
            _ => {
                self.put(&format!("local µtable{index}="));
                self.value(table);
                self.put(";");
                format!("µtable{index}")
            }
        };
        if let Expr::String(bytes) = key {
            return Place::Field { table: table_name, key: quote(bytes) };
        }
        self.put(&format!("local µkey{index}="));
        self.new_key(key);
        self.put(";");
        Place::Field { table: table_name, key: format!("µkey{index}") }
    }
}

/// Where an assignment puts a value, as code.
enum Place {
    Variable(String),
    Field { table: String, key: String },
}

impl Place {
    fn code(&self) -> String {
        match self {
            Self::Variable(name) => name.clone(),
            Self::Field { table, key } => format!("{table}[{key}]"),
        }
    }
}
