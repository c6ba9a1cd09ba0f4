//! From columns of palette indices to rows of window pixels.

use fearless_simd::prelude::*;
use fearless_simd::{u8x32, u8x64, u32x16};

use super::block::{BLOCK, HALF};
use super::stream::{NonTemporalStores, fill_cached};
use super::table::{Table, WIDE, has_wide_shuffle};
use super::transpose::{load_tile, transposed};
use crate::canvas::Canvas;

/// The shift that spreads pairs with different differences over the cache's sets.
const SKEW_BITS: u32 = 4;

/// A palette in the forms that the loops need. It starts all black.
pub struct WindowPalette {
    /// As `0x00RRGGBB`.
    pixels: [u32; 256],
    /// Two pixels for each two indices. A key's high byte is their difference, and its low byte the
    /// first index, skewed. Neighbours are alike, so the part in use is small.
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
    pub fn memory_bytes(&self) -> usize {
        size_of::<Self>() + size_of_val(&*self.pairs)
    }

    pub fn set(&mut self, colours: &[[u8; 3]; 256]) {
        let pixels = colours.map(|[red, green, blue]| u32::from_be_bytes([0, red, green, blue]));
        if pixels == self.pixels {
            return;
        }
        self.pixels = pixels;
        self.channels = [0, 1, 2].map(|channel| colours.map(|colour| colour[channel]));
        for (key, pair) in (0..=u16::MAX).zip(&mut *self.pairs) {
            let [first, difference] = key.to_le_bytes();
            let first = first.wrapping_sub(difference << SKEW_BITS);
            *pair = [first, first.wrapping_add(difference)].map(|it| pixels[usize::from(it)]);
        }
    }

    #[inline(always)]
    fn four_pixels(&self, keys: &[u8; 4]) -> [u32; 4] {
        let keys: [[u8; 2]; 2] = bytemuck::cast(*keys);
        bytemuck::cast(keys.map(|key| self.pairs[usize::from(u16::from_le_bytes(key))]))
    }
}

pub(super) fn convert_plain(
    rows: &mut [u32],
    top: usize,
    canvas: &Canvas,
    palette: &WindowPalette,
) {
    convert_from(0, rows, top, canvas, palette);
}

/// Converts the columns from `left` on, a pixel at a time.
fn convert_from(
    left: usize,
    rows: &mut [u32],
    top: usize,
    canvas: &Canvas,
    palette: &WindowPalette,
) {
    for (y, row) in (top..).zip(rows.chunks_mut(canvas.size().width() as usize)) {
        for (x, pixel) in row.iter_mut().enumerate().skip(left) {
            *pixel = palette.pixels[usize::from(canvas.column(x)[y])];
        }
    }
}

/// How rows of indices are coloured.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Method {
    /// With one look-up for two pixels.
    Pairs,
    /// The same, with stores that bypass the cache.
    StreamedPairs,
    /// With the palette in registers.
    Shuffles,
}

#[inline(always)]
pub(super) fn convert<S: Simd>(
    simd: S,
    rows: &mut [u32],
    top: usize,
    canvas: &Canvas,
    palette: &WindowPalette,
) {
    /// A smaller picture may stay in cache until it is shown.
    const STREAMED_AREA: usize = 1 << 20;
    let method = match canvas.size().area() {
        _ if has_wide_shuffle(simd.level()) => Method::Shuffles,
        STREAMED_AREA.. => Method::StreamedPairs,
        _ => Method::Pairs,
    };
    convert_by(simd, method, rows, top, canvas, palette);
}

#[inline(always)]
pub(super) fn convert_by<S: Simd>(
    simd: S,
    method: Method,
    rows: &mut [u32],
    top: usize,
    canvas: &Canvas,
    palette: &WindowPalette,
) {
    /// Columns that are transposed before any is coloured. Long rows are quicker to write.
    const BATCH: usize = 2048;
    let width = canvas.size().width() as usize;
    let whole_blocks = width / BLOCK * BLOCK;
    convert_from(whole_blocks, rows, top, canvas, palette);

    let mut stream = NonTemporalStores::default();
    // A cache line more, so that the rows fall in different cache sets.
    let mut indices = [[[0; HALF]; (BATCH + WIDE) / HALF]; BLOCK];
    for (y, band) in (top..).step_by(BLOCK).zip(rows.chunks_mut(width * BLOCK)) {
        let mut rest: [&mut [u32]; BLOCK] = Default::default();
        rest.iter_mut().zip(band.chunks_mut(width)).for_each(|(rest, row)| *rest = row);
        for left in (0..whole_blocks).step_by(BATCH) {
            let count = BATCH.min(whole_blocks - left);
            for (tile, x) in (left..left + count).step_by(HALF).enumerate() {
                let columns = load_tile(simd, canvas, x, y);
                let columns = if method == Method::Shuffles { columns } else { pair_keys(columns) };
                for (row, line) in transposed(columns).into_iter().enumerate() {
                    let (upper, lower) = line.split();
                    indices[row][tile] = upper.to_array();
                    indices[row + HALF][tile] = lower.to_array();
                }
            }
            for (rest, indices) in rest.iter_mut().zip(&indices) {
                let Some(pixels) = rest.split_off_mut(..count) else { break };
                let keys = indices.as_flattened().as_chunks().0;
                let colours = |keys: &_| palette.four_pixels(keys);
                match method {
                    Method::Pairs => fill_cached(pixels.as_chunks_mut().0, keys, colours),
                    Method::StreamedPairs => stream.fill(pixels.as_chunks_mut().0, keys, colours),
                    Method::Shuffles => colour_row(simd, pixels, indices.as_flattened(), palette),
                }
            }
        }
    }
}

/// Turns each two columns of indices into the two bytes of their keys in [`WindowPalette::pairs`].
#[inline(always)]
fn pair_keys<S: Simd>(mut columns: [u8x32<S>; HALF]) -> [u8x32<S>; HALF] {
    for [first, second] in columns.as_chunks_mut().0 {
        *second -= *first;
        *first += *second << SKEW_BITS;
    }
    columns
}

/// Sets each pixel to the colour of its index, by shuffles.
#[inline(always)]
fn colour_row<S: Simd>(simd: S, pixels: &mut [u32], indices: &[u8], palette: &WindowPalette) {
    let Some(last) = pixels.len().checked_sub(WIDE) else {
        let colours = indices.iter().map(|&index| palette.pixels[usize::from(index)]);
        return pixels.iter_mut().zip(colours).for_each(|(pixel, colour)| *pixel = colour);
    };
    let [red, green, blue] = &palette.channels;
    let tables = [Table::load(simd, red), Table::load(simd, green), Table::load(simd, blue)];
    // The stores at the two ends overlap the others, which are kept from straddling cache lines.
    let aligned = pixels.as_ptr().addr().wrapping_neg() % WIDE / size_of::<u32>();
    colour_by_shuffles(simd, pixels, indices, &tables);
    let middle =
        pixels[aligned..].chunks_exact_mut(WIDE).zip(indices[aligned..].chunks_exact(WIDE));
    for (pixels, indices) in middle {
        colour_by_shuffles(simd, pixels, indices, &tables);
    }
    colour_by_shuffles(simd, &mut pixels[last..], &indices[last..], &tables);
}

/// Colours the first [`WIDE`] pixels, with the palette in registers.
#[inline(always)]
fn colour_by_shuffles<S: Simd>(
    simd: S,
    pixels: &mut [u32],
    indices: &[u8],
    [red, green, blue]: &[Table<S>; 3],
) {
    let indices = u8x64::from_slice(simd, &indices[..WIDE]);
    let (low, high) =
        (blue.get(indices).interleave(red.get(indices)), green.get(indices).interleave(0));
    let (left, right) = (low.0.interleave(high.0), low.1.interleave(high.1));
    for (pixels, bytes) in
        pixels[..WIDE].as_chunks_mut().0.iter_mut().zip([left.0, left.1, right.0, right.1])
    {
        *pixels = u32x16::from_bytes(bytes).to_array();
    }
}
