//! How far a picture can see across the map.

use std::ops::RangeInclusive;

use glam::DVec2;

use super::Camera;
use crate::math::Bounds;

/// Columns added on each side, against rounding.
const SPARE_COLUMNS: f64 = 2.0;
/// What is less deep than this, in map units, is beside the eye.
const LEAST_DEPTH: f64 = 1e-6;

/// The wedge of the map in front of a camera, cut into slices that each end at a wall.
///
/// It errs on one side only: whatever it hides is in no pixel of the picture.
#[derive(Clone, Copy, Debug)]
#[doc(alias = "OcclusionSlices")]
pub struct Outlook {
    pub(super) camera: Camera,
    /// The slants of its left and right edges. A slant is how far right a ray goes per unit of depth.
    pub(super) edges: [f64; 2],
    slices_per_slant: f64,
    pub(super) depths: [f32; Self::SLICES],
    pub(super) is_enclosed: bool,
}

/// A box on the map, by its middle and half its size.
#[derive(Clone, Copy, Debug)]
pub(super) struct MapBox {
    pub middle: DVec2,
    pub reach: DVec2,
}

impl MapBox {
    pub fn square(middle: DVec2, reach: f64) -> Self {
        Self { middle, reach: DVec2::splat(reach) }
    }

    pub fn around(bounds: Bounds, margin: f64) -> Self {
        Self::between(bounds.min.to_f64() - margin, bounds.max.to_f64() + margin)
    }

    pub fn between(min: DVec2, max: DVec2) -> Self {
        Self { middle: min.midpoint(max), reach: (max - min) / 2.0 }
    }
}

impl Outlook {
    /// The number of slices. They are equally wide on the screen.
    pub const SLICES: usize = 64;

    /// The whole wedge, with no wall in it.
    pub fn open(camera: &Camera) -> Self {
        let columns = [-SPARE_COLUMNS, f64::from(camera.size.width()) + SPARE_COLUMNS];
        let edges = columns.map(|column| (column - camera.centre.x) / camera.focal);
        let slices_per_slant = Self::SLICES as f64 / (edges[1] - edges[0]);
        Self { camera: *camera, edges, slices_per_slant, depths: [f32::MAX; _], is_enclosed: false }
    }

    /// Whether the eye is inside the level, so that no ray passes a wall or a plane from behind.
    pub fn is_enclosed(&self) -> bool {
        self.is_enclosed
    }

    /// The greatest depth that can be seen in each slice, from the left.
    pub fn depths(&self) -> [f32; Self::SLICES] {
        self.depths
    }

    /// The slice of a ray that goes `slant` units right for each unit of depth, with its fraction.
    #[inline]
    pub fn slice_at(&self, slant: f64) -> f64 {
        (slant - self.edges[0]) * self.slices_per_slant
    }

    /// The slant at which a slice starts.
    pub(super) fn start_of(&self, slice: usize) -> f64 {
        self.edges[0] + slice as f64 / self.slices_per_slant
    }

    #[inline]
    pub(super) fn slices(&self, [left, right]: [f64; 2]) -> RangeInclusive<usize> {
        let slice = |slant| (self.slice_at(slant) as u32 as usize).min(Self::SLICES - 1);
        slice(left)..=slice(right)
    }

    /// Whether anything at `depth` can be seen between two slants.
    #[inline]
    pub(super) fn reaches(&self, slants: [f64; 2], depth: f64) -> bool {
        self.slices(slants).any(|slice| depth as f32 <= self.depths[slice])
    }

    #[inline]
    pub(super) fn may_show(&self, map_box: MapBox) -> bool {
        self.extent(map_box).is_some_and(|(slants, depth)| self.reaches(slants, depth))
    }

    /// Slants that hold all of `map_box` between them, and its least depth, if it is in the wedge.
    #[inline]
    pub(super) fn extent(&self, map_box: MapBox) -> Option<([f64; 2], f64)> {
        let (middle, forward) = (self.camera.relative(map_box.middle), self.camera.forward.abs());
        let reach = DVec2::new(map_box.reach.dot(forward.perp().abs()), map_box.reach.dot(forward));
        let (low, high) = (middle - reach, middle + reach);
        if high.y < LEAST_DEPTH || high.x < self.edges[0] * high.y || low.x > self.edges[1] * high.y
        {
            return None;
        }
        let near = low.y.max(LEAST_DEPTH);
        let left = low.x / if low.x < 0.0 { near } else { high.y };
        let right = high.x / if high.x > 0.0 { near } else { high.y };
        Some(([left, right], near))
    }
}
