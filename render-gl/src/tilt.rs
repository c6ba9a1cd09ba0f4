//! True pitch.
//!
//! From one eye, the picture of a camera that looks up or down is that of a level camera seen at
//! a slant. So everything is still worked out for a level camera, and shaders turn each pixel's
//! ray before they use it.

use bytemuck::{Pod, Zeroable};
use engine_core::render::{Camera, Size, View};
use glam::{DVec2, UVec2, Vec2, Vec3};

/// The screen is cut into this many bins each way.
pub const BINS: usize = 16;

/// A ray that goes less far ahead than this, for each unit of the turned camera's depth, is nearly
/// straight up or down.
const LEAST_DEPTH: f64 = 0.125;

/// A camera that turns to look up and down.
#[derive(Clone, Copy)]
pub struct Tilt {
    /// The same camera, looking level.
    pub level: Camera,
    /// The cosine and sine of its pitch.
    pub turn: DVec2,
}

impl Tilt {
    pub fn new(view: &View) -> Self {
        let turn = DVec2::from_angle(view.pitch.clamp(-89.0, 89.0).to_radians());
        Self { level: Camera::new(&view.with_pitch(0.0)), turn }
    }

    fn screen(&self) -> DVec2 {
        DVec2::new(self.level.size.width().into(), self.level.size.height().into())
    }

    /// `camera` with a screen large enough for all that it sees once it is turned, short of what
    /// is nearly straight up or down.
    pub fn widened(&self, mut camera: Camera) -> Camera {
        let Self { level, turn } = self;
        let corners = [DVec2::ZERO, DVec2::X, DVec2::Y, DVec2::ONE].map(|corner| {
            let ray = corner * self.screen() - level.centre;
            let depth = (turn.x + turn.y * ray.y / level.focal).max(LEAST_DEPTH);
            ray.with_y(ray.y * turn.x - level.focal * turn.y) / depth
        });
        let low = corners.into_iter().fold(DVec2::INFINITY, DVec2::min).floor();
        let size = (corners.into_iter().fold(low, DVec2::max) - low).ceil().as_uvec2();
        (camera.centre, camera.size) = (-low, Size::new(size.x, size.y));
        camera
    }

    /// A level camera that sees all that this one does, if there can be one.
    pub fn enclosing(&self) -> Option<Camera> {
        let Self { level, turn } = self;
        let steepest = turn.x - turn.y.abs() * (self.screen().y / 2.0 + 1.0) / level.focal;
        (steepest > LEAST_DEPTH).then(|| self.widened(*level))
    }

    /// A point's offset to the right and downwards, and its depth.
    pub fn relative(&self, point: Vec3) -> Vec3 {
        let (point, Self { level, turn }) = (point.as_dvec3(), self);
        let (plan, height) = (level.relative(point.truncate()), point.z - level.eye.z);
        let (down, depth) = (plan.y * turn.y - height * turn.x, plan.y * turn.x + height * turn.y);
        DVec2::new(plan.x, down).extend(depth).as_vec3()
    }

    /// The pixel of a point from [`Tilt::relative`], which must be ahead.
    pub fn pixel(&self, seen: Vec3) -> Vec2 {
        self.level.centre.as_vec2() + seen.truncate() * self.level.focal as f32 / seen.z
    }

    /// The first and the last bin that a sphere may cover, if it is in view.
    pub fn cover(&self, centre: Vec3, radius: f32) -> Option<[UVec2; 2]> {
        let (seen, screen) = (self.relative(centre), self.screen().as_vec2());
        if seen.z < -radius {
            return None;
        }
        let depths = [(seen.z - radius).max(1e-3), seen.z + radius + 1e-3];
        let [[a, b], [c, d]] = [-radius, radius].map(|reach| {
            depths.map(|depth| self.pixel((seen.truncate() + reach).extend(depth)) / screen)
        });
        let (low, high) = (a.min(b), c.max(d));
        let bin = |share: Vec2| (share * BINS as f32).as_uvec2().min(UVec2::splat(BINS as u32 - 1));
        (low.cmplt(Vec2::ONE) & high.cmpgt(Vec2::ZERO)).all().then(|| [bin(low), bin(high)])
    }
}

/// For each part of the screen, a bit for each shadow and glow that may fall there.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(transparent)]
pub struct Bins([[u32; 4]; BINS * BINS]);

impl Bins {
    /// The bits from here up are for glows.
    pub const FIRST_GLOW: usize = 96;

    pub fn mark(&mut self, [first, last]: [UVec2; 2], bit: usize) {
        for row in first.y..=last.y {
            for column in first.x..=last.x {
                self.0[row as usize * BINS + column as usize][bit / 32] |= 1 << (bit % 32);
            }
        }
    }
}
