//! The manual's page about the API.

use std::fmt::Write;

use super::api::globals::GLOBALS;
use super::api::{CLASSES, LIBRARIES};
use super::binding::{Binding, Parameter};
use super::handles::{Class, Field};
use crate::content::support::{self, Kind, Status};

/// The whole API as Markdown, made from the bindings and the support list.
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
    section("Functions", "subject | functions", libraries.collect());
    let classes =
        CLASSES.iter().filter(|class| !class.name.is_empty()).map(|class| class_row(class));
    section("Fields", "type | read and written | read only", classes.collect());
    let variables = [true, false].map(|is_writable| field_names(GLOBALS.fields, is_writable));
    section("Variables", "read and written | read only", vec![variables.join(" | ")]);
    let listed = |kind, status| code(support::names(kind, status));
    let hooks = [Status::Supported, Status::Netgame].map(|status| listed(Kind::Hook, status));
    section("Hooks", "called | only for multiplayer", vec![hooks.join(" | ")]);
    let actions = listed(Kind::Action, Status::Supported);
    section("Actions", "built in, in any letter case", vec![actions]);
    let gaps = GAPS.map(|(kind, what)| format!("{what} | {}", listed(kind, Status::Missing)));
    section("Not supported", "kind | what happens | names", gaps.into());
    text.trim_end().to_owned() + "\n"
}

const GAPS: [(Kind, &str); 5] = [
    (Kind::Function, "Functions | Calling one is an error"),
    (Kind::Variable, "Variables | Reading one gives nil and a warning. Writing one is an error"),
    (Kind::Field, "Fields | The same"),
    (Kind::Hook, "Hooks | Adding one gives a warning, and it never runs"),
    (Kind::SocBlock, "SOC blocks | They are skipped, with a warning"),
];

fn signature(table: &str, binding: &Binding) -> String {
    let parameters = binding.parameters.iter().map(|&Parameter { name, is_optional, .. }| {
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
    format!("`{}` | {writable} | {}", class.name, format!("{fixed} {methods}").trim())
}

fn field_names(fields: &[Field], is_writable: bool) -> String {
    let chosen = fields.iter().filter(|field| field.set.is_some() == is_writable);
    code(chosen.flat_map(|field| field.names.split(' ')))
}

fn code(names: impl IntoIterator<Item = impl AsRef<str>>) -> String {
    Vec::from_iter(names.into_iter().map(|name| format!("`{}`", name.as_ref()))).join(" ")
}
