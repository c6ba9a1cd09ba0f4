//! Holds the support list to the engine's own tables.

use std::collections::BTreeSet;

use strum::{IntoEnumIterator, VariantNames};

use super::*;
use crate::content::support::{Kind, Status, names};

/// The engine must have every name that is listed as supported.
#[track_caller]
fn assert_listed(kind: Kind, present: impl IntoIterator<Item = String>) {
    let present = BTreeSet::from_iter(present.into_iter().map(|name| name.to_ascii_uppercase()));
    let lacks = |name: &&str| !present.contains(&name.to_ascii_uppercase());
    assert_eq!(Vec::from_iter(names(kind, Status::Supported).filter(lacks)), [""; 0], "{kind:?}");
}

fn joined(owner: &str, name: &str) -> String {
    if owner.is_empty() { name.to_owned() } else { format!("{owner}.{name}") }
}

#[test]
fn functions() {
    let bound = api::LIBRARIES.iter().flat_map(|library| {
        library.functions.iter().copied().flatten().map(|it| joined(library.table, it.name))
    });
    assert_listed(Kind::Function, bound.chain(api::ALIASES.map(|(alias, _)| alias.to_owned())));
}

#[test]
fn fields() {
    let members = api::CLASSES.iter().flat_map(|class| {
        let fields = class.fields.iter().flat_map(|field| field.names.split(' '));
        fields.chain(class.methods.iter().map(|it| it.name)).map(|name| joined(class.name, name))
    });
    assert_listed(Kind::Field, members);
}

#[test]
fn variables() {
    let stored = output_of("for name in pairs(_G) print(name) end");
    let computed = api::globals::GLOBALS.fields.iter().flat_map(|field| field.names.split(' '));
    assert_listed(Kind::Variable, stored.split(' ').chain(computed).map(String::from));
}

#[test]
fn hooks() {
    let screens = HudScreen::VARIANTS.iter().map(|screen| joined("HUD", screen));
    assert_listed(
        Kind::Hook,
        Hook::iter().map(|hook| <&str>::from(hook).to_owned()).chain(screens),
    );
}

#[test]
fn a_command_of_netgames_is_found_and_says_so() {
    let modded = Modded::new(&in_level(
        "COM_BufInsertText(server, 'echo a; Kick 1')
        -- COM_BufAddText(server, 'ban 1')
        COM_BufInsertText(server, \"ping\")",
    ));
    assert_eq!(modded.printed().matches("only in a netgame").count(), 2);
    let found =
        find_unsupported(&modded.game).into_iter().map(|it| format!("{} {}", it.name, it.place));
    assert_eq!(Vec::from_iter(found), ["kick 1.lua:1", "ping 1.lua:3"]);
}
