//! Drawing over the view. It all becomes overlay quads, so every renderer shows it alike.

mod font;
pub mod hud;
mod letters;
mod pen;
pub mod screens;
pub mod theme;
mod timings;

pub use font::Font;
pub use pen::{Align, Pen};
pub use timings::Timings;

/// Goes from 0 to 1 as `time` does, quickly at first.
pub fn ease(time: f32) -> f32 {
    1.0 - (1.0 - time.clamp(0.0, 1.0)).powi(3)
}
