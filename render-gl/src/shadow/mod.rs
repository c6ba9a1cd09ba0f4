//! The shadows of objects.

mod direction;

pub use direction::{ShadowSettings, ShadowSwing};
