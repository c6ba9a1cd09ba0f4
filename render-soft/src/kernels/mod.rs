//! The inner loops. Each has a vector form, written once for every instruction set, and a plain
//! twin that gives the same bytes.

mod column;
mod lookup;
mod perspective;
mod plane;
mod table;
mod transpose;

use fearless_simd::{Level, dispatch};

pub use self::column::{MAX_TEXELS_PER_PIXEL, Source, TextureColumn, WINDOW};
pub use self::lookup::{blend, composite, copy_masked, fill};
pub use self::perspective::{
    Perspective, PerspectiveOptions, SMALL_PICTURE, Sample, apply_light, apply_light_small,
    light_row_of, texel_of,
};
pub use self::plane::{PlaneDepth, PlaneRay, Rows};
pub use self::table::translate_plain;
pub use self::transpose::WindowPalette;
use crate::canvas::Canvas;

/// Pixels that a vector loop handles at once.
pub const BLOCK: usize = 16;

/// How far past the end of a run the loops may write in their working space.
pub const PADDING: usize = table::WIDE;

/// Which form of the loops to run.
#[derive(Clone, Copy, Debug)]
pub enum Kernels {
    Plain,
    Vector(Level),
}

impl Kernels {
    /// The best that this processor has.
    pub fn fastest() -> Self {
        Self::Vector(Level::new())
    }

    pub fn name(self) -> String {
        match self {
            Self::Plain => "plain kernels".into(),
            Self::Vector(level) => format!("{level:?}").chars().take_while(|&c| c != '(').collect(),
        }
    }

    /// Fills `pixels` from a column. `buffer` has room for their texels, and [`PADDING`] more.
    #[inline(always)]
    pub fn column(
        self,
        pixels: &mut [u8],
        column: &TextureColumn,
        source: Source,
        buffer: &mut [u8],
    ) {
        match self {
            Self::Plain => column::draw_plain(pixels, column, source),
            Self::Vector(level) => {
                dispatch!(level, simd => column::draw(simd, pixels, column, source, buffer))
            }
        }
    }

    /// Finds each row's texel and light. `samples` is a whole number of blocks.
    #[inline]
    pub fn perspective_texels(
        self,
        samples: &mut [Sample],
        perspective: Perspective,
        options: PerspectiveOptions,
    ) {
        match self {
            Self::Plain => perspective::perspective_texels_plain(samples, perspective, options),
            Self::Vector(level) => {
                dispatch!(level, simd => perspective::perspective_texels(simd, samples, perspective, options))
            }
        }
    }

    /// Finds the depth and light of whole blocks of rows on a level flat, from row `top` down.
    pub fn plane_rows(self, depths: &mut [f32], lights: &mut [Sample], top: i32, flat: PlaneDepth) {
        match self {
            Self::Plain => plane::plane_rows_plain(depths, lights, top, flat),
            Self::Vector(level) => {
                dispatch!(level, simd => plane::plane_rows(simd, depths, lights, top, flat))
            }
        }
    }

    /// As [`Kernels::locate`], on a level flat whose rows have been measured.
    #[inline]
    pub fn plane_texels(
        self,
        samples: &mut [Sample],
        ray: PlaneRay,
        rows: Rows,
        waves: Option<&[f32]>,
    ) {
        match self {
            Self::Plain => plane::plane_texels_plain(samples, ray, rows, waves),
            Self::Vector(level) => {
                dispatch!(level, simd => plane::plane_texels(simd, samples, ray, rows, waves))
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
