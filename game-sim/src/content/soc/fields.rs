//! An object type's numbers, by the names and in the order that SOC and Lua use.

use engine_core::math::Fixed;
use engine_core::world::{ObjectFlags, StateId};

use crate::definitions::ids::SoundId;
use crate::definitions::object_type::ObjectType;

pub(crate) struct TypeField {
    pub name: &'static str,
    pub get: fn(&ObjectType) -> i32,
    pub set: fn(&mut ObjectType, i32),
}

/// A value that a mod sees as a 32-bit integer. Narrow ones wrap.
pub(crate) trait Raw: Sized {
    fn to_raw(self) -> i32;
    fn from_raw(raw: i32) -> Self;
}

macro_rules! raw {
    ($($kind:ty: |$value:ident| $to:expr, |$raw:ident| $from:expr;)+) => {$(
        impl $crate::content::soc::Raw for $kind {
            fn to_raw(self) -> i32 {
                let $value = self;
                $to
            }

            fn from_raw($raw: i32) -> Self {
                $from
            }
        }
    )+};
}
pub(crate) use raw;

raw! {
    i32: |number| number, |raw| raw;
    Fixed: |fixed| fixed.raw(), |raw| Fixed::from_raw(raw);
    ObjectFlags: |flags| flags.bits() as i32, |raw| Self::from_bits_retain(raw as u32);
    StateId: |id| id.0 as i32, |raw| Self(raw as u32);
    SoundId: |id| id.0 as i32, |raw| Self(raw as u32);
}

macro_rules! field {
    ($name:literal, $field:ident) => {
        TypeField {
            name: $name,
            get: |kind| kind.$field.to_raw(),
            set: |kind, raw| kind.$field = Raw::from_raw(raw),
        }
    };
}

pub(crate) const TYPE_FIELDS: [TypeField; 24] = [
    TypeField {
        name: "doomednum",
        get: |kind| kind.thing.map_or(-1, i32::from),
        set: |kind, number| kind.thing = number.try_into().ok(),
    },
    field!("spawnstate", spawn_state),
    field!("spawnhealth", health),
    field!("seestate", see_state),
    field!("seesound", see_sound),
    field!("reactiontime", reaction_time),
    field!("attacksound", attack_sound),
    field!("painstate", pain_state),
    field!("painchance", pain_chance),
    field!("painsound", pain_sound),
    field!("meleestate", melee_state),
    field!("missilestate", missile_state),
    field!("deathstate", death_state),
    field!("xdeathstate", expiry_state),
    field!("deathsound", death_sound),
    field!("speed", speed),
    field!("radius", radius),
    field!("height", height),
    field!("dispoffset", draw_priority),
    field!("mass", mass),
    field!("damage", damage),
    field!("activesound", active_sound),
    field!("flags", flags),
    field!("raisestate", raise_state),
];
