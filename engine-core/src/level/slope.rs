//! Sloped planes.

use std::hash::{Hash, Hasher};

use bitflags::bitflags;
use glam::DVec3;

use super::{Level, LineFlags, LineId, PlaneKind, SectorId};
use crate::math::{Angle, Fixed, FixedVec2, FixedVec3};

bitflags! {
    /// Options of a slope.
    #[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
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
    /// Whether the slope moves, and whether it affects physics.
    pub flags: SlopeFlags,
    /// The plane for drawing: the height at (x, y) is the dot product with (x, y, 1).
    /// Far from the origin it is more exact than the fixed-point form.
    pub equation: DVec3,
}

/// The equation is only for drawing.
impl Hash for Slope {
    fn hash<H: Hasher>(&self, state: &mut H) {
        let Self { origin, direction, gradient, normal, pitch, heading, flags, equation: _ } = self;
        (origin, direction, gradient, normal, pitch, heading, flags).hash(state);
    }
}

impl Slope {
    /// The height at `point`, as the simulation computes it.
    #[inline]
    pub fn height_at(&self, point: FixedVec2) -> Fixed {
        let offset = point - self.origin.xy();
        let half_distance = offset.x * self.direction.x / 2 + offset.y * self.direction.y / 2;
        self.origin.z + half_distance * self.gradient * 2
    }

    /// The plane through three points.
    pub(crate) fn through([origin, second, third]: [FixedVec3; 3]) -> Self {
        let (e, f) = (second - origin, third - origin);
        if e.z.is_zero() && f.z.is_zero() {
            let normal = FixedVec3::from_int(0, 0, 1);
            return Self { origin, normal, ..Self::default() }.with_equation();
        }
        // Scaled down so that the cross product fits.
        let largest = [e.x, e.y, e.z, f.x, f.y, f.z].map(Fixed::abs).into_iter().max();
        let [e, f] = [e, f].map(|edge| divided(edge, largest.unwrap_or_default() >> 5));
        let cross =
            FixedVec3::new(e.y * f.z - e.z * f.y, e.z * f.x - e.x * f.z, e.x * f.y - e.y * f.x);
        let length = FixedVec2::new(cross.xy().length(), cross.z).length();
        let length = if cross.z.is_negative() { -length } else { length };
        Self::with_normal(origin, divided(cross, length))
    }

    /// The plane on which ax + by + cz + d is zero.
    pub(crate) fn from_equation(coefficients: [f64; 4]) -> Self {
        let [a, b, c, d] = coefficients.map(Fixed::from_f64);
        let height = match c.abs() {
            Fixed::ZERO => Fixed::ZERO,
            small if small <= Fixed::ONE => -(d * (Fixed::ONE / c)),
            _ => -(d / c),
        };
        let normal = divided(FixedVec3::new(a, b, c), (a * a + b * b + c * c).sqrt());
        let normal = if normal.z.is_negative() { -normal } else { normal };
        let mut slope = Self::with_normal(FixedVec2::ZERO.extend(height), normal);

        let [a, b, c, d] = coefficients;
        let exact = DVec3::new(a, b, d) / -c;
        if exact.abs().cmplt(DVec3::splat(f64::from(i32::MAX))).all() {
            slope.equation = exact;
        }
        slope
    }

    fn with_normal(origin: FixedVec3, normal: FixedVec3) -> Self {
        let lean = normal.xy().hypot();
        let direction = -FixedVec2::new(normal.x / lean, normal.y / lean);
        let gradient = lean / normal.z;
        let pitch = -FixedVec2::new(Fixed::ONE, gradient).angle();
        let heading = direction.angle() + Angle::DEG_180;
        Self { origin, direction, gradient, normal, pitch, heading, ..Self::default() }
            .with_equation()
    }

    /// Tilted to go from the height `from` at its origin to `to` after `run` units.
    pub(crate) fn ramp(mut self, [from, to]: [Fixed; 2], run: Fixed) -> Self {
        self.origin.z = from;
        self.gradient = (to - from) / run;
        self.pitch = FixedVec2::new(run, from - to).angle();
        self.refresh();
        self
    }

    /// Works out its normal and its equation again, once its other fields have been changed.
    pub fn refresh(&mut self) {
        self.normal = (self.direction * self.pitch.sin()).extend(self.pitch.cos());
        *self = self.clone().with_equation();
    }

    fn with_equation(mut self) -> Self {
        let rise = self.direction.to_f64() * self.gradient.to_f64();
        self.equation = rise.extend(self.origin.z.to_f64() - rise.dot(self.origin.xy().to_f64()));
        self
    }
}

fn divided(vector: FixedVec3, divisor: Fixed) -> FixedVec3 {
    FixedVec3::new(vector.x / divisor, vector.y / divisor, vector.z / divisor)
}

/// The heights that a dynamic slope follows.
#[derive(Clone, Debug)]
pub(crate) enum SlopeSource {
    /// A ramp from the height of the sloped sector to that of its neighbour.
    Ramp { sectors: [SectorId; 2], plane: PlaneKind, run: Fixed },
    /// Three points.
    Points([SlopePoint; 3]),
    /// The slope from which a solid middle texture hangs.
    Middle(LineId),
}

/// A point on a dynamic slope.
#[derive(Clone, Copy, Debug)]
pub(crate) struct SlopePoint {
    pub position: FixedVec3,
    /// A sector whose floor height is added to the point's.
    pub follows: Option<SectorId>,
}

impl Level {
    /// The slope along a line's middle texture, if the plane that it is pegged to has one.
    pub(crate) fn middle_slope(&self, id: LineId) -> Option<Slope> {
        let line = &self.lines[id];
        let (front, back, ends) = (line.front_sector, line.back_sector?, self.line_ends(line));
        let (plane, is_front) = if line.flags.contains(LineFlags::PEG_MIDDLE) {
            (PlaneKind::Floor, self.floor_at(front, ends[0]) > self.floor_at(back, ends[0]))
        } else {
            (PlaneKind::Ceiling, self.ceiling_at(front, ends[0]) < self.ceiling_at(back, ends[0]))
        };
        let anchor =
            &self.slopes[self.sectors[if is_front { front } else { back }].plane(plane).slope?];
        let [from, to] = ends.map(|end| anchor.height_at(end));
        let (run, heading) = (line.delta.length(), line.delta.angle());
        let pitch = FixedVec2::new(run, to - from).angle();
        let direction = FixedVec2::polar(heading + Angle::DEG_180, pitch.cos());
        Some(Slope {
            origin: ends[0].extend(from),
            direction,
            gradient: (from - to) / run,
            normal: (direction * pitch.sin()).extend(pitch.cos()),
            pitch,
            heading,
            flags: anchor.flags,
            equation: DVec3::ZERO,
        })
    }

    /// Makes every dynamic slope follow its heights. Those that have not moved are not written.
    pub fn refresh_dynamic_slopes(&mut self) {
        for (id, source) in &self.dynamic_slopes {
            let old = &self.slopes[*id];
            let new = match *source {
                SlopeSource::Ramp { sectors, plane, run } => {
                    old.clone().ramp(sectors.map(|id| self.sectors[id].plane(plane).height), run)
                }
                SlopeSource::Points(points) => {
                    let points = points.map(|SlopePoint { position, follows }| {
                        let lift = follows.map_or(Fixed::ZERO, |id| self.sectors[id].floor.height);
                        position.xy().extend(position.z + lift)
                    });
                    Slope { flags: old.flags, ..Slope::through(points) }
                }
                SlopeSource::Middle(line) => self.middle_slope(line).unwrap_or_else(|| old.clone()),
            };
            if new != *old {
                self.slopes[*id] = new;
            }
        }
    }
}
