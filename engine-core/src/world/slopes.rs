//! How momentum turns on to a slope and off it.

use super::{ObjectId, World};
use crate::level::{Slope, SlopeFlags, SlopeId};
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
    pub(super) fn turn(&self, vector: FixedVec3, angle: Angle) -> FixedVec3 {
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
    pub(super) fn pitch_along(&self, heading: Angle) -> Angle {
        let pitch = Fixed::from_raw(self.pitch.signed()) * (heading - self.heading).cos();
        Angle::from_raw(pitch.raw() as u32)
    }

    fn is_inert(&self) -> bool {
        !self.has_physics() || self.normal.xy().is_zero()
    }
}

impl World {
    /// The slope that an object stands on.
    pub fn slope_under(&self, id: ObjectId) -> Option<&Slope> {
        self[id].slope.map(|slope| &self.level.slopes[slope])
    }

    /// Launches an object from the slope that it stands on, if any. Half of the upward speed is
    /// lost, which keeps ramps from outdoing springs.
    pub fn leave_slope(&mut self, id: ObjectId) {
        let object = self.objects.at_mut(id);
        let slope = object.slope.take().map(|slope| &self.level.slopes[slope]);
        if let Some(slope) = slope.filter(|slope| !slope.is_inert()) {
            let tilted = slope.tilt(object.momentum.xy().extend(object.momentum.z * 2));
            object.momentum = tilted.xy().extend(tilted.z / 2);
        }
    }

    /// Lands an object on a slope if it is moving into it, turning its fall into speed downhill.
    pub fn land_on_slope(&mut self, id: ObjectId, slope_id: SlopeId) {
        let (object, slope) = (self.objects.at_mut(id), &self.level.slopes[slope_id]);
        let mut momentum = object.momentum;
        if !slope.is_inert() {
            momentum = slope.untilt(momentum.xy().extend(momentum.z * 2));
        }
        if object.upwards(momentum.z).is_negative() {
            object.momentum = momentum.xy().extend(object.upwards(-Fixed::EPSILON));
            object.slope = Some(slope_id);
        }
    }
}
