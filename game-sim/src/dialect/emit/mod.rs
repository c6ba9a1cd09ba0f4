//! Writes the tree out as plain Lua, with everything on its original line.
//!
//! Every name that the translator adds starts with `µ`, which no script can write. `µ` itself is
//! the table of helpers.

mod condition;
mod expression;
mod statement;

use super::Stores;
use super::syntax::{Block, Expr, Function};

/// Starts every loop pass and every function, so that no script can run for ever.
const COUNT_A_STEP: &str = " µ.fuel=µ.fuel-1 if µ.fuel<0 then µ.refuel() end ";

pub(super) fn chunk(block: &Block, stores: Stores) -> String {
    let mut emitter = Emitter {
        out: String::new(),
        line: 1,
        stores,
        loops: Vec::new(),
        labels: 0,
        targets: Vec::new(),
    };
    emitter.put("local µ=... return function(...) ");
    emitter.block(block);
    emitter.put(" end");
    emitter.out
}

struct Emitter {
    out: String,
    /// The line being written.
    line: u32,
    stores: Stores,
    /// The enclosing loops, innermost last.
    loops: Vec<Loop>,
    /// How many loops have been numbered.
    labels: usize,
    /// The code that each `$` of the enclosing assignment stands for.
    targets: Vec<String>,
}

struct Loop {
    label: usize,
    /// Whether a `break N` jumps to its end.
    is_left: bool,
}

impl Emitter {
    fn put(&mut self, code: &str) {
        self.out.push_str(code);
    }

    /// Moves down to a source line.
    fn reach(&mut self, line: u32) {
        while self.line < line {
            self.out.push('\n');
            self.line += 1;
        }
    }

    fn list<T>(&mut self, items: &[T], mut write: impl FnMut(&mut Self, &T)) {
        for (index, item) in items.iter().enumerate() {
            if index > 0 {
                self.put(",");
            }
            write(self, item);
        }
    }

    fn values(&mut self, values: &[Expr]) {
        self.list(values, Self::value);
    }

    /// Calls a helper with one argument.
    fn helper(&mut self, name: &str, argument: impl FnOnce(&mut Self)) {
        self.put(&format!("µ.{name}("));
        argument(self);
        self.put(")");
    }

    /// A function from its parameters on.
    fn function(&mut self, function: &Function) {
        self.put(&format!("({})", function.parameters.join(",")));
        self.put(COUNT_A_STEP);
        let outer = std::mem::take(&mut self.targets);
        self.block(&function.body);
        self.targets = outer;
        self.put(" end");
    }
}

/// A string literal that fits on one line.
fn quote(bytes: &[u8]) -> String {
    format!("\"{}\"", bytes.escape_ascii())
}
