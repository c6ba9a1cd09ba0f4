//! The shapes that cover pixels.

use bitflags::bitflags;
use bytemuck::{Pod, Zeroable};
use engine_core::render::surfaces::Edge;
use glam::{DVec2, Vec2};

/// The steps of the depth buffer between one rank and the next. It is far more than rounding
/// gives, and far less than can be seen.
const RANK_STEP: u32 = 32;

/// What a [`Piece`] is. With no flag it is unused room.
#[derive(Clone, Copy, Debug, Default, Pod, Zeroable)]
#[repr(transparent)]
pub struct Shape(u32);

bitflags! {
    impl Shape: u32 {
        /// A trapezoid on a side. Otherwise it is a triangle that lies on its support.
        const UPRIGHT = 1;
        /// Its depth is that of its support's plane, which must face the eye.
        const SUPPORTED = 1 << 1;
        /// It goes on to the top of the picture.
        const ENDLESS_UP = 1 << 2;
        /// It goes on to the bottom of the picture.
        const ENDLESS_DOWN = 1 << 3;
        /// It is left out of the deepest views, so that the walls behind it show.
        const DOORWAY = 1 << 4;
        /// It shows its surface as far as the horizon, and nothing past that.
        const UNBOUNDED = 1 << 5;
        /// It is a layer on its support, and shows only where that does.
        const BURIED = 1 << 6;
    }
}

impl Shape {
    pub fn endless(upwards: bool) -> Self {
        if upwards { Self::ENDLESS_UP } else { Self::ENDLESS_DOWN }
    }
}

/// A triangle or a trapezoid that shows a surface. It need not lie on that surface.
#[derive(Clone, Copy, Debug, Default, Pod, Zeroable)]
#[repr(C)]
pub struct Piece {
    /// A triangle's corners; or the ends of the side, and then the span along it.
    points: [Vec2; 3],
    /// The heights at the start and end of the span.
    top: Vec2,
    bottom: Vec2,
    surface: u32,
    support: u32,
    shape: Shape,
    /// Of pieces in one plane, the highest rank is in front.
    rank: u32,
}

impl Piece {
    /// A triangle on the plane of `support`. It takes its heights from there, so it stays as it
    /// is when the plane moves.
    pub fn triangle(corners: [Vec2; 3], support: u32) -> Self {
        let shape = Shape::SUPPORTED;
        Self { points: corners, surface: support, support, shape, ..Self::default() }
    }

    pub fn upright(ends: [DVec2; 2], span: [f64; 2], bottom: Edge, top: Edge) -> Self {
        let heights = |edge: Edge| DVec2::from(span.map(|along| edge.at(along))).as_vec2();
        Self {
            points: [ends[0], ends[1], span.into()].map(|point| point.as_vec2()),
            top: heights(top),
            bottom: heights(bottom),
            shape: Shape::UPRIGHT,
            ..Self::default()
        }
    }

    pub fn showing(self, surface: u32) -> Self {
        Self { surface, ..self }
    }

    pub fn ranked(self, rank: usize) -> Self {
        Self { rank: rank as u32 * RANK_STEP, ..self }
    }

    pub fn with(self, shape: Shape) -> Self {
        Self { shape: self.shape | shape, ..self }
    }

    pub fn buried_in(self, support: u32) -> Self {
        Self { support, ..self.with(Shape::SUPPORTED | Shape::BURIED) }
    }
}
