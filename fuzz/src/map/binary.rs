//! Changes as fields of Doom's records.

use engine_core::level::Level;

use super::change::{Change, Subject};
use crate::bundle::Lump;
use crate::{names, words};

const NAMES: [&str; 12] = [
    "-", "WALL", "F_SKY1", "#128", "#FF0080Z", "#13001", "FFFFFFFF", "1F", "MT_RING", "JUMP", "7",
    "é",
];

pub fn write(level: &Level, changes: &[Change]) -> Vec<Lump> {
    let mut records = Records::of(level);
    changes.iter().for_each(|&change| records.change(change));
    let Records { things, lines, sides, vertices, sectors } = records;
    let lumps = [
        ("THINGS", things),
        ("LINEDEFS", lines),
        ("SIDEDEFS", sides),
        ("VERTEXES", vertices),
        ("SECTORS", sectors),
    ];
    lumps.map(|(name, records)| (name.into(), records.concat())).into()
}

struct Records {
    things: Vec<Vec<u8>>,
    lines: Vec<Vec<u8>>,
    sides: Vec<Vec<u8>>,
    vertices: Vec<Vec<u8>>,
    sectors: Vec<Vec<u8>>,
}

impl Records {
    fn of(level: &Level) -> Self {
        let things = level.things.iter().map(|thing| {
            let (place, tag) = (thing.position, thing.tags.first.into());
            words(&[place.x.to_int(), place.y.to_int(), tag, thing.kind.into(), 0])
        });
        let lines = level.lines.iter().map(|line| {
            let [start, end, front] = [line.start.0, line.end.0, line.front.0].map(|id| id as i32);
            let (flags, special) = (line.flags.bits().into(), line.special.number.into());
            let tag = if special == 20 { 1 } else { line.tags.first.into() };
            words(&[start, end, flags, special, tag, front, line.back.map_or(-1, |id| id.0 as i32)])
        });
        let sides = level.sides.iter().map(|side| {
            let middle = if side.middle.texture.is_some() { "WALL" } else { "-" };
            [words(&[0, 0]), names(&["WALL", "WALL", middle]), words(&[side.sector.0 as i32])]
                .concat()
        });
        let vertices = level.vertices.iter().take(level.map_vertex_count);
        let vertices = vertices.map(|it| words(&[it.position.x.to_int(), it.position.y.to_int()]));
        let sectors = level.sectors.iter().map(|sector| {
            let heights = words(&[sector.floor.height.to_int(), sector.ceiling.height.to_int()]);
            let rest = words(&[255, 0x40, sector.tags.first.into()]);
            [heights, names(&["FLOOR", "CEILING"]), rest].concat()
        });
        Self {
            things: things.collect(),
            lines: lines.collect(),
            sides: sides.collect(),
            vertices: vertices.collect(),
            sectors: sectors.collect(),
        }
    }

    fn change(&mut self, change: Change) {
        let [first, second, third, ..] = change.values();
        let (number, bits) = (words(&[first]), &change.0[10..]);
        let name = names(&[NAMES[usize::from(change.0[4]) % NAMES.len()]]);
        let put = |records: &mut [Vec<u8>], at: usize, bytes: &[u8]| {
            records[change.target(records.len())][at..][..bytes.len()].copy_from_slice(bytes);
        };
        match change.subject() {
            Subject::Special => {
                put(&mut self.lines, 4, &[bits, &words(&[change.special(), first])].concat());
                let side = self.lines[change.target(self.lines.len())][10];
                if let Some(side) = self.sides.get_mut(usize::from(side)) {
                    side[..4].copy_from_slice(&words(&[second, third]));
                }
            }
            Subject::NewThing => {
                let kind = change.thing() | i32::from(change.0[9] & 0x30) << 8;
                self.things.push([&words(&[first, second, third, kind]), bits].concat());
            }
            Subject::Line => put(&mut self.lines, 2 * change.choose(0..7), &number),
            Subject::Side => match change.choose([0, 2, 4, 12, 20, 28].into_iter()) {
                at @ 4..=20 => put(&mut self.sides, at, &name),
                at => put(&mut self.sides, at, &number),
            },
            Subject::Sector => match change.choose([0, 2, 4, 12, 20, 22, 22, 24].into_iter()) {
                at @ 4..=12 => put(&mut self.sectors, at, &name),
                22 => put(&mut self.sectors, 22, bits),
                at => put(&mut self.sectors, at, &number),
            },
            Subject::Vertex => put(&mut self.vertices, 2 * change.choose(0..2), &number),
            Subject::Thing => put(&mut self.things, 2 * change.choose(0..5), &number),
            Subject::Nothing => {}
        }
    }
}
