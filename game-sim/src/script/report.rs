//! What can be said about scripts without running them.

use std::collections::{BTreeMap, BTreeSet};

use engine_core::archive::Files;

use super::loader::{all_scripts, compile};
use crate::Game;
use crate::content::support::{self, Kind, Status};
use crate::lua::{self, Lua};

/// A part of SRB2's API that a mod uses and this engine lacks.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Finding {
    /// The function or variable.
    pub name: String,
    /// Its first use, as `file:line`.
    pub place: String,
    /// How often the scripts name it.
    pub uses: usize,
}

/// Compiles every script, runs none, and returns the errors.
pub fn check_syntax(files: &Files) -> Vec<String> {
    let mut lua = Lua::default();
    all_scripts(files).filter_map(|(name, lump)| compile(&mut lua, &name, lump).err()).collect()
}

/// The missing functions and variables that a game's scripts name. If the
/// scripts have been loaded, what they define themselves is left out.
pub fn find_unsupported(game: &Game) -> Vec<Finding> {
    let missing = |kind| BTreeSet::from_iter(support::names(kind, Status::Missing));
    let (functions, variables) = (missing(Kind::Function), missing(Kind::Variable));
    let lacks = |name: &str| functions.contains(name);
    let mut findings = BTreeMap::new();
    let mut note = |name: &str, file: &str, line: u32| {
        let first = Finding { name: name.to_owned(), place: format!("{file}:{line}"), uses: 0 };
        findings.entry(name.to_owned()).or_insert(first).uses += 1;
    };
    let mut lua = Lua::default();
    for (file, lump) in all_scripts(game.assets().files()) {
        let mentions = lua::mentions(&lump.read().unwrap_or_default());
        mentions.iter().filter(|it| lacks(&it.0)).for_each(|(name, line)| note(name, &file, *line));
        _ = compile(&mut lua, &file, lump);
    }
    // Variables have names that scripts also give to locals, so only the compiler can tell.
    for (name, file, line) in lua.reads_of_globals() {
        variables.get(&*String::from_utf8_lossy(name)).inspect(|name| note(name, file, line));
    }
    findings.into_values().collect()
}
