//! What can be said about scripts without running them.

use std::collections::BTreeMap;

use engine_core::archive::Files;

use super::api::commands::needs_netgame;
use super::loader::{all_scripts, compile};
use crate::Game;
use crate::lua::Lua;

/// A part of SRB2's API that a mod uses and this engine lacks.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Finding {
    /// The command.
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

/// The console commands that a game's scripts send, and that work only in a netgame.
/// One that a script has replaced is left out, once the scripts have been loaded.
pub fn find_unsupported(game: &Game) -> Vec<Finding> {
    let lacks =
        |name: &String| needs_netgame(name) && !game.scripts.console.commands.contains_key(name);
    let mut findings = BTreeMap::new();
    for (file, lump) in all_scripts(game.assets().files()) {
        let source = lump.read().unwrap_or_default();
        for (number, line) in (1..).zip(String::from_utf8_lossy(&source).lines()) {
            for name in commands_sent(line).filter(lacks) {
                let first =
                    Finding { name: name.clone(), place: format!("{file}:{number}"), uses: 0 };
                findings.entry(name).or_insert(first).uses += 1;
            }
        }
    }
    findings.into_values().collect()
}

/// The commands that a line spells out in a call of `COM_BufAddText` or `COM_BufInsertText`.
fn commands_sent(line: &str) -> impl Iterator<Item = String> {
    let is_code = |before: &str| !before.contains("--") && !before.contains("//");
    let call =
        line.split_once("COM_Buf").filter(|(before, _)| is_code(before)).unwrap_or_default().1;
    let text = call.split(['"', '\'']).nth(1).unwrap_or_default();
    text.split(';')
        .filter_map(|command| command.split_whitespace().next())
        .map(str::to_ascii_lowercase)
}
