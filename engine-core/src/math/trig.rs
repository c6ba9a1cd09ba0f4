//! Floating-point trigonometry for drawing, in radians.
//!
//! The standard library's and glam's call the system's C library, whose last bit differs from one
//! system to the next. These give the same bits everywhere, and so the same pixels.

use glam::{DAffine2, DVec2};
pub use libm::{atan, sin, tan};

/// The unit vector at an angle anticlockwise from +X.
pub fn direction(angle: f64) -> DVec2 {
    let (sine, cosine) = libm::sincos(angle);
    DVec2::new(cosine, sine)
}

/// The angle of a vector, from -π to π.
pub fn heading(vector: DVec2) -> f64 {
    libm::atan2(vector.y, vector.x)
}

/// An anticlockwise rotation about the origin.
pub fn rotation(angle: f64) -> DAffine2 {
    let x_axis = direction(angle);
    DAffine2::from_cols(x_axis, x_axis.perp(), DVec2::ZERO)
}
