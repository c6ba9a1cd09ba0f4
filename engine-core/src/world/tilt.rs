//! How a slope turns a vector.

use crate::level::{Slope, SlopeFlags};
use crate::math::{Angle, Fixed, FixedVec3};

impl Slope {
    /// Whether objects feel its tilt.
    pub fn has_physics(&self) -> bool {
        !self.flags.contains(SlopeFlags::NO_PHYSICS)
    }

    /// Turns a vector given for level ground so that it lies the same way on the slope.
    pub fn tilt(&self, vector: FixedVec3) -> FixedVec3 {
        if self.has_physics() { self.turn(vector, self.pitch) } else { vector }
    }

    /// The reverse of [`Slope::tilt`].
    pub fn untilt(&self, vector: FixedVec3) -> FixedVec3 {
        if self.has_physics() { self.turn(vector, -self.pitch) } else { vector }
    }

    /// Rotates about the slope's level axis. The grouping of the products sets the rounding.
    pub fn turn(&self, vector: FixedVec3, angle: Angle) -> FixedVec3 {
        let FixedVec3 { x, y, z } = vector;
        let (a, b) = (-self.direction.y, self.direction.x);
        let (sin, cos) = (angle.sin(), angle.cos());
        let along_axis = a * x + b * y;
        FixedVec3::new(
            a * along_axis + (x * (b * b) - a * (b * y)) * cos + (b * z) * sin,
            b * along_axis + (y * (a * a) - b * (a * x)) * cos + -(a * z) * sin,
            (z * (a * a + b * b)) * cos + (a * y - b * x) * sin,
        )
    }

    /// How steeply it climbs for something that travels along `heading`.
    pub fn pitch_along(&self, heading: Angle) -> Angle {
        let pitch = Fixed::from_raw(self.pitch.signed()) * (heading - self.heading).cos();
        Angle::from_raw(pitch.raw() as u32)
    }

    /// Whether it leaves all momentum as it is.
    pub fn is_inert(&self) -> bool {
        !self.has_physics() || self.normal.xy().is_zero()
    }
}
