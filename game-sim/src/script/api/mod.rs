//! Everything that scripts can call, read and write, one subject to a module.

pub(super) mod actions;
mod calendar;
mod colormaps;
pub(super) mod commands;
pub(super) mod console;
mod definitions;
mod drawing;
mod easing;
mod enemies;
mod fof;
mod game;
mod geometry;
pub(super) mod globals;
mod headers;
pub(super) mod hud;
pub(super) mod input;
mod install;
pub(super) mod io;
mod items;
mod iterators;
mod level;
mod lists;
mod loading;
mod maps;
mod maths;
mod mobj;
mod movement;
mod moves;
mod music;
mod objects;
mod player;
mod players;
mod polyobject;
mod rgb;
mod search;
mod sector;
mod side;
mod skin_colours;
mod skins;
mod slope;
mod sound;
mod tags;
mod teams;

use strum::VariantArray;

use self::prelude::*;

pub(super) use self::install::{call, install};
pub(super) use self::maths::ALIASES;
pub(super) use self::player::Command;

/// What a module of bindings needs.
mod prelude {
    pub use engine_core::math::{Angle, Fixed, FixedVec2, FixedVec3};
    pub use engine_core::table::Id;
    pub use engine_core::world::{ObjectId, PlayerId, StateId, TypeId};

    pub(super) use super::super::binding::{
        Access, Binding, Parameter, argument, fields, functions, handles, name_of, parts, require,
        results_of, type_of,
    };
    pub(super) use super::super::convert::{
        Boolean, Bytes, FromScript, Function, IntoResults, IntoScript, Record, read,
    };
    pub(super) use super::super::handles::{
        Class, Field, Key, Keyed, Lifetime, UnknownFields, handle, key_of,
    };
    pub(super) use super::{ClassId, named_or_placed, within};
    pub use crate::Game;
    pub use crate::lua::{Handle, Result, TableId, Value, fail};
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
pub(super) const DRAWER: &str = "v";

pub(super) static LIBRARIES: &[Library] = &[
    library("Loading", "", &[loading::DECLARING, loading::TYPES, actions::FUNCTIONS]),
    library("Arithmetic", "", &[maths::ARITHMETIC]),
    library("Easing", "ease", &[easing::FUNCTIONS]),
    library("Random numbers", "", &[maths::CHANCE]),
    library(
        "Objects",
        "",
        &[
            objects::QUERIES,
            movement::QUERIES,
            movement::CHANGES,
            objects::LIFE,
            objects::MOVEMENT,
            objects::COMBAT,
            items::FUNCTIONS,
            actions::QUERIES,
            enemies::QUERIES,
            actions::EFFECTS,
        ],
    ),
    library(
        "Players",
        "",
        &[
            players::QUERIES,
            players::CHANGES,
            moves::QUERIES,
            moves::CHANGES,
            teams::QUERIES,
            teams::CHANGES,
        ],
    ),
    library(
        "The level",
        "",
        &[
            geometry::QUERIES,
            geometry::CHANGES,
            geometry::TEXTURES,
            colormaps::FUNCTIONS,
            search::FUNCTIONS,
        ],
    ),
    library("Tags", "taglist", &[tags::FUNCTIONS]),
    library(
        "The game",
        "",
        &[
            game::QUERIES,
            game::RULES,
            game::CHANGES,
            game::LEAVING,
            game::DECLARING,
            maps::FUNCTIONS,
            skins::FUNCTIONS,
            skin_colours::FUNCTIONS,
            skin_colours::CHANGES,
        ],
    ),
    library("Colours", "color", &[rgb::FUNCTIONS]),
    library("Time", "os", &[calendar::FUNCTIONS]),
    library("Sound", "", &[sound::SOUNDS, sound::QUESTIONS, sound::VOICES]),
    library("Music", "", &[music::PLAYING, music::STATUS]),
    library(
        "Console",
        "",
        &[console::DECLARING, console::FUNCTIONS, commands::DECLARING, commands::FUNCTIONS],
    ),
    library("Input", "input", &[input::FUNCTIONS]),
    library("Files", "io", &[io::FUNCTIONS]),
    library("HUD", "hud", &[hud::DECLARING, hud::SWITCHES]),
    library("Drawing", DRAWER, drawing::ALL),
];

macro_rules! classes {
    ($($id:ident = $class:path,)+) => {
        /// A class's place in [`CLASSES`], which is its number in a handle.
        #[derive(Clone, Copy, PartialEq, Eq, VariantArray)]
        pub(super) enum ClassId {
            $($id,)+
        }

        pub(super) static CLASSES: &[&Class] = &[$(&$class),+];
    };
}

classes! {
    Mobj = mobj::MOBJ,
    SpriteSlope = mobj::SPRITE_SLOPE,
    Player = player::PLAYER,
    Command = player::COMMAND,
    Powers = player::POWERS,
    Camera = player::CAMERA,
    Type = definitions::TYPE,
    State = definitions::STATE,
    Sound = definitions::SOUND,
    Action = actions::ACTION,
    Skin = skins::SKIN,
    Animations = skins::ANIMATIONS,
    Animation = skins::ANIMATION,
    Colour = skin_colours::COLOUR,
    Ramp = skin_colours::RAMP,
    SkinSounds = skins::SOUNDS,
    Header = headers::HEADER,
    Banks = game::BANKS,
    Thing = level::THING,
    ThingArgs = level::THING_ARGS,
    ThingStrings = level::THING_STRINGS,
    Sector = sector::SECTOR,
    SectorLines = level::SECTOR_LINES,
    SectorColormap = colormaps::SECTOR_COLORMAP,
    Subsector = level::SUBSECTOR,
    Line = level::LINE,
    LineArgs = level::LINE_ARGS,
    LineStrings = level::LINE_STRINGS,
    Side = side::SIDE,
    LineSides = level::LINE_SIDES,
    Vertex = level::VERTEX,
    Fof = fof::FOF,
    Polyobject = polyobject::POLYOBJECT,
    PolyobjectLines = level::POLYOBJECT_LINES,
    PolyobjectVertices = level::POLYOBJECT_VERTICES,
    Slope = slope::SLOPE,
    Vector = slope::VECTOR,
    Direction = slope::DIRECTION,
    Tags = tags::TAGS,
    AllTags = tags::ALL_TAGS,
    TaggedSectors = tags::SECTORS,
    TaggedLines = tags::LINES,
    TaggedThings = tags::THINGS,
    Variable = console::VARIABLE,
    Item = hud::ITEM,
    Mouse = input::MOUSE,
    KeyEvent = input::KEY_EVENT,
    File = io::file::FILE,
    HeldKeys = input::HELD_KEYS,
    Patch = drawing::PATCH,
    Colormap = drawing::COLORMAP,
    SpriteInfos = drawing::SPRITE_INFOS,
    SpriteInfo = drawing::SPRITE_INFO,
    Pivots = drawing::PIVOTS,
    Pivot = drawing::PIVOT,
    Mobjs = lists::MOBJS,
    Players = lists::PLAYERS,
    Sectors = lists::SECTORS,
    Subsectors = lists::SUBSECTORS,
    Lines = lists::LINES,
    Sides = lists::SIDES,
    Vertices = lists::VERTICES,
    Things = lists::THINGS,
    Polyobjects = lists::POLYOBJECTS,
    Types = definitions::TYPES,
    States = definitions::STATES,
    Sounds = definitions::SOUNDS,
    Sprites = definitions::SPRITES,
    AnimationNames = definitions::ANIMATIONS,
    AnimationDefaults = definitions::ANIMATION_DEFAULTS,
    OldSounds = definitions::OLD_SOUNDS,
    Skins = lists::SKINS,
    Colours = lists::COLOURS,
    HudItems = hud::ITEMS,
    Headers = headers::HEADERS,
    Constants = lists::CONSTANTS,
    Globals = globals::GLOBALS,
}

impl ClassId {
    #[inline]
    pub fn of(handle: Handle) -> Self {
        Self::VARIANTS[usize::from(handle.class)]
    }

    #[inline]
    pub fn class(self) -> &'static Class {
        CLASSES[self as usize]
    }
}

/// An index that a script has given, if it is below `count`.
fn within(game: &Game, index: Value, count: usize) -> Result<usize> {
    let index: i32 = read(game, index)?;
    let fits = usize::try_from(index).ok().filter(|&index| index < count);
    fits.map_or_else(|| fail(format!("{index} is out of range (0 to {})", count as i32 - 1)), Ok)
}

/// A field of a table that may have it by name or by position.
fn named_or_placed(game: &Game, table: TableId, name: &str, place: i32) -> Value {
    let heap = &game.scripts.lua.heap;
    let named = heap.existing_string(name).map(|name| heap[table].get(name));
    named.filter(|value| !value.is_nil()).unwrap_or_else(|| heap[table].get(place.into()))
}
