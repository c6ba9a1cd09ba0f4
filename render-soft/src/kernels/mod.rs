//! The inner loops. Each has a vector form, written once for every instruction set, and a plain
//! twin that gives the same bytes.

mod block;
mod column;
mod convert;
mod lookup;
mod magnify;
mod perspective;
mod plane;
mod refract;
mod sample;
mod stream;
mod table;
mod transpose;

use std::ops::Range;

use fearless_simd::{Level, dispatch};

pub use self::block::{BLOCK, HALF, RunPixels};
pub use self::column::{PaddedColumn, TextureColumn, WRAP_ROWS};
pub use self::convert::WindowPalette;
pub use self::lookup::{blend, composite, fill};
pub use self::magnify::TexelQuads;
pub use self::perspective::{Perspective, SampleLight};
pub use self::plane::{Plane, PlaneRows};
pub use self::refract::MAX_WAVE_HEIGHT;
pub use self::sample::{
    LitTexels, SMALL_PICTURE, Sample, apply_light, apply_light_small, texel_of,
};
use crate::batch::ColumnRun;
use crate::canvas::{Canvas, Strip};
use crate::clip::Span;

/// Which form of the loops to run.
#[derive(Clone, Copy, Debug)]
pub enum Kernels {
    Plain,
    Vector(Level),
}

/// Calls the plain or the vector function of a module.
macro_rules! call {
    ($kernels:expr, $module:ident::{$plain:ident, $vector:ident}($($argument:expr),*)) => {
        match $kernels {
            Kernels::Plain => $module::$plain($($argument),*),
            Kernels::Vector(level) => dispatch!(level, simd => $module::$vector(simd, $($argument),*)),
        }
    };
}

impl Kernels {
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

    /// Scales one column of a picture to a run.
    #[inline(always)]
    pub fn column(self, run: RunPixels, column: TextureColumn, texels: &PaddedColumn) {
        call!(self, column::{draw_plain, draw}(run, column, texels))
    }

    /// The same for each of `runs` that `source` gives a column for.
    #[inline(always)]
    pub fn columns<'t>(
        self,
        strip: &mut Strip,
        runs: &[ColumnRun],
        source: impl FnMut(&mut Strip, &ColumnRun) -> Option<(TextureColumn, &'t PaddedColumn)>,
    ) {
        call!(self, column::{draw_each_plain, draw_each}(strip, runs, source))
    }

    /// Copies the part of each run that is within `span` from a canvas one strip wide.
    pub fn copy_runs(self, strip: &mut Strip, runs: &[ColumnRun], span: Span, from: &Canvas) {
        call!(self, block::{copy_runs_plain, copy_runs}(strip, runs, span, from))
    }

    /// Gives each pixel its colour, unless there are `texels` and its own is a hole.
    #[inline]
    pub fn copy(self, run: RunPixels, colours: &[u8], texels: Option<&[u8]>) {
        call!(self, block::{copy_plain, copy}(run, colours, texels))
    }

    /// Replaces each pixel by its entry in `table`.
    #[inline]
    pub fn translate(self, run: RunPixels, table: &[u8; 256]) {
        call!(self, table::{translate_plain, translate}(run, table))
    }

    /// Works out what is the same across the strip in each row of a level plane.
    pub fn plane_rows(self, rows: &mut PlaneRows, plane: &Plane) {
        call!(self, plane::{fill_rows_plain, fill_rows}(rows, plane))
    }

    /// Passes the part of each run that is within `span` to `draw`, with its samples on a level
    /// plane. `samples` has room for a column and a block more.
    #[inline(always)]
    pub fn plane_samples(
        self,
        (runs, span): (&[ColumnRun], Span),
        rows: &PlaneRows,
        samples: &mut [Sample],
        draw: impl FnMut(&ColumnRun, &[Sample]),
    ) {
        call!(self, plane::{samples_plain, samples}((runs, span), rows, samples, draw))
    }

    /// Fills a block of rows from `top` down in some `columns`, with the texels of a level plane
    /// that [is magnified](PlaneRows::is_magnified) there. `texels` hold padded copies.
    pub fn magnify(
        self,
        strip: &mut Strip,
        (columns, top): (Range<u32>, usize),
        (rows, texels): (&PlaneRows, &[u8]),
        quads: &mut TexelQuads,
    ) {
        call!(self, magnify::{draw_plain, draw}(strip, (columns, top), (rows, texels), quads))
    }

    /// Finds the samples of a run on which every pixel has its own depth. Their number is a
    /// multiple of [`HALF`].
    #[inline]
    pub fn perspective_samples(self, samples: &mut [Sample], run: &Perspective) {
        call!(self, perspective::{samples_plain, samples}(samples, run))
    }

    /// Sets pixel `n` of a run to `source[n + shifts[n]]`. Both go on for [`BLOCK`] past what is
    /// used.
    #[inline]
    pub fn refract(self, run: RunPixels, source: &[u8], shifts: &[u8]) {
        call!(self, refract::{draw_plain, draw}(run, source, shifts))
    }

    /// Fills whole `rows` of window pixels from the canvas, starting at row `top` of it.
    pub fn convert(self, rows: &mut [u32], top: usize, canvas: &Canvas, palette: &WindowPalette) {
        call!(self, convert::{convert_plain, convert}(rows, top, canvas, palette))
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
