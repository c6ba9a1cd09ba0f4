//! The flat shapes that rays can meet.

use std::sync::Arc;

use bitflags::bitflags;
use engine_core::graphics::TextureId;
use glam::{Vec3A, Vec4};

use super::mask::Mask;
use crate::geometry::{Bounds, clearance};

/// Blockers grow by this many units, which is more than rounding loses at the edge of the
/// largest map. So no ray slips between two that meet.
pub const OVERLAP: f32 = 0.03;

bitflags! {
    /// What a blocker is. A ray passes through the kinds that it is not traced against.
    #[derive(Clone, Copy, Debug, PartialEq, Eq)]
    pub struct Kinds: u8 {
        const SOLID = 1;
        /// It lets the sun in, and does not stop lamps.
        const SKY = 1 << 1;
        /// Light goes on from it in another place.
        const PORTAL = 1 << 2;
        /// A middle texture or a FOF, which lets light through its holes.
        const HOLED = 1 << 3;
        /// The picture of a piece of scenery, likewise.
        const CARD = 1 << 4;

        /// What bounds the space that light travels in.
        const HULL = Self::SOLID.bits() | Self::SKY.bits() | Self::PORTAL.bits();
        const WALLS = Self::SOLID.bits() | Self::PORTAL.bits();
    }
}

/// A flat, convex shape of three or four corners that stops rays from either side.
#[derive(Clone, Debug)]
pub struct Blocker {
    /// Each is a normal and a constant, which sum to zero on the plane. This normal points into
    /// the open.
    pub plane: Vec4,
    /// The same for the edges, whose normals point inwards.
    pub edges: [Vec4; 4],
    pub corners: [Vec3A; 4],
    /// One of the kinds.
    pub kind: Kinds,
    /// Its place in its tracer.
    pub number: u32,
    /// For a portal, the number of its passage.
    pub passage: u32,
    pub texture: Option<TextureId>,
    pub mask: Option<Arc<Mask>>,
}

impl Blocker {
    /// Seen from the open, the corners run anticlockwise. A triangle repeats one. A shape with no
    /// area is none.
    pub fn new(corners: [Vec3A; 4], kind: Kinds) -> Option<Self> {
        let exact = corners.map(Vec3A::as_dvec3);
        let normal = (exact[2] - exact[0]).cross(exact[3] - exact[1]).try_normalize()?;
        let edges = [0, 1, 2, 3].map(|index| {
            let inwards = normal.cross(exact[(index + 1) % 4] - exact[index]).normalize_or_zero();
            inwards.extend(f64::from(OVERLAP) - inwards.dot(exact[index])).as_vec4()
        });
        let plane = normal.extend(-normal.dot(exact[0])).as_vec4();
        Some(Self { plane, edges, corners, kind, number: 0, passage: 0, texture: None, mask: None })
    }

    pub fn bounds(&self) -> Bounds {
        Bounds::around(self.corners).grown(OVERLAP)
    }

    pub fn normal(&self) -> Vec3A {
        Vec3A::from_vec4(self.plane)
    }

    /// Whether `point` is straight in front of it, or straight behind.
    pub fn is_across_from(&self, point: Vec3A) -> bool {
        self.edges.iter().all(|&edge| clearance(edge, point) >= 0.0)
    }
}
