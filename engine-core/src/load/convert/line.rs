//! The readings that binary specials take from their line.

use crate::level::{Face, Level, Line, LineFlags, LineId, LineSpecial, Sector};
use crate::load::textures::SideNames;

/// Line flags, by the names under which editors offer them as options of a special.
pub(super) mod flags {
    use crate::level::LineFlags;

    pub const BLOCK_ENEMIES: LineFlags = LineFlags::BLOCK_ENEMIES;
    pub const UPPER_UNPEGGED: LineFlags = LineFlags::UPPER_UNPEGGED;
    pub const LOWER_UNPEGGED: LineFlags = LineFlags::LOWER_UNPEGGED;
    pub const NO_CLIMB: LineFlags = LineFlags::NO_CLIMB;
    pub const EFFECT_1: LineFlags = LineFlags::SKEW;
    pub const EFFECT_2: LineFlags = LineFlags::NO_SKEW;
    pub const EFFECT_3: LineFlags = LineFlags::PEG_MIDDLE;
    pub const EFFECT_4: LineFlags = LineFlags::SOLID_MIDDLE;
    pub const EFFECT_5: LineFlags = LineFlags::WRAP_MIDDLE;
    pub const EFFECT_6: LineFlags = LineFlags::EFFECT_6;
    pub const NET_ONLY: LineFlags = LineFlags::NET_ONLY;
    pub const NO_NET: LineFlags = LineFlags::NO_NET;
    pub const BOUNCY: LineFlags = LineFlags::BOUNCY;
    pub const TRANSFER: LineFlags = LineFlags::TRANSFER;
}

/// Converts the specials of one subject, and passes on the others.
pub(super) type Table = fn(&BinaryLine) -> Option<LineSpecial>;

/// A special with these first arguments.
pub(super) fn special<const N: usize>(number: i16, args: [i32; N]) -> LineSpecial {
    let mut special = LineSpecial { number, ..LineSpecial::default() };
    special.args[..N].copy_from_slice(&args);
    special
}

/// The special, with `text` as its first string.
pub(super) fn with_text(special: LineSpecial, text: Option<&str>) -> LineSpecial {
    LineSpecial { strings: [text.map(Box::from), None], ..special }
}

/// `value` if the condition holds, or else 0.
pub(super) fn when(condition: bool, value: i32) -> i32 {
    if condition { value } else { 0 }
}

/// `value`, unless it is 0.
pub(super) fn non_zero_or(value: i32, fallback: i32) -> i32 {
    if value == 0 { fallback } else { value }
}

/// Whether this special's strings are spelt across the three texture names of each side.
pub(super) fn has_strings(number: i16) -> bool {
    matches!(number, 9 | 14 | 15 | 331..=336 | 425 | 434 | 442 | 443 | 459 | 461 | 463)
}

/// A pair of whole numbers.
#[derive(Clone, Copy, Default)]
pub(super) struct Pair {
    pub x: i32,
    pub y: i32,
}

/// A line of a binary map. Lengths are in whole units.
pub(super) struct BinaryLine<'a> {
    pub level: &'a Level,
    pub id: LineId,
    pub line: &'a Line,
    names: &'a [SideNames],
    /// The number of the line special.
    pub number: i16,
    pub tag: i32,
    pub delta: Pair,
    /// Its approximate length, which is what most specials read.
    pub rough_length: i32,
    pub length: i32,
    /// The offsets of its front side.
    pub offset: Pair,
    /// The offsets of its back side, or zero.
    pub back_offset: Pair,
    /// The height of its front sector's floor.
    pub floor: i32,
    /// The height of its front sector's ceiling.
    pub ceiling: i32,
}

impl<'a> BinaryLine<'a> {
    pub fn new(level: &'a Level, id: LineId, names: &'a [SideNames]) -> Self {
        let line = &level.lines[id];
        let whole = |v: crate::math::FixedVec2| Pair { x: v.x.to_int(), y: v.y.to_int() };
        let front = &level.sectors[line.front_sector];
        Self {
            level,
            id,
            line,
            names,
            number: line.special.number,
            tag: line.tags.first.into(),
            delta: whole(line.delta),
            rough_length: line.delta.approx_length().to_int(),
            length: line.delta.length().to_int(),
            offset: whole(level.sides[line.front].offset),
            back_offset: line.back.map(|id| whole(level.sides[id].offset)).unwrap_or_default(),
            floor: front.floor.height.to_int(),
            ceiling: front.ceiling.height.to_int(),
        }
    }

    /// Another line of the same map.
    pub fn other(&self, id: LineId) -> Self {
        Self::new(self.level, id, self.names)
    }

    pub fn front(&self) -> &Sector {
        &self.level.sectors[self.line.front_sector]
    }

    pub fn back(&self) -> Option<&Sector> {
        self.line.back_sector.map(|id| &self.level.sectors[id])
    }

    pub fn has_back(&self) -> bool {
        self.line.back.is_some()
    }

    /// How far its special is past `first`.
    pub fn past(&self, first: i16) -> i32 {
        (self.number - first).into()
    }

    /// Whether its special is one of these.
    pub fn is<const N: usize>(&self, numbers: [i16; N]) -> bool {
        numbers.contains(&self.number)
    }

    pub fn has(&self, flag: LineFlags) -> bool {
        self.line.flags.contains(flag)
    }

    /// 1 if the flag is set, or else 0.
    pub fn flag(&self, flag: LineFlags) -> i32 {
        self.has(flag).into()
    }

    /// The values of all the flags that are set, combined.
    pub fn bits<const N: usize>(&self, values: [(LineFlags, i32); N]) -> i32 {
        values.into_iter().fold(0, |bits, (flag, value)| bits | when(self.has(flag), value))
    }

    /// The value of the first flag that is set.
    pub fn choice<const N: usize>(&self, values: [(LineFlags, i32); N], otherwise: i32) -> i32 {
        values.into_iter().find(|&(flag, _)| self.has(flag)).map_or(otherwise, |(_, value)| value)
    }

    /// The texture names of a side.
    pub fn names(&self, face: Face) -> Option<&'a SideNames> {
        self.line.side(face).map(|side| &self.names[side.0 as usize])
    }

    /// The upper, middle and lower names of the front side, where they are not `-`.
    pub fn front_text(&self) -> [Option<&'a str>; 3] {
        self.names[self.line.front.0 as usize].text()
    }

    /// What the names of the front and of the back spell.
    pub fn strings(&self) -> [Option<Box<str>>; 2] {
        let [front, back] = Face::BOTH.map(|face| {
            let parts = self.names(face)?.text();
            let is_null = self.is([9, 14, 15]) && parts[0] == Some("MT_NULL");
            parts[0].filter(|_| !is_null).map(|_| parts.into_iter().flatten().collect())
        });
        if self.is([331, 332, 333, 443]) { [front, None] } else { [front, back] }
    }
}
