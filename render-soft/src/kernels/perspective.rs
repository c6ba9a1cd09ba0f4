//! Following a column down a tilted surface, where every pixel has its own depth.

use engine_core::graphics::LightTable;
use engine_core::render::{Falloff, Gradient, Shade};
use fearless_simd::prelude::*;
use fearless_simd::{f32x16, i32x16, u32x16};

use super::BLOCK;
use crate::surface::Mapping;

/// Rows at or past the horizon are drawn as if they were this near.
pub(super) const MIN_INVERSE_DEPTH: f32 = 1e-6;

/// A pixel's place in a picture's pixels, with its row of the light table in the top five bits.
/// Among lit copies it is only a place.
pub type Sample = u32;
pub(super) const LIGHT_SHIFT: u32 = Sample::BITS - 5;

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

/// The same, and quicker, where the picture's places leave a byte clear under the light.
#[inline(always)]
pub fn apply_light_small(sample: Sample, table: &LightTable, colour: u8) -> u8 {
    table.as_flattened()[(sample >> (LIGHT_SHIFT - u8::BITS)) as usize ^ usize::from(colour)]
}

/// The row of the light table that a sample has.
#[inline(always)]
pub fn light_row_of(sample: Sample) -> u8 {
    (sample >> LIGHT_SHIFT) as u8
}

/// Where the rows of a run fall on a picture. Each pair is a first value and its change per row.
#[derive(Clone, Copy)]
pub struct Perspective {
    inverse_depth: [f32; 2],
    across: Axis,
    down: Axis,
}

#[derive(Clone, Copy)]
struct Axis {
    /// The position over the depth, in whole pictures.
    over_depth: [f32; 2],
    /// The shift per unit of wave, in whole pictures.
    ripple: f32,
    texels: u16,
}

impl Perspective {
    /// For a run that starts at pixel (`x`, `top`). `ripple` is in pictures per unit of wave.
    #[inline]
    pub fn new(mapping: &Mapping, x: f64, top: i32, ripple: [f32; 2]) -> Self {
        let down = |value: Gradient| [value.at(x, top.into()) as f32, value.per_y as f32];
        Self {
            inverse_depth: down(mapping.inverse_depth),
            across: Axis {
                over_depth: down(mapping.u),
                ripple: ripple[0],
                texels: mapping.picture.width(),
            },
            down: Axis {
                over_depth: down(mapping.v),
                ripple: ripple[1],
                texels: mapping.picture.height(),
            },
        }
    }

    #[inline]
    pub fn inverse_depth_at(&self, row: usize) -> f32 {
        (self.inverse_depth[0] + self.inverse_depth[1] * row as i32 as f32).max(MIN_INVERSE_DEPTH)
    }
}

impl Axis {
    fn texel_plain(self, row: f32, depth: f32, wave: Option<f32>) -> u32 {
        let place = (row * self.over_depth[1] + self.over_depth[0]) * depth;
        let place = wave.map_or(place, |wave| wave * self.ripple + place);
        (((place - place.floor()) * f32::from(self.texels)) as u32).min(u32::from(self.texels) - 1)
    }

    #[inline(always)]
    fn place<S: Simd>(self, rows: f32x16<S>, depth: f32x16<S>) -> f32x16<S> {
        (rows * self.over_depth[1] + self.over_depth[0]) * depth
    }

    #[inline(always)]
    fn texel<S: Simd>(self, place: f32x16<S>) -> u32x16<S> {
        let texel: i32x16<S> = ((place - place.floor()) * f32::from(self.texels)).to_int();
        texel.cast_unsigned().min(u32::from(self.texels) - 1)
    }

    #[inline(always)]
    fn length(self) -> u32 {
        self.texels.into()
    }
}

#[inline(always)]
pub(super) fn first_rows<S: Simd>(simd: S) -> f32x16<S> {
    f32x16::load_array(simd, [0., 1., 2., 3., 4., 5., 6., 7., 8., 9., 10., 11., 12., 13., 14., 15.])
}

/// What varies along a run besides the texel.
#[derive(Clone, Copy, Default)]
pub struct PerspectiveOptions<'a> {
    /// The wave in each row.
    pub waves: Option<&'a [f32]>,
    /// The light, if samples are to have a row of it.
    pub fade: Option<(Shade, Falloff)>,
}

pub(super) fn perspective_texels_plain(
    samples: &mut [Sample],
    perspective: Perspective,
    options: PerspectiveOptions,
) {
    let Perspective { across, down, .. } = perspective;
    for (row, sample) in samples.iter_mut().enumerate() {
        let (inverse_depth, wave) =
            (perspective.inverse_depth_at(row), options.waves.map(|waves| waves[row]));
        let [x, y] =
            [across, down].map(|axis| axis.texel_plain(row as f32, 1.0 / inverse_depth, wave));
        let light = options.fade.map_or(0, |(shade, falloff)| shade.row(falloff, inverse_depth));
        *sample = (x * down.length() + y) | u32::from(light) << LIGHT_SHIFT;
    }
}

#[inline(always)]
pub(super) fn perspective_texels<S: Simd>(
    simd: S,
    samples: &mut [Sample],
    perspective: Perspective,
    options: PerspectiveOptions,
) {
    let Perspective { across, down, .. } = perspective;
    let mut rows = first_rows(simd);
    for (index, block) in samples.as_chunks_mut::<BLOCK>().0.iter_mut().enumerate() {
        let inverse_depth = (rows * perspective.inverse_depth[1] + perspective.inverse_depth[0])
            .max(MIN_INVERSE_DEPTH);
        let depth = f32x16::splat(simd, 1.0) / inverse_depth;
        let (mut x, mut y) = (across.place(rows, depth), down.place(rows, depth));
        if let Some(waves) = options.waves {
            let waves = f32x16::from_slice(simd, &waves[index * BLOCK..][..BLOCK]);
            (x, y) = (waves * across.ripple + x, waves * down.ripple + y);
        }
        let mut sample = across.texel(x) * down.length() + down.texel(y);
        if let Some((shade, falloff)) = options.fade {
            sample |= light_rows(simd, shade, falloff, inverse_depth, depth) << LIGHT_SHIFT;
        }
        *block = sample.to_array();
        rows += BLOCK as f32;
    }
}

/// [`Shade::row`] for a block.
#[inline(always)]
pub(super) fn light_rows<S: Simd>(
    simd: S,
    shade: Shade,
    falloff: Falloff,
    inverse_depth: f32x16<S>,
    depth: f32x16<S>,
) -> u32x16<S> {
    let boost = if let Falloff::Smooth { reach } = falloff {
        (inverse_depth * reach).min(Falloff::SMOOTH_LIMIT)
    } else {
        let step = (depth * Falloff::STEP_DEPTH.recip()).floor();
        f32x16::splat(simd, Falloff::FIRST_STEP_BOOST) / (step + 1.0)
    };
    let row = i32x16::splat(simd, shade.darkness.into()) - boost.to_int::<i32x16<S>>();
    row.max(0).min(i32::from(Shade::DARKEST_ROW)).cast_unsigned()
}
