//! Doom's maps, which share SRB2's binary records but not their meaning.

use crate::archive::MapName;
use crate::level::{Level, LineFlags, LineSpecial, ThingFlags};

/// The name of the sky's texture, which goes by episode.
pub(super) fn sky(map: MapName) -> String {
    let episode = map.episode().unwrap_or(match map.number() {
        ..12 => 1,
        12..21 => 2,
        _ => 3,
    });
    format!("SKY{}", episode.min(4))
}

/// Drops everything that would be misread as SRB2's. Things keep Doom's editor numbers.
pub(super) fn adapt(level: &mut Level) {
    let shared_flags = LineFlags::IMPASSABLE
        | LineFlags::BLOCK_ENEMIES
        | LineFlags::TWO_SIDED
        | LineFlags::UPPER_UNPEGGED
        | LineFlags::LOWER_UNPEGGED;
    for id in level.lines.ids() {
        let line = &mut level.lines[id];
        line.special = LineSpecial::default();
        line.flags &= shared_flags;
        line.flags.set(LineFlags::PEG_MIDDLE, line.flags.contains(LineFlags::LOWER_UNPEGGED));
    }
    for id in level.sectors.ids() {
        level.sectors[id].binary_special = 0;
    }
    for id in level.things.ids() {
        let thing = &mut level.things[id];
        thing.kind |= u16::from(thing.parameter) << 12;
        (thing.parameter, thing.height, thing.flags) = (0, 0, ThingFlags::empty());
    }
}
