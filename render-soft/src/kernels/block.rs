//! Loading and storing a block of pixels, for the vector loops.

use engine_core::graphics::HOLE;
use fearless_simd::prelude::*;
use fearless_simd::{i8x32, u8x16, u8x32};

use crate::batch::ColumnRun;
use crate::canvas::{Canvas, Strip};
use crate::clip::Span;

/// Pixels that a vector loop handles at once.
pub const BLOCK: usize = 32;

/// Half of them, which is as far as a byte shuffle reaches on most processors.
pub const HALF: usize = BLOCK / 2;

/// The pixels of a run, followed by enough others to make up whole blocks. Those are left as they
/// are.
pub struct RunPixels<'a> {
    blocks: &'a mut [[u8; BLOCK]],
    length: usize,
}

impl<'a> RunPixels<'a> {
    /// The first `length` pixels of `column`, which has [`BLOCK`] or more after them.
    #[inline]
    pub fn new(column: &'a mut [u8], length: usize) -> Self {
        Self { blocks: &mut column.as_chunks_mut().0[..length.div_ceil(BLOCK)], length }
    }

    #[inline]
    pub fn pixels(self) -> &'a mut [u8] {
        &mut self.blocks.as_flattened_mut()[..self.length]
    }

    /// Sets each block to what `colours` makes of its index and its old pixels.
    #[inline(always)]
    pub(super) fn fill<S: Simd>(self, simd: S, colours: impl Fn(usize, u8x32<S>) -> u8x32<S>) {
        let Some((last, blocks)) = self.blocks.split_last_mut() else { return };
        for (index, block) in blocks.iter_mut().enumerate() {
            *block = colours(index, u8x32::load_array_ref(simd, block)).to_array();
        }
        let (behind, rest) =
            (u8x32::load_array_ref(simd, last), self.length - blocks.len() * BLOCK);
        let in_run = i8x32::from_fn(simd, |lane| lane as i8).simd_lt(rest as i8);
        *last = in_run.select(colours(blocks.len(), behind), behind).to_array();
    }
}

pub(super) fn copy_plain(run: RunPixels, colours: &[u8], texels: Option<&[u8]>) {
    for (row, pixel) in run.pixels().iter_mut().enumerate() {
        if texels.is_none_or(|texels| texels[row] != HOLE) {
            *pixel = colours[row];
        }
    }
}

#[inline(always)]
pub(super) fn copy<S: Simd>(simd: S, run: RunPixels, colours: &[u8], texels: Option<&[u8]>) {
    let (colours, texels) = (colours.as_chunks().0, texels.map(|texels| texels.as_chunks().0));
    run.fill(
        simd,
        #[inline(always)]
        |index, behind| {
            let colours = u8x32::load_array_ref(simd, &colours[index]);
            let Some(texels) = texels else { return colours };
            u8x32::load_array_ref(simd, &texels[index]).simd_eq(HOLE).select(behind, colours)
        },
    );
}

pub(super) fn copy_runs_plain(strip: &mut Strip, runs: &[ColumnRun], span: Span, from: &Canvas) {
    for run in runs.iter().filter_map(|run| run.within(span)) {
        run.pixels(strip).copy_from_slice(&from.column(run.x as usize)[run.rows.rows()]);
    }
}

#[inline(always)]
pub(super) fn copy_runs<S: Simd>(
    simd: S,
    strip: &mut Strip,
    runs: &[ColumnRun],
    span: Span,
    from: &Canvas,
) {
    for run in runs.iter().filter_map(|run| run.within(span)) {
        let (colours, _) = from.pixels_from(run.x as usize, run.rows.top as usize);
        copy(simd, run.blocks(strip), colours, None);
    }
}

/// Picks each half of a block out of its own `source`, from the first `windows` times [`HALF`]
/// bytes.
#[inline(always)]
pub(super) fn shuffle<S: Simd, const N: usize>(
    sources: [&[u8; N]; 2],
    indices: u8x32<S>,
    windows: usize,
) -> u8x32<S> {
    let (simd, upper, lower) = (indices.simd, sources[0].as_chunks().0, sources[1].as_chunks().0);
    let mut picked = u8x32::splat(simd, 0);
    for window in 0..windows.min(N / HALF) {
        let bytes = u8x16::load_array_ref(simd, &upper[window])
            .combine(u8x16::load_array_ref(simd, &lower[window]));
        let within = indices - (window * HALF) as u8;
        let found = bytes.swizzle_dyn_within_blocks(within);
        picked =
            if window == 0 { found } else { within.cast_signed().simd_lt(0).select(picked, found) };
    }
    picked
}
