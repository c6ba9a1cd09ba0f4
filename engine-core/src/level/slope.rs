//! Sloped planes.

use bitflags::bitflags;
use glam::DVec3;

use crate::math::{Angle, Fixed, FixedVec2, FixedVec3};

bitflags! {
    /// Options of a slope.
    #[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
    pub struct SlopeFlags: u8 {
        /// Objects treat it as level ground.
        const NO_PHYSICS = 1;
        /// It follows the heights that it was made from.
        const DYNAMIC = 2;
    }
}

/// A tilted plane.
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Slope {
    /// A point on the plane.
    pub origin: FixedVec3,
    /// The unit direction along which `gradient` is measured.
    pub direction: FixedVec2,
    /// The rise per unit along `direction`.
    pub gradient: Fixed,
    /// The unit normal, pointing up.
    pub normal: FixedVec3,
    /// The tilt from level.
    pub pitch: Angle,
    /// The angle opposite to `direction`.
    pub heading: Angle,
    /// Its options.
    pub flags: SlopeFlags,
    /// The plane for drawing: the height at (x, y) is the dot product with (x, y, 1).
    /// Far from the origin it is more exact than the fixed-point form.
    pub equation: DVec3,
}

impl Slope {
    /// The height at `point`, as the simulation computes it.
    #[inline]
    pub fn height_at(&self, point: FixedVec2) -> Fixed {
        let offset = point - self.origin.xy();
        let half_distance = offset.x * self.direction.x / 2 + offset.y * self.direction.y / 2;
        self.origin.z + half_distance * self.gradient * 2
    }
}
