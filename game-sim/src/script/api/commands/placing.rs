//! The console commands for adding things to a map while it is played.

use std::fmt::Write;

use engine_core::level::{Thing, ThingFlags};

use super::super::io;
use super::super::prelude::*;
use super::{Command, tell};
use crate::player;
use crate::state::{Life, Player};

const HINT: &str = "Jump and spin fly, the weapon keys choose a thing, and fire places it";

pub(super) const COMMANDS: &[Command] = &[("objectplace", toggle), ("writethings", write_things)];

/// With a thing's number it chooses that thing, and never ends the mode.
fn toggle(game: &mut Game, words: &[String]) -> Option<()> {
    let kind = match words.iter().find(|word| !word.starts_with('-')) {
        Some(number) => Some(game.definitions.type_of_thing(number.parse().ok()?)?),
        None => None,
    };
    let is_alive = |it: &Player| it.life == Life::Alive && game.world.contains(it.object);
    if game.placing.is_some() && kind.is_none() {
        player::stop_placing(game);
    } else if game.players().first().is_some_and(is_alive) {
        if game.placing.is_none() && words.iter().all(|word| word != "-silent") {
            tell(game, HINT);
        }
        game.campaign.has_cheated = true;
        player::start_placing(game, kind);
    } else {
        tell(game, "That needs a level, and a player who is alive");
    }
    Some(())
}

/// Writes all the map's things to a file among the scripts', in UDMF whatever the map's format.
fn write_things(game: &mut Game, words: &[String]) -> Option<()> {
    let name = format!("{}.txt", words.first()?);
    let mut text = String::new();
    game.world.level.things.iter().try_for_each(|thing| write_thing(&mut text, thing)).ok()?;
    match io::write_whole(game, &name, text.into_bytes()) {
        Ok(()) => tell(game, &format!("The things are in {name}, among the scripts' files")),
        Err(refusal) => tell(game, &refusal),
    }
}

fn write_thing(text: &mut String, thing: &Thing) -> std::fmt::Result {
    let (x, y) = (thing.position.x.to_f64(), thing.position.y.to_f64());
    writeln!(text, "thing\n{{\nx = {x:?};\ny = {y:?};\ntype = {};", thing.kind)?;
    let numbers = [
        ("id", thing.tags.first),
        ("height", thing.height),
        ("angle", thing.angle),
        ("pitch", thing.pitch),
        ("roll", thing.roll),
    ];
    for (key, value) in numbers.into_iter().filter(|it| it.1 != 0) {
        writeln!(text, "{key} = {value};")?;
    }
    let others = Vec::from_iter(thing.tags.iter().skip(1).map(|tag| tag.to_string()));
    if !others.is_empty() {
        writeln!(text, "moreids = \"{}\";", others.join(" "))?;
    }
    let FixedVec2 { x: across, y: up } = thing.sprite_scale;
    let scales = [("mobjscale", thing.scale), ("scalex", across), ("scaley", up)];
    for (key, scale) in scales.into_iter().filter(|it| it.1 != Fixed::ONE) {
        writeln!(text, "{key} = {:?};", scale.to_f64())?;
    }
    let flags = [("flip", ThingFlags::FLIP), ("absolutez", ThingFlags::ABSOLUTE_HEIGHT)];
    for (key, _) in flags.into_iter().filter(|it| thing.flags.contains(it.1)) {
        writeln!(text, "{key} = true;")?;
    }
    for (number, arg) in thing.args.iter().enumerate().filter(|it| *it.1 != 0) {
        writeln!(text, "arg{number} = {arg};")?;
    }
    for (number, string) in thing.strings.iter().enumerate() {
        let escaped = string.as_ref().map(|it| it.replace('\\', "\\\\").replace('"', "\\\""));
        escaped.map_or(Ok(()), |it| writeln!(text, "stringarg{number} = \"{it}\";"))?;
    }
    writeln!(text, "}}\n")
}
