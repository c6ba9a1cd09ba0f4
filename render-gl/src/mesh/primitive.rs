//! The shapes that cover pixels.

use bitflags::bitflags;
use bytemuck::{Pod, Zeroable};
use engine_core::render::surfaces::Edge;
use glam::{DVec2, Vec2, Vec3A};

use super::Surface;

/// A height that stands for an endless one.
pub const ENDLESS: f32 = 1e6;

/// What a [`Primitive`] is. Shaders keep these in one word with its surface's flags.
#[derive(Clone, Copy, Debug, Default, Pod, Zeroable)]
#[repr(transparent)]
pub struct PrimitiveFlags(u32);

bitflags! {
    impl PrimitiveFlags: u32 {
        /// A trapezoid on a side. Otherwise it is a triangle that lies on its support.
        const UPRIGHT = 1 << 12;
        /// It goes on to the top of the picture.
        const ENDLESS_UP = 1 << 13;
        /// It goes on to the bottom of the picture.
        const ENDLESS_DOWN = 1 << 14;
        /// It is left out of the deepest views, so that the walls behind it show.
        const LINE_PORTAL = 1 << 15;
        /// It shows its surface as far as the horizon, and nothing past that.
        const UNBOUNDED = 1 << 16;
        /// It is a layer at the depth of its support, and shows only where that does.
        const BURIED = 1 << 17;
        /// It grows a little on the screen, to close cracks.
        const DILATED = 1 << 18;
        /// It lies on its surface, so shadows and lights can be drawn on it.
        const RECEIVES = 1 << 19;
        /// It is never drawn itself.
        const HIDDEN = 1 << 20;
        /// It is an opaque side of a FOF.
        const OCCLUDES = 1 << 21;
    }
}

impl PrimitiveFlags {
    pub fn endless(upwards: bool) -> Self {
        if upwards { Self::ENDLESS_UP } else { Self::ENDLESS_DOWN }
    }
}

/// A triangle or a trapezoid that shows a surface. It need not lie on that surface.
#[derive(Clone, Copy, Debug, Default, Pod, Zeroable)]
#[repr(C)]
pub struct Primitive {
    /// A triangle's corners; or the ends of the side, and then the span along it.
    pub points: [Vec2; 3],
    /// The heights at the start and end of the span.
    pub top: Vec2,
    pub bottom: Vec2,
    pub surface: u32,
    pub support: u32,
    pub flags: PrimitiveFlags,
    /// Of primitives in one plane, the highest rank is in front.
    pub rank: f32,
}

impl Primitive {
    /// A triangle on the plane of `support`. It takes its heights from there, so it stays as it
    /// is when the plane moves.
    pub fn triangle(corners: [Vec2; 3], support: u32) -> Self {
        Self { points: corners, surface: support, support, ..Self::default() }
    }

    pub fn upright(ends: [DVec2; 2], span: [f64; 2], bottom: Edge, top: Edge) -> Self {
        let heights = |edge: Edge| DVec2::from(span.map(|along| edge.at(along))).as_vec2();
        Self {
            points: [ends[0], ends[1], span.into()].map(|point| point.as_vec2()),
            top: heights(top),
            bottom: heights(bottom),
            flags: PrimitiveFlags::UPRIGHT,
            ..Self::default()
        }
    }

    pub fn showing(self, surface: u32) -> Self {
        Self { surface, ..self }
    }

    pub fn ranked(self, rank: u8) -> Self {
        Self { rank: rank.into(), ..self }
    }

    pub fn with(self, flags: PrimitiveFlags) -> Self {
        Self { flags: self.flags | flags, ..self }
    }

    pub fn buried_in(self, support: u32) -> Self {
        Self { support, ..self.with(PrimitiveFlags::BURIED) }
    }

    pub fn is_upright(&self) -> bool {
        self.flags.contains(PrimitiveFlags::UPRIGHT)
    }

    /// Adds the vertex numbers of a run of primitives that are shaped as this one is. Each has
    /// four, though a triangle uses three.
    #[inline]
    pub fn add_indices(&self, run: std::ops::Range<u32>, indices: &mut Vec<u32>) {
        if self.is_upright() {
            indices.extend(run.flat_map(|number| [0, 1, 2, 2, 3, 0].map(|it| 4 * number + it)));
        } else {
            indices.extend(run.flat_map(|number| [0, 1, 2].map(|it| 4 * number + it)));
        }
    }

    /// Its corners in the level. A triangle repeats its last.
    #[inline]
    pub fn corners(&self, surfaces: &[Surface]) -> [Vec3A; 4] {
        let [a, b, c] = self.points;
        if !self.is_upright() {
            let support = &surfaces[self.support as usize];
            return [a, b, c, c].map(|place| place.extend(support.height_at(place)).into());
        }
        let reach = |flag, heights: Vec2, endless| {
            if self.flags.contains(flag) { Vec2::splat(endless) } else { heights }
        };
        let top = reach(PrimitiveFlags::ENDLESS_UP, self.top, ENDLESS);
        let bottom = reach(PrimitiveFlags::ENDLESS_DOWN, self.bottom, -ENDLESS);
        let [left, right] = [c.x, c.y].map(|along| a.lerp(b, along));
        [left.extend(top.x), right.extend(top.y), right.extend(bottom.y), left.extend(bottom.x)]
            .map(Vec3A::from)
    }
}
