//! The files that scripts have opened. They are kept in memory, so that a rewind takes them back too.

use std::collections::BTreeMap;
use std::rc::Rc;

use crate::lua::Value;

#[derive(Clone, Default, Hash)]
pub(crate) struct ScriptFiles {
    /// By name. The name of a temporary file is one that no script can give.
    pub contents: BTreeMap<String, Rc<Vec<u8>>>,
    /// By the number in its handle.
    pub open: BTreeMap<u32, OpenFile>,
    /// How many times a file has been opened or used.
    pub uses: u32,
    /// The calls of `io.open` that wait for the next tic: a name, a mode and a function.
    pub waiting: Vec<(String, String, Value)>,
}

impl ScriptFiles {
    pub fn bytes(&self) -> usize {
        self.contents.values().map(|contents| contents.len()).sum()
    }
}

#[derive(Clone, Hash)]
pub(crate) struct OpenFile {
    pub name: String,
    pub position: usize,
    pub reads: bool,
    pub writes: bool,
    /// Whether all that is written goes at the end.
    pub appends: bool,
    pub last_use: u32,
}
