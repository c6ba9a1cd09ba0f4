//! The projection, which in baked lighting has a true pitch.
//!
//! From one eye, the picture of a camera that looks up or down is that of a level camera seen at
//! a slant. So sprites and occlusion are still worked out for a level camera, and shaders turn them.

use engine_core::level::{Level, Portal};
use engine_core::render::{Camera, Size, View};
use glam::{DVec2, Mat3A, Vec2, Vec3A, Vec4};

use crate::geometry::{Bounds, Rect, Winding, clipped, plane_through};

/// A ray that goes less far ahead than this, for each unit of the pitched camera's depth, is nearly
/// straight up or down.
const LEAST_DEPTH: f64 = 0.125;
/// The shaders draw nothing nearer than twice this many map units.
const NEAR: f32 = 1.0 / 128.0;

/// A camera that may turn to look up and down.
#[derive(Clone, Copy)]
pub struct PitchedCamera {
    /// The same camera, before it is turned.
    pub level: Camera,
    /// The cosine and sine of its pitch.
    pub pitch: DVec2,
    pub eye: Vec3A,
    /// From an offset from the eye to its column and row, both times its depth, and its depth.
    projection: Mat3A,
}

/// The pixels that a shape may be drawn on.
#[derive(Clone, Copy, Debug)]
pub struct Footprint {
    pub rect: Rect,
    /// It covers no more than this many of them.
    pub most_pixels: usize,
    pub area: f32,
}

impl PitchedCamera {
    /// The camera of classic lighting, which looks up by shearing its picture.
    pub fn sheared(view: &View) -> Self {
        Self::new(Camera::new(view), DVec2::X)
    }

    pub fn turned(view: &View) -> Self {
        let pitch = DVec2::from_angle(view.pitch.clamp(-89.0, 89.0).to_radians());
        Self::new(Camera::new(&view.with_pitch(0.0)), pitch)
    }

    pub fn new(level: Camera, pitch: DVec2) -> Self {
        let ahead = (level.forward * pitch.x).extend(pitch.y);
        let down = (level.forward * pitch.y).extend(-pitch.x);
        let [x, y, z] = [
            level.right().extend(0.0) * level.focal + ahead * level.centre.x,
            down * level.focal + ahead * level.centre.y,
            ahead,
        ]
        .map(|row| row.as_vec3a());
        let projection = Mat3A::from_cols(x, y, z).transpose();
        Self { level, pitch, eye: level.eye.as_vec3a(), projection }
    }

    /// The camera whose picture `portal` shows, or none if it shows the sky.
    pub fn through(&self, portal: Portal, level: &Level) -> Option<Self> {
        Some(Self::new(self.level.through(portal, level)?, self.pitch))
    }

    pub fn is_level(&self) -> bool {
        self.pitch == DVec2::X
    }

    /// A level camera with a screen large enough for all that this one sees, short of what is
    /// nearly straight up or down.
    pub fn widened(&self) -> Camera {
        let (mut camera, pitch) = (self.level, self.pitch);
        if self.is_level() {
            return camera;
        }
        let screen = Rect::of(camera.size).max.as_dvec2();
        let corners = [DVec2::ZERO, DVec2::X, DVec2::Y, DVec2::ONE].map(|corner| {
            let ray = corner * screen - camera.centre;
            let depth = (pitch.x + pitch.y * ray.y / camera.focal).max(LEAST_DEPTH);
            ray.with_y(ray.y * pitch.x - camera.focal * pitch.y) / depth
        });
        let low = corners.into_iter().fold(DVec2::INFINITY, DVec2::min).floor();
        let size = (corners.into_iter().fold(low, DVec2::max) - low).ceil().as_uvec2();
        (camera.centre, camera.size) = (-low, Size::new(size.x, size.y));
        camera
    }

    /// A level camera that sees all that this one does, if there can be one.
    pub fn enclosing(&self) -> Option<Camera> {
        let half_height = f64::from(self.level.size.height()) / 2.0 + 1.0;
        let steepest = self.pitch.x - self.pitch.y.abs() * half_height / self.level.focal;
        (steepest > LEAST_DEPTH).then(|| self.widened())
    }

    /// A point's column and row, both times its depth, and its depth.
    #[inline]
    pub fn project(&self, point: Vec3A) -> Vec3A {
        self.projection * (point - self.eye)
    }

    /// The same for some point that a level camera shows `pixel` away from its centre.
    pub fn project_level_pixel(&self, pixel: Vec2) -> Vec3A {
        let Self { level, .. } = self;
        let slant = pixel.as_dvec2() / level.focal;
        self.projection * (level.forward + level.right() * slant.x).extend(-slant.y).as_vec3a()
    }

    /// The part of the level that is seen in `rect`.
    pub fn frustum(&self, rect: Rect) -> Frustum {
        let sides = sides_of(rect).map(|side| self.projection.transpose() * Vec3A::from_vec4(side));
        let normals = [0, 1, 2].map(|axis| Vec4::from(sides.map(|side| side[axis])));
        Frustum { eye: self.eye, normals }
    }
}

/// The planes through the eye, in projected space, that are a pixel or more outside `rect`.
fn sides_of(rect: Rect) -> [Vec4; 4] {
    let (min, max) = (rect.min.as_vec2() - 1.0, rect.max.as_vec2() + 1.0);
    [[1.0, 0.0, -min.x], [-1.0, 0.0, max.x], [0.0, 1.0, -min.y], [0.0, -1.0, max.y]]
        .map(|normal| Vec3A::from(normal).extend(0.0))
}

impl Footprint {
    /// That within `rect` of a convex shape, whose corners are from [`PitchedCamera::project`].
    pub fn of(corners: impl IntoIterator<Item = Vec3A>, rect: Rect) -> Option<Self> {
        let [a, b, c, d] = sides_of(rect);
        let planes = [plane_through(Vec3A::Z * NEAR, Vec3A::Z), a, b, c, d];
        let mut pixels: Winding = clipped(corners.into_iter().collect(), &planes);
        pixels.iter_mut().for_each(|corner| *corner /= corner.z);
        let first = *pixels.first()?;
        let fan = pixels.windows(2).map(|pair| (pair[0] - first).cross(pair[1] - first).z);
        let area = fan.sum::<f32>().abs() / 2.0;

        let Bounds { low, high } = Bounds::around(pixels);
        Self::within(rect, [low.truncate(), high.truncate()], area)
    }

    /// The same for four corners. Most quads need no clipping, and are done all at once.
    #[inline]
    pub fn of_quad(corners: [Vec3A; 4], rect: Rect) -> Option<Self> {
        let [x, y, depth] = [0, 1, 2].map(|axis| Vec4::from(corners.map(|corner| corner[axis])));
        let (x, y) = (x / depth, y / depth);
        let low = Vec2::new(x.min_element(), y.min_element());
        let high = Vec2::new(x.max_element(), y.max_element());
        let (min, max) = (rect.min.as_vec2() - 1.0, rect.max.as_vec2() + 1.0);
        if depth.min_element() < NEAR {
            Self::of(corners, rect)
        } else if (high.cmplt(min) | low.cmpgt(max)).any() {
            None
        } else if (low.cmpge(min) & high.cmple(max)).all() {
            let diagonals = [0, 1].map(|at| Vec2::new(x[at + 2] - x[at], y[at + 2] - y[at]));
            Self::within(rect, [low, high], diagonals[0].perp_dot(diagonals[1]).abs() / 2.0)
        } else {
            Self::of(corners, rect)
        }
    }

    /// That of a shape on the screen with these bounds and this area.
    #[inline]
    fn within(rect: Rect, [low, high]: [Vec2; 2], area: f32) -> Option<Self> {
        let [min, max] = [low - 1.0, high + 2.0].map(|corner| corner.as_uvec2());
        let rect = Rect { min, max }.intersection(rect);
        // Pixels are sampled at points, so a shape can gain some all along its edges.
        let most_pixels = (area as usize + 2 * rect.size().element_sum() as usize).min(rect.area());
        (most_pixels > 0).then_some(Self { rect, most_pixels, area })
    }

    pub fn filling(rect: Rect) -> Option<Self> {
        let most_pixels = rect.area();
        (most_pixels > 0).then_some(Self { rect, most_pixels, area: most_pixels as f32 })
    }
}

/// The four sides of a view.
#[derive(Clone, Copy)]
pub struct Frustum {
    eye: Vec3A,
    /// The x, y and z of the sides' inward normals.
    normals: [Vec4; 3],
}

impl Frustum {
    #[inline]
    pub fn may_contain(&self, bounds: Bounds) -> bool {
        let (low, high) = (bounds.low - self.eye, bounds.high - self.eye);
        let [x, y, z] = [0, 1, 2].map(|axis| {
            let normals = self.normals[axis];
            (normals * low[axis]).max(normals * high[axis])
        });
        (x + y + z).cmpge(Vec4::ZERO).all()
    }
}

#[cfg(test)]
mod tests {
    use glam::{DVec3, UVec2};
    use proptest::prelude::*;

    use super::*;

    proptest! {
        #![proptest_config(ProptestConfig { rng_seed: proptest::test_runner::RngSeed::Fixed(1), ..Default::default() })]

        #[test]
        fn a_footprint_holds_every_pixel_whose_ray_meets_its_triangle(
            corners in [[-300.0..300.0_f32, -300.0..300.0, -300.0..300.0], [-300.0..300.0, -300.0..300.0, -300.0..300.0], [-300.0..300.0, -300.0..300.0, -300.0..300.0]],
            pitch in -89.0..89.0,
        ) {
            let size = Size::new(64, 40);
            let camera = PitchedCamera::turned(&View::new(DVec3::ZERO, 30.0).with_pitch(pitch).with_size(size));
            let [a, b, c] = corners.map(|corner| camera.project(corner.into()));
            let to_weights = Mat3A::from_cols(a, b, c).inverse();
            let pixels = (0..64 * 40).map(|at| UVec2::new(at % 64, at / 64));
            let hits = Vec::from_iter(pixels.filter(|at| (to_weights * Vec3A::from(at.as_vec2().extend(1.0))).min_element() > 0.0));

            let footprint = Footprint::of_quad([a, b, c, c], Rect::of(size));

            let (rect, most_pixels) = footprint.map_or((Rect::EMPTY, 0), |it| (it.rect, it.most_pixels));
            prop_assert!(hits.len() <= most_pixels);
            prop_assert!(hits.iter().all(|at| (at.cmpge(rect.min) & at.cmplt(rect.max)).all()));
            prop_assert!(hits.is_empty() || camera.frustum(Rect::of(size)).may_contain(Bounds::around(corners.map(Vec3A::from))));
        }
    }
}
