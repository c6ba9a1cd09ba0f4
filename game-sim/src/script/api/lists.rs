//! The global collections, such as `players` and `sectors`.

use engine_core::level::{
    LineId, PolyobjectId, SectorId, SideId, SubsectorId, Tag, ThingId, VertexId,
};

use super::definitions::fill;
use super::iterators;
use super::prelude::*;
use super::skin_colours::{self, ColourEntry, KnownColour};
use super::skins::{SkinEntry, lookup_skin};
use super::tags;
use crate::definitions::Colour;
use crate::game::PLAYER_SLOTS;

const LIST: Class = Class { is_global: true, ..Class::LASTING };

/// `for x in list.iterate` and `for x in list.iterate()` both work: called with no arguments, the
/// function returns itself. `from` gives the first item whose number is at least its argument.
fn iterate<T: FromScript + IntoScript + Keyed>(
    game: &mut Game,
    arguments: &[Value],
    from: fn(&Game, usize) -> Option<T>,
) -> Result<Value> {
    let previous: Option<T> = match *arguments {
        [] => return Ok(game.scripts.lua.callee()),
        [_] => None,
        [_, previous, ..] => read(game, previous)?,
    };
    Ok(from(game, previous.map_or(0, |it| it.key().number as usize + 1)).into_script(game))
}

macro_rules! level_lists {
    ($($list:ident $name:literal: $id:ty = $table:ident $(, $tagged:ident)?;)+) => {$(
        pub(super) static $list: Class = Class {
            name: $name,
            fields: fields! { |game, _unused: u8, index|
                "#" => game.world.level.$table.len();
                "[]" => {
                    require(game, Access::Reads)?;
                    read::<usize>(game, index).ok().and_then(|index| game.world.level.$table.id(index))
                };
            },
            methods: functions! { |game| Reads;
                iterate(state: Vec<Value>) => iterate::<$id>(game, &state, |game, next| game.world.level.$table.id(next))?;
                $(tagged(tag: Option<Tag>) => tags::$tagged(tag.unwrap_or(-1) as u16);)?
            },
            ..LIST
        };
    )+};
}

level_lists! {
    SECTORS "sectors": SectorId = sectors, TaggedSectors;
    LINES "lines": LineId = lines, TaggedLines;
    THINGS "mapthings": ThingId = things, TaggedThings;
    SUBSECTORS "subsectors": SubsectorId = subsectors;
    SIDES "sides": SideId = sides;
    VERTICES "vertexes": VertexId = vertices;
}

pub(super) static POLYOBJECTS: Class = Class {
    name: "polyobjects",
    fields: fields! { |game, _unused: u8, index|
        "#" => game.world.level.polyobjects.len();
        "[]" => PolyobjectId::from_index(within(game, index, game.world.level.polyobjects.len())?);
    },
    methods: functions! { |game| Always;
        iterate(state: Vec<Value>) => iterate(game, &state, |game, next| game.world.level.polyobjects.id(next))?;
        GetForNum(id: i32) => game.world.level.polyobject_numbered(id);
    },
    ..LIST
};

pub(super) static MOBJS: Class = Class {
    name: "mobjs",
    methods: functions! { |game| Reads;
        iterate(_ignored: Value) => iterators::over_thinkers(game);
    },
    ..LIST
};

pub(super) static PLAYERS: Class = Class {
    name: "players",
    fields: fields! { |game, _unused: u8, index|
        "#" => PLAYER_SLOTS;
        "[]" => player_in(game, within(game, index, PLAYER_SLOTS)?);
    },
    methods: functions! { |game| Always;
        iterate(state: Vec<Value>) => iterate(game, &state, |game, next| {
            (next..game.players.len()).find_map(|slot| player_in(game, slot))
        })?;
    },
    ..LIST
};

/// A player who has not spawned yet is not listed.
fn player_in(game: &Game, slot: usize) -> Option<PlayerId> {
    let player = game.players.get(slot)?;
    (player.is_in_game && player.object != ObjectId::default()).then(|| PlayerId::from_index(slot))
}

pub(super) static SKINS: Class = Class {
    name: "skins",
    fields: fields! { |game, _unused: u8, index|
        "#" => game.skin_count();
        "[]" => lookup_skin(game, index)?.map(SkinEntry);
    },
    methods: functions! { |game| Always;
        iterate(state: Vec<Value>) => iterate(game, &state, |game, next| {
            u8::try_from(next).ok().filter(|_| next < game.skin_count()).map(SkinEntry)
        })?;
    },
    ..LIST
};

pub(super) static COLOURS: Class = Class {
    name: "skincolors",
    fields: fields! { |game, _unused: u8, index|
        "#" => game.definitions.colours.entries().len();
        "[]" => ColourEntry(read::<KnownColour>(game, index)?.0), |fields: TableId| {
            let KnownColour(id) = read(game, index)?;
            game.definitions.colours[id] = Colour { title: Some(String::new()), is_hidden: true, ..Colour::default() };
            fill(game, &skin_colours::COLOUR, id.key(), fields)?
        };
    },
    ..LIST
};

pub(super) static CONSTANTS: Class = Class {
    name: "constants",
    fields: fields! { |game, _unused: u8, index|
        "[]" => super::globals::constant(game, &read::<String>(game, index)?)?;
    },
    ..LIST
};
