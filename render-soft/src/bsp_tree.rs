//! The level's BSP tree in floating point, as the visibility step walks it.

use engine_core::level::{Child, Face, Level, LineId, SectorId, SubsectorId};
use engine_core::math::FixedVec2;
use engine_core::table::Id;
use glam::DVec2;

/// Map units added around a node's boxes, whose corners node builders round.
const MARGIN: f64 = 2.0;

/// A node, in one cache line. The walk is bound by memory, since drawing empties the cache.
#[repr(align(64))]
pub struct Node {
    origin: FixedVec2,
    delta: FixedVec2,
    children: [Branch; 2],
}

/// A child of a node.
#[derive(Clone, Copy)]
pub struct Branch {
    pub child: Child,
    /// The south-west and north-east corners of its box.
    bounds: [FixedVec2; 2],
}

impl Node {
    /// The child on the side of `eye`, then the other.
    #[inline]
    pub fn near_to_far(&self, eye: DVec2) -> [&Branch; 2] {
        let behind = self.delta.to_f64().perp_dot(eye - self.origin.to_f64()) >= 0.0;
        [&self.children[usize::from(behind)], &self.children[usize::from(!behind)]]
    }
}

impl Branch {
    #[inline]
    pub fn bounds(&self) -> [DVec2; 2] {
        [self.bounds[0].to_f64() - MARGIN, self.bounds[1].to_f64() + MARGIN]
    }
}

/// A piece of one side of a line.
pub struct Seg {
    /// Its left and right ends, exactly on the line. Node builders round the points at which they
    /// split lines, which would bend walls and leave slivers between them.
    pub ends: [DVec2; 2],
    pub line: LineId,
    pub face: Face,
}

#[derive(Default)]
pub struct BspTree {
    pub nodes: Vec<Node>,
    segs: Vec<Seg>,
    /// Each subsector's sector, and the range of its segs.
    leaves: Vec<(SectorId, [u32; 2])>,
}

impl BspTree {
    pub fn new(level: &Level) -> Self {
        let nodes = level.nodes.iter().map(|node| Node {
            origin: node.origin,
            delta: node.delta,
            children: [0, 1].map(|side| Branch {
                child: node.children[side],
                bounds: [node.bounds[side].min, node.bounds[side].max],
            }),
        });
        let mut tree = Self { nodes: nodes.collect(), ..Self::default() };
        for subsector in level.subsectors.iter() {
            let start = tree.segs.len() as u32;
            tree.segs.extend(subsector.seg_ids().filter_map(|seg| {
                let seg = &level.segs[seg];
                // Polyobjects have left the place where the tree has their lines.
                let line = seg.line.filter(|&line| level.lines[line].polyobject.is_none())?;
                let line_ends = level.line_ends(&level.lines[line]);
                let ends =
                    [seg.start, seg.end].map(|end| onto(line_ends, level.vertices[end].position));
                Some(Seg { ends, line, face: seg.face })
            }));
            tree.leaves.push((subsector.sector, [start, tree.segs.len() as u32]));
        }
        tree
    }

    pub fn memory_bytes(&self) -> usize {
        size_of_val(&self.nodes[..]) + size_of_val(&self.segs[..]) + size_of_val(&self.leaves[..])
    }

    #[inline]
    pub fn leaf(&self, id: SubsectorId) -> (SectorId, &[Seg]) {
        let (sector, [start, end]) = self.leaves[id.index()];
        (sector, &self.segs[start as usize..end as usize])
    }
}

/// The nearest point to `point` on the line through `ends`.
fn onto(ends: [FixedVec2; 2], point: FixedVec2) -> DVec2 {
    if ends.contains(&point) || ends[0] == ends[1] {
        return point.to_f64();
    }
    let [start, end] = ends.map(FixedVec2::to_f64);
    start + (point.to_f64() - start).project_onto(end - start)
}
