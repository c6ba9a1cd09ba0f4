//! The inner loops. Each has a vector form, written once for every instruction set, and a plain
//! twin that gives the same bytes.

mod column;
mod level;
mod lookup;
mod perspective;
mod table;
mod transpose;

use fearless_simd::{Level, dispatch};

pub use self::column::{MOST_TEXELS_A_PIXEL, Source, Stretch, WINDOW};
pub use self::level::{Recession, Rows, Track};
pub use self::lookup::{blend, composite, fill, stamp};
pub use self::perspective::{
    Extras, Perspective, SMALL_PICTURE, Sample, in_light_of, in_light_of_small, light_row_of,
    texel_of,
};
pub use self::table::translate_plain;
pub use self::transpose::WindowPalette;
use crate::canvas::Canvas;

/// Pixels that a vector loop handles at once.
pub const BLOCK: usize = 16;

/// How far past the end of a run the loops may write in their working space.
pub const SLACK: usize = table::WIDE;

/// Which form of the loops to run.
#[derive(Clone, Copy, Debug)]
pub enum Loops {
    Plain,
    Vector(Level),
}

impl Loops {
    /// The best that this processor has.
    pub fn fastest() -> Self {
        Self::Vector(Level::new())
    }

    pub fn name(self) -> String {
        match self {
            Self::Plain => "plain loops".into(),
            Self::Vector(level) => format!("{level:?}").chars().take_while(|&c| c != '(').collect(),
        }
    }

    /// Fills `pixels` from a column. `spare` has room for their texels, and [`SLACK`] more.
    #[inline(always)]
    pub fn column(self, pixels: &mut [u8], stretch: &Stretch, source: Source, spare: &mut [u8]) {
        match self {
            Self::Plain => column::draw_plain(pixels, stretch, source),
            Self::Vector(level) => {
                dispatch!(level, simd => column::draw(simd, pixels, stretch, source, spare))
            }
        }
    }

    /// Finds each row's texel and light. `samples` is a whole number of blocks.
    #[inline]
    pub fn locate(self, samples: &mut [Sample], perspective: Perspective, extras: Extras) {
        match self {
            Self::Plain => perspective::locate_plain(samples, perspective, extras),
            Self::Vector(level) => {
                dispatch!(level, simd => perspective::locate(simd, samples, perspective, extras))
            }
        }
    }

    /// Finds the depth and light of whole blocks of rows on a level flat, from row `top` down.
    pub fn measure(self, depths: &mut [f32], lights: &mut [Sample], top: i32, flat: Recession) {
        match self {
            Self::Plain => level::measure_plain(depths, lights, top, flat),
            Self::Vector(level) => {
                dispatch!(level, simd => level::measure(simd, depths, lights, top, flat))
            }
        }
    }

    /// As [`Loops::locate`], on a level flat whose rows have been measured.
    #[inline]
    pub fn track(self, samples: &mut [Sample], track: Track, rows: Rows, waves: Option<&[f32]>) {
        match self {
            Self::Plain => level::track_plain(samples, track, rows, waves),
            Self::Vector(level) => {
                dispatch!(level, simd => level::track(simd, samples, track, rows, waves))
            }
        }
    }

    /// Fills whole `rows` of window pixels from the canvas, starting at row `top` of it, which is
    /// the first of a block.
    pub fn convert(self, rows: &mut [u32], top: usize, canvas: &Canvas, palette: &WindowPalette) {
        match self {
            Self::Plain => transpose::convert_plain(rows, top, canvas, palette, 0),
            Self::Vector(level) => {
                dispatch!(level, simd => transpose::convert(simd, rows, top, canvas, palette))
            }
        }
    }
}

/// The same cases on every run.
#[cfg(test)]
pub fn seeded() -> proptest::test_runner::Config {
    proptest::test_runner::Config {
        rng_seed: proptest::test_runner::RngSeed::Fixed(1),
        ..Default::default()
    }
}

#[cfg(test)]
mod tests;
