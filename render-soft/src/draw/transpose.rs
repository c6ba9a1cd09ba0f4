//! From columns of palette indices to rows of window pixels.

use fearless_simd::prelude::*;
use fearless_simd::u8x16;

use super::BLOCK;
use crate::canvas::Canvas;

/// Converts the columns from `left` on.
pub(super) fn convert_plain(
    rows: &mut [u32],
    top: usize,
    canvas: &Canvas,
    palette: &[u32; 256],
    left: usize,
) {
    for (y, row) in (top..).zip(rows.chunks_mut(canvas.size().width() as usize)) {
        for (x, pixel) in row.iter_mut().enumerate().skip(left) {
            *pixel = palette[usize::from(canvas.column(x)[y])];
        }
    }
}

#[inline(always)]
pub(super) fn convert<S: Simd>(
    simd: S,
    rows: &mut [u32],
    top: usize,
    canvas: &Canvas,
    palette: &[u32; 256],
) {
    /// Blocks that are turned before any is coloured, so that rows are written in long pieces.
    const BATCH: usize = 32;
    let width = canvas.size().width() as usize;
    let mut turned = [[[0; BLOCK]; BATCH]; BLOCK];
    for (y, band) in (top..).step_by(BLOCK).zip(rows.chunks_mut(width * BLOCK)) {
        for first in (0..width / BLOCK).step_by(BATCH) {
            let count = BATCH.min(width / BLOCK - first);
            for block in 0..count {
                let mut lines = [u8x16::splat(simd, 0); BLOCK];
                for (x, line) in ((first + block) * BLOCK..).zip(&mut lines) {
                    *line = u8x16::from_slice(simd, &canvas.column(x)[y..][..BLOCK]);
                }
                for (row, line) in turned.iter_mut().zip(transposed(lines)) {
                    row[block] = line.to_array();
                }
            }
            for (row, indices) in band.chunks_mut(width).zip(&turned) {
                let pixels = row[first * BLOCK..].iter_mut().zip(indices[..count].as_flattened());
                pixels.for_each(|(pixel, &index)| *pixel = palette[usize::from(index)]);
            }
        }
    }
    convert_plain(rows, top, canvas, palette, width / BLOCK * BLOCK);
}

/// Four perfect shuffles turn a 16x16 block on its side.
#[inline(always)]
fn transposed<S: Simd>(mut lines: [u8x16<S>; BLOCK]) -> [u8x16<S>; BLOCK] {
    for _ in 0..BLOCK.ilog2() {
        let before = lines;
        for pair in 0..BLOCK / 2 {
            (lines[2 * pair], lines[2 * pair + 1]) =
                before[pair].interleave(before[pair + BLOCK / 2]);
        }
    }
    lines
}
