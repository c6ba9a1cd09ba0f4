//! Slopes from vertex heights, lines and things, and their copies.

use std::collections::{BTreeSet, HashMap};

use super::with_special;
use crate::level::{
    Face, Level, LineFlags, LineId, PlaneKind, SectorId, Slope, SlopeFlags, SlopeId, SlopePoint,
    SlopeSource, Tag, Thing, ThingId, VertexId,
};
use crate::load::error::Warnings;
use crate::math::{Fixed, FixedVec2, FixedVec3};

const POINT_THING: u16 = 750;
const POINT_MOVER: i16 = 799;

/// The four planes beside a line, in the order that arguments number them.
const PLANES: [(Face, PlaneKind); 4] = [
    (Face::Front, PlaneKind::Floor),
    (Face::Front, PlaneKind::Ceiling),
    (Face::Back, PlaneKind::Floor),
    (Face::Back, PlaneKind::Ceiling),
];

pub(super) fn set_up(level: &mut Level, lines: &[LineId], warnings: &mut Warnings) {
    level.sectors.ids().for_each(|sector| from_vertex_heights(level, sector));
    let points = Points::new(level);
    for &line in lines {
        let done = match level.lines[line].special.number {
            700 => ramps(level, line),
            704 => through_things(level, line, &points),
            _ => Ok(()),
        };
        if let Err(problem) = done {
            warnings.add(format_args!("linedef {line} makes no slope: {problem}"));
        }
    }
    for line in with_special(level, lines, 720) {
        copy(level, line);
        level.lines[line].special.number = 0;
    }
    level.lines.ids().for_each(|line| along_solid_middle(level, line));
}

fn along_solid_middle(level: &mut Level, line: LineId) {
    if level.lines[line].flags.contains(LineFlags::SOLID_MIDDLE)
        && let Some(slope) = level.middle_slope(line)
    {
        let is_dynamic = slope.flags.contains(SlopeFlags::DYNAMIC);
        let id = level.slopes.push(slope);
        level.lines[line].middle_slope = Some(id);
        if is_dynamic {
            level.dynamic_slopes.push((id, SlopeSource::Middle(line)));
        }
    }
}

fn add(level: &mut Level, (sector, plane): (SectorId, PlaneKind), slope: Slope) -> SlopeId {
    let id = level.slopes.push(slope);
    level.sectors[sector].plane_mut(plane).slope = Some(id);
    id
}

fn from_vertex_heights(level: &mut Level, sector: SectorId) {
    let [first, second, _] = level.sectors[sector].lines[..] else { return };
    let ends = |line: LineId| [level.lines[line].start, level.lines[line].end];
    let ([a, b], [c, d]): ([VertexId; 2], _) = (ends(first), ends(second));
    let corners = [a, b, if c == a || c == b { d } else { c }].map(|id| level.vertices[id]);
    for plane in PlaneKind::BOTH {
        let heights = corners.map(|corner| match plane {
            PlaneKind::Floor => corner.floor_height,
            PlaneKind::Ceiling => corner.ceiling_height,
        });
        if heights.iter().any(Option::is_some) {
            let flat = level.sectors[sector].plane(plane).height;
            let points = [0, 1, 2].map(|n| corners[n].position.extend(heights[n].unwrap_or(flat)));
            add(level, (sector, plane), Slope::through(points));
        }
    }
}

/// Tilts planes so that they meet the other side at the line, and keep their own height at the
/// corner farthest from it.
fn ramps(level: &mut Level, id: LineId) -> Result<(), &'static str> {
    const SHARE: i32 = 4;

    let line = &level.lines[id];
    let [floor, ceiling, options, ..] = line.special.args;
    let sides = [line.front_sector, line.back_sector.ok_or("it has only one side")?];
    let flags = SlopeFlags::from_bits_truncate(options as u8);
    let wanted =
        |&(face, plane): &(Face, PlaneKind)| [floor, ceiling][plane as usize] == face as i32 + 1;
    for (face, plane) in PLANES.into_iter().filter(wanted) {
        let sectors = [sides[face as usize], sides[face.opposite() as usize]];
        let run = farthest_corner(level, id, sectors[0]).ok_or("its sector has no other line")?;
        let heights = sectors.map(|sector| level.sectors[sector].plane(plane).height);
        let slope = Slope { flags, ..level_ramp(level, id, face, run) }.ramp(heights, run);
        let slope = add(level, (sectors[0], plane), slope);
        if flags.contains(SlopeFlags::DYNAMIC) {
            level.dynamic_slopes.push((slope, SlopeSource::Ramp { sectors, plane, run }));
        }
        if options & SHARE != 0 {
            level.sectors[sectors[1]].plane_mut(plane).slope.get_or_insert(slope);
        }
    }
    Ok(())
}

fn farthest_corner(level: &Level, line: LineId, sector: SectorId) -> Option<Fixed> {
    let others = level.sectors[sector].lines.iter().filter(|&&other| other != line);
    let corners = others.flat_map(|&other| level.line_ends(&level.lines[other]));
    corners.map(|corner| (level.foot_on_line(line, corner) - corner).length()).max()
}

/// A ramp that starts `run` from the middle of the line and points at it, not yet tilted.
fn level_ramp(level: &Level, line: LineId, face: Face, run: Fixed) -> Slope {
    let line = &level.lines[line];
    let along = line.unit_direction();
    let right = FixedVec2::new(along.y, -along.x);
    let away = if face == Face::Front { right } else { -right };
    let middle =
        level.vertices[line.start].position + FixedVec2::new(line.delta.x / 2, line.delta.y / 2);
    let origin = (middle + away * run).extend(Fixed::ZERO);
    Slope { origin, direction: -away, heading: (away * run).angle(), ..Slope::default() }
}

/// The things that slopes pass through, by tag. A slope takes at most the first three of a tag.
struct Points(HashMap<Tag, Vec<ThingId>>);

impl Points {
    fn new(level: &Level) -> Self {
        let mut points = HashMap::<_, Vec<_>>::new();
        for (id, thing) in level.things.entries().filter(|(_, thing)| thing.kind == POINT_THING) {
            thing.tags.iter().for_each(|tag| points.entry(tag).or_default().push(id));
        }
        Self(points)
    }

    /// Those that may be taken for these tags, in the map's order.
    fn candidates(&self, tags: [Tag; 3]) -> BTreeSet<ThingId> {
        let lists = tags.iter().filter_map(|tag| self.0.get(tag));
        lists.flat_map(|list| list.iter().take(3).copied()).collect()
    }
}

fn through_things(level: &mut Level, id: LineId, things: &Points) -> Result<(), &'static str> {
    let line = &level.lines[id];
    let (face, plane) = *PLANES.get(line.special.args[0] as usize).ok_or("it names no plane")?;
    let sector = line.sector(face).ok_or("it has only one side")?;
    let tags = [1, 2, 3].map(|arg| line.special.tag(arg));
    let flags = SlopeFlags::from_bits_truncate(line.special.args[4] as u8);

    let mut points = [None; 3];
    for thing in things.candidates(tags).into_iter().map(|id| &level.things[id]) {
        if let Some(slot) = (0..3).find(|&n| points[n].is_none() && thing.tags.contains(tags[n])) {
            points[slot] = Some(point_of(level, thing));
        }
    }
    let [Some(a), Some(b), Some(c)] = points else { return Err("one of its things is missing") };
    let slope = add(level, (sector, plane), Slope { flags, ..Slope::through([a, b, c]) });
    if flags.contains(SlopeFlags::DYNAMIC) {
        let points = [0, 1, 2].map(|n| moving_point(level, [a, b, c][n], tags[n]));
        level.dynamic_slopes.push((slope, SlopeSource::Points(points)));
    }
    Ok(())
}

fn point_of(level: &Level, thing: &Thing) -> FixedVec3 {
    let ground = level.sectors[level.sector_at(thing.position)].floor.height;
    let base = if thing.args[0] == 0 { ground } else { Fixed::ZERO };
    thing.position.extend(base + Fixed::from_int(thing.height.into()))
}

/// A line with the point's tag ties it to a floor: to its height, or to the change in it.
fn moving_point(level: &Level, position: FixedVec3, tag: Tag) -> SlopePoint {
    let Some(line) = level.tagged_specials(tag, POINT_MOVER).next() else {
        return SlopePoint { position, follows: None };
    };
    let line = &level.lines[line];
    let above_floor = position.z - level.sectors[line.front_sector].floor.height;
    let height = if line.special.is_set(0) { above_floor } else { Fixed::ZERO };
    SlopePoint { position: position.xy().extend(height), follows: Some(line.front_sector) }
}

/// Copies fill only planes that have no slope yet.
fn copy(level: &mut Level, id: LineId) {
    const ACROSS: [(i32, Face, PlaneKind); 4] = [
        (1, Face::Back, PlaneKind::Floor),
        (2, Face::Front, PlaneKind::Floor),
        (4, Face::Back, PlaneKind::Ceiling),
        (8, Face::Front, PlaneKind::Ceiling),
    ];

    let line = level.lines[id].clone();
    let slope_of =
        |level: &Level, sector: SectorId, plane| level.sectors[sector].plane(plane).slope;
    let fill = |level: &mut Level, face, plane, slope: Option<SlopeId>| {
        if let (Some(sector), Some(slope)) = (line.sector(face), slope) {
            level.sectors[sector].plane_mut(plane).slope.get_or_insert(slope);
        }
    };
    for (arg, (face, plane)) in
        PLANES.into_iter().enumerate().filter(|&(n, _)| line.special.is_set(n))
    {
        let tag = line.special.tag(arg);
        let slope = level.tagged_sectors(tag).find_map(|sector| slope_of(level, sector, plane));
        fill(level, face, plane, slope);
    }
    for (_, face, plane) in ACROSS.into_iter().filter(|&(bit, ..)| line.special.has(4, bit)) {
        let slope = line.sector(face.opposite()).and_then(|other| slope_of(level, other, plane));
        fill(level, face, plane, slope);
    }
}
