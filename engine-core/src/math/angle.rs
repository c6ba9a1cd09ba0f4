//! Binary angles.

use std::fmt;
use std::ops::{Add, AddAssign, Neg, Sub, SubAssign};

use super::Fixed;
use super::tables::{ARCTANGENT, RATIO_STEPS, SINE, STEPS, TANGENT};

const TURN: f64 = 4_294_967_296.0;

/// A direction, anticlockwise from east, with 2³² steps to the turn. Comparisons are unsigned.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Angle(u32);

impl Angle {
    /// East.
    pub const ZERO: Self = Self(0);
    /// 45°.
    pub const DEG_45: Self = Self(1 << 29);
    /// North.
    pub const DEG_90: Self = Self(1 << 30);
    /// West.
    pub const DEG_180: Self = Self(1 << 31);
    /// South.
    pub const DEG_270: Self = Self(3 << 30);

    /// The angle with these bits.
    pub const fn from_raw(raw: u32) -> Self {
        Self(raw)
    }

    /// The bits of the angle.
    pub const fn raw(self) -> u32 {
        self.0
    }

    /// The bits as a signed turn: negative past 180°.
    pub const fn signed(self) -> i32 {
        self.0 as i32
    }

    /// The angle of an entry in the sine table, which has 8192 to the turn.
    pub const fn from_step(step: u32) -> Self {
        Self(step << 19)
    }

    /// The entry of the sine table that this angle uses.
    pub const fn step(self) -> u32 {
        self.0 >> 19
    }

    /// Converts degrees as SRB2's `FixedAngle` does, by summing halves of 180°. The result is
    /// only close to the true angle; maps and scripts depend on the exact error.
    pub fn from_degrees(degrees: Fixed) -> Self {
        let mut left = degrees.raw().unsigned_abs();
        let (mut part, mut part_angle) = (180_u32 << 16, Self::DEG_180.0);
        // Whole turns do not come back to quite 0.
        let turns = if left.is_multiple_of(2 * part) { left / (2 * part) } else { 0 };
        let mut angle = Self(turns * 128);
        while left > 0 {
            while left < part {
                part /= 2;
                part_angle /= 2;
            }
            left -= part;
            angle += Self(part_angle);
        }
        if degrees.is_negative() { -angle } else { angle }
    }

    /// The nearest angle, for cameras and other uses outside the simulation.
    pub fn from_degrees_f64(degrees: f64) -> Self {
        Self((degrees.rem_euclid(360.0) / 360.0 * TURN).round() as u64 as u32)
    }

    /// Degrees, from 0 up to 360.
    pub fn to_degrees(self) -> f64 {
        f64::from(self.0) / TURN * 360.0
    }

    /// Degrees, from 0 up to 360, with the error that the simulation depends on.
    #[doc(alias = "AngleFixed")]
    pub fn to_fixed_degrees(self) -> Fixed {
        let bits = (0..32).filter(|bit| self.0 << bit >> 31 == 1);
        Fixed::from_raw(bits.map(|bit| (180 << 16) >> bit).sum())
    }

    /// Radians, from 0 up to 2π.
    pub fn to_radians(self) -> f64 {
        self.to_degrees().to_radians()
    }

    /// The sine, from the table.
    #[inline]
    pub fn sin(self) -> Fixed {
        Fixed::from_raw(SINE[self.step() as usize])
    }

    /// The cosine, from the table.
    #[inline]
    pub fn cos(self) -> Fixed {
        (self + Self::DEG_90).sin()
    }

    /// The tangent, from the table.
    pub fn tan(self) -> Fixed {
        Fixed::from_raw(TANGENT[(self + Self::DEG_90).step() as usize % (STEPS / 2)])
    }

    /// The arctangent of `ratio` / 2048, up to 45°.
    pub(super) fn of_ratio(ratio: u32) -> Self {
        Self(ARCTANGENT[(ratio as usize).min(RATIO_STEPS)])
    }
}

wrapping_arithmetic!(Angle);

impl fmt::Debug for Angle {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}°", self.to_degrees())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn degrees_convert_with_the_reference_error() {
        let raw = |degrees| Angle::from_degrees(Fixed::from(degrees)).raw();
        assert_eq!(raw(1), 0x00B6_0C00);
        assert_eq!(raw(30), 0x1555_5700);
        assert_eq!(raw(-90), Angle::DEG_270.raw());
    }

    #[test]
    fn the_axes_are_exact() {
        assert_eq!(Angle::DEG_90.sin(), Fixed::ONE);
        assert_eq!(Angle::DEG_180.cos(), -Fixed::ONE);
        assert_eq!(Angle::DEG_45.tan(), Fixed::ONE);
    }
}
