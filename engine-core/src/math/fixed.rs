//! 16.16 fixed-point numbers.

use std::fmt;
use std::ops::{Add, AddAssign, Div, Mul, Neg, Shl, Shr, Sub, SubAssign};

/// A wrapping 16.16 fixed-point number: a length, a speed or a ratio.
///
/// `Fixed * Fixed` and `Fixed / Fixed` are fixed-point operations. With an `i32` on the right
/// they act on the raw value, so `/ 2` rounds towards zero while `>> 1` rounds down.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Fixed(i32);

impl Fixed {
    /// Zero.
    pub const ZERO: Self = Self(0);
    /// The smallest step, 1/65536.
    pub const EPSILON: Self = Self(1);
    /// One half.
    pub const HALF: Self = Self(1 << 15);
    /// One map unit.
    pub const ONE: Self = Self(1 << 16);
    /// The lowest value, -32768.
    pub const MIN: Self = Self(i32::MIN);
    /// The highest value, just under 32768.
    pub const MAX: Self = Self(i32::MAX);

    /// A whole number of units.
    pub const fn from_int(units: i32) -> Self {
        Self(units << 16)
    }

    /// The number with these bits.
    pub const fn from_raw(raw: i32) -> Self {
        Self(raw)
    }

    /// A fraction, rounded towards zero.
    pub const fn ratio(numerator: i32, denominator: i32) -> Self {
        Self((((numerator as i64) << 16) / denominator as i64) as i32)
    }

    /// Rounds towards zero and saturates.
    pub const fn from_f64(units: f64) -> Self {
        Self((units * 65536.0) as i32)
    }

    /// The bits of the number.
    pub const fn raw(self) -> i32 {
        self.0
    }

    /// Whole units, rounded down.
    pub const fn to_int(self) -> i32 {
        self.0 >> 16
    }

    /// The exact value.
    pub const fn to_f64(self) -> f64 {
        self.0 as f64 / 65536.0
    }

    /// The magnitude. [`Fixed::MIN`] stays negative.
    pub const fn abs(self) -> Self {
        Self(self.0.wrapping_abs())
    }

    /// 1, 0 or -1.
    pub const fn signum(self) -> i32 {
        self.0.signum()
    }

    /// Cut down to `limit` either way. Unlike `clamp`, it accepts a negative limit.
    pub fn limited(self, limit: Self) -> Self {
        if self > limit { limit } else { self.max(-limit) }
    }

    /// Whether this is exactly zero.
    pub const fn is_zero(self) -> bool {
        self.0 == 0
    }

    /// Whether this is above zero.
    pub const fn is_positive(self) -> bool {
        self.0 > 0
    }

    /// Whether this is below zero.
    pub const fn is_negative(self) -> bool {
        self.0 < 0
    }

    /// The square root, rounded down. The bits are read as unsigned.
    pub const fn sqrt(self) -> Self {
        Self(((self.0 as u32 as u64) << 16).isqrt() as i32)
    }
}

impl From<i32> for Fixed {
    fn from(units: i32) -> Self {
        Self::from_int(units)
    }
}

impl fmt::Debug for Fixed {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

impl fmt::Display for Fixed {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(&self.to_f64(), f)
    }
}

wrapping_arithmetic!(Fixed);

impl Mul for Fixed {
    type Output = Self;

    #[inline]
    fn mul(self, other: Self) -> Self {
        Self(((i64::from(self.0) * i64::from(other.0)) >> 16) as i32)
    }
}

impl Div for Fixed {
    type Output = Self;

    /// Saturates when the quotient reaches about 16384, and on division by zero.
    #[inline]
    fn div(self, other: Self) -> Self {
        if other.is_zero() || self.abs().0 >> 14 >= other.abs().0 {
            return if (self.0 ^ other.0) < 0 { Self::MIN } else { Self::MAX };
        }
        Self(((i64::from(self.0) << 16) / i64::from(other.0)) as i32)
    }
}

impl Mul<i32> for Fixed {
    type Output = Self;

    #[inline]
    fn mul(self, factor: i32) -> Self {
        Self(self.0.wrapping_mul(factor))
    }
}

impl Div<i32> for Fixed {
    type Output = Self;

    #[inline]
    fn div(self, divisor: i32) -> Self {
        Self(self.0.wrapping_div(divisor))
    }
}

impl Shl<u32> for Fixed {
    type Output = Self;

    #[inline]
    fn shl(self, bits: u32) -> Self {
        Self(self.0 << bits)
    }
}

impl Shr<u32> for Fixed {
    type Output = Self;

    #[inline]
    fn shr(self, bits: u32) -> Self {
        Self(self.0 >> bits)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const A: Fixed = Fixed::from_raw(-1234567);
    const B: Fixed = Fixed::from_raw(7654321);

    #[test]
    fn products_round_down_and_quotients_towards_zero() {
        assert_eq!((A * B).raw(), -144192080);
        assert_eq!((A / B).raw(), -10570);
    }

    #[test]
    fn division_saturates_by_sign() {
        assert_eq!(B / Fixed::ZERO, Fixed::MAX);
        assert_eq!(A / Fixed::EPSILON, Fixed::MIN);
        assert_eq!(Fixed::MIN / Fixed::ZERO, Fixed::MIN);
    }

    #[test]
    fn square_roots_are_exact() {
        assert_eq!(Fixed::from(3).sqrt().raw(), 113511);
        assert_eq!(Fixed::from(144).sqrt(), Fixed::from(12));
    }
}
