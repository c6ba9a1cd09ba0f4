//! `mobjinfo`, `states` and `sfxinfo`, their entries, and the names of sprites and animations.

use std::ops::IndexMut;

use engine_core::load::soc::decode;
use engine_core::world::SpriteNumber;

use super::actions;
use super::headers::text;
use super::prelude::*;
use crate::content::skins;
use crate::content::soc::{MAX_SOUNDS, MAX_SPRITES, MAX_STATES, MAX_TYPES, TYPE_FIELDS};
use crate::definitions::{ObjectType, Registry, Sound, SoundId, State, animations};

parts! {
    TypeEntry(TypeId) => Type;
    StateEntry(StateId) => State;
    SoundEntry(SoundId) => Sound;
}

const LIST: Class = Class { is_global: true, ..Class::LASTING };

pub(super) fn state_number(game: &Game, value: Value) -> Result<StateId> {
    within(game, value, MAX_STATES).map(StateId::from_index)
}

pub(super) fn sound_number(game: &Game, value: Value) -> Result<SoundId> {
    within(game, value, MAX_SOUNDS).map(SoundId::from_index)
}

/// An entry to change. A free slot that no script has claimed can only be read.
pub(super) fn claimed<I: Id, T: Clone + Default>(
    registry: &mut Registry<I, T>,
    id: I,
) -> Result<&mut T> {
    if id.index() >= registry.entries().len() {
        return fail(format!("entry {} has not been claimed with freeslot", id.index()));
    }
    Ok(registry.index_mut(id))
}

/// Sets an entry's fields from a table that has them by name or by position, in the table's order.
/// Other keys are passed over.
pub(super) fn fill(game: &mut Game, class: &Class, key: Key, table: TableId) -> Result<()> {
    for (name, value) in Vec::from_iter(game.scripts.lua.heap[table].entries()) {
        let field = match read::<usize>(game, name) {
            Ok(place) => class.fields.get(place.wrapping_sub(1)),
            Err(_) => {
                let name: String = read(game, name)?;
                class.fields.iter().find(|field| field.names == name)
            }
        };
        if let Some((field, set)) = field.and_then(|field| Some((field, field.set?))) {
            set(game, key, Value::NIL, value).map_err(|error| field.blame(class, error))?;
        }
    }
    Ok(())
}

pub(super) static TYPES: Class = Class {
    name: "mobjinfo",
    fields: fields! { |game, _unused: u8, index|
        "#" => MAX_TYPES;
        "[]" => TypeEntry(read(game, index)?), |fields: TableId| {
            let id: TypeId = read(game, index)?;
            *game.definitions.types.slot(id) = ObjectType { health: 1, ..ObjectType::default() };
            fill(game, &TYPE, id.key(), fields)?
        };
    },
    ..LIST
};

const fn type_field<const PLACE: usize>() -> Field {
    Field {
        names: TYPE_FIELDS[PLACE].name,
        lua_type: <i32 as IntoScript>::lua_type,
        get: |game, key, _| {
            Ok((TYPE_FIELDS[PLACE].get)(&game.definitions.types[TypeId::from_key(key)]).into())
        },
        set: Some(|game, key, _, value| {
            let number = read(game, value)?;
            let kind = game.definitions.types.slot(TypeId::from_key(key));
            (TYPE_FIELDS[PLACE].set)(kind, number);
            Ok(())
        }),
    }
}

macro_rules! type_fields {
    ($($place:literal)+) => {
        &[
            $(type_field::<$place>(),)+
            Field { names: "#", lua_type: <TypeId as IntoScript>::lua_type, get: |game, key, _| Ok(TypeId::from_key(key).into_script(game)), set: None },
        ]
    };
}

pub(super) static TYPE: Class = Class {
    name: "mobjinfo_t",
    unknown_fields: UnknownFields::CanBeAdded,
    fields: type_fields!(0 1 2 3 4 5 6 7 8 9 10 11 12 13 14 15 16 17 18 19 20 21 22 23),
    ..Class::LASTING
};

pub(super) static STATES: Class = Class {
    name: "states",
    fields: fields! { |game, _unused: u8, index|
        "#" => MAX_STATES;
        "[]" => StateEntry(state_number(game, index)?), |fields: TableId| {
            let id = state_number(game, index)?;
            *state(game, id) = State { tics: -1, ..State::default() };
            fill(game, &STATE, id.key(), fields)?
        };
    },
    ..LIST
};

fn state(game: &mut Game, id: StateId) -> &mut State {
    game.definitions.states.slot(id)
}

pub(super) static STATE: Class = Class {
    name: "state_t",
    fields: fields! { |game, id: StateId|
        "sprite" => game.definitions.states[id].sprite,
            |new: Value| state(game, id).sprite = SpriteNumber::from_index(within(game, new, MAX_SPRITES)?);
        "frame" => game.definitions.states[id].frame, |new: _| state(game, id).frame = new;
        "tics" => game.definitions.states[id].tics, |new: _| state(game, id).tics = new;
        "action" => game.definitions.states[id].action, |new: Value| set_action(game, id, new)?;
        "var1" => game.definitions.states[id].args[0], |new: _| state(game, id).args[0] = new;
        "var2" => game.definitions.states[id].args[1], |new: _| state(game, id).args[1] = new;
        "nextstate" => game.definitions.states[id].next,
            |new: Value| state(game, id).next = state_number(game, new)?;
        "#" => id;
    },
    ..Class::LASTING
};

/// A name that is no action's leaves the state as it was.
fn set_action(game: &mut Game, id: StateId, action: Value) -> Result<()> {
    let name = action.as_string().map(|_| read::<String>(game, action)).transpose()?;
    match name {
        Some(name) if name.eq_ignore_ascii_case("none") => state(game, id).action = None,
        Some(name) if actions::find(game, &name).is_none() => {
            game.warn(format!("there is no action {name}"))
        }
        _ => state(game, id).action = actions::for_state(game, action)?,
    }
    Ok(())
}

pub(super) static SOUNDS: Class = Class {
    name: "sfxinfo",
    fields: fields! { |game, _unused: u8, index|
        "#" => MAX_SOUNDS;
        "[]" => SoundEntry(audible(game, index)?), |fields: TableId| {
            let id = audible(game, index)?;
            fill(game, &SOUND, id.key(), fields)?
        };
    },
    ..LIST
};

/// The table of sounds under its older name.
pub(super) static OLD_SOUNDS: Class = Class { name: "S_sfx", fields: SOUNDS.fields, ..LIST };

fn audible(game: &Game, index: Value) -> Result<SoundId> {
    match sound_number(game, index)? {
        SoundId(0) => fail(format!("0 is out of range (1 to {})", MAX_SOUNDS - 1)),
        id => Ok(id),
    }
}

fn sound(game: &mut Game, id: SoundId) -> &mut Sound {
    game.definitions.sounds.slot(id)
}

pub(super) static SOUND: Class = Class {
    name: "sfxinfo_t",
    unknown_fields: UnknownFields::AreErrors,
    fields: fields! { |game, id: SoundId|
        "singular" => game.definitions.sounds[id].is_singular, |on: Boolean| sound(game, id).is_singular = on.0;
        "priority" => game.definitions.sounds[id].priority, |new: _| sound(game, id).priority = new;
        "flags" => game.definitions.sounds[id].flags, |new: _| sound(game, id).flags = new;
        "caption" => text(&game.definitions.sounds[id].caption), |new: Bytes| {
            sound(game, id).caption = decode(&new.0).chars().take(Sound::LONGEST_CAPTION).collect()
        };
        "name" => game.definitions.sounds.name(id).to_owned();
        "skinsound" => game.definitions.sounds[id].skin_sound.map_or(-1, i32::from);
        "#" => id;
    },
    ..Class::LASTING
};

/// A free slot goes by its number among these until it has a name.
const FREE_SPRITES: usize = 1024;

pub(super) static SPRITES: Class = Class {
    name: "sprnames",
    fields: fields! { |game, _unused: u8, index|
        "#" => MAX_SPRITES;
        "[]" => match read::<usize>(game, index).ok().filter(|it| (game.definitions.sprites.named_count()..MAX_SPRITES).contains(it)) {
            Some(unused) => format!("{:04}", unused + 1 - (MAX_SPRITES - FREE_SPRITES)).into_script(game),
            None => name_or_number(game, index, |game| &game.definitions.sprites),
        };
    },
    ..LIST
};

pub(super) static ANIMATIONS: Class = Class {
    name: "spr2names",
    fields: fields! { |game, _unused: u8, index|
        "#" => game.definitions.animations.named_count();
        "[]" => name_or_number(game, index, |game| &game.definitions.animations);
    },
    ..LIST
};

/// The number for a name, or the first four characters of the name for a number.
fn name_or_number<I: Id>(
    game: &mut Game,
    key: Value,
    list: fn(&Game) -> &Registry<I, ()>,
) -> Value {
    let names = list(game);
    match read::<usize>(game, key) {
        Ok(index) if index >= names.named_count() => Value::NIL,
        Ok(index) => format!("{:.4}", names.name(I::from_index(index))).into_script(game),
        Err(_) => exactly_named(game, names, key).map(Id::index).into_script(game),
    }
}

fn exactly_named<I: Id>(game: &Game, names: &Registry<I, ()>, key: Value) -> Option<I> {
    let name: String = read(game, key).ok()?;
    names.find(&name).filter(|&id| names.name(id) == name)
}

pub(super) static ANIMATION_DEFAULTS: Class = Class {
    name: "spr2defaults",
    fields: fields! { |game, _unused: u8, index|
        "#" => game.definitions.animations.named_count();
        "[]" => match animation(game, index)? {
            // What stands in for these depends on the skin.
            animations::JUMP | animations::TIRE => animations::STND,
            missing => skins::stand_in(&game.definitions, missing),
        }, |new: Value| {
            let (missing, stand_in) = (animation(game, index)?, animation(game, new)?);
            game.definitions.set_animation_default(missing.into(), stand_in.into()).or_else(fail)?
        };
    },
    ..LIST
};

/// An animation by its name or its number.
fn animation(game: &Game, key: Value) -> Result<u8> {
    let names = &game.definitions.animations;
    exactly_named(game, names, key)
        .map_or_else(|| Ok(within(game, key, names.named_count())? as u8), Ok)
}
