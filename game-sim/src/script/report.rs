//! What can be said about scripts without running them, and about the API.

use std::collections::{BTreeMap, BTreeSet};
use std::fmt::Write;

use engine_core::archive::Files;
use mlua::{Lua, LuaOptions, StdLib};
use strum::IntoEnumIterator;

use super::api::{self, CLASSES, LIBRARIES, globals::VARIABLES};
use super::binding::Binding;
use super::handles::{Class, Field};
use super::hook_names::{Hook, MULTIPLAYER_HOOKS};
use super::loader::{all_scripts, compile};
use super::runtime::root_cause;
use crate::Game;
use crate::dialect::{self, Stores};

/// A part of SRB2's API that a mod uses and this engine lacks.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Finding {
    /// The function or action.
    pub name: String,
    /// Its first use, as `file:line`.
    pub place: String,
    /// How often the scripts name it.
    pub uses: usize,
}

/// Compiles every script, runs none, and returns the errors.
pub fn check_syntax(files: &Files) -> Vec<String> {
    let lua = match Lua::new_with(StdLib::NONE, LuaOptions::new()) {
        Ok(lua) => lua,
        Err(error) => return vec![root_cause(&error)],
    };
    let compiled =
        all_scripts(files).map(|(name, lump)| compile(&lua, &name, lump, Stores::Direct));
    compiled.filter_map(Result::err).map(|error| root_cause(&error)).collect()
}

/// The missing functions and actions that a game's scripts name. If the scripts have been loaded,
/// actions that they define themselves are left out.
pub fn find_unsupported(game: &Game) -> Vec<Finding> {
    let (functions, actions) =
        (BTreeSet::from_iter(api::missing_functions()), &game.definitions.actions);
    let lacks_action = |name: &str| actions.find(name).is_some_and(|id| actions[id].is_none());
    let mut findings = BTreeMap::new();
    for (file, lump) in all_scripts(game.assets().files()) {
        for (name, line) in dialect::mentions(&lump.read().unwrap_or_default()) {
            if functions.contains(name.as_str())
                || name.strip_prefix("A_").is_some_and(lacks_action)
            {
                let first =
                    Finding { name: name.clone(), place: format!("{file}:{line}"), uses: 0 };
                findings.entry(name).or_insert(first).uses += 1;
            }
        }
    }
    findings.into_values().collect()
}

/// The whole API as Markdown, made from the bindings.
pub fn reference() -> String {
    let mut text = String::new();
    let mut section = |title: &str, heading: &str, rows: Vec<String>| {
        let rule = "---|".repeat(heading.split('|').count());
        _ = writeln!(text, "## {title}\n\n| {heading} |\n|{rule}\n| {} |\n", rows.join(" |\n| "));
    };
    let libraries = LIBRARIES.iter().map(|library| {
        let bindings = library.functions.iter().copied().flatten();
        let signatures = bindings.map(|binding| signature(library.table, binding));
        format!("{} | {}", library.subject, code(signatures))
    });
    let inlined = format!("Inlined arithmetic | {}", code(api::maths::INLINED));
    section("Functions", "subject | functions", libraries.chain([inlined]).collect());
    let classes = CLASSES.iter().map(|class| class_row(class));
    section(
        "Fields",
        "type | read and written | read only | stored, with no effect",
        classes.collect(),
    );
    let variables = [true, false].map(|is_writable| field_names(VARIABLES, is_writable));
    section("Variables", "read and written | read only", vec![variables.join(" | ")]);
    let hooks = [code(Hook::iter().map(<&str>::from)), code(MULTIPLAYER_HOOKS.split_whitespace())];
    section("Hooks", "called | only for multiplayer", vec![hooks.join(" | ")]);
    let actions = crate::definitions::Definitions::stock().actions;
    let ids = (0..).map(crate::definitions::ActionId).zip(actions.entries());
    let present =
        ids.filter(|(_, action)| action.is_some()).map(|(id, _)| format!("A_{}", actions.name(id)));
    section("Actions", "built in, in any letter case", vec![code(BTreeSet::from_iter(present))]);
    section("Not supported", "calling one raises an error", vec![code(api::missing_functions())]);
    text.trim_end().to_owned() + "\n"
}

fn signature(table: &str, binding: &Binding) -> String {
    let parameters = binding.parameters.iter().map(|&(name, is_optional)| {
        format!("{}{}", name.trim_start_matches('_'), if is_optional { "?" } else { "" })
    });
    let dot = if table.is_empty() { "" } else { "." };
    format!(
        "{table}{dot}{}({})",
        binding.name.trim_end_matches("()"),
        Vec::from_iter(parameters).join(", ")
    )
}

fn class_row(class: &Class) -> String {
    let methods = code(class.methods.iter().map(|method| signature("", method)));
    let (writable, fixed) = (field_names(class.fields, true), field_names(class.fields, false));
    let inert = code(class.inert_fields().map(|(name, _)| name));
    format!("`{}` | {writable} | {} | {inert}", class.name, format!("{fixed} {methods}").trim())
}

fn field_names(fields: &[Field], is_writable: bool) -> String {
    let chosen = fields.iter().filter(|field| field.set.is_some() == is_writable);
    code(chosen.flat_map(|field| field.names.split(' ')))
}

fn code(names: impl IntoIterator<Item = impl AsRef<str>>) -> String {
    Vec::from_iter(names.into_iter().map(|name| format!("`{}`", name.as_ref()))).join(" ")
}
