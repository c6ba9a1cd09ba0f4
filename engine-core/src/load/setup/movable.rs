//! Finds the planes and polyobjects that some special can move.

use std::collections::HashMap;

use crate::level::{FofFlags, Level, LineId, PlaneKind, PolyobjectId, SectorId, SlopeFlags, Tag};

const BOTH: &[PlaneKind] = &PlaneKind::BOTH;
const FLOOR: &[PlaneKind] = &[PlaneKind::Floor];
const CEILING: &[PlaneKind] = &[PlaneKind::Ceiling];

pub(super) fn mark(level: &mut Level, lines: &[LineId]) {
    mark_polyobjects(level, lines);
    let reach = Reach::new(level, lines);
    let mut moved = Vec::from_iter(lines.iter().filter_map(|&line| moved_by(level, &reach, line)));
    moved.push((loose_blocks(level), BOTH));
    moved.extend(capsule_parts(level, &reach));
    for (sectors, planes) in moved {
        for (sector, &plane) in sectors.iter().flat_map(|&id| planes.iter().map(move |p| (id, p))) {
            level.sectors[sector].plane_mut(plane).movable = true;
        }
    }
    for (sector, plane) in level.sectors.ids().flat_map(|id| PlaneKind::BOTH.map(|p| (id, p))) {
        let plane = level.sectors[sector].plane_mut(plane);
        plane.movable |=
            plane.slope.is_some_and(|id| level.slopes[id].flags.contains(SlopeFlags::DYNAMIC));
    }
}

/// The sectors that a tag names now, or may name once an executor has changed their tags.
struct Reach(HashMap<Tag, Vec<SectorId>>);

impl Reach {
    fn new(level: &Level, lines: &[LineId]) -> Self {
        let mut gained = HashMap::<Tag, Vec<SectorId>>::new();
        for line in lines.iter().map(|&id| &level.lines[id]) {
            let sectors = match line.special.number {
                409 => level.tagged_sectors(line.special.tag(0)).collect(),
                410 => vec![line.front_sector],
                _ => continue,
            };
            gained.entry(line.special.tag(1)).or_default().extend(sectors);
        }
        Self(gained)
    }

    fn of(&self, level: &Level, tag: Tag) -> Vec<SectorId> {
        level.tagged_sectors(tag).chain(self.0.get(&tag).into_iter().flatten().copied()).collect()
    }
}

type Moved = (Vec<SectorId>, &'static [PlaneKind]);

fn moved_by(level: &Level, reach: &Reach, id: LineId) -> Option<Moved> {
    let line = &level.lines[id];
    let special = &line.special;
    let tagged = |arg| reach.of(level, special.tag(arg));
    Some(match special.number {
        50 => (tagged(0), FLOOR),
        51 | 61 => (tagged(0), CEILING),
        53 | 56 | 66 | 400 | 403 | 405 | 429 => (tagged(0), special.planes(1)),
        60 | 428 => (tagged(0), BOTH),
        52 | 150 | 190 | 251 => (vec![line.front_sector], BOTH),
        70..=72 => {
            let fof_lines = level.tagged_lines(special.tag(0));
            (fof_lines.map(|id| level.lines[id].front_sector).collect(), BOTH)
        }
        446 => (tagged(1), BOTH),
        488 => {
            let family = family(level, special.args[0]);
            (family.into_iter().map(|id| level.polyobjects[id].inner_sector).collect(), BOTH)
        }
        _ => return None,
    })
}

/// The control sectors of the FOFs that a player can set moving.
fn loose_blocks(level: &Level) -> Vec<SectorId> {
    let loose = FofFlags::CRUMBLE | FofFlags::FLOAT_BOB | FofFlags::MARIO;
    level.fofs.iter().filter(|fof| fof.flags.intersects(loose)).map(|fof| fof.control).collect()
}

/// A capsule's button moves three fixed tags.
fn capsule_parts(level: &Level, reach: &Reach) -> Vec<Moved> {
    let has_button = level.sectors.iter().any(|sector| sector.binary_section(2) == 9);
    let parts = [(680, BOTH), (681, FLOOR), (682, CEILING)].into_iter().filter(|_| has_button);
    parts.map(|(tag, planes)| (reach.of(level, tag), planes)).collect()
}

fn mark_polyobjects(level: &mut Level, lines: &[LineId]) {
    for &line in lines {
        let special = &level.lines[line].special;
        if matches!(special.number, 30..=32 | 480..=488) {
            family(level, special.args[0])
                .into_iter()
                .for_each(|id| level.polyobjects[id].movable = true);
        }
    }
}

fn family(level: &Level, number: i32) -> Vec<PolyobjectId> {
    level.polyobject_numbered(number).map(|id| level.polyobject_family(id)).unwrap_or_default()
}
