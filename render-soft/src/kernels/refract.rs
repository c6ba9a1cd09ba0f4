//! Shifting the pixels under rippling water up and down.

use fearless_simd::prelude::*;
use fearless_simd::u8x32;

use super::block::{BLOCK, HALF, RunPixels, shuffle};

/// No wave is as high as this many rows, so every shift is less than twice it.
pub const MAX_WAVE_HEIGHT: usize = 16;

/// The bytes that half a block is picked from.
const REACH: usize = HALF + 2 * MAX_WAVE_HEIGHT;

pub(super) fn draw_plain(run: RunPixels, source: &[u8], shifts: &[u8]) {
    for (row, (pixel, &shift)) in run.pixels().iter_mut().zip(shifts).enumerate() {
        *pixel = source[row + usize::from(shift)];
    }
}

#[inline(always)]
pub(super) fn draw<S: Simd>(simd: S, run: RunPixels, source: &[u8], shifts: &[u8]) {
    let within_half = u8x32::from_fn(simd, |lane| (lane % HALF) as u8);
    let from = |row: usize| source[row..].first_chunk::<REACH>().expect("the source is padded");
    run.fill(
        simd,
        #[inline(always)]
        |index, _| {
            let rows = u8x32::load_array_ref(simd, &shifts.as_chunks().0[index]) + within_half;
            shuffle([from(index * BLOCK), from(index * BLOCK + HALF)], rows, REACH / HALF)
        },
    );
}
