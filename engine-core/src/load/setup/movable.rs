//! Finds the planes and polyobjects that some special can move.

use std::collections::{HashMap, HashSet};

use crate::level::{
    FofFlags, Level, LineId, Moved, Movement, PlaneKind, PolyobjectId, SectorId, SlopeFlags, Tag,
};

const BOTH: &[PlaneKind] = &PlaneKind::BOTH;
const FLOOR: &[PlaneKind] = &[PlaneKind::Floor];
const CEILING: &[PlaneKind] = &[PlaneKind::Ceiling];

pub(super) fn mark(level: &mut Level, lines: &[LineId]) {
    mark_polyobjects(level, lines);
    let reach = Reach::new(level, lines);
    let mut moved = Vec::from_iter(lines.iter().filter_map(|&line| level.lines[line].movement()));
    moved.extend(loose_blocks(level).map(|control| (Moved::Sector(control), BOTH)));
    moved.extend(capsule_parts(level));
    // Thousands of lines may name the same thousands of sectors.
    let moved = moved.iter().flat_map(|&(what, planes)| planes.iter().map(move |&it| (what, it)));
    for (what, plane) in HashSet::<_>::from_iter(moved) {
        for sector in what.sectors(level, &reach) {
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

impl Moved {
    fn sectors(self, level: &Level, reach: &Reach) -> Vec<SectorId> {
        match self {
            Self::Sector(sector) => vec![sector],
            Self::Tagged(tag) => reach.of(level, tag),
            Self::Controls(tag) => {
                level.tagged_lines(tag).map(|id| level.lines[id].front_sector).collect()
            }
            Self::Family(number) => family(level, number)
                .into_iter()
                .map(|id| level.polyobjects[id].inner_sector)
                .collect(),
        }
    }
}

/// The control sectors of the FOFs that a player can set moving.
fn loose_blocks(level: &Level) -> impl Iterator<Item = SectorId> {
    let loose = FofFlags::CRUMBLE | FofFlags::FLOAT_BOB | FofFlags::MARIO;
    level.fofs.iter().filter(move |fof| fof.flags.intersects(loose)).map(|fof| fof.control)
}

/// A capsule's button moves three fixed tags.
fn capsule_parts(level: &Level) -> impl Iterator<Item = Movement> {
    let has_button = level.sectors.iter().any(|sector| sector.binary_section(2) == 9);
    let parts = [(680, BOTH), (681, FLOOR), (682, CEILING)].into_iter().filter(move |_| has_button);
    parts.map(|(tag, planes)| (Moved::Tagged(tag), planes))
}

fn mark_polyobjects(level: &mut Level, lines: &[LineId]) {
    let specials = lines.iter().map(|&line| &level.lines[line].special);
    let movers = specials.filter(|special| matches!(special.number, 30..=32 | 480..=488));
    for number in HashSet::<_>::from_iter(movers.map(|special| special.args[0])) {
        family(level, number).into_iter().for_each(|id| level.polyobjects[id].movable = true);
    }
}

fn family(level: &Level, number: i32) -> Vec<PolyobjectId> {
    level.polyobject_numbered(number).map(|id| level.polyobject_family(id)).unwrap_or_default()
}
