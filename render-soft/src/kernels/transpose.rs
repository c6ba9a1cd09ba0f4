//! From columns of pixels to rows, a tile at a time.

use fearless_simd::prelude::*;
use fearless_simd::u8x32;

use super::block::{BLOCK, HALF};
use crate::canvas::Canvas;

/// Two squares of [`HALF`] pixels a side, one over the other.
#[inline(always)]
pub fn load_tile<S: Simd>(simd: S, canvas: &Canvas, left: usize, top: usize) -> [u8x32<S>; HALF] {
    let (pixels, stride) = canvas.pixels_from(left, top);
    let mut lines = [u8x32::splat(simd, 0); HALF];
    for (x, line) in lines.iter_mut().enumerate() {
        *line = u8x32::from_slice(simd, &pixels[x * stride..][..BLOCK]);
    }
    lines
}

/// Four perfect shuffles transpose each square of a tile.
#[inline(always)]
pub fn transposed<S: Simd>(lines: [u8x32<S>; HALF]) -> [u8x32<S>; HALF] {
    perfect_shuffle(perfect_shuffle(perfect_shuffle(perfect_shuffle(lines))))
}

#[inline(always)]
fn perfect_shuffle<S: Simd>(before: [u8x32<S>; HALF]) -> [u8x32<S>; HALF] {
    let mut after = before;
    for pair in 0..HALF / 2 {
        let (a, b) = (before[pair].split(), before[pair + HALF / 2].split());
        let (left, right) = (a.0.interleave(b.0), a.1.interleave(b.1));
        (after[2 * pair], after[2 * pair + 1]) = (left.0.combine(right.0), left.1.combine(right.1));
    }
    after
}
