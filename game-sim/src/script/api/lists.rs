//! The global collections, such as `players`, `sectors` and `mobjinfo`.

use std::cell::Cell;

use engine_core::level::{
    LineId, PolyobjectId, SectorId, SideId, SubsectorId, Tag, ThingId, VertexId,
};
use mlua::Table;

use super::definitions::{self, SoundEntry, StateEntry, TypeEntry, claimed, fill, state_number};
use super::game::Header;
use super::hud::{ITEM_COUNT, Item};
use super::prelude::*;
use super::skins::{self, ColourEntry, SkinEntry, lookup_skin, skin_count};
use crate::definitions::{Registry, SoundId, State};
use crate::soc::{MAX_STATES, MAX_TYPES};

const LIST: Class = Class { is_global: true, ..Class::LASTING };

/// How many players SRB2 has room for.
const PLAYER_SLOTS: usize = 32;

/// `for x in list.iterate` and `for x in list.iterate()` both work: called with no arguments, the
/// function returns itself.
fn iterate<T: FromScript + IntoScript + Keyed>(
    cx: &Context,
    list: &'static Class,
    arguments: &[Value],
    count: usize,
) -> Result<Value> {
    let next = match arguments {
        [] => return list.methods[0].function(cx.runtime).map(Value::Function),
        [_] | [_, Value::Nil, ..] => 0,
        [_, previous, ..] => u32::from_key(cx.read::<T>(previous)?.key()) + 1,
    };
    ((next as usize) < count).then(|| T::from_key(Key::Index(next))).into_script(cx)
}

macro_rules! level_lists {
    ($($list:ident $name:literal: $id:ty = $table:ident $(, $tagged:ident)?;)+) => {$(
        pub(super) static $list: Class = Class {
            name: $name,
            fields: fields! { |cx, _unused: u8, index|
                "#" => cx.level().$table.len();
                "[]" => {
                    cx.require(Access::Reads)?;
                    cx.level().$table.id(cx.read(index)?)
                };
            },
            methods: functions! { |cx| Reads;
                iterate(state: Vec<Value>) => iterate::<$id>(cx, &$list, &state, cx.level().$table.len())?;
                $(tagged(tag: Tag) => cx.iterator(cx.level().$tagged(tag))?;)?
            },
            ..LIST
        };
    )+};
}

level_lists! {
    SECTORS "sectors": SectorId = sectors, tagged_sectors;
    LINES "lines": LineId = lines, tagged_lines;
    THINGS "mapthings": ThingId = things, tagged_things;
    SUBSECTORS "subsectors": SubsectorId = subsectors;
    POLYOBJECTS "polyobjects": PolyobjectId = polyobjects;
    SIDES "sides": SideId = sides;
    VERTICES "vertexes": VertexId = vertices;
}

pub(super) static MOBJS: Class = Class {
    name: "mobjs",
    methods: functions! { |cx| Reads;
        // It reads the list as it goes, and so reaches objects that are spawned meanwhile.
        iterate(_ignored: Value) => {
            let next = Cell::new(0);
            cx.level_closure(move |cx| {
                let rest = cx.world.thinkers().iter().enumerate().skip(next.get());
                let found = rest.map(|(place, &id)| (place, id)).find(|&(_, id)| cx.world.contains(id));
                Ok(found.inspect(|&(place, _)| next.set(place + 1)).map(|(_, id)| id))
            })?
        };
    },
    ..LIST
};

pub(super) static PLAYERS: Class = Class {
    name: "players",
    fields: fields! { |cx, _unused: u8, index|
        "#" => PLAYER_SLOTS;
        "[]" => Some(within(cx, index, PLAYER_SLOTS)?)
            .filter(|&slot| slot < player_count(cx))
            .map(PlayerId::from_index);
    },
    methods: functions! { |cx| Always;
        iterate(state: Vec<Value>) => iterate::<PlayerId>(cx, &PLAYERS, &state, player_count(cx))?;
    },
    ..LIST
};

/// Nobody is in the game until it has a level.
fn player_count(cx: &Context) -> usize {
    if cx.runtime.has_level() { cx.players().len() } else { 0 }
}

pub(super) static TYPES: Class = Class {
    name: "mobjinfo",
    fields: fields! { |cx, _unused: u8, index|
        "#" => MAX_TYPES;
        "[]" => TypeEntry(cx.read(index)?), |fields: Table| {
            let id: TypeId = cx.read(index)?;
            let kind = claimed(&mut cx.definitions.types, id)?;
            kind.reset();
            kind.health = 1;
            fill(cx, &definitions::TYPE, id.key(), &fields)?
        };
    },
    ..LIST
};

pub(super) static STATES: Class = Class {
    name: "states",
    fields: fields! { |cx, _unused: u8, index|
        "#" => MAX_STATES;
        "[]" => StateEntry(state_number(cx, index)?), |fields: Table| {
            let id = state_number(cx, index)?;
            *claimed(&mut cx.definitions.states, id)? = State { tics: -1, ..State::default() };
            fill(cx, &definitions::STATE, id.key(), &fields)?
        };
    },
    ..LIST
};

pub(super) static SOUNDS: Class = Class {
    name: "sfxinfo",
    fields: fields! { |cx, _unused: u8, index|
        "#" => cx.definitions.sounds.entries().len();
        "[]" => SoundEntry(sound_number(cx, index)?), |fields: Table| {
            let id = sound_number(cx, index)?;
            fill(cx, &definitions::SOUND, id.key(), &fields)?
        };
    },
    ..LIST
};

pub(super) fn sound_number(cx: &Context, value: &Value) -> Result<SoundId> {
    within(cx, value, cx.definitions.sounds.entries().len()).map(SoundId::from_index)
}

pub(super) static SPRITES: Class = Class {
    name: "sprnames",
    fields: fields! { |cx, _unused: u8, index|
        "#" => cx.definitions.sprites.entries().len();
        "[]" => name_or_number(cx, &cx.definitions.sprites, index)?;
    },
    ..LIST
};

pub(super) static ANIMATIONS: Class = Class {
    name: "spr2names",
    fields: fields! { |cx, _unused: u8, index|
        "#" => cx.definitions.animations.entries().len();
        "[]" => name_or_number(cx, &cx.definitions.animations, index)?;
    },
    ..LIST
};

/// The number for a name, or the name for a number.
fn name_or_number<I: Id>(cx: &Context, names: &Registry<I, ()>, key: &Value) -> Result<Value> {
    if key.is_string() {
        return names.find(&cx.read::<String>(key)?).map(Id::index).into_script(cx);
    }
    let index = Some(cx.read(key)?).filter(|&index| index < names.entries().len());
    index.map(|index| names.name(I::from_index(index))).into_script(cx)
}

pub(super) static SKINS: Class = Class {
    name: "skins",
    fields: fields! { |cx, _unused: u8, index|
        "#" => skin_count(cx);
        "[]" => lookup_skin(cx, index)?.map(SkinEntry);
    },
    methods: functions! { |cx| Always;
        iterate(state: Vec<Value>) => {
            let count = skin_count(cx).min(u8::MAX.into());
            iterate::<SkinEntry>(cx, &SKINS, &state, count)?
        };
    },
    ..LIST
};

pub(super) static COLOURS: Class = Class {
    name: "skincolors",
    fields: fields! { |cx, _unused: u8, index|
        "#" => cx.definitions.colours.entries().len();
        "[]" => ColourEntry(skins::colour_number(cx, index)?), |fields: Table| {
            let id = skins::colour_number(cx, index)?;
            fill(cx, &skins::COLOUR, id.key(), &fields)?
        };
    },
    ..LIST
};

pub(super) static HEADERS: Class = Class {
    name: "mapheaderinfo",
    fields: fields! { |cx, _unused: u8, index|
        "#" => 1035;
        "[]" => Header::find(cx, cx.read(index)?);
    },
    ..LIST
};

pub(super) static HUD_ITEMS: Class = Class {
    name: "hudinfo",
    fields: fields! { |cx, _unused: u8, index|
        "#" => ITEM_COUNT;
        "[]" => Item(within(cx, index, ITEM_COUNT)? as u8);
    },
    ..LIST
};

pub(super) static CONSTANTS: Class = Class {
    name: "constants",
    fields: fields! { |cx, _unused: u8, index|
        "[]" => super::globals::constant(cx, &cx.read::<String>(index)?)?;
    },
    ..LIST
};
