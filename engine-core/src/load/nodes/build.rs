//! The node builder.
//!
//! It halves the map's segs again and again until each set is convex. Only lines matter, never
//! sectors, so a sector that is not closed does no harm. Each cut is the best of a few
//! candidates, which keeps the whole near n log n.

use std::collections::HashMap;

use glam::DVec2;

use super::MAX_DEPTH;
use crate::level::{Child, Face, Level, Node, Seg, Subsector, Vertex, VertexId};
use crate::load::{MapError, limits};
use crate::math::{Bounds, Fixed, FixedVec2};

/// A point this near a cut, in map units, is on it.
const TOLERANCE: f64 = 1.0 / 256.0;
/// How many segs are tried as the next cut.
const CANDIDATES: usize = 16;
/// Splitting a seg is as bad as one side having this many more than the other.
const SPLIT_COST: usize = 8;
/// A set with more segs than this may also be cut down the middle, where no line runs.
const LARGE_SET: usize = 64;
/// How often pieces may be tested against cuts: this much for any map, and so much for each side.
/// Real maps take a few hundred for each.
const TESTS: [usize; 2] = [1 << 26, 4096];

/// Gives the level segs, subsectors and nodes.
pub(in crate::load) fn build(level: &mut Level) -> Result<(), MapError> {
    let pieces = whole_sides(level);
    if pieces.is_empty() {
        return Err(MapError::Empty("linedefs of any length"));
    }
    let (seg_count, tests_left) = (pieces.len(), TESTS[0] + TESTS[1] * pieces.len());
    Builder { level, split_points: HashMap::new(), seg_count, tests_left }.divide(pieces, 0)?;
    Ok(())
}

/// A directed line without ends.
#[derive(Clone, Copy)]
struct Cut {
    origin: DVec2,
    delta: DVec2,
    /// The unit vector that points to the front.
    normal: DVec2,
}

impl Cut {
    fn new(origin: DVec2, delta: DVec2) -> Self {
        Self { origin, delta, normal: -delta.perp().normalize() }
    }

    fn distance(&self, point: DVec2) -> f64 {
        (point - self.origin).dot(self.normal)
    }

    /// The side that a piece is on, or none if it must be split.
    #[inline]
    fn face_towards(&self, piece: &Piece) -> Option<Face> {
        let [start, end] = piece.ends.map(|end| self.distance(end));
        match (start.max(end) > TOLERANCE, start.min(end) < -TOLERANCE) {
            (true, true) => None,
            (false, false) => Some(Face::back_if(piece.line.normal.dot(self.normal) < 0.0)),
            (_, behind) => Some(Face::back_if(behind)),
        }
    }

    /// How poor a cut it is, if it parts the pieces at all and is better than `to_beat`.
    fn cost(&self, pieces: &[Piece], to_beat: usize) -> Option<usize> {
        let (mut counts, mut splits) = ([0_usize; 2], 0);
        for piece in pieces {
            match self.face_towards(piece) {
                Some(face) => counts[face as usize] += 1,
                None if splits * SPLIT_COST >= to_beat => return None,
                None => splits += 1,
            }
        }
        let cost = splits * SPLIT_COST + counts[0].abs_diff(counts[1]);
        (cost < to_beat && (splits > 0 || !counts.contains(&0))).then_some(cost)
    }

    /// The point test drops the fraction of a node's delta, so that is made as long as fits.
    fn node_delta(&self) -> FixedVec2 {
        let mut delta = self.delta;
        while delta.abs().max_element() >= 32768.0 {
            delta /= 2.0;
        }
        while delta.fract() != DVec2::ZERO && delta.abs().max_element() < 8192.0 {
            delta *= 2.0;
        }
        nearest(delta)
    }
}

/// A seg on its way down the tree.
#[derive(Clone, Copy)]
struct Piece {
    seg: Seg,
    ends: [DVec2; 2],
    /// The whole of its side, so that rounding never builds up over several splits.
    line: Cut,
}

fn whole_sides(level: &Level) -> Vec<Piece> {
    let mut pieces = Vec::new();
    for (id, line) in level.lines.entries().filter(|(_, line)| !line.delta.is_zero()) {
        let sides = [(Face::Front, line.start, line.end), (Face::Back, line.end, line.start)];
        for (face, start, end) in sides.into_iter().filter(|side| line.side(side.0).is_some()) {
            let ends = [start, end].map(|vertex| level.vertices[vertex].position.to_f64());
            let seg = Seg { start, end, line: Some(id), face };
            pieces.push(Piece { seg, ends, line: Cut::new(ends[0], ends[1] - ends[0]) });
        }
    }
    pieces
}

/// The best of a few cuts, if any of them parts the pieces.
fn best_of_sample(pieces: &[Piece]) -> Option<Cut> {
    let sample = pieces.iter().map(|piece| piece.line).step_by(pieces.len().div_ceil(CANDIDATES));
    let mut best = (usize::MAX, None);
    for cut in sample.chain(middle_cuts(pieces)) {
        if let Some(cost) = cut.cost(pieces, best.0) {
            best = (cost, Some(cut));
        }
    }
    best.1
}

/// Without these a round pillar would lose one side at each level of the tree.
fn middle_cuts(pieces: &[Piece]) -> impl Iterator<Item = Cut> {
    let mean = (pieces.len() > LARGE_SET).then(|| {
        (pieces.iter().map(|piece| piece.ends[0]).sum::<DVec2>() / pieces.len() as f64).round()
    });
    mean.into_iter().flat_map(|mean| DVec2::AXES.map(|axis| Cut::new(mean, axis)))
}

fn nearest(point: DVec2) -> FixedVec2 {
    let raw = (point * 65536.0).round();
    FixedVec2::new(Fixed::from_raw(raw.x as i32), Fixed::from_raw(raw.y as i32))
}

struct Builder<'a> {
    level: &'a mut Level,
    /// The two sides of a line are split at one shared vertex.
    split_points: HashMap<FixedVec2, VertexId>,
    seg_count: usize,
    tests_left: usize,
}

impl Builder<'_> {
    fn divide(&mut self, pieces: Vec<Piece>, depth: usize) -> Result<Child, MapError> {
        if depth > MAX_DEPTH || self.seg_count > limits::RECORDS {
            return Err(MapError::TooTangled);
        }
        let Some(cut) = self.choose_cut(&pieces)? else { return Ok(self.leaf(pieces)) };
        let halves = self.part(pieces, &cut);
        let bounds = halves
            .each_ref()
            .map(|half| Bounds::around(half.iter().flat_map(|piece| piece.ends).map(nearest)));
        let [front, back] = halves;
        let children = [self.divide(front, depth + 1)?, self.divide(back, depth + 1)?];
        let node = Node { origin: nearest(cut.origin), delta: cut.node_delta(), bounds, children };
        Ok(Child::Node(self.level.nodes.push(node)))
    }

    /// The cut to make next, or none if the pieces are convex.
    fn choose_cut(&mut self, pieces: &[Piece]) -> Result<Option<Cut>, MapError> {
        self.spend(CANDIDATES.min(pieces.len()) * pieces.len())?;
        if let Some(cut) = best_of_sample(pieces) {
            return Ok(Some(cut));
        }
        for cut in pieces.iter().map(|piece| piece.line) {
            self.spend(pieces.len())?;
            if cut.cost(pieces, usize::MAX).is_some() {
                return Ok(Some(cut));
            }
        }
        Ok(None)
    }

    fn spend(&mut self, tests: usize) -> Result<(), MapError> {
        self.tests_left = self.tests_left.checked_sub(tests).ok_or(MapError::TooTangled)?;
        Ok(())
    }

    fn part(&mut self, pieces: Vec<Piece>, cut: &Cut) -> [Vec<Piece>; 2] {
        let mut halves = [Vec::new(), Vec::new()];
        for piece in pieces {
            if let Some(face) = cut.face_towards(&piece) {
                halves[face as usize].push(piece);
                continue;
            }
            let first_face = Face::back_if(cut.distance(piece.ends[0]) < 0.0);
            let [first, second] = self.split(piece, cut);
            halves[first_face as usize].push(first);
            halves[first_face.opposite() as usize].push(second);
        }
        halves
    }

    fn split(&mut self, piece: Piece, cut: &Cut) -> [Piece; 2] {
        let Cut { origin, delta, .. } = piece.line;
        let position = nearest(origin - delta * (cut.distance(origin) / delta.dot(cut.normal)));
        let add = || self.level.vertices.push(Vertex { position, ..Vertex::default() });
        let vertex = *self.split_points.entry(position).or_insert_with(add);
        let [mut first, mut second] = [piece; 2];
        (first.seg.end, first.ends[1]) = (vertex, position.to_f64());
        (second.seg.start, second.ends[0]) = (vertex, position.to_f64());
        self.seg_count += 1;
        [first, second]
    }

    /// Where the sides disagree about the sector, the longest one decides.
    fn leaf(&mut self, mut pieces: Vec<Piece>) -> Child {
        let length = |piece: &Piece| piece.ends[0].distance_squared(piece.ends[1]);
        pieces.sort_by(|a, b| length(b).total_cmp(&length(a)));
        let Seg { line, face, .. } = pieces[0].seg;
        let sector = line.and_then(|line| self.level.lines[line].sector(face)).unwrap_or_default();

        let start = self.level.segs.len() as u32;
        for piece in &pieces {
            self.level.segs.push(piece.seg);
        }
        let segs = start..start + pieces.len() as u32;
        Child::Subsector(self.level.subsectors.push(Subsector { sector, segs }))
    }
}
