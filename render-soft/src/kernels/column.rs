//! Stretching one column of a picture.

use engine_core::graphics::Picture;
use fearless_simd::prelude::*;
use fearless_simd::{u8x16, u8x32, u8x64, u16x16, u32x16};

use super::table::{Table, WIDE, fill_wide, has_wide_shuffle, translate};
use super::{BLOCK, fill};

/// The most texels that a pixel may step over, for a block to be shuffled out of them.
pub const MAX_TEXELS_PER_PIXEL: usize = 2;

/// The texels that such a block is made from.
pub const WINDOW: usize = MAX_TEXELS_PER_PIXEL * BLOCK;

const NO_INPUTS: &[()] = &[(); usize::MAX];

/// A column of texels, and where the pixels of a run fall on it. It wraps.
#[derive(Clone, Copy)]
pub struct TextureColumn<'a> {
    /// Which of the picture's columns it is.
    pub column: usize,
    /// The picture's pixels from the top of the column on. Vector loops read past its bottom.
    texels: &'a [u8],
    height: usize,
    /// The first pixel's place as a fraction of the column, so that overflow is the wrap.
    start: u32,
    /// The step from one pixel to the next, likewise.
    stride: u32,
}

impl<'a> TextureColumn<'a> {
    /// Starts at (`u`, `v`) and goes down by `step` a pixel, all in whole pictures.
    #[inline]
    pub fn new(picture: &'a Picture, u: f64, v: f64, step: f64) -> Self {
        let fraction = |pictures: f64| (pictures * (1_u64 << 32) as f64) as i64 as u32;
        let height = usize::from(picture.height());
        let column = ((u64::from(fraction(u)) * u64::from(picture.width())) >> 32) as usize;
        let texels = &picture.pixels()[column * height..];
        Self { column, texels, height, start: fraction(v), stride: fraction(step) }
    }

    /// Whether a run is long enough, and its texels tall enough, for byte shuffles.
    #[inline]
    fn shuffles(&self, pixels: usize) -> bool {
        pixels >= BLOCK && self.step() < (MAX_TEXELS_PER_PIXEL as u64) << 16
    }

    /// Texels per pixel, in 65536ths.
    #[inline]
    fn step(&self) -> u64 {
        (u64::from(self.stride) * self.height as u64) >> 16
    }

    /// How far a block's `lane` is from its first pixel, in 256ths of a texel.
    #[inline]
    fn offset(&self, lane: usize) -> u16 {
        ((lane as u32 * self.step() as u32) >> 8) as u16
    }

    /// How far into some colours a pixel is, likewise.
    #[inline]
    fn place(&self, pixel: usize, layout: Layout) -> usize {
        let place = u64::from(self.start) + pixel as u64 * u64::from(self.stride);
        let in_texels = |place: u64| ((place * self.height as u64) >> 24) as usize;
        match layout {
            Layout::Column => in_texels(u64::from(place as u32)),
            Layout::Run => in_texels(place) - (in_texels(self.start.into()) & !0xFF),
        }
    }

    /// Sets each pixel to the `colour` of its row.
    #[inline(always)]
    fn walk(&self, pixels: &mut [u8], colour: impl Fn(usize) -> u8) {
        let &TextureColumn { height, start: mut place, stride, .. } = self;
        fill(pixels, NO_INPUTS, |(), _| {
            let row = ((place >> 16) as usize * height) >> 16;
            place = place.wrapping_add(stride);
            colour(row)
        });
    }
}

/// Which of a column's texels some colours stand for.
#[derive(Clone, Copy)]
enum Layout {
    /// All of them, from its top.
    Column,
    /// Those of one run, from its first and through every repeat.
    Run,
}

/// Where the colours of a column come from.
#[derive(Clone, Copy)]
pub enum Source<'a> {
    /// They are its texels.
    Unlit,
    /// Its texels, looked up in a row of a light table.
    Light(&'a [u8; 256]),
    /// A copy of it that is lit already, and goes on for a [`WINDOW`] past its bottom.
    Lit(&'a [u8]),
}

pub(super) fn draw_plain(pixels: &mut [u8], texture: &TextureColumn, source: Source) {
    let colour = |row: usize| match source {
        Source::Unlit => texture.texels[row],
        Source::Light(light) => light[usize::from(texture.texels[row])],
        Source::Lit(column) => column[row],
    };
    if !texture.shuffles(pixels.len()) {
        return texture.walk(pixels, colour);
    }
    let last = pixels.len() - BLOCK;
    for first in (0..last).step_by(BLOCK).chain([last]) {
        for (lane, pixel) in pixels[first..][..BLOCK].iter_mut().enumerate() {
            let place = texture.place(first, Layout::Column) + usize::from(texture.offset(lane));
            *pixel = colour((place >> 8) % texture.height);
        }
    }
}

#[inline(always)]
pub(super) fn draw<S: Simd>(
    simd: S,
    pixels: &mut [u8],
    texture: &TextureColumn,
    source: Source,
    buffer: &mut [u8],
) {
    match (source, texture.shuffles(pixels.len())) {
        (Source::Lit(column), true) => magnify(simd, pixels, texture, column, Layout::Column),
        (Source::Lit(column), false) => pick(pixels, texture, column),
        (Source::Unlit, false) => pick(pixels, texture, texture.texels),
        (Source::Light(light), false) => sample(simd, pixels, texture, light, buffer),
        (Source::Unlit | Source::Light(_), true) => {
            let mut top = texture.place(0, Layout::Column) >> 8;
            let mut rest = &mut buffer[..=texture.place(pixels.len() - 1, Layout::Run) >> 8];
            while !rest.is_empty() {
                let (repeat, later) = rest.split_at_mut(rest.len().min(texture.height - top));
                match source {
                    Source::Light(light) => translate(simd, repeat, &texture.texels[top..], light),
                    _ => repeat.copy_from_slice(&texture.texels[top..][..repeat.len()]),
                }
                (top, rest) = (0, later);
            }
            magnify(simd, pixels, texture, buffer, Layout::Run);
        }
    }
}

/// Takes each pixel from `colours` in turn.
#[inline(always)]
fn pick(pixels: &mut [u8], texture: &TextureColumn, colours: &[u8]) {
    match colours.first_chunk::<{ 1 << u16::BITS }>() {
        // No row is past the end of this, so none needs checking.
        Some(colours) => texture.walk(pixels, |row| colours[usize::from(row as u16)]),
        None => texture.walk(pixels, |row| colours[row]),
    }
}

/// Works out each pixel's row as a byte, which needs no bounds check in a table of 256. With a
/// wide shuffle, the column and its light stay in registers.
#[inline(always)]
fn sample<S: Simd>(
    simd: S,
    pixels: &mut [u8],
    texture: &TextureColumn,
    light: &[u8; 256],
    buffer: &mut [u8],
) {
    let &TextureColumn { texels, height, start, stride, .. } = texture;
    let Some(texels) =
        texels.first_chunk::<256>().filter(|_| height <= 256 && pixels.len() >= BLOCK)
    else {
        return texture.walk(pixels, |row| light[usize::from(texels[row])]);
    };
    let mut places =
        u32x16::load_array(simd, std::array::from_fn(|lane| 4 * lane as u32)) * stride + start;
    if has_wide_shuffle(simd.level()) {
        let (texels, light) = (Table::load(simd, texels), Table::load(simd, light));
        return fill_wide(
            pixels,
            #[inline(always)]
            || light.get(texels.get(next_rows(&mut places, texture))),
        );
    }
    let rows = &mut buffer[..pixels.len().next_multiple_of(WIDE)];
    fill_wide(
        rows,
        #[inline(always)]
        || next_rows(&mut places, texture),
    );
    fill(pixels, rows, |row, _| light[usize::from(texels[usize::from(row)])]);
}

/// The rows of [`WIDE`] pixels. Each lane of `places` works out four, one in each of its bytes.
#[inline(always)]
fn next_rows<S: Simd>(
    places: &mut u32x16<S>,
    &TextureColumn { height, stride, .. }: &TextureColumn,
) -> u8x64<S> {
    let mut rows = u32x16::splat(places.simd, 0);
    for byte in 0..4 {
        rows |=
            ((((*places + stride.wrapping_mul(byte)) >> 16) * height as u32) >> 16) << (8 * byte);
    }
    *places += stride.wrapping_mul(WIDE as u32);
    rows.to_bytes()
}

/// Makes each block of pixels from its few `colours`, with one byte shuffle or two. The last block
/// overlaps the one before it, so that none is cut short.
#[inline(always)]
fn magnify<S: Simd>(
    simd: S,
    pixels: &mut [u8],
    &texture: &TextureColumn,
    colours: &[u8],
    layout: Layout,
) {
    let offsets: u8x32<S> = u16x16::from_fn(simd, |lane| texture.offset(lane)).to_bytes();
    let (first_half, second_half) = offsets.split();
    let (fraction, whole) = first_half.deinterleave(second_half);
    let lanes = Lanes { whole, room: !fraction, is_magnified: texture.step() < 1 << 16 };
    for (index, block) in pixels.as_chunks_mut().0.iter_mut().enumerate() {
        *block = lanes.shuffle(colours, texture.place(index * BLOCK, layout));
    }
    let last = pixels.len() - BLOCK;
    pixels[last..].copy_from_slice(&lanes.shuffle(colours, texture.place(last, layout)));
}

/// How far each pixel of a block is from the first.
struct Lanes<S: Simd> {
    whole: u8x16<S>,
    /// The 256ths that it may move and stay in the same texel.
    room: u8x16<S>,
    is_magnified: bool,
}

impl<S: Simd> Lanes<S> {
    /// The block that starts `place` 256ths into `colours`.
    #[inline(always)]
    fn shuffle(&self, colours: &[u8], place: usize) -> [u8; BLOCK] {
        let rows = self.room.simd_lt(place as u8).select(self.whole + 1, self.whole);
        let (upper, lower) = colours[place >> 8..(place >> 8) + WINDOW].split_at(BLOCK);
        let (upper, lower) =
            (u8x16::from_slice(rows.simd, upper), u8x16::from_slice(rows.simd, lower));
        match self.is_magnified {
            true => upper.swizzle_dyn(rows).to_array(),
            false => upper.concat_swizzle_dyn(lower, rows).to_array(),
        }
    }
}
