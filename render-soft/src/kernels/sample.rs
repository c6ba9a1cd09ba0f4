//! A pixel's texel and light in one number.

use engine_core::graphics::LightTable;
use engine_core::render::{Falloff, Shade};
use fearless_simd::prelude::*;
use fearless_simd::{f32x16, i32x16, u32x16};

use super::block::HALF;

/// Rows at or past the horizon are drawn as if they had this inverse depth.
pub const MIN_INVERSE_DEPTH: f32 = 1e-6;

/// An index into a picture's pixels, with a row of the light table in the top five bits. Or else
/// an index into the lit copies.
pub type Sample = u32;
pub const LIGHT_SHIFT: u32 = Sample::BITS - 5;

/// The texel of a sample that has a light row.
#[inline(always)]
pub fn texel_of(sample: Sample, pixels: &[u8]) -> u8 {
    pixels[(sample % (1 << LIGHT_SHIFT)) as usize]
}

/// `colour` in a sample's light.
#[inline(always)]
pub fn apply_light(sample: Sample, table: &LightTable, colour: u8) -> u8 {
    table[(sample >> LIGHT_SHIFT) as usize][usize::from(colour)]
}

/// The most texels for [`apply_light_small`].
pub const SMALL_PICTURE: usize = 1 << (LIGHT_SHIFT - u8::BITS);

/// The same, and quicker, where the picture's indices leave a byte clear under the light.
#[inline(always)]
pub fn apply_light_small(sample: Sample, table: &LightTable, colour: u8) -> u8 {
    table.as_flattened()[(sample >> (LIGHT_SHIFT - u8::BITS)) as usize ^ usize::from(colour)]
}

/// [`Shade::row`] for each lane.
#[inline(always)]
pub fn light_rows<S: Simd>(shade: Shade, falloff: Falloff, inverse_depth: f32x16<S>) -> u32x16<S> {
    let simd = inverse_depth.simd;
    let boost = if let Falloff::Smooth { reach } = falloff {
        (inverse_depth * reach).min(Falloff::SMOOTH_LIMIT)
    } else {
        let step = (f32x16::splat(simd, 1.0) / (inverse_depth * Falloff::STEP_DEPTH)).floor();
        f32x16::splat(simd, Falloff::FIRST_STEP_BOOST) / (step + 1.0)
    };
    let row = i32x16::splat(simd, shade.darkness.into()) - boost.to_int::<i32x16<S>>();
    row.max(0).min(i32::from(Shade::DARKEST_ROW)).cast_unsigned()
}

/// The entry of `starts` for each of some light `rows`, which are in rising or falling order.
#[inline(always)]
pub fn copy_starts<S: Simd>(rows: u32x16<S>, starts: &[u32]) -> u32x16<S> {
    let (simd, first, last) = (rows.simd, rows[0], rows[HALF - 1]);
    if first.abs_diff(last) > 1 {
        return u32x16::load_array(simd, rows.to_array().map(|row| starts[row as usize]));
    }
    let (from_first, from_last) = (starts[first as usize], starts[last as usize]);
    rows.simd_eq(first).select(u32x16::splat(simd, from_first), u32x16::splat(simd, from_last))
}

/// The memory of the lit copies. Its fixed size lets a mask stand in for a bounds check.
#[derive(Clone, Copy)]
pub struct LitTexels<'a>(&'a [u8; LitTexels::CAPACITY + 1]);

impl<'a> LitTexels<'a> {
    pub const CAPACITY: usize = 1 << 24;

    /// `memory` is longer than [`Self::CAPACITY`].
    #[inline(always)]
    pub fn new(memory: &'a [u8]) -> Self {
        Self(memory.first_chunk().expect("it is padded"))
    }

    #[inline(always)]
    pub fn texel(self, sample: Sample) -> u8 {
        self.0[sample as usize % Self::CAPACITY]
    }

    /// A texel in the low byte, and the one under it in the high byte.
    #[inline(always)]
    pub fn pair(self, sample: Sample) -> u16 {
        let index = sample as usize % Self::CAPACITY;
        u16::from_le_bytes([self.0[index], self.0[index + 1]])
    }
}
