//! The entries of `mobjinfo`, `states` and `sfxinfo`.

use std::ops::IndexMut;

use super::actions;
use super::prelude::*;
use crate::content::soc::{MAX_STATES, TYPE_FIELDS};
use crate::definitions::{Registry, SoundId};

parts! {
    TypeEntry(TypeId) => Type;
    StateEntry(StateId) => State;
    SoundEntry(SoundId) => Sound;
}

pub(super) fn state_number(game: &Game, value: Value) -> Result<StateId> {
    within(game, value, MAX_STATES).map(StateId::from_index)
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

/// Sets an entry's fields from a table that has them by name or by position.
pub(super) fn fill(game: &mut Game, class: &Class, key: Key, table: TableId) -> Result<()> {
    for (place, field) in (1..).zip(class.fields) {
        let value = named_or_placed(game, table, field.names, place);
        if let Some(set) = field.set.filter(|_| !value.is_nil()) {
            set(game, key, Value::NIL, value).map_err(|error| field.blame(class, error))?;
        }
    }
    Ok(())
}

const fn type_field<const PLACE: usize>() -> Field {
    Field {
        names: TYPE_FIELDS[PLACE].name,
        lua_type: <i32 as IntoScript>::lua_type,
        get: |game, key, _| {
            Ok((TYPE_FIELDS[PLACE].get)(&game.definitions.types[TypeId::from_key(key)]).into())
        },
        set: Some(|game, key, _, value| {
            let number = read(game, value)?;
            let kind = claimed(&mut game.definitions.types, TypeId::from_key(key))?;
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

fn state(game: &mut Game, id: StateId) -> Result<&mut crate::definitions::State> {
    claimed(&mut game.definitions.states, id)
}

pub(super) static STATE: Class = Class {
    name: "state_t",
    fields: fields! { |game, id: StateId|
        "sprite" => game.definitions.states[id].sprite, |new: _| state(game, id)?.sprite = new;
        "frame" => game.definitions.states[id].frame, |new: _| state(game, id)?.frame = new;
        "tics" => game.definitions.states[id].tics, |new: _| state(game, id)?.tics = new;
        "action" => game.definitions.states[id].action,
            |new: Value| state(game, id)?.action = actions::for_state(game, new)?;
        "var1" => game.definitions.states[id].args[0], |new: _| state(game, id)?.args[0] = new;
        "var2" => game.definitions.states[id].args[1], |new: _| state(game, id)?.args[1] = new;
        "nextstate" => game.definitions.states[id].next,
            |new: Value| state(game, id)?.next = state_number(game, new)?;
        "#" => id;
    },
    ..Class::LASTING
};

pub(super) static SOUND: Class = Class {
    name: "sfxinfo_t",
    fields: fields! { |game, id: SoundId|
        "singular" = game.definitions.sounds[id].is_singular;
        "priority" = game.definitions.sounds[id].priority;
        "flags" = game.definitions.sounds[id].flags;
        "caption" => game.definitions.sounds[id].caption.clone(),
            |text: String| game.definitions.sounds[id].caption = text;
        "name" => game.definitions.sounds.name(id).to_owned();
        "skinsound" => -1;
        "#" => id;
    },
    ..Class::LASTING
};
