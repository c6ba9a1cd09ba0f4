//! Following a run down a slope or a tilted sprite, where every pixel has its own depth.

use engine_core::render::{Falloff, Gradient, Shade};
use fearless_simd::prelude::*;
use fearless_simd::{f32x16, i32x16, u32x16};

use super::block::HALF;
use super::sample::{LIGHT_SHIFT, MIN_INVERSE_DEPTH, Sample, copy_starts, light_rows};
use crate::surface::Mapping;

/// Adding this leaves the nearest whole number in a float's low bits, with no conversion.
const ROUNDER: f32 = (3 << 22) as f32;

/// Where the rows of a run fall on a picture, and how they are lit.
#[derive(Clone, Copy)]
pub struct Perspective<'a> {
    /// In the first row, and its change per row.
    inverse_depth: [f32; 2],
    /// Across the picture and down it.
    axes: [Axis; 2],
    /// Whether both sides are powers of two, so that a mask is the wrap.
    wraps_by_mask: bool,
    /// The wave in each row from the first.
    waves: Option<&'a [f32]>,
    /// The distance from one column of texels to the next.
    pub stride: u32,
    pub light: SampleLight<'a>,
}

/// What a pixel's light adds to its sample.
#[derive(Clone, Copy)]
pub enum SampleLight<'a> {
    /// The same for all, such as the start of a lit copy.
    Constant(u32),
    /// Its row of the light table.
    Rows(Shade, Falloff),
    /// The start of the lit copy for that row.
    Copies(Shade, Falloff, &'a [u32]),
}

/// Positions are in texels from the middle of the first if a mask wraps them, and otherwise in
/// whole pictures.
#[derive(Clone, Copy)]
struct Axis {
    /// The position over the depth in the first row, and its change per row.
    over_depth: [f32; 2],
    /// The shift per unit of wave.
    per_wave: f32,
    texels: u32,
}

impl<'a> Perspective<'a> {
    /// An unlit run that starts at pixel (`x`, `top`). `ripple` is the wave in each row, and the
    /// shift per unit of it in whole pictures.
    #[inline]
    pub fn new(
        mapping: &Mapping<'a>,
        [x, top]: [f64; 2],
        ripple: Option<(&'a [f32], [f32; 2])>,
    ) -> Self {
        let &Mapping { picture, inverse_depth, u, v } = mapping;
        let wraps_by_mask = picture.pixels().len().is_power_of_two();
        let down = |value: Gradient| [value.at(x, top), value.per_y];
        let (inverse_depth, per_wave) = (down(inverse_depth), ripple.map_or([0.0; 2], |it| it.1));
        let axis = |position: Gradient, texels: u16, per_wave: f32| {
            let (scale, origin) = if wraps_by_mask { (texels.into(), 0.5) } else { (1.0, 0.0) };
            let position = down(position);
            let scaled = |n: usize| (position[n] * scale - inverse_depth[n] * origin) as f32;
            let over_depth = [scaled(0), scaled(1)];
            Axis { over_depth, per_wave: per_wave * scale as f32, texels: texels.into() }
        };
        Self {
            inverse_depth: inverse_depth.map(|value| value as f32),
            axes: [axis(u, picture.width(), per_wave[0]), axis(v, picture.height(), per_wave[1])],
            wraps_by_mask,
            waves: ripple.map(|it| it.0),
            stride: picture.height().into(),
            light: SampleLight::Constant(0),
        }
    }

    #[inline]
    pub fn inverse_depth_at(&self, row: usize) -> f32 {
        (self.inverse_depth[0] + self.inverse_depth[1] * row as i32 as f32).max(MIN_INVERSE_DEPTH)
    }
}

impl Axis {
    #[inline(always)]
    fn wrap_by_mask<S: Simd>(&self, position: f32x16<S>) -> u32x16<S> {
        (position + ROUNDER).bitcast::<u32x16<S>>() & (self.texels - 1)
    }

    #[inline(always)]
    fn wrap<S: Simd>(&self, position: f32x16<S>) -> u32x16<S> {
        let texel: i32x16<S> = ((position - position.floor()) * self.texels as f32).to_int();
        texel.cast_unsigned().min(self.texels - 1)
    }
}

pub(super) fn samples_plain(samples: &mut [Sample], run: &Perspective) {
    for (row, sample) in samples.iter_mut().enumerate() {
        let inverse_depth = run.inverse_depth_at(row);
        let [x, y] = run.axes.map(|Axis { over_depth, per_wave, texels }| {
            let position = (row as f32 * over_depth[1] + over_depth[0]) * (1.0 / inverse_depth);
            let position = run.waves.map_or(position, |waves| waves[row] * per_wave + position);
            match run.wraps_by_mask {
                true => (position + ROUNDER).to_bits() & (texels - 1),
                false => (((position - position.floor()) * texels as f32) as u32).min(texels - 1),
            }
        });
        let light = match run.light {
            SampleLight::Constant(start) => start,
            SampleLight::Rows(shade, falloff) => {
                u32::from(shade.row(falloff, inverse_depth)) << LIGHT_SHIFT
            }
            SampleLight::Copies(shade, falloff, starts) => {
                starts[usize::from(shade.row(falloff, inverse_depth))]
            }
        };
        *sample = x * run.stride + y + light;
    }
}

#[inline(always)]
pub(super) fn samples<S: Simd>(simd: S, samples: &mut [Sample], run: &Perspective) {
    let &Perspective { inverse_depth: [first, per_row], axes: [across, down], .. } = run;
    let mut rows = f32x16::from_fn(simd, |lane| lane as f32);
    for (index, samples) in samples.as_chunks_mut::<HALF>().0.iter_mut().enumerate() {
        let inverse_depth = (rows * per_row + first).max(MIN_INVERSE_DEPTH);
        let depth = f32x16::splat(simd, 1.0) / inverse_depth;
        let mut x = (rows * across.over_depth[1] + across.over_depth[0]) * depth;
        let mut y = (rows * down.over_depth[1] + down.over_depth[0]) * depth;
        if let Some(waves) = run.waves {
            let waves = f32x16::from_slice(simd, &waves[index * HALF..][..HALF]);
            (x, y) = (waves * across.per_wave + x, waves * down.per_wave + y);
        }
        let (x, y) = match run.wraps_by_mask {
            true => (across.wrap_by_mask(x), down.wrap_by_mask(y)),
            false => (across.wrap(x), down.wrap(y)),
        };
        let light = match run.light {
            SampleLight::Constant(start) => u32x16::splat(simd, start),
            SampleLight::Rows(shade, falloff) => {
                light_rows(shade, falloff, inverse_depth) << LIGHT_SHIFT
            }
            SampleLight::Copies(shade, falloff, starts) => {
                copy_starts(light_rows(shade, falloff, inverse_depth), starts)
            }
        };
        *samples = (x * run.stride + y + light).to_array();
        rows += HALF as f32;
    }
}
