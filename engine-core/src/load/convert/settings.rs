//! Things whose arguments are on a line, which has the thing's angle as its tag.

use super::line::flags::*;
use super::line::{BinaryLine, when};
use crate::level::{Level, Thing, ThingFlags};
use crate::load::textures::SideNames;

pub(super) fn give_to_things(level: &mut Level, names: &[SideNames]) {
    for id in level.things.ids() {
        let thing = &level.things[id];
        let (special, read): (_, fn(&BinaryLine, &Thing) -> Thing) = match thing.kind {
            1104..=1110 => (9, mace),
            1202 => (12, rock_spawner),
            _ => continue,
        };
        let Some(line) = level.tagged_specials(thing.angle, special).next() else { continue };
        level.things[id] = read(&BinaryLine::new(level, line, names), thing);
    }
}

fn mace(line: &BinaryLine, thing: &Thing) -> Thing {
    let back = line.back().map(|back| [back.floor.height, back.ceiling.height]);
    let [pinch, roll] = back.unwrap_or_default().map(|height| height.to_int());
    let options = when(thing.flags.contains(ThingFlags::AMBUSH), 1)
        | when(thing.flags.contains(ThingFlags::SPECIAL), 2)
        | line.bits([
            (NO_CLIMB, 4),
            (EFFECT_1, 8),
            (EFFECT_2, 16),
            (EFFECT_3, 32),
            (EFFECT_4, 64),
            (EFFECT_5, 128),
        ]);
    let (length, speed) = (line.delta.x.abs(), line.delta.y.abs());
    let (phase, gap) = (line.offset.x, (-line.offset.y).max(0));
    let (left_out, width) = (line.back_offset.x, line.back_offset.y);
    let spokes = thing.parameter.into();
    Thing {
        angle: line.ceiling as i16,
        pitch: line.floor as i16,
        roll: roll as i16,
        args: [length, spokes, width, speed, phase, pinch, left_out, gap, options, 0],
        strings: line.strings(),
        ..thing.clone()
    }
}

fn rock_spawner(line: &BinaryLine, thing: &Thing) -> Thing {
    let mut thing = thing.clone();
    thing.angle = line.line.delta.angle().to_degrees().round() as i16;
    thing.args[..3].copy_from_slice(&[line.rough_length, line.offset.x, line.flag(NO_CLIMB)]);
    thing.strings[0] = Some(format!("MT_ROCKCRUMBLE{}", line.offset.y + 1).into());
    thing
}
