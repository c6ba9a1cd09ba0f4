//! Things whose arguments are on a line, which has the thing's angle as its tag.

use super::line::flags::*;
use super::line::{BinaryLine, when};
use crate::level::{Level, Thing, ThingFlags};
use crate::load::textures::SideNames;
use crate::math::{Fixed, FixedVec2};

pub(super) fn give_to_things(level: &mut Level, names: &[SideNames]) {
    for id in level.things.ids() {
        let thing = &level.things[id];
        if matches!(thing.kind, 754 | 755) {
            let tags = &level.sectors[level.sector_at(thing.position)].tags;
            let line = tags.iter().find_map(|tag| level.tagged_specials(tag, 547).next());
            if let Some(line) = line {
                level.things[id] = point_pusher(&BinaryLine::new(level, line, names), thing);
            }
            continue;
        }
        let (special, read): (_, fn(&BinaryLine, &Thing) -> Thing) = match thing.kind {
            757 => (15, particle_generator),
            1104..=1107 | 1109 | 1110 => (9, mace),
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
    let (length, speed) = (line.delta.x, line.delta.y);
    let (phase, gap) = (line.offset.x, -line.offset.y);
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

/// Its line has the tag of its sector. The second kind of thing pulls.
fn point_pusher(line: &BinaryLine, thing: &Thing) -> Thing {
    let mut thing = thing.clone();
    let delta = FixedVec2::new(Fixed::from_raw(line.delta.x), Fixed::from_raw(line.delta.y));
    let strength = line.choice([(EFFECT_6, line.offset.x)], delta.approx_length().raw());
    let options = when(thing.flags.contains(ThingFlags::SPECIAL), 1)
        | when(thing.flags.contains(ThingFlags::AMBUSH), 2)
        | when(!line.has(NO_CLIMB), 4);
    let strength = if thing.kind == 755 { -strength } else { strength };
    thing.args[..3].copy_from_slice(&[thing.angle.into(), strength, options]);
    Thing { kind: 754, ..thing }
}

fn rock_spawner(line: &BinaryLine, thing: &Thing) -> Thing {
    let mut thing = thing.clone();
    thing.angle = (-line.line.delta).angle().to_fixed_degrees().to_int() as i16;
    thing.args[..3].copy_from_slice(&[line.rough_length, line.offset.x, line.flag(NO_CLIMB)]);
    thing.strings[0] = Some(format!("MT_ROCKCRUMBLE{}", line.offset.y + 1).into());
    thing
}

fn particle_generator(line: &BinaryLine, thing: &Thing) -> Thing {
    let (count, radius, period) = (thing.height.into(), line.length, line.back_offset.x);
    let (speed, spin) = (line.offset.x, line.offset.y);
    let [particle, _] = line.strings();
    Thing {
        args: [count, radius, speed, spin, period, 0, thing.angle.into(), 0, 0, 0],
        strings: [particle, None],
        ..thing.clone()
    }
}
