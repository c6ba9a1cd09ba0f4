//! The entries of `mobjinfo`, `states` and `sfxinfo`.

use std::ops::IndexMut;

use mlua::Table;

use super::actions;
use super::prelude::*;
use crate::definitions::{Registry, SoundId};
use crate::soc::{MAX_STATES, TYPE_FIELDS};

parts! {
    TypeEntry(TypeId) => TYPE;
    StateEntry(StateId) => STATE;
    SoundEntry(SoundId) => SOUND;
}

pub(super) fn state_number(cx: &Context, value: &Value) -> Result<StateId> {
    within(cx, value, MAX_STATES).map(StateId::from_index)
}

/// An entry to change. A free slot that no script has claimed can only be read.
pub(super) fn claimed<I: Id, T: Default>(registry: &mut Registry<I, T>, id: I) -> Result<&mut T> {
    if id.index() >= registry.entries().len() {
        return fail(format!("entry {} has not been claimed with freeslot", id.index()));
    }
    Ok(registry.index_mut(id))
}

/// Sets an entry's fields from a table that has them by name or by position.
pub(super) fn fill(cx: &mut Context, class: &Class, key: Key, table: &Table) -> Result<()> {
    for (place, field) in (1..).zip(class.fields) {
        let value = named_or_placed(table, field.names, place)?;
        if let Some(set) = field.set.filter(|_| !value.is_nil()) {
            set(cx, key, &Value::Nil, &value).map_err(|error| field.blame(class, &error))?;
        }
    }
    Ok(())
}

const fn type_field<const PLACE: usize>() -> Field {
    Field {
        names: TYPE_FIELDS[PLACE].name,
        get: |cx, key, _| {
            (TYPE_FIELDS[PLACE].get)(&cx.definitions.types[TypeId::from_key(key)]).into_script(cx)
        },
        set: Some(|cx, key, _, value| {
            let number = cx.read(value)?;
            let kind = claimed(&mut cx.definitions.types, TypeId::from_key(key))?;
            (TYPE_FIELDS[PLACE].set)(kind, number);
            Ok(())
        }),
    }
}

macro_rules! type_fields {
    ($($place:literal)+) => {
        &[
            $(type_field::<$place>(),)+
            Field { names: "#", get: |cx, key, _| TypeId::from_key(key).into_script(cx), set: None },
        ]
    };
}

pub(super) static TYPE: Class = Class {
    name: "mobjinfo_t",
    unknown_fields: UnknownFields::CanBeAdded,
    fields: type_fields!(0 1 2 3 4 5 6 7 8 9 10 11 12 13 14 15 16 17 18 19 20 21 22 23),
    ..Class::LASTING
};

fn state<'a>(cx: &'a mut Context, id: StateId) -> Result<&'a mut crate::definitions::State> {
    claimed(&mut cx.definitions.states, id)
}

pub(super) static STATE: Class = Class {
    name: "state_t",
    fields: fields! { |cx, id: StateId|
        "sprite" => cx.definitions.states[id].sprite, |new: _| state(cx, id)?.sprite = new;
        "frame" => cx.definitions.states[id].frame, |new: _| state(cx, id)?.frame = new;
        "tics" => cx.definitions.states[id].tics, |new: _| state(cx, id)?.tics = new;
        "action" => cx.definitions.states[id].action,
            |new: Value| state(cx, id)?.action = actions::for_state(cx, &new)?;
        "var1" => cx.definitions.states[id].args[0], |new: _| state(cx, id)?.args[0] = new;
        "var2" => cx.definitions.states[id].args[1], |new: _| state(cx, id)?.args[1] = new;
        "nextstate" => cx.definitions.states[id].next,
            |new: Value| state(cx, id)?.next = state_number(cx, &new)?;
        "#" => id;
    },
    ..Class::LASTING
};

pub(super) static SOUND: Class = Class {
    name: "sfxinfo_t",
    inert: "skinsound=-1",
    fields: fields! { |cx, id: SoundId|
        "singular" = cx.definitions.sounds[id].is_singular;
        "priority" = cx.definitions.sounds[id].priority;
        "flags" = cx.definitions.sounds[id].flags;
        "caption" => cx.definitions.sounds[id].caption.as_str(),
            |text: String| cx.definitions.sounds[id].caption = text;
        "name" => cx.definitions.sounds.name(id);
        "#" => id;
    },
    ..Class::LASTING
};
