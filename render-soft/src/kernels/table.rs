//! Looking bytes up in a table of 256, on processors that can hold one in registers.

use fearless_simd::prelude::*;
use fearless_simd::{Level, u8x64};

use super::RunPixels;
use super::lookup::{NO_INPUTS, fill};

/// Bytes in the widest vector.
pub const WIDE: usize = 64;

/// Whether a shuffle across two [`WIDE`] vectors is one instruction. Otherwise a table is slower
/// in registers than in memory.
#[inline(always)]
pub fn has_wide_shuffle(level: Level) -> bool {
    match level {
        #[cfg(any(target_arch = "x86", target_arch = "x86_64"))]
        Level::Avx512(_) => true,
        _ => false,
    }
}

#[derive(Clone, Copy)]
pub struct Table<S: Simd>([u8x64<S>; 4]);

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

pub(super) fn translate_plain(run: RunPixels, table: &[u8; 256]) {
    fill(run.pixels(), NO_INPUTS, |(), pixel| table[usize::from(pixel)]);
}

#[inline(always)]
pub(super) fn translate<S: Simd>(simd: S, run: RunPixels, table: &[u8; 256]) {
    if !has_wide_shuffle(simd.level()) {
        return translate_plain(run, table);
    }
    translate_in_registers(simd, run, table);
}

#[inline(always)]
pub(super) fn translate_in_registers<S: Simd>(simd: S, run: RunPixels, table: &[u8; 256]) {
    let table = Table::load(simd, table);
    run.fill(
        simd,
        #[inline(always)]
        |_, pixels| table.get(pixels.combine(pixels)).split().0,
    );
}
