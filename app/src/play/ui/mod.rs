//! Drawing over the view. It all becomes overlay quads, so every renderer shows it alike.

mod font;
pub mod hud;
mod letters;
mod pen;
pub mod screens;
pub mod theme;
mod timings;

use engine_core::tick::TICS_PER_SECOND;
pub use font::Font;
pub use pen::{Align, Pen};
pub use timings::Timings;

/// Goes from 0 to 1 as `time` does, quickly at first.
pub fn ease(time: f32) -> f32 {
    1.0 - (1.0 - time.clamp(0.0, 1.0)).powi(3)
}

/// Minutes, seconds and hundredths.
pub fn exact_clock(tics: u32) -> String {
    format!("{}.{:02}", hud::clock(tics), tics % TICS_PER_SECOND * 100 / TICS_PER_SECOND)
}
