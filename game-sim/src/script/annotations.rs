//! The API as a definition file for the Lua language server.

use std::fmt::Write;

use strum::IntoEnumIterator;

use super::api::globals::GLOBALS;
use super::api::{ALIASES, CLASSES, DRAWER, LIBRARIES};
use super::binding::Binding;
use super::handles::{Class, UnknownFields};
use super::signature::{fields, identifier, parameters, results, signature};
use crate::Game;
use crate::content::hooks::Hook;
use crate::content::support::{self, Kind, Status};

/// Integers with a meaning.
const INTEGERS: [&str; 7] = [
    "angle_t",
    "fixed_t",
    "mobjtype_t",
    "skincolornum_t",
    "soundnum_t",
    "spritenum_t",
    "statenum_t",
];

/// What the engine stores in `_G` and in `input` as it starts, with its type.
const STORED: [(&str, &str); 12] = [
    ("CV_Natural", "table"),
    ("CV_OnOff", "table"),
    ("CV_TrueFalse", "table"),
    ("CV_Unsigned", "table"),
    ("CV_YesNo", "table"),
    ("input.gamekeydown", "gamekeydown"),
    ("input.ignoregameinputs", "boolean"),
    ("input.mouse", "mouse_t"),
    ("input.mouse2", "mouse_t"),
    ("io.stderr", "file"),
    ("io.stdin", "file"),
    ("io.stdout", "file"),
];

/// Every function, type, variable, hook, action and constant. Those that a game's files have added are among them.
pub fn annotations(game: &Game) -> String {
    let mut text = "---@meta\n-- SRB2 2.2.15's Lua API, as Overhang has it.\n\n".to_owned();
    INTEGERS.iter().for_each(|name| _ = writeln!(text, "---@alias {name} integer"));
    CLASSES
        .iter()
        .filter(|class| !class.name.is_empty())
        .for_each(|class| write_class(&mut text, class));
    write_functions(&mut text);
    let variables = fields(&GLOBALS).map(|(name, field)| (name, identifier(&(field.lua_type)())));
    for (name, lua_type) in
        variables.chain(STORED.map(|(name, lua_type)| (name, lua_type.to_owned())))
    {
        _ = writeln!(text, "\n---@type {lua_type}\n{name} = nil");
    }
    for name in support::names(Kind::Action, Status::Supported) {
        _ = writeln!(
            text,
            "\n---@type fun(mobj: mobj_t, var1?: integer, var2?: integer)\n{name} = nil"
        );
    }
    text.push('\n');
    game.definitions
        .constants()
        .iter()
        .for_each(|(name, value)| _ = writeln!(text, "{name} = {value}"));
    text
}

fn write_class(text: &mut String, class: &Class) {
    _ = writeln!(text, "\n---@class {}", identifier(class.name));
    for (name, field) in fields(class) {
        let lua_type = identifier(&(field.lua_type)());
        _ = match name {
            "#" => writeln!(text, "---@operator len: integer"),
            "[]" => writeln!(text, "---@field [any] {lua_type}"),
            _ if field.set.is_none() => writeln!(text, "---@field {name} {lua_type} Read only"),
            _ => writeln!(text, "---@field {name} {lua_type}"),
        };
    }
    _ = writeln!(text, "---@field valid boolean Whether it still exists");
    if class.unknown_fields == UnknownFields::CanBeAdded {
        _ = writeln!(text, "---@field [any] any");
    }
    for method in class.methods {
        _ = match method.name {
            "()" => writeln!(text, "---@overload fun(...: any): any"),
            name => writeln!(text, "---@field {name} fun{}", function_type(&signature(method))),
        };
    }
    if class.is_global {
        _ = writeln!(text, "{} = nil", class.name);
    }
}

/// In the type of a function, further results are written as a name of their own.
fn function_type(signature: &str) -> String {
    match signature.strip_suffix(" ...").and_then(|start| start.rsplit_once("): ")) {
        Some((start, element)) => format!("{start}): ...: {element}"),
        None => signature.to_owned(),
    }
}

fn write_functions(text: &mut String) {
    for library in LIBRARIES {
        _ = match library.table {
            "" => Ok(()),
            DRAWER => writeln!(text, "\n---@class drawer\nlocal {DRAWER} = {{}}"),
            table => writeln!(text, "\n{table} = {{}}"),
        };
        let dot = if library.table.is_empty() { "" } else { "." };
        for binding in library.functions.iter().copied().flatten() {
            write_function(text, &format!("{}{dot}{}", library.table, binding.name), binding);
        }
    }
    ALIASES.iter().for_each(|(alias, name)| _ = writeln!(text, "{alias} = {name}"));
}

fn write_function(text: &mut String, name: &str, binding: &Binding) {
    text.push('\n');
    let parameters = parameters(binding);
    parameters
        .iter()
        .for_each(|(name, lua_type)| _ = writeln!(text, "---@param {name} {lua_type}"));
    results(binding)
        .iter()
        .for_each(|it| _ = writeln!(text, "---@return {}", it.replace("...", " ...")));
    for hook in Hook::iter().filter(|_| name == "addHook") {
        let (name, callback) = (<&str>::from(hook), function_type(hook.signature()));
        _ = writeln!(
            text,
            "---@overload fun(name: \"{name}\", callback: (fun{callback}), extra?: any)"
        );
    }
    let names = parameters.iter().map(|(name, _)| name.trim_end_matches('?'));
    _ = writeln!(text, "function {name}({}) end", Vec::from_iter(names).join(", "));
}
