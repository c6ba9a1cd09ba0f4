//! Things: the objects and markers placed in the editor.

use bitflags::bitflags;

use super::Tags;
use crate::lit2::Entity;
use crate::math::{Angle, Fixed, FixedVec2};

bitflags! {
    /// A thing's options, with SRB2's values.
    #[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
    pub struct ThingFlags: u16 {
        /// An option of some binary things.
        const EXTRA = 1;
        /// It hangs upside down from the ceiling.
        const FLIP = 2;
        /// An option of some binary things.
        const SPECIAL = 4;
        /// An option of some binary things.
        const AMBUSH = 8;
        /// Its height is from zero, not from the floor.
        const ABSOLUTE_HEIGHT = 16;
    }
}

/// The record from which an object is spawned.
#[derive(Clone, Debug, Hash)]
#[non_exhaustive]
pub struct Thing {
    /// The thing type's number in a map editor.
    pub kind: u16,
    /// Where it is on the map.
    pub position: FixedVec2,
    /// Whole units above the floor, or below the ceiling if it is flipped.
    pub height: i16,
    /// Its facing, in degrees.
    pub angle: i16,
    /// Its pitch, in degrees.
    pub pitch: i16,
    /// Its roll, in degrees.
    pub roll: i16,
    /// The flags that the mapper has set on the thing.
    pub flags: ThingFlags,
    /// The four spare bits of a binary thing's type.
    pub parameter: u8,
    /// The tags by which specials name it.
    pub tags: Tags,
    /// The numeric arguments: `arg0` to `arg9` in UDMF.
    pub args: [i32; 10],
    /// The text arguments: `stringarg0` and `stringarg1` in UDMF.
    pub strings: [Option<Box<str>>; 2],
    /// The scale of the object.
    pub scale: Fixed,
    /// The further scale of its sprite.
    pub sprite_scale: FixedVec2,
    /// The fields that SRB2 has no use for, which describe a light.
    pub fields: Entity,
}

impl Default for Thing {
    fn default() -> Self {
        Self {
            kind: 0,
            position: FixedVec2::ZERO,
            height: 0,
            angle: 0,
            pitch: 0,
            roll: 0,
            flags: ThingFlags::empty(),
            parameter: 0,
            tags: Tags::default(),
            args: [0; 10],
            strings: [None, None],
            scale: Fixed::ONE,
            sprite_scale: FixedVec2::from_int(1, 1),
            fields: Entity::default(),
        }
    }
}

impl Thing {
    /// The way that it faces.
    pub fn facing(&self) -> Angle {
        Angle::from_degrees(Fixed::from_int(self.angle.into()))
    }
}
