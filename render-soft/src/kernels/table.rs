//! Looking bytes up in a table of 256, on processors that can hold one in registers.

use fearless_simd::prelude::*;
use fearless_simd::{Level, u8x64};

use super::fill;

/// Bytes in the widest vector.
pub(super) const WIDE: usize = 64;

/// Whether a shuffle across two [`WIDE`] vectors is one instruction. Otherwise a table is slower
/// in registers than in memory.
#[inline(always)]
pub(super) fn has_wide_shuffle(level: Level) -> bool {
    match level {
        #[cfg(any(target_arch = "x86", target_arch = "x86_64"))]
        Level::Avx512(_) => true,
        _ => false,
    }
}

#[derive(Clone, Copy)]
pub(super) struct Table<S: Simd>([u8x64<S>; 4]);

impl<S: Simd> Table<S> {
    #[inline(always)]
    pub fn load(simd: S, entries: &[u8; 256]) -> Self {
        let (quarters, _) = entries.as_chunks();
        Self([
            u8x64::load_array_ref(simd, &quarters[0]),
            u8x64::load_array_ref(simd, &quarters[1]),
            u8x64::load_array_ref(simd, &quarters[2]),
            u8x64::load_array_ref(simd, &quarters[3]),
        ])
    }

    #[inline(always)]
    pub fn get(self, indices: u8x64<S>) -> u8x64<S> {
        let ([first, second, third, fourth], within) = (self.0, indices & 127);
        let (low, high) =
            (first.concat_swizzle_dyn(second, within), third.concat_swizzle_dyn(fourth, within));
        indices.simd_lt(128).select(low, high)
    }
}

pub fn translate_plain(pixels: &mut [u8], indices: &[u8], table: &[u8; 256]) {
    fill(pixels, indices, |index, _| table[usize::from(index)]);
}

/// Sets each pixel to the table's entry for its index. `indices` may be the longer.
#[inline(always)]
pub(super) fn translate<S: Simd>(simd: S, pixels: &mut [u8], indices: &[u8], table: &[u8; 256]) {
    if !has_wide_shuffle(simd.level()) || indices.len() < pixels.len().next_multiple_of(WIDE) {
        return translate_plain(pixels, indices, table);
    }
    let (table, mut indices) = (Table::load(simd, table), indices.as_chunks().0.iter());
    fill_wide(
        pixels,
        #[inline(always)]
        || table.get(u8x64::load_array_ref(simd, indices.next().unwrap_or(&[0; _]))),
    );
}

/// Fills `pixels` with one vector after another. The last may be cut short.
#[inline(always)]
pub(super) fn fill_wide<S: Simd>(pixels: &mut [u8], mut next: impl FnMut() -> u8x64<S>) {
    let (blocks, rest) = pixels.as_chunks_mut();
    for block in blocks {
        *block = next().to_array();
    }
    if !rest.is_empty() {
        rest.copy_from_slice(&next().as_slice()[..rest.len()]);
    }
}
