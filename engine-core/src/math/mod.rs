//! The simulation's arithmetic: 16.16 fixed point and binary angles.
//!
//! Every operation wraps and rounds exactly as SRB2's does. Little here is symmetric under
//! negation, so `-a * b` and `-(a * b)` are different numbers.

/// Addition, subtraction and negation that wrap, for a newtype around an integer.
macro_rules! wrapping_arithmetic {
    ($number:ident) => {
        impl Add for $number {
            type Output = Self;

            #[inline]
            fn add(self, other: Self) -> Self {
                Self(self.0.wrapping_add(other.0))
            }
        }

        impl Sub for $number {
            type Output = Self;

            #[inline]
            fn sub(self, other: Self) -> Self {
                Self(self.0.wrapping_sub(other.0))
            }
        }

        impl Neg for $number {
            type Output = Self;

            #[inline]
            fn neg(self) -> Self {
                Self(self.0.wrapping_neg())
            }
        }

        compound_assignment!($number);
    };
}

/// `+=` and `-=` in terms of `+` and `-`.
macro_rules! compound_assignment {
    ($number:ident) => {
        impl AddAssign for $number {
            #[inline]
            fn add_assign(&mut self, other: Self) {
                *self = *self + other;
            }
        }

        impl SubAssign for $number {
            #[inline]
            fn sub_assign(&mut self, other: Self) {
                *self = *self - other;
            }
        }
    };
}

mod angle;
mod bounds;
mod fixed;
mod tables;
pub mod trig;
mod vector;

pub use angle::Angle;
pub use bounds::Bounds;
pub use fixed::Fixed;
pub use vector::{FixedVec2, FixedVec3};
