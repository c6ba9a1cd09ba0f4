//! Stretching one column of a picture.

use engine_core::graphics::Picture;
use fearless_simd::prelude::*;
use fearless_simd::{u8x16, u8x32, u8x64, u16x16, u32x16};

use super::table::{Table, WIDE, fill_wide, has_wide_shuffle, translate};
use super::{BLOCK, fill};

/// A column of texels, and where the pixels of a run fall on it. It wraps.
pub struct Stretch<'a> {
    /// The picture's pixels from the top of the column on. Vector loops read past its bottom.
    texels: &'a [u8],
    height: usize,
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
        let height = usize::from(picture.height());
        let column = (u64::from(fraction(u)) * u64::from(picture.width())) >> 32;
        Self {
            texels: &picture.pixels()[column as usize * height..],
            height,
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
        let start = (u64::from(self.start) * self.height as u64) >> 16;
        (
            (start >> 16) as usize,
            start as usize & 0xFFFF,
            (self.step * 65536.0 + 0.5) as u32 as usize,
        )
    }
}

/// Looks up each pixel's texel in turn.
#[inline]
pub(super) fn sample_plain(pixels: &mut [u8], stretch: &Stretch, light: &[u8; 256]) {
    const NO_INPUTS: &[()] = &[(); usize::MAX];
    let &Stretch { texels, height, start: mut place, stride, .. } = stretch;
    fill(pixels, NO_INPUTS, |(), _| {
        let texel = texels[((place >> 16) as usize * height) >> 16];
        place = place.wrapping_add(stride);
        light[usize::from(texel)]
    });
}

/// Works out each pixel's row as a byte, which needs no bounds check in a table of 256. With a
/// wide shuffle, the column and its light stay in registers.
#[inline(always)]
pub(super) fn sample<S: Simd>(
    simd: S,
    pixels: &mut [u8],
    stretch: &Stretch,
    light: &[u8; 256],
    spare: &mut [u8],
) {
    let &Stretch { texels, height, start, stride, .. } = stretch;
    let Some(texels) = texels.first_chunk::<256>().filter(|_| height <= 256) else {
        return sample_plain(pixels, stretch, light);
    };
    let mut places =
        u32x16::load_array(simd, std::array::from_fn(|lane| 4 * lane as u32)) * stride + start;
    if has_wide_shuffle(simd.level()) {
        let (texels, light) = (Table::load(simd, texels), Table::load(simd, light));
        return fill_wide(
            pixels,
            #[inline(always)]
            || light.get(texels.get(next_rows(&mut places, stretch))),
        );
    }
    let rows = &mut spare[..pixels.len().next_multiple_of(WIDE)];
    fill_wide(
        rows,
        #[inline(always)]
        || next_rows(&mut places, stretch),
    );
    fill(pixels, rows, |row, _| light[usize::from(texels[usize::from(row)])]);
}

/// The rows of [`WIDE`] pixels. Each lane of `places` works out four, one in each of its bytes.
#[inline(always)]
fn next_rows<S: Simd>(
    places: &mut u32x16<S>,
    &Stretch { height, stride, .. }: &Stretch,
) -> u8x64<S> {
    let mut rows = u32x16::splat(places.simd, 0);
    for byte in 0..4 {
        rows |=
            ((((*places + stride.wrapping_mul(byte)) >> 16) * height as u32) >> 16) << (8 * byte);
    }
    *places += stride.wrapping_mul(WIDE as u32);
    rows.to_bytes()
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
        *pixel = light
            [usize::from(texels[(first + magnified_place(row, start, step)) % stretch.height])];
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
        let (now, later) = unlit.split_at_mut(unlit.len().min(stretch.height - first));
        translate(simd, now, &stretch.texels[first..], light);
        (first, unlit) = (0, later);
    }

    let offsets = u16x16::load_array(
        simd,
        std::array::from_fn(|lane| ((lane as u32 * step as u32) >> 8) as u16),
    );
    let bytes: u8x32<S> = offsets.to_bytes();
    let (first_half, second_half) = bytes.split();
    let (fraction, whole) = first_half.deinterleave(second_half);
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
