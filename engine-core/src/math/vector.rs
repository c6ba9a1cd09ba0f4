//! Fixed-point vectors, and SRB2's three different ways to measure one.

use std::ops::{Add, AddAssign, Div, Mul, Neg, Shr, Sub, SubAssign};

use glam::{DVec2, DVec3};

use super::{Angle, Fixed};

/// A point or direction on the map. x is east and y is north.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct FixedVec2 {
    /// East.
    pub x: Fixed,
    /// North.
    pub y: Fixed,
}

/// A point or direction in the level.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct FixedVec3 {
    /// East.
    pub x: Fixed,
    /// North.
    pub y: Fixed,
    /// Up.
    pub z: Fixed,
}

impl FixedVec2 {
    /// The origin.
    pub const ZERO: Self = Self::from_int(0, 0);

    /// A vector with these components.
    pub const fn new(x: Fixed, y: Fixed) -> Self {
        Self { x, y }
    }

    /// A vector in whole units.
    pub const fn from_int(x: i32, y: i32) -> Self {
        Self::new(Fixed::from_int(x), Fixed::from_int(y))
    }

    /// A vector of `length` along `angle`.
    pub fn polar(angle: Angle, length: Fixed) -> Self {
        Self::new(length * angle.cos(), length * angle.sin())
    }

    /// This point at height `z`.
    pub const fn extend(self, z: Fixed) -> FixedVec3 {
        FixedVec3::new(self.x, self.y, z)
    }

    /// The exact value.
    pub const fn to_f64(self) -> DVec2 {
        DVec2::new(self.x.to_f64(), self.y.to_f64())
    }

    /// Whether both components are zero.
    pub const fn is_zero(self) -> bool {
        self.x.is_zero() && self.y.is_zero()
    }

    /// The dot product.
    pub fn dot(self, other: Self) -> Fixed {
        self.x * other.x + self.y * other.y
    }

    /// Each axis cut down to `limit` either way.
    pub fn limited(self, limit: Fixed) -> Self {
        Self::new(self.x.limited(limit), self.y.limited(limit))
    }

    /// Turned anticlockwise about the origin.
    pub fn rotated(self, angle: Angle) -> Self {
        let (sin, cos) = (angle.sin(), angle.cos());
        Self::new(self.x * cos - self.y * sin, self.x * sin + self.y * cos)
    }

    /// A rough length, up to 12% too long (`P_AproxDistance`).
    pub fn approx_length(self) -> Fixed {
        let (x, y) = (self.x.abs(), self.y.abs());
        x + y - (x.min(y) >> 1)
    }

    /// The length by way of a square root.
    #[doc(alias = "FixedHypot")]
    pub fn hypot(self) -> Fixed {
        let Self { x, y } = self;
        let (long, short) = if y.abs() > x.abs() { (y, x) } else { (x, y) };
        let ratio = short / long;
        long.abs() * (Fixed::ONE + ratio * ratio).sqrt()
    }

    /// The length by way of the angle tables (`R_PointToDist2`).
    pub fn length(self) -> Fixed {
        let (x, y) = (self.x.abs(), self.y.abs());
        let (long, short) = (x.max(y), x.min(y));
        if short.is_zero() {
            return long;
        }
        long / Angle::of_ratio(((short / long).raw() >> 5) as u32).cos()
    }

    /// The direction (`R_PointToAngle2`). Zero points east.
    pub fn angle(self) -> Angle {
        fn arctangent(short: u32, long: u32) -> Angle {
            Angle::of_ratio(if long < 512 { u32::MAX } else { (short << 3) / (long >> 8) })
        }

        if self.is_zero() {
            return Angle::ZERO;
        }
        let (x, y) = (self.x.raw().unsigned_abs(), self.y.raw().unsigned_abs());
        let acute = if x > y { arctangent(y, x) } else { Angle::DEG_90 - arctangent(x, y) };
        match (self.x.is_negative(), self.y.is_negative()) {
            (false, false) => acute,
            (false, true) => -acute,
            (true, false) => Angle::DEG_180 - acute,
            (true, true) => Angle::DEG_180 + acute,
        }
    }
}

impl FixedVec3 {
    /// The origin.
    pub const ZERO: Self = Self::from_int(0, 0, 0);

    /// A vector with these components.
    pub const fn new(x: Fixed, y: Fixed, z: Fixed) -> Self {
        Self { x, y, z }
    }

    /// A vector in whole units.
    pub const fn from_int(x: i32, y: i32, z: i32) -> Self {
        FixedVec2::from_int(x, y).extend(Fixed::from_int(z))
    }

    /// The horizontal part.
    pub const fn xy(self) -> FixedVec2 {
        FixedVec2::new(self.x, self.y)
    }

    /// Replaces the horizontal part.
    pub const fn set_xy(&mut self, xy: FixedVec2) {
        *self = xy.extend(self.z);
    }

    /// Its rough length: that of its rough length on the map, and its height.
    pub fn approx_length(self) -> Fixed {
        FixedVec2::new(self.xy().approx_length(), self.z).approx_length()
    }

    /// Its length by way of square roots, on the map first.
    pub fn hypot(self) -> Fixed {
        FixedVec2::new(self.xy().hypot(), self.z).hypot()
    }

    /// Its length by way of the angle tables, on the map first.
    pub fn length(self) -> Fixed {
        FixedVec2::new(self.xy().length(), self.z).length()
    }

    /// The dot product.
    pub fn dot(self, other: Self) -> Fixed {
        self.xy().dot(other.xy()) + self.z * other.z
    }

    /// Whether every component is zero.
    pub const fn is_zero(self) -> bool {
        self.xy().is_zero() && self.z.is_zero()
    }

    /// The exact value.
    pub const fn to_f64(self) -> DVec3 {
        DVec3::new(self.x.to_f64(), self.y.to_f64(), self.z.to_f64())
    }
}

macro_rules! by_scalar {
    ($vector:ident: $($axis:ident),+; $operator:ident::$method:ident($scalar:ty)) => {
        impl $operator<$scalar> for $vector {
            type Output = Self;

            #[inline]
            fn $method(self, scalar: $scalar) -> Self {
                Self { $($axis: self.$axis.$method(scalar)),+ }
            }
        }
    };
}

macro_rules! componentwise {
    ($vector:ident: $($axis:ident),+) => {
        impl Add for $vector {
            type Output = Self;

            #[inline]
            fn add(self, other: Self) -> Self {
                Self { $($axis: self.$axis + other.$axis),+ }
            }
        }

        impl Sub for $vector {
            type Output = Self;

            #[inline]
            fn sub(self, other: Self) -> Self {
                Self { $($axis: self.$axis - other.$axis),+ }
            }
        }

        impl Neg for $vector {
            type Output = Self;

            #[inline]
            fn neg(self) -> Self {
                Self { $($axis: -self.$axis),+ }
            }
        }

        by_scalar!($vector: $($axis),+; Mul::mul(Fixed));
        by_scalar!($vector: $($axis),+; Mul::mul(i32));
        by_scalar!($vector: $($axis),+; Div::div(Fixed));
        by_scalar!($vector: $($axis),+; Div::div(i32));
        by_scalar!($vector: $($axis),+; Shr::shr(u32));
        compound_assignment!($vector);
    };
}

componentwise!(FixedVec2: x, y);
componentwise!(FixedVec3: x, y, z);

#[cfg(test)]
mod tests {
    use super::*;

    const SAMPLE: FixedVec2 = FixedVec2::new(Fixed::from_raw(-1234567), Fixed::from_raw(7654321));

    #[test]
    fn the_three_lengths_differ_as_in_the_reference() {
        assert_eq!(SAMPLE.approx_length().raw(), 8271605);
        assert_eq!(SAMPLE.hypot().raw(), 7753130);
        assert_eq!(SAMPLE.length().raw(), 7752864);
    }

    #[test]
    fn angles_come_from_the_table() {
        assert_eq!(SAMPLE.angle().raw(), 1182947944);
        assert_eq!(FixedVec2::from_int(0, -5).angle(), Angle::DEG_270);
    }

    #[test]
    fn the_zero_vector_has_no_length() {
        let zero = FixedVec2::ZERO;
        assert_eq!([zero.approx_length(), zero.hypot(), zero.length()], [Fixed::ZERO; 3]);
    }
}
