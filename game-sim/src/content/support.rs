//! The list of SRB2's names, which says what the engine supports.
//!
//! Error messages, `check` and the manual all go by it. A test holds it to the engine's tables.

use std::sync::LazyLock;

#[derive(Clone, Copy, Debug, PartialEq, Eq, strum::EnumString)]
#[strum(serialize_all = "kebab-case")]
pub(crate) enum Kind {
    Function,
    Variable,
    /// Its name starts with that of its type, as in `mobj_t.x`.
    Field,
    Hook,
    Action,
    SocBlock,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, strum::EnumString)]
#[strum(serialize_all = "lowercase")]
pub(crate) enum Status {
    Supported,
    /// SRB2 itself uses it only with several players, bots or chat.
    Netgame,
}

pub(crate) struct Entry {
    pub kind: Kind,
    pub status: Status,
    pub name: String,
}

static ENTRIES: LazyLock<Vec<Entry>> = LazyLock::new(|| {
    let sections = include_str!("support.txt").split("\n[").skip(1);
    sections.flat_map(|it| read_section(it).expect("the list is well formed")).collect()
});

fn read_section(section: &str) -> Option<Vec<Entry>> {
    let (heading, names) = section.split_once(']')?;
    let mut words = heading.split(' ');
    let (kind, status) = (words.next()?.parse().ok()?, words.next()?.parse().ok()?);
    let prefix = words.next().unwrap_or_default();
    let entry = |name| Entry { kind, status, name: format!("{prefix}{name}") };
    Some(names.split_whitespace().map(entry).collect())
}

pub(crate) fn entries(kind: Kind, status: Status) -> impl Iterator<Item = &'static Entry> {
    ENTRIES.iter().filter(move |entry| entry.kind == kind && entry.status == status)
}

pub(crate) fn names(kind: Kind, status: Status) -> impl Iterator<Item = &'static str> {
    entries(kind, status).map(|entry| entry.name.as_str())
}

pub(crate) fn has(kind: Kind, status: Status, name: &str) -> bool {
    names(kind, status).any(|listed| listed == name)
}

/// What a script or a map is told when it meets something that is missing.
pub(crate) fn gap(name: &str) -> String {
    format!("{name} is part of SRB2, but is not supported by this engine")
}
