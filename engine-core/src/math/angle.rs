//! Binary angles.

use std::fmt;
use std::ops::{Add, AddAssign, Div, Mul, Neg, Shl, Shr, Sub, SubAssign};

use super::Fixed;
use super::tables::{ARCTANGENT, RATIO_STEPS, SINE, STEPS, TANGENT};

const TURN: f64 = 4_294_967_296.0;

const HALF_TURN: Fixed = Fixed::from_int(180);

/// A direction, anticlockwise from east, with 2³² steps to the turn. Comparisons are unsigned.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Angle(u32);

impl Angle {
    /// East.
    pub const ZERO: Self = Self(0);
    /// 11.25°.
    pub const DEG_11_25: Self = Self(1 << 27);
    /// 22.5°.
    pub const DEG_22_5: Self = Self(1 << 28);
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

    /// The nearest angle to whole degrees, as SRB2's `ANG1`, `ANG30` and so on are. A multiple of
    /// one of those is a different number: `ANG1 * 30` is `Angle::degrees(1) * 30`.
    pub const fn degrees(degrees: i32) -> Self {
        Self(((((degrees.rem_euclid(360) as u64) << 32) + 180) / 360) as u32)
    }

    /// Converts degrees as SRB2 does, by summing halves of 180°. The result is
    /// only close to the true angle; maps and scripts depend on the exact error.
    #[doc(alias = "FixedAngle")]
    pub const fn from_degrees(degrees: Fixed) -> Self {
        Self::from_share(degrees, HALF_TURN)
    }

    /// Converts degrees that have been multiplied by `factor`, or divided by a negative one.
    #[doc(alias = "FixedAngleC")]
    pub fn from_scaled_degrees(degrees: Fixed, factor: Fixed) -> Self {
        let half_turn = match factor.raw().signum() {
            0 => HALF_TURN,
            1 => HALF_TURN * factor,
            _ => HALF_TURN / -factor,
        };
        Self::from_share(degrees, half_turn)
    }

    const fn from_share(amount: Fixed, half_turn: Fixed) -> Self {
        if !amount.abs().is_positive() || !half_turn.is_positive() {
            return Self::ZERO;
        }
        let (mut left, mut part) = (amount.abs().raw() as u32, half_turn.raw() as u32);
        if left.is_multiple_of(2 * part) {
            // Whole turns do not come back to quite 0.
            let error = (left / (2 * part)).wrapping_mul(128);
            let is_behind = error > 1024 && amount.is_positive();
            return Self(if is_behind { error.wrapping_neg() } else { error });
        }
        let turn = 2 * part as i64;
        let (mut angle, mut part_angle) = (0_u32, Self::DEG_180.0);
        while left > 0 {
            angle = angle.wrapping_add(part_angle.wrapping_mul(left / part));
            (left, part, part_angle) = (left % part, part / 2, part_angle / 2);
        }
        if angle == 0 {
            // The parts are rounded down, so a little less than a turn can add up to a whole one.
            let missing = (turn - amount.raw() as i64 % turn) as i16;
            return Self((missing as i32 * -119) as u32);
        }
        Self(if amount.is_negative() { angle.wrapping_neg() } else { angle })
    }

    /// Degrees from 0 up to 360, with SRB2's error.
    #[doc(alias = "AngleFixed")]
    pub fn to_fixed_degrees(self) -> Fixed {
        let bits = (0..32).filter(|place| self.0 << place >> 31 == 1);
        Fixed::from_raw(bits.map(|place| HALF_TURN.raw() >> place).sum())
    }

    /// How far it is from east, either way round: at most 180°.
    pub fn abs(self) -> Self {
        self.min(-self)
    }

    /// The nearest angle, for cameras and other uses outside the simulation.
    pub fn from_degrees_f64(degrees: f64) -> Self {
        Self((degrees.rem_euclid(360.0) / 360.0 * TURN).round() as u64 as u32)
    }

    /// Degrees, from 0 up to 360.
    pub fn to_degrees(self) -> f64 {
        f64::from(self.0) / TURN * 360.0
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

impl Mul<i32> for Angle {
    type Output = Self;

    fn mul(self, factor: i32) -> Self {
        Self(self.0.wrapping_mul(factor as u32))
    }
}

impl Div<u32> for Angle {
    type Output = Self;

    /// The angle counts as unsigned. Dividing by zero gives zero.
    fn div(self, divisor: u32) -> Self {
        Self(self.0.checked_div(divisor).unwrap_or(0))
    }
}

impl Shl<u32> for Angle {
    type Output = Self;

    fn shl(self, bits: u32) -> Self {
        Self(self.0 << bits)
    }
}

impl Shr<u32> for Angle {
    type Output = Self;

    fn shr(self, bits: u32) -> Self {
        Self(self.0 >> bits)
    }
}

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
    fn nearly_a_turn_is_not_zero() {
        let short_by = |units| Fixed::from(360) - Fixed::from_raw(units);
        let signed = |degrees| Angle::from_degrees(degrees).signed();
        assert_eq!([1, 3, 4].map(short_by).map(signed), [-119, -357, -256]);
        assert_eq!(signed(-short_by(2)), 238);
    }

    #[test]
    fn whole_degrees_are_the_nearest_angles() {
        assert_eq!(
            [1, 15, 350].map(|n| Angle::degrees(n).raw()),
            [0xB6_0B61, 0xAAA_AAAB, 0xF8E3_8E39]
        );
        assert_eq!(Angle::DEG_270.to_fixed_degrees(), Fixed::from(270));
    }

    #[test]
    fn the_axes_are_exact() {
        assert_eq!(Angle::DEG_90.sin(), Fixed::ONE);
        assert_eq!(Angle::DEG_180.cos(), -Fixed::ONE);
        assert_eq!(Angle::DEG_45.tan(), Fixed::ONE);
    }
}
