//! Scaling one column of a picture to a run.

use std::ops::Range;

use engine_core::graphics::Picture;
use fearless_simd::prelude::*;
use fearless_simd::{i8x32, u8x32, u16x16};

use super::block::{BLOCK, HALF, RunPixels, shuffle};
use super::lookup::{NO_INPUTS, fill};
use crate::batch::ColumnRun;
use crate::canvas::Strip;

/// The rows by which a [`PaddedColumn`] repeats past its bottom, so that a shuffle never wraps.
pub const WRAP_ROWS: usize = 4 * HALF;

/// A column of texels and [`WRAP_ROWS`] more, then anything. It is long enough that a 16-bit row
/// plus an 8-bit offset needs no bounds check.
pub type PaddedColumn = [u8; (1 << u16::BITS) + (1 << u8::BITS) + WRAP_ROWS];

/// Where the pixels of a run fall on a column of a picture. It wraps.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct TextureColumn {
    /// Which of the picture's columns it is.
    pub x: u16,
    height: u16,
    /// The first pixel's position as a fraction of the column, so that overflow is the wrap.
    start: u32,
    /// The step from one pixel to the next, likewise.
    stride: u32,
}

impl TextureColumn {
    /// Starts at (`u`, `v`) and goes down by `step` a pixel, all in whole pictures.
    #[inline]
    pub fn new(picture: &Picture, u: f64, v: f64, step: f64) -> Self {
        /// Adding this leaves 32 bits of fraction in a float's low bits, with no slow conversion.
        const ROUNDER: f64 = (3 << 19) as f64;
        let [u, start, stride] = [u, v, step].map(|value| (value + ROUNDER).to_bits() as u32);
        let x = ((u64::from(u) * u64::from(picture.width())) >> 32) as u16;
        Self { x, height: picture.height(), start, stride }
    }

    /// At least the rows that a run of `length` pixels shows. It is all of them if the run wraps.
    #[inline]
    pub fn rows(self, length: usize) -> Range<usize> {
        let (start, height) = (u64::from(self.start), u64::from(self.height));
        let end = start + u64::from(self.stride) * (length as u64 - 1);
        let first = (start * height) >> 32;
        let rows = if end >> 32 == 0 { first..((end * height) >> 32) + 1 } else { 0..height };
        rows.start as usize..rows.end as usize
    }

    /// Texels per pixel, in 65536ths.
    #[inline(always)]
    fn step(self) -> u32 {
        ((u64::from(self.stride) * u64::from(self.height)) >> 16) as u32
    }

    /// The [`HALF`]s of texels that half a block is picked from, if there are few enough to
    /// shuffle.
    #[inline(always)]
    fn windows(self) -> Option<usize> {
        // Each of the two halves may start late in its first texel, and be rounded up once more.
        let last_texel = ((u64::from(self.step()) * (HALF as u64 - 1)) >> 16) as usize + 2;
        (last_texel < WRAP_ROWS).then_some(last_texel / HALF + 1)
    }

    /// How far a block's `lane` is from its first pixel, in 256ths of a texel.
    #[inline(always)]
    fn offset(self, lane: usize) -> u16 {
        let step = self.step();
        lane as u16 * (step >> 8) as u16 + ((lane as u16 * u16::from(step as u8)) >> 8)
    }

    /// The position of a pixel as a fraction of the column.
    #[inline(always)]
    fn fraction(self, pixel: usize) -> u32 {
        self.start.wrapping_add(self.stride.wrapping_mul(pixel as u32))
    }

    /// The same in 256ths of a texel.
    #[inline(always)]
    fn position(self, pixel: usize) -> u32 {
        ((u64::from(self.fraction(pixel)) * u64::from(self.height)) >> 24) as u32
    }

    /// Looks up each pixel's texel in turn.
    #[inline(always)]
    fn walk(self, pixels: &mut [u8], texels: &PaddedColumn) {
        let mut fraction = self.start;
        fill(pixels, NO_INPUTS, |(), _| {
            let row = (u64::from(fraction) * u64::from(self.height)) >> 32;
            fraction = fraction.wrapping_add(self.stride);
            texels[row as usize]
        });
    }
}

pub(super) fn draw_plain(run: RunPixels, column: TextureColumn, texels: &PaddedColumn) {
    if column.windows().is_none() {
        return column.walk(run.pixels(), texels);
    }
    for (index, pixel) in run.pixels().iter_mut().enumerate() {
        let lane = index % BLOCK;
        let position = column.position(index - lane) + u32::from(column.offset(lane));
        *pixel = texels[(position >> 8) as usize % usize::from(column.height)];
    }
}

#[inline(always)]
pub(super) fn draw<S: Simd>(simd: S, run: RunPixels, column: TextureColumn, texels: &PaddedColumn) {
    // The same call in each arm, so that each gets a loop with its count as a constant.
    match column.windows() {
        Some(1) => Sampler::new(simd, column, 1).draw(run, texels),
        Some(2) => Sampler::new(simd, column, 2).draw(run, texels),
        Some(_) => Sampler::new(simd, column, WRAP_ROWS / HALF).draw(run, texels),
        None => column.walk(run.pixels(), texels),
    }
}

pub(super) fn draw_each_plain<'t>(
    strip: &mut Strip,
    runs: &[ColumnRun],
    mut source: impl FnMut(&mut Strip, &ColumnRun) -> Option<(TextureColumn, &'t PaddedColumn)>,
) {
    for run in runs {
        if let Some((column, texels)) = source(strip, run) {
            draw_plain(run.blocks(strip), column, texels);
        }
    }
}

#[inline(always)]
pub(super) fn draw_each<'t, S: Simd>(
    simd: S,
    strip: &mut Strip,
    runs: &[ColumnRun],
    mut source: impl FnMut(&mut Strip, &ColumnRun) -> Option<(TextureColumn, &'t PaddedColumn)>,
) {
    // Setting several up before drawing any lets their divisions overlap.
    const BATCH: usize = 16;
    for runs in runs.chunks(BATCH) {
        let mut columns = [None; BATCH];
        for (column, run) in columns.iter_mut().zip(runs) {
            *column = source(strip, run);
        }
        for (column, run) in columns.iter().zip(runs) {
            if let &Some((column, texels)) = column {
                draw(simd, run.blocks(strip), column, texels);
            }
        }
    }
}

/// Reads the texels of one block after another.
struct Sampler<S: Simd> {
    column: TextureColumn,
    windows: usize,
    /// The whole texels from the start of each half to each of its lanes.
    rows: u8x32<S>,
    /// The 256ths that each lane may move and stay in the same texel, less 128.
    slack: i8x32<S>,
    /// The whole texels from the first half to the second.
    half_way: u8,
}

impl<S: Simd> Sampler<S> {
    #[inline(always)]
    fn new(simd: S, column: TextureColumn, windows: usize) -> Self {
        let (lanes, step) = (u16x16::from_fn(simd, |lane| lane as u16), column.step());
        let (whole, part) = ((step >> 8) as u16, u16::from(step as u8));
        let upper = lanes * whole + ((lanes * part) >> 8);
        let lower = (lanes + HALF as u16) * whole + (((lanes + HALF as u16) * part) >> 8);
        let half_way = (step >> 12) as u16;
        let rows = (upper >> 8).narrow((lower >> 8) - half_way);
        let slack = (upper.narrow(lower) ^ 0x7F).cast_signed();
        let half_way = if half_way < column.height { half_way } else { half_way % column.height };
        Self { column, windows, rows, slack, half_way: half_way as u8 }
    }

    #[inline(always)]
    fn draw(&self, run: RunPixels, texels: &PaddedColumn) {
        run.fill(
            self.rows.simd,
            #[inline(always)]
            |index, _| self.block(texels, index),
        );
    }

    #[inline(always)]
    fn block(&self, texels: &PaddedColumn, index: usize) -> u8x32<S> {
        let &Self { column, windows, .. } = self;
        let position = column.position(index * BLOCK);
        let carries = self.slack.simd_lt((position as u8 ^ 0x80) as i8);
        let upper = usize::from((position >> 8) as u16);
        let mut lower = upper + usize::from(self.half_way);
        // With one window, the second half stays within the padding.
        if windows > 1 {
            lower = lower.min(lower.wrapping_sub(column.height.into()));
        }
        let from = |row: usize| texels[row..].first_chunk::<WRAP_ROWS>().expect("it is padded");
        shuffle([from(upper), from(lower)], carries.select(self.rows + 1, self.rows), windows)
    }
}
