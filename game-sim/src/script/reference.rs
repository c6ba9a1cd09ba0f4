//! The manual's page about the API.

use std::fmt::Write;

use strum::IntoEnumIterator;

use super::api::globals::GLOBALS;
use super::api::{CLASSES, LIBRARIES};
use super::handles::Class;
use super::signature::{fields, identifier, signature};
use crate::content::hooks::Hook;
use crate::content::support::{self, Kind, Status};

/// The whole API as Markdown, made from the bindings.
pub fn reference() -> String {
    let mut text = "## Functions\n".to_owned();
    for library in LIBRARIES {
        let dot = if library.table.is_empty() { "" } else { "." };
        let bindings = library.functions.iter().copied().flatten();
        let lines =
            bindings.map(|it| format!("{}{dot}{}{}", library.table, it.name, signature(it)));
        _ = write!(text, "\n### {}\n{}", library.subject, block(lines));
    }
    let hooks = Hook::iter().map(|hook| format!("{}{}", <&str>::from(hook), hook.signature()));
    _ = write!(text, "\n## Hooks\n{}", block(hooks));
    _ = writeln!(text, "\nOnly a netgame calls these: {}.", listed(Kind::Hook, Status::Netgame));
    text += "\n## Types\n\n| type | read and written | read only, and methods |\n|---|---|---|\n";
    for class in CLASSES.iter().filter(|class| !class.name.is_empty()) {
        _ = writeln!(text, "| `{}` | {} |", class.name, members(class));
    }
    _ = write!(
        text,
        "\n## Variables\n\n| read and written | read only |\n|---|---|\n| {} |\n",
        members(&GLOBALS)
    );
    let actions = listed(Kind::Action, Status::Supported);
    _ = write!(
        text,
        "\n## Actions\n\nEach takes `(mobj: mobj_t, var1?: integer, var2?: integer)`.\n\n{actions}\n"
    );
    text
}

fn block(lines: impl Iterator<Item = String>) -> String {
    format!("\n```text\n{}\n```\n", Vec::from_iter(lines).join("\n"))
}

fn listed(kind: Kind, status: Status) -> String {
    Vec::from_iter(support::names(kind, status).map(|name| format!("`{name}`"))).join(" ")
}

/// Two cells of a table. Fields of one type stand together.
fn members(class: &Class) -> String {
    let cells = [true, false].map(|is_writable| {
        let chosen = fields(class).filter(|(_, field)| field.set.is_some() == is_writable);
        let mut typed =
            Vec::from_iter(chosen.map(|(name, field)| (identifier(&(field.lua_type)()), name)));
        typed.sort();
        let groups = typed.chunk_by(|a, b| a.0 == b.0).map(|group| {
            format!("`{}: {}`", Vec::from_iter(group.iter().map(|it| it.1)).join(", "), group[0].0)
        });
        let methods = class.methods.iter().filter(|_| !is_writable);
        let methods =
            methods.map(|it| format!("`{}{}`", it.name.trim_end_matches("()"), signature(it)));
        Vec::from_iter(groups.chain(methods)).join("<br>").replace('|', "\\|")
    });
    cells.join(" | ")
}
