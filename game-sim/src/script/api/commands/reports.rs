//! The console commands that only print something.

use std::collections::BTreeMap;
use std::path::Path;

use engine_core::archive::MapName;
use engine_core::tick::TICS_PER_SECOND;
use md5::{Digest, Md5};

use super::super::console;
use super::super::prelude::*;
use super::{Command, built_in_commands, commands, tell};
use crate::state::thinkers::Thinker;

const NO_MODES: &str = "There are no video modes: the picture has the size of the window";

pub(super) const COMMANDS: &[Command] = &[
    ("help", help),
    ("find", |game, words| list_names(game, words.first()?)),
    ("countmobjs", count_objects),
    ("numthinkers", count_thinkers),
    ("memfree", |game, _| {
        let heap = &game.scripts.lua.heap;
        tell(game, &format!("Scripts use {} of {} KiB", heap.size() >> 10, heap.limits.bytes >> 10))
    }),
    ("showmap", |game, _| tell(game, &game.world.level.name)),
    ("mapmd5", map_checksum),
    ("showtime", |game, _| tell(game, &format!("{} seconds", game.world.time / TICS_PER_SECOND))),
    ("gametype", |game, _| tell(game, "Single player")),
    ("displayplayer", |game, _| tell(game, &game.scripts.display_player.0.to_string())),
    ("listwad", |game, _| {
        let files = game.assets().files().iter().filter(|file| !file.is_fallback());
        files
            .filter_map(|file| Path::new(file.name()).file_name())
            .try_for_each(|name| tell(game, &name.to_string_lossy()))
    }),
    ("isgamemodified", |game, _| {
        tell(game, "Add-ons never stop a game from being saved: each pack has saves of its own")
    }),
    ("version", version),
    ("mod_details", version),
    ("vid_modelist", |game, _| tell(game, NO_MODES)),
    ("vid_nummodes", |game, _| tell(game, NO_MODES)),
];

fn version(game: &mut Game, _: &[String]) -> Option<()> {
    tell(game, concat!("Overhang ", env!("CARGO_PKG_VERSION"), ", as SRB2 2.2.15"))
}

fn help(game: &mut Game, words: &[String]) -> Option<()> {
    let topic = words.first().map_or("", String::as_str);
    let Some(id) = console::find(game, topic) else { return list_names(game, topic) };
    let it = console::variable(game, id.0);
    tell(game, &format!("{} is {}, and {} at first", it.name, it.text, it.default))
}

/// The commands and variables that have `part` in their names.
fn list_names(game: &Game, part: &str) -> Option<()> {
    let variables = game.scripts.console.variables.iter().map(|it| it.name.to_ascii_lowercase());
    let names = built_in_commands().map(String::from).chain(commands(game)).chain(variables);
    let mut names = Vec::from_iter(names.filter(|name| name.contains(&part.to_ascii_lowercase())));
    names.sort();
    tell(
        game,
        &if names.is_empty() { format!("Nothing is called {part}") } else { names.join(" ") },
    )
}

/// Counts the objects of the types with these numbers, or of all types.
fn count_objects(game: &mut Game, words: &[String]) -> Option<()> {
    let wanted = words.iter().map(|word| Some((word.parse().ok()?, 0)));
    let mut counts: BTreeMap<u32, u32> = wanted.collect::<Option<_>>()?;
    for (_, object) in game.world.objects() {
        if words.is_empty() || counts.contains_key(&object.kind.0) {
            *counts.entry(object.kind.0).or_default() += 1;
        }
    }
    counts.iter().try_for_each(|(kind, count)| tell(game, &format!("Type {kind}: {count}")))
}

fn count_thinkers(game: &mut Game, _: &[String]) -> Option<()> {
    let objects = crate::objects::thinkers(game).count();
    let [mut frictions, mut pushers, mut others] = [0; 3];
    for thinker in game.specials.thinkers.all() {
        *match thinker {
            Thinker::Friction(_) => &mut frictions,
            Thinker::Pusher(_) => &mut pushers,
            _ => &mut others,
        } += 1;
    }
    tell(
        game,
        &format!("Objects: {objects}, friction: {frictions}, pushers: {pushers}, others: {others}"),
    )
}

/// That of a binary map is the sum of those of four lumps, byte by byte.
fn map_checksum(game: &mut Game, _: &[String]) -> Option<()> {
    let name: MapName = game.world.level.name.parse().ok()?;
    let map = game.assets().files().map(name).ok()?;
    let lumps: &[&str] = match game.world.level.binary {
        true => &["LINEDEFS", "SECTORS", "THINGS", "SIDEDEFS"],
        false => &["TEXTMAP"],
    };
    let mut sum = [0u8; 16];
    for lump in lumps {
        let digest = Md5::digest(map.read(lump).ok()??);
        sum.iter_mut().zip(digest).for_each(|(sum, byte)| *sum = sum.wrapping_add(byte));
    }
    tell(game, &format!("{name}: {:032x}", u128::from_be_bytes(sum)))
}
