//! Holds the support list to the engine's own tables.

use std::collections::BTreeSet;

use strum::{IntoEnumIterator, VariantNames};

use super::*;
use crate::content::support::{Kind, Status, names};

/// Of the listed names, just the supported ones must be among those that the engine has.
#[track_caller]
fn assert_listed(kind: Kind, present: impl IntoIterator<Item = String>) {
    let present = BTreeSet::from_iter(present.into_iter().map(|name| name.to_ascii_uppercase()));
    let wrong = |status, is_wrong| {
        let has = |name: &&str| present.contains(&name.to_ascii_uppercase()) == is_wrong;
        Vec::from_iter(names(kind, status).filter(has))
    };
    assert_eq!(wrong(Status::Supported, false), [""; 0], "{kind:?}: these are missing");
    assert_eq!(wrong(Status::Missing, true), [""; 0], "{kind:?}: these are supported");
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
fn a_script_is_told_that_a_gap_is_the_engines() {
    let first = |kind| names(kind, Status::Missing).next().unwrap();
    let uses = [
        (Kind::Function, format!("{}()", first(Kind::Function))),
        (Kind::Variable, format!("print({})", first(Kind::Variable))),
    ];
    for (kind, statement) in uses {
        let modded = Modded::new(&in_level(&statement));
        assert!(modded.faults().contains("not supported by this engine"), "{statement}");
        let found = Vec::from_iter(find_unsupported(&modded.game).into_iter().map(|it| it.name));
        assert_eq!(found, [first(kind)]);
    }
    assert!(
        Modded::new(&in_level("print(lines[0].callcount)")).faults().contains("line_t.callcount")
    );
    assert_eq!(find_unsupported(&Modded::new("local redscore print(redscore)").game), []);
}
