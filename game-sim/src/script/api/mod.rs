//! Everything that scripts can call, read and write, one subject to a module.

pub(super) mod actions;
mod calendar;
mod colormaps;
pub(super) mod commands;
pub(super) mod console;
mod definitions;
mod drawing;
mod game;
mod geometry;
pub(super) mod globals;
pub(super) mod hud;
pub(super) mod input;
mod level;
mod lists;
mod loading;
pub(super) mod maths;
pub(super) mod mobj;
mod objects;
mod player;
mod players;
mod skins;
pub(super) mod sound;

use mlua::Table;

use self::prelude::*;

/// What a module of bindings needs.
mod prelude {
    pub use engine_core::math::{Angle, Fixed, FixedVec2, FixedVec3};
    pub use engine_core::table::Id;
    pub use engine_core::world::{ObjectId, PlayerId, StateId, TypeId};
    pub use mlua::{Result, Value};

    pub(super) use super::super::binding::{
        Access, Binding, argument, fields, functions, handles, name_of, parts,
    };
    pub(super) use super::super::context::{Context, fail};
    pub(super) use super::super::convert::{FromScript, IntoResults, IntoScript};
    pub(super) use super::super::handles::{Class, Field, Key, Keyed, UnknownFields};
    pub(super) use super::{named_or_placed, within};
}

/// Functions on one subject.
pub(super) struct Library {
    pub subject: &'static str,
    /// The table that they are in, or nothing for globals.
    pub table: &'static str,
    pub functions: &'static [&'static [Binding]],
}

const fn library(
    subject: &'static str,
    table: &'static str,
    functions: &'static [&'static [Binding]],
) -> Library {
    Library { subject, table, functions }
}

/// The table that HUD hooks are given. It is no global.
const DRAWER: &str = "v";

pub(super) static LIBRARIES: &[Library] = &[
    library("Loading", "", &[loading::DECLARING, loading::TYPES, actions::FUNCTIONS]),
    library("Arithmetic", "", &[maths::ARITHMETIC]),
    library("Easing", "ease", &[maths::EASING]),
    library("Chance", "", &[maths::CHANCE]),
    library("Objects", "", &[objects::QUERIES, objects::LIFE, objects::MOVEMENT, objects::COMBAT]),
    library("Players", "", &[players::QUERIES, players::CHANGES]),
    library("The level", "", &[geometry::QUERIES, geometry::CHANGES]),
    library("The game", "", &[game::QUERIES, game::CHANGES, skins::FUNCTIONS]),
    library("Colours", "color", &[skins::PALETTE]),
    library("Time", "os", &[calendar::FUNCTIONS]),
    library("Sound and music", "", &[sound::SOUNDS, sound::MUSIC]),
    library(
        "Console",
        "",
        &[console::DECLARING, console::FUNCTIONS, commands::DECLARING, commands::FUNCTIONS],
    ),
    library("Input", "input", &[input::FUNCTIONS]),
    library("HUD", "hud", &[hud::DECLARING, hud::SWITCHES]),
    library("Drawing", DRAWER, &[drawing::FUNCTIONS]),
];

pub(super) static CLASSES: &[&Class] = &[
    &mobj::MOBJ,
    &mobj::SPRITE_SLOPE,
    &player::PLAYER,
    &player::COMMAND,
    &player::POWERS,
    &player::CAMERA,
    &definitions::TYPE,
    &definitions::STATE,
    &definitions::SOUND,
    &actions::ACTION,
    &skins::SKIN,
    &skins::ANIMATIONS,
    &skins::ANIMATION,
    &skins::COLOUR,
    &skins::RAMP,
    &game::HEADER,
    &level::THING,
    &level::THING_ARGS,
    &level::THING_STRINGS,
    &level::SECTOR,
    &level::SECTOR_LINES,
    &colormaps::SECTOR_COLORMAP,
    &level::SUBSECTOR,
    &level::LINE,
    &level::LINE_ARGS,
    &level::LINE_STRINGS,
    &level::SIDE,
    &level::VERTEX,
    &level::FOF,
    &level::POLYOBJECT,
    &level::SLOPE,
    &level::VECTOR,
    &level::TAGS,
    &console::VARIABLE,
    &hud::ITEM,
    &input::MOUSE,
    &input::HELD_KEYS,
    &drawing::PATCH,
    &drawing::COLORMAP,
    &lists::MOBJS,
    &lists::PLAYERS,
    &lists::SECTORS,
    &lists::SUBSECTORS,
    &lists::LINES,
    &lists::SIDES,
    &lists::VERTICES,
    &lists::THINGS,
    &lists::POLYOBJECTS,
    &lists::TYPES,
    &lists::STATES,
    &lists::SOUNDS,
    &lists::SPRITES,
    &lists::ANIMATIONS,
    &lists::SKINS,
    &lists::COLOURS,
    &lists::HEADERS,
    &lists::HUD_ITEMS,
    &lists::CONSTANTS,
];

/// SRB2's functions that this engine lacks.
pub(super) fn missing_functions() -> impl Iterator<Item = &'static str> {
    let lines = include_str!("missing.txt").lines().filter(|line| !line.starts_with('#'));
    lines.flat_map(str::split_whitespace)
}

/// Gives a new Lua state the whole API.
pub(super) fn install(cx: &mut Context) -> Result<()> {
    let runtime = cx.runtime;
    let (lua, bridge) = (&runtime.machine().lua, &runtime.machine().bridge);
    let globals: Table = bridge.get("globals")?;
    let table = |name: &str| {
        let owner = if name == DRAWER { bridge } else { &globals };
        if !name.is_empty() && owner.raw_get::<Value>(name)?.is_nil() {
            owner.raw_set(name, lua.create_table()?)?;
        }
        if name.is_empty() { Ok(globals.clone()) } else { owner.raw_get::<Table>(name) }
    };
    for library in LIBRARIES {
        for binding in library.functions.iter().copied().flatten() {
            table(library.table)?.raw_set(binding.name, binding.function(runtime)?)?;
        }
    }
    for (alias, name) in maths::ALIASES {
        globals.raw_set(alias, globals.raw_get::<Value>(name)?)?;
    }
    for path in missing_functions() {
        let (owner, name) = path.split_once('.').unwrap_or(("", path));
        let refuse = move |_: &mut Context| fail::<()>(format!("{path} is not supported"));
        table(owner)?.raw_set(name, cx.closure(refuse)?)?;
    }
    actions::note_built_ins(cx);
    console::install(cx, &globals)?;
    runtime.install_classes()?;
    for class in CLASSES.iter().filter(|class| class.is_global) {
        globals.raw_set(class.name, runtime.handle(class, Key::Index(0))?)?;
    }
    Ok(())
}

/// An index that a script has given, if it is below `count`.
fn within(cx: &Context, index: &Value, count: usize) -> Result<usize> {
    let index: i32 = cx.read(index)?;
    let fits = usize::try_from(index).ok().filter(|&index| index < count);
    fits.map_or_else(|| fail(format!("{index} is out of range (0 to {})", count as i32 - 1)), Ok)
}

/// A field of a table that may have it by name or by position.
fn named_or_placed(table: &Table, name: &str, place: i32) -> Result<Value> {
    match table.raw_get(name)? {
        Value::Nil => table.raw_get(place),
        value => Ok(value),
    }
}
