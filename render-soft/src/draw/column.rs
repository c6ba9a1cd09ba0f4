//! Stretching one column of a picture.

use engine_core::graphics::Picture;
use fearless_simd::prelude::*;
use fearless_simd::u8x16;

use super::{BLOCK, fill};

/// A column of texels, and where the pixels of a run fall on it. It wraps.
pub struct Stretch<'a> {
    texels: &'a [u8],
    /// The first pixel's place as a fraction of the column, so that overflow is the wrap.
    start: u32,
    /// Texels per pixel.
    step: f64,
    /// The same as a fraction of the column.
    stride: u32,
}

impl<'a> Stretch<'a> {
    /// Starts at (`u`, `v`) and goes down by `step` a pixel, all in whole pictures.
    #[inline]
    pub fn new(picture: &'a Picture, u: f64, v: f64, step: f64) -> Self {
        let fraction = |pictures: f64| (pictures * (1_u64 << 32) as f64) as i64 as u32;
        Self {
            texels: picture.column(scaled(fraction(u), picture.width().into()) as u16),
            start: fraction(v),
            step: step * f64::from(picture.height()),
            stride: fraction(step),
        }
    }

    /// Whether a run is long enough, and its texels tall enough, for a byte shuffle to pay.
    #[inline]
    pub(super) fn magnifies(&self, pixels: usize) -> bool {
        pixels >= 2 * BLOCK && (0.0..0.9).contains(&self.step)
    }

    /// The first texel, then how far into it the run starts and the step, both in 65536ths.
    #[inline]
    fn fixed(&self) -> (usize, usize, usize) {
        let start = (u64::from(self.start) * self.texels.len() as u64) >> 16;
        (
            (start >> 16) as usize,
            start as usize & 0xFFFF,
            (self.step * 65536.0 + 0.5) as u32 as usize,
        )
    }
}

/// That fraction of `length`, rounded down.
#[inline]
fn scaled(fraction: u32, length: usize) -> usize {
    ((u64::from(fraction) * length as u64) >> 32) as usize
}

/// Looks up each pixel's texel in turn.
#[inline]
pub(super) fn sample(pixels: &mut [u8], stretch: &Stretch, light: &[u8; 256]) {
    const NO_INPUTS: &[()] = &[(); usize::MAX];
    let (texels, mut place) = (stretch.texels, stretch.start);
    fill(pixels, NO_INPUTS, |(), _| {
        let texel = texels[scaled(place, texels.len())];
        place = place.wrapping_add(stretch.stride);
        light[usize::from(texel)]
    });
}

/// How many texels past the first `pixel` is. Within a block, fractions are kept to 8 bits.
#[inline]
fn magnified_place(pixel: usize, start: usize, step: usize) -> usize {
    let (block, lane) = (pixel / BLOCK * BLOCK, pixel % BLOCK);
    (((start + block * step) >> 8) + ((lane * step) >> 8)) >> 8
}

pub(super) fn magnify_plain(pixels: &mut [u8], stretch: &Stretch, light: &[u8; 256]) {
    let ((first, start, step), texels) = (stretch.fixed(), stretch.texels);
    for (row, pixel) in pixels.iter_mut().enumerate() {
        *pixel =
            light[usize::from(texels[(first + magnified_place(row, start, step)) % texels.len()])];
    }
}

/// Lights each texel once, then makes a block of pixels from its few texels with one shuffle.
#[inline(always)]
pub(super) fn magnify<S: Simd>(
    simd: S,
    pixels: &mut [u8],
    stretch: &Stretch,
    light: &[u8; 256],
    lit: &mut [u8],
) {
    let (mut first, start, step) = stretch.fixed();
    let mut unlit = &mut lit[..=magnified_place(pixels.len() - 1, start, step)];
    while !unlit.is_empty() {
        let texels = &stretch.texels[std::mem::take(&mut first)..];
        let (now, later) = unlit.split_at_mut(texels.len().min(unlit.len()));
        fill(now, texels, |texel, _| light[usize::from(texel)]);
        unlit = later;
    }

    let offsets: [u16; BLOCK] =
        std::array::from_fn(|lane| ((lane as u32 * step as u32) >> 8) as u16);
    let whole = u8x16::from_fn(simd, |lane| (offsets[lane] >> 8) as u8);
    let fraction = u8x16::from_fn(simd, |lane| offsets[lane] as u8);
    let (blocks, rest) = pixels.as_chunks_mut::<BLOCK>();
    let mut place = start;
    for block in blocks {
        *block = shuffle(simd, lit, place, whole, fraction).to_array();
        place += BLOCK * step;
    }
    rest.copy_from_slice(&shuffle(simd, lit, place, whole, fraction).as_slice()[..rest.len()]);
}

/// The block that starts `place` 65536ths into `lit`, given each lane's distance from the first.
#[inline(always)]
fn shuffle<S: Simd>(
    simd: S,
    lit: &[u8],
    place: usize,
    whole: u8x16<S>,
    fraction: u8x16<S>,
) -> u8x16<S> {
    let carries = fraction.simd_gt(!((place >> 8) as u8));
    u8x16::from_slice(simd, &lit[place >> 16..][..BLOCK])
        .swizzle_dyn(carries.select(whole + 1, whole))
}
