//! SRB2's dialect of Lua. This module knows nothing of the game.
//!
//! A script goes through `lexer`, `parser` and `compiler` to become `code`, which `interpreter`
//! runs. All that scripts can change is in one [`Lua`] value, which can be cloned and hashed. It
//! holds ids and never addresses, and its limits count steps and bytes, so every run is the same.

mod arena;
mod call;
mod code;
mod collector;
mod compiler;
mod error;
mod heap;
mod interpreter;
mod lexer;
mod library;
mod operators;
mod parser;
mod source;
mod stack;
mod strings;
mod syntax;
mod table;
mod value;

#[cfg(test)]
mod tests;

use std::hash::{Hash, Hasher};
use std::rc::Rc;

pub use self::call::{call, call_for_one};
use self::code::Program;
pub use self::collector::{WeakEntries, collect};
pub use self::error::{Error, ErrorKind, Result, fail};
use self::heap::{Body, Closure};
pub use self::heap::{Heap, Limits};
pub use self::lexer::SyntaxError;
pub use self::operators::to_string;
pub use self::source::evaluate;
use self::stack::Stack;
use self::value::CoroutineId;
pub use self::value::{Handle, Native, TableId, Value, Values, Variant};

/// The program that scripts run in. It owns the [`Lua`], and any of its methods may call scripts.
pub trait Host {
    fn lua(&mut self) -> &mut Lua;

    /// Runs a [`Native::Host`] function on [`Lua::arguments`].
    fn call(&mut self, function: u32) -> Result<Values>;

    /// Reads a field of a handle.
    fn get(&mut self, handle: Handle, key: Value) -> Result<Value>;

    /// Writes a field of a handle.
    fn set(&mut self, handle: Handle, key: Value, value: Value) -> Result<()>;

    /// Whether a handle still stands for something.
    fn exists(&self, handle: Handle) -> bool;

    /// The values that the host keeps. Any other may be collected during a call.
    fn roots(&self) -> Vec<Value>;

    /// Shows one line from `print`.
    fn print(&mut self, line: &[u8]);
}

/// All the scripts of a program.
#[derive(Clone)]
pub struct Lua {
    /// Running never changes code, so clones share it.
    program: Rc<Program>,
    pub heap: Heap,
    /// That of the running coroutine, or else the main one.
    stack: Stack,
    /// The coroutines that have been resumed and have not yielded, innermost last.
    resumed: Vec<CoroutineId>,
    /// How many calls from Rust are in progress.
    nesting: u32,
    pub globals: TableId,
    string_metatable: TableId,
    /// For each class of handle, what it does beside having fields.
    pub class_metatables: Vec<Option<TableId>>,
    /// The classes whose metatables a script has been given, and so may have changed. The fields
    /// of any other go straight to the host.
    exposed_classes: [bool; 256],
    /// Whether any script has `__mode` in its text. If not, there are no weak entries to clear.
    pub may_have_weak_tables: bool,
}

impl Lua {
    /// Starts with the standard library.
    pub fn new(limits: Limits) -> Self {
        let mut heap = Heap::new(limits);
        let (globals, string_metatable) = (heap.new_table(), heap.new_table());
        let (program, stack, resumed, class_metatables) = Default::default();
        let mut lua = Self {
            program,
            heap,
            stack,
            resumed,
            nesting: 0,
            globals,
            string_metatable,
            class_metatables,
            exposed_classes: [false; 256],
            may_have_weak_tables: false,
        };
        library::install(&mut lua);
        lua
    }

    /// Compiles a script into a function. Errors in it will be said to be in `file`.
    pub fn load(&mut self, file: &str, source: &[u8]) -> std::result::Result<Value, SyntaxError> {
        let chunk = parser::chunk(lexer::tokens(source)?)?;
        self.heap.steps += source.len() as u64;
        self.may_have_weak_tables |= source.windows(6).any(|word| word == b"__mode");
        let main =
            compiler::compile(&chunk, file, Rc::make_mut(&mut self.program), &mut self.heap)?;
        let (body, environment) = (Body::Script(main), self.globals);
        Ok(self.heap.add_closure(Closure { body, environment, ..Closure::default() }))
    }

    /// A class's metatable, for a script to have.
    pub fn expose_metatable(&mut self, class: u8) -> Option<TableId> {
        self.exposed_classes[usize::from(class)] = true;
        *self.class_metatables.get(usize::from(class))?
    }

    /// About how much memory a clone takes.
    pub fn size(&self) -> usize {
        self.heap.size() + self.stack.bytes()
    }
}

impl Default for Lua {
    fn default() -> Self {
        Self::new(Limits::default())
    }
}

/// Between calls, the heap is all that scripts have changed.
impl Hash for Lua {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.heap.hash(state);
    }
}
