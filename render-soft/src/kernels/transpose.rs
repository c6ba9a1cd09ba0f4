//! From columns of palette indices to rows of window pixels.

use fearless_simd::prelude::*;
use fearless_simd::{u8x16, u8x64, u32x16};

use super::BLOCK;
use super::table::{Table, WIDE, has_wide_shuffle};
use crate::canvas::Canvas;

/// A palette in the forms that the loops need. It starts all black.
pub struct WindowPalette {
    /// As `0x00RRGGBB`.
    pixels: [u32; 256],
    /// Two pixels for each two indices. Neighbours are alike, so the part in use stays in cache.
    pairs: Box<[[u32; 2]; 256 * 256]>,
    /// Red, green and blue apart.
    channels: [[u8; 256]; 3],
}

impl Default for WindowPalette {
    fn default() -> Self {
        Self { pixels: [0; _], pairs: bytemuck::zeroed_box(), channels: [[0; _]; _] }
    }
}

impl WindowPalette {
    pub fn set(&mut self, colours: &[[u8; 3]; 256]) {
        let pixels = colours.map(|[red, green, blue]| u32::from_be_bytes([0, red, green, blue]));
        if pixels == self.pixels {
            return;
        }
        self.pixels = pixels;
        self.channels = [0, 1, 2].map(|channel| colours.map(|colour| colour[channel]));
        for (pairs, second) in self.pairs.chunks_mut(pixels.len()).zip(pixels) {
            pairs.iter_mut().zip(pixels).for_each(|(pair, first)| *pair = [first, second]);
        }
    }
}

/// Converts the columns from `left` on.
pub(super) fn convert_plain(
    rows: &mut [u32],
    top: usize,
    canvas: &Canvas,
    palette: &WindowPalette,
    left: usize,
) {
    for (y, row) in (top..).zip(rows.chunks_mut(canvas.size().width() as usize)) {
        for (x, pixel) in row.iter_mut().enumerate().skip(left) {
            *pixel = palette.pixels[usize::from(canvas.column(x)[y])];
        }
    }
}

#[inline(always)]
pub(super) fn convert<S: Simd>(
    simd: S,
    rows: &mut [u32],
    top: usize,
    canvas: &Canvas,
    palette: &WindowPalette,
) {
    /// Blocks that are turned before any is coloured, so that most rows are written in one piece.
    const BATCH: usize = 128;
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
                colour(simd, &mut row[first * BLOCK..], indices[..count].as_flattened(), palette);
            }
        }
    }
    convert_plain(rows, top, canvas, palette, width / BLOCK * BLOCK);
}

/// Sets a pixel for each of some whole blocks of indices.
#[inline(always)]
fn colour<S: Simd>(simd: S, pixels: &mut [u32], indices: &[u8], palette: &WindowPalette) {
    let mut done = 0;
    if has_wide_shuffle(simd.level()) {
        let (red, green, blue) = (
            Table::load(simd, &palette.channels[0]),
            Table::load(simd, &palette.channels[1]),
            Table::load(simd, &palette.channels[2]),
        );
        for (pixels, indices) in
            pixels.as_chunks_mut::<WIDE>().0.iter_mut().zip(indices.as_chunks().0)
        {
            let indices = u8x64::load_array_ref(simd, indices);
            let (low, high) =
                (blue.get(indices).interleave(red.get(indices)), green.get(indices).interleave(0));
            let (left, right) = (low.0.interleave(high.0), low.1.interleave(high.1));
            for (pixels, bytes) in
                pixels.as_chunks_mut().0.iter_mut().zip([left.0, left.1, right.0, right.1])
            {
                *pixels = u32x16::from_bytes(bytes).to_array();
            }
            done += WIDE;
        }
    }
    let (pairs, indices) = (pixels[done..].as_chunks_mut().0, indices[done..].as_chunks().0);
    for (pair, &indices) in pairs.iter_mut().zip(indices) {
        *pair = palette.pairs[usize::from(u16::from_le_bytes(indices))];
    }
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
