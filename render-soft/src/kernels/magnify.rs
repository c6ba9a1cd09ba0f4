//! Near floors and ceilings, where a texel is wider than a pixel.
//!
//! For a group of several columns, each screen row then stays within a square of four texels. Those
//! are loaded once, and every column of the group chooses among them with no look-up.

use std::ops::Range;

use fearless_simd::prelude::*;
use fearless_simd::{i16x32, mask8x32, u8x32, u32x16};

use super::block::{BLOCK, HALF};
use super::plane::{MIDDLE, ONE_TEXEL, PlaneRows};
use super::sample::{LitTexels, Sample};
use crate::canvas::{STRIP_WIDTH, Strip};

/// A group is at least two columns wide.
const MAX_GROUPS: usize = STRIP_WIDTH / 2;

/// The square of each row of a block, for each group.
pub struct TexelQuads {
    /// The sample of its top left texel.
    corners: [[Sample; BLOCK]; MAX_GROUPS],
    /// Its two texels on the left, and its two on the right.
    texels: [[[u8; 2 * BLOCK]; 2]; MAX_GROUPS],
}

impl Default for TexelQuads {
    fn default() -> Self {
        Self { corners: [[0; _]; _], texels: [[[0; _]; _]; _] }
    }
}

impl TexelQuads {
    #[inline(never)]
    fn load(&mut self, groups: usize, texels: &[u8], stride: u32) {
        let [left, right] = [0, stride as usize].map(|start| LitTexels::new(&texels[start..]));
        for (corners, [lefts, rights]) in self.corners[..groups].iter().zip(&mut self.texels) {
            for (index, corners) in corners.as_chunks::<4>().0.iter().enumerate() {
                // One store for four rows, which leaves the memory ports to the loads.
                let pairs = |texels: LitTexels| {
                    let pair = |row: usize| u64::from(texels.pair(corners[row])) << (16 * row);
                    (0..4).map(pair).sum::<u64>().to_le_bytes()
                };
                (lefts.as_chunks_mut().0[index], rights.as_chunks_mut().0[index]) =
                    (pairs(left), pairs(right));
            }
        }
    }
}

pub(super) fn draw_plain(
    strip: &mut Strip,
    (columns, top): (Range<u32>, usize),
    (rows, texels): (&PlaneRows, &[u8]),
    _: &mut TexelQuads,
) {
    let blocks = strip.blocks(columns.start as usize..columns.end as usize, top);
    for (x, block) in columns.zip(blocks) {
        for (y, pixel) in (top..).zip(block) {
            *pixel = texels[rows.sample_plain(x, y) as usize];
        }
    }
}

#[inline(always)]
pub(super) fn draw<S: Simd>(
    simd: S,
    strip: &mut Strip,
    (columns, top): (Range<u32>, usize),
    (rows, texels): (&PlaneRows, &[u8]),
    quads: &mut TexelQuads,
) {
    let (halves, width) = (rows.halves(top, 2), 1 + ONE_TEXEL / rows.longest_step(top).max(1));
    // A row that runs backwards along an axis starts in the far texel of its square.
    let goes_back = |steps: &[u32]| (steps[top] | steps[top + BLOCK - 1]).cast_signed() < 0;
    let back = rows.steps.each_ref().map(|steps| u32::from(goes_back(steps)) * ONE_TEXEL);
    let groups = columns.clone().step_by(width as usize);
    for (corners, x) in quads.corners.iter_mut().zip(groups.clone()) {
        corners[..HALF].copy_from_slice(&halves.samples(simd, 0, x, back));
        corners[HALF..].copy_from_slice(&halves.samples(simd, 1, x, back));
    }
    quads.load(groups.len(), texels, rows.stride);

    let (u_step, v_step) = (low_bits(simd, halves.steps[0]), low_bits(simd, halves.steps[1]));
    let first = columns.start.wrapping_sub(MIDDLE) as i16;
    let mut u = low_bits(simd, halves.positions[0]) + u_step * first;
    let mut v = low_bits(simd, halves.positions[1]) + v_step * first;
    let mut blocks = strip.blocks(columns.start as usize..columns.end as usize, top);
    for [left, right] in &quads.texels[..groups.len()] {
        let (left, right) = (upper_and_lower(simd, left), upper_and_lower(simd, right));
        // From the corner of the square, so that the sign bit is the whole texels.
        (u, v) = ((u & i16::MAX) | back[0] as i16, (v & i16::MAX) | back[1] as i16);
        for block in blocks.by_ref().take(width as usize) {
            let (is_right, is_lower) = (signs(u), signs(v));
            let (upper, lower) =
                (is_right.select(right.0, left.0), is_right.select(right.1, left.1));
            *block = is_lower.select(lower, upper).to_array();
            (u, v) = (u + u_step, v + v_step);
        }
    }
}

#[inline(always)]
fn upper_and_lower<S: Simd>(simd: S, pairs: &[u8; 2 * BLOCK]) -> (u8x32<S>, u8x32<S>) {
    let (first, second) = pairs.split_at(BLOCK);
    u8x32::from_slice(simd, first).deinterleave(u8x32::from_slice(simd, second))
}

#[inline(always)]
fn low_bits<S: Simd>(simd: S, halves: &[[u32; HALF]]) -> i16x32<S> {
    let first = u32x16::load_array_ref(simd, &halves[0]);
    first.narrow(u32x16::load_array_ref(simd, &halves[1])).cast_signed()
}

#[inline(always)]
fn signs<S: Simd>(values: i16x32<S>) -> mask8x32<S> {
    let (first, second) = values.split();
    first.saturating_narrow(second).simd_lt(0)
}
