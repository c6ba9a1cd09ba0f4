//! Small maps made from an input's bytes. Random bytes never get past a map's parser, so the input
//! is a list of changes to a sound map instead.

mod binary;
mod change;
mod nodes;
mod udmf;

use std::sync::LazyLock;

use engine_core::level::{Level, LineId, ThingId};
use engine_core::load::MapBuilder;

use self::change::Change;
use crate::bundle::Lump;

/// The tags that changes favour. Sectors, lines and things all have them.
const TAGS: i32 = 8;

/// A room with a step, a ramp, a pit, FOFs, a polyobject, and triggers that have no executors yet.
static BASE: LazyLock<(MapBuilder, Level)> = LazyLock::new(|| {
    let mut map = MapBuilder::room(768);
    map.edit(MapBuilder::ROOM).sky().tag(1).set("triggertag", 1);
    map.rectangle([48, -64], [176, 64]).floor(16).tag(2).set("triggertag", 2);
    map.polygon(&[[-48, -96], [-48, 96], [-224, 0]]).heights(-32..256).tag(3);
    map.rectangle([-96, 112], [96, 384]).floor(-128).tag(4);
    let first_lines = [(100, [2, 255]), (120, [4, 128]), (399, [0; 2]), (300, [0; 2])];
    for (tag, (special, args)) in (5..).zip(first_lines) {
        let control = map.control().heights(-16..48).tag(tag).id();
        map.special(control, special, &args);
    }
    map.polyobject(1, [0, -160], 32, 0..96);
    for (tag, place) in (1..).zip([[64, 0], [-96, 0], [0, 200], [24, 24]]) {
        map.thing(750, place).height(8 * tag).tag(tag);
    }
    let (_, level) = map.build();
    for id in level.lines.ids() {
        let is_trigger = level.lines[id].special.number == 300;
        map.edit::<LineId>(id).tag(if is_trigger { 1 } else { 1 + id.0 as i32 % TAGS });
    }
    map.edit::<ThingId>(MapBuilder::START).tag(TAGS);
    let (_, level) = map.build();
    (map, level)
});

/// The lumps of a map. `format` chooses UDMF or binary, and the kind of nodes.
pub fn lumps(format: u8, changes: &[u8]) -> Vec<Lump> {
    let (map, level) = &*BASE;
    let changes = Vec::from_iter(changes.as_chunks().0.iter().copied().map(Change));
    let is_binary = format.is_multiple_of(4);
    let mut lumps = vec![("MAP01".to_owned(), Vec::new())];
    lumps.extend(if is_binary {
        binary::write(level, &changes)
    } else {
        udmf::write(map, &changes)
    });
    lumps.extend(nodes::write(level, format / 4 % 8, is_binary));
    for change in changes.iter().filter(|change| change.is_damage()) {
        change.damage(&mut lumps);
    }
    lumps
}
