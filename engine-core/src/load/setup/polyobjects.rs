//! Builds polyobjects from their outlines, and moves them to their spawn points.

use std::collections::{HashMap, HashSet};

use super::with_special;
use crate::level::{
    Face, Level, LineId, LineSpecial, Polyobject, PolyobjectFlags as Flags, Seg, Thing, VertexId,
};
use crate::load::error::Warnings;
use crate::math::FixedVec2;

/// The special that marks where an outline begins.
pub(in crate::load) const FIRST_LINE: i16 = 20;
/// The thing at which a polyobject appears.
pub(in crate::load) const SPAWN_POINT: u16 = 761;
/// The thing that marks the same point where the outline is drawn.
const ANCHOR: u16 = 760;

/// The bits of the first line's options.
pub(in crate::load) mod option {
    pub const NO_INSIDES: i32 = 1;
    pub const INTANGIBLE: i32 = 2;
    pub const STOPPED_BY_PUSHABLES: i32 = 4;
    pub const NO_PLANES: i32 = 8;
    pub const RUNS_EXECUTOR: i32 = 16;
    pub const CRUSHES: i32 = 32;
    pub const SPLAT: i32 = 64;
}

pub(super) fn build_all(level: &mut Level, lines: &[LineId], warnings: &mut Warnings) {
    let spawns = level.things.iter().filter(|thing| thing.kind == SPAWN_POINT);
    let spawns = Vec::from_iter(spawns.cloned());
    if spawns.is_empty() {
        return;
    }
    let outlines = Outlines::new(level, &with_special(level, lines, FIRST_LINE));
    let mut numbers = HashMap::new();
    for spawn in &spawns {
        let number = spawn.tags.first.into();
        let built = match numbers.contains_key(&number) {
            true => Err("an earlier one has its number"),
            false => build(level, &outlines, spawn),
        };
        let id = level.polyobjects.push(built.unwrap_or_else(|problem| {
            warnings.add(format_args!("polyobject {number} is left out: {problem}"));
            Polyobject { number, ..Polyobject::default() }
        }));
        numbers.entry(number).or_insert(id);
        for &line in &level.polyobjects[id].lines {
            level.lines[line].polyobject = Some(id);
        }
        level.place_polyobject(id);
    }
    for id in level.polyobjects.ids() {
        let first_line = level.polyobjects[id].lines.first();
        let parent = first_line.and_then(|&line| numbers.get(&level.lines[line].special.args[1]));
        level.polyobjects[id].parent = parent.copied().filter(|&parent| parent != id);
    }
}

fn build(level: &Level, outlines: &Outlines, spawn: &Thing) -> Result<Polyobject, &'static str> {
    let number = spawn.tags.first.into();
    let segs = outlines.trace(level, number)?;
    let lines = without_repeats(segs.iter().filter_map(|seg| seg.line));
    let first = &level.lines[lines[0]];
    let inner_sector = first.back_sector.ok_or("its first line has no back side")?;
    let mut anchors = level.tagged_things(spawn.tags.first).map(|id| &level.things[id]);
    let anchor = anchors.find(|thing| thing.kind == ANCHOR).ok_or("it has no anchor")?.position;

    let flags = flags(&first.special);
    let insides = lines.iter().filter(|_| !flags.contains(Flags::ONE_SIDED));
    let insides = insides.filter_map(|line| outlines.backs.get(line)).flatten();
    let vertices = without_repeats(segs.iter().chain(insides).flat_map(|seg| [seg.start, seg.end]));
    let with_offset = |vertex: VertexId| (vertex, level.vertices[vertex].position - anchor);
    Ok(Polyobject {
        number,
        vertices: vertices.into_iter().map(with_offset).collect(),
        inner_sector,
        pivot: spawn.position,
        flags,
        spawn_flags: flags,
        translucency: first.special.args[2].clamp(0, 10) as u8,
        crushes: first.special.has(3, option::CRUSHES),
        trigger_tag: first.special.tag(4),
        lines,
        ..Polyobject::default()
    })
}

fn flags(special: &LineSpecial) -> Flags {
    let toggles = [
        (option::NO_INSIDES, Flags::ONE_SIDED),
        (option::INTANGIBLE, Flags::SOLID),
        (option::STOPPED_BY_PUSHABLES, Flags::STOPPED_BY_PUSHABLES),
        (option::NO_PLANES, Flags::RENDER_PLANES),
        (option::RUNS_EXECUTOR, Flags::RUNS_EXECUTOR),
        (option::SPLAT, Flags::SPLAT),
    ];
    let chosen = toggles.into_iter().filter(|&(bit, _)| special.has(3, bit));
    (Flags::SOLID | Flags::TEST_HEIGHT | Flags::RENDER_ALL) ^ chosen.map(|pair| pair.1).collect()
}

fn without_repeats<T: Copy + Eq + std::hash::Hash>(items: impl Iterator<Item = T>) -> Vec<T> {
    let mut met = HashSet::new();
    items.filter(|&item| met.insert(item)).collect()
}

/// The map's segs, arranged for following an outline.
///
/// Outlines go by segs and not by lines because the vertices that split them count towards a
/// polyobject's centre, which decides its path along waypoints.
#[derive(Default)]
struct Outlines {
    first: HashMap<i32, Seg>,
    fronts_from: HashMap<FixedVec2, Vec<Seg>>,
    backs: HashMap<LineId, Vec<Seg>>,
    /// The vertices before any polyobject has moved.
    positions: Vec<FixedVec2>,
}

impl Outlines {
    fn new(level: &Level, first_lines: &[LineId]) -> Self {
        let positions = level.vertices.iter().map(|vertex| vertex.position).collect();
        let mut outlines = Self { positions, ..Self::default() };
        for &seg in level.segs.iter() {
            let Some(line) = seg.line else { continue };
            if seg.face == Face::Back {
                outlines.backs.entry(line).or_default().push(seg);
                continue;
            }
            outlines.fronts_from.entry(level.vertices[seg.start].position).or_default().push(seg);
            if first_lines.binary_search(&line).is_ok() {
                outlines.first.entry(level.lines[line].special.args[0]).or_insert(seg);
            }
        }
        outlines
    }

    fn trace(&self, level: &Level, number: i32) -> Result<Vec<Seg>, &'static str> {
        let position = |vertex: VertexId| self.positions[vertex.0 as usize];
        let first = *self.first.get(&number).ok_or("no linedef with special 20 names it")?;
        let (mut segs, mut taken) = (vec![first], HashSet::from([(first.start, first.end)]));
        let mut reached = position(first.end);
        while reached != position(first.start) {
            let mut onward = self.fronts_from.get(&reached).into_iter().flatten();
            let next = onward.find(|seg| taken.insert((seg.start, seg.end)));
            segs.push(*next.ok_or("its outline is not closed")?);
            reached = position(segs[segs.len() - 1].end);
        }
        let is_taken = |seg: &Seg| seg.line.is_some_and(|id| level.lines[id].polyobject.is_some());
        if segs.iter().any(is_taken) { Err("its outline belongs to another") } else { Ok(segs) }
    }
}
