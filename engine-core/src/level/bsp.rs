//! The BSP tree, which cuts the map into convex pieces.

use std::ops::Range;

use super::line::face_of_axis_line;
use super::{Face, Level, LineId, NodeId, SectorId, SegId, SubsectorId, VertexId};
use crate::math::{Bounds, FixedVec2};

/// An edge of a subsector, which is on its right.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Seg {
    /// The left end, seen from inside the subsector.
    pub start: VertexId,
    /// The right end.
    pub end: VertexId,
    /// The line that it is part of. GL nodes also have segs that only close a subsector.
    pub line: Option<LineId>,
    /// The side of that line. The line has a side there.
    pub face: Face,
}

/// A convex piece of a sector.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Subsector {
    /// The sector that it is part of.
    pub sector: SectorId,
    /// The numbers of its segs.
    pub segs: Range<u32>,
}

impl Subsector {
    /// The segs that bound the subsector.
    pub fn seg_ids(&self) -> impl Iterator<Item = SegId> + Clone + use<> {
        self.segs.clone().map(SegId)
    }
}

/// A branch or a leaf of the tree.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Child {
    /// A further split.
    Node(NodeId),
    /// A leaf.
    Subsector(SubsectorId),
}

/// A line that splits part of the map in two.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Node {
    /// A point on the line.
    pub origin: FixedVec2,
    /// The line's direction.
    pub delta: FixedVec2,
    /// The box around the segs of each child.
    pub bounds: [Bounds; 2],
    /// What is in front of the line, and what is behind it.
    pub children: [Child; 2],
}

impl Node {
    /// Which side `point` is on, rounded as the simulation needs it.
    pub fn face_towards(&self, point: FixedVec2) -> Face {
        let delta = self.delta;
        face_of_axis_line(self.origin, delta, point).unwrap_or_else(|| {
            // Halved so that the difference fits on the widest maps.
            let x = (point.x >> 1) - (self.origin.x >> 1);
            let y = (point.y >> 1) - (self.origin.y >> 1);
            Face::back_if(if (delta.x.raw() ^ delta.y.raw() ^ x.raw() ^ y.raw()) < 0 {
                (delta.y.raw() ^ x.raw()) < 0
            } else {
                y * (delta.x >> 16) >= (delta.y >> 16) * x
            })
        })
    }
}

impl Level {
    /// The top of the tree. A convex map has no nodes.
    pub fn root(&self) -> Child {
        self.nodes.ids().next_back().map_or(Child::Subsector(SubsectorId(0)), Child::Node)
    }

    /// The subsector under `point`. Points outside the map get a nearby one.
    pub fn subsector_at(&self, point: FixedVec2) -> SubsectorId {
        self.subsector_under(self.root(), point)
    }

    /// The same, in a part of the tree that is known to have the point.
    #[inline]
    pub(crate) fn subsector_under(&self, mut child: Child, point: FixedVec2) -> SubsectorId {
        loop {
            match child {
                Child::Subsector(subsector) => return subsector,
                Child::Node(node) => {
                    let node = &self.nodes[node];
                    child = node.children[node.face_towards(point) as usize];
                }
            }
        }
    }
}
