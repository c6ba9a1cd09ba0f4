//! Following a column across a level flat, where depth and light depend on the row alone.

use fearless_simd::prelude::*;
use fearless_simd::{f32x16, u32x16};

use super::BLOCK;
use super::perspective::{LIGHT_SHIFT, MIN_INVERSE_DEPTH, Sample, first_rows, light_rows};
use crate::surface::Light;

/// Adding this leaves the nearest whole number in a float's low bits, with no conversion.
const ROUNDER: f32 = (3 << 22) as f32;

/// How a level flat recedes up or down the screen.
#[derive(Clone, Copy)]
pub struct PlaneDepth {
    /// The row at which its inverse depth is zero.
    pub horizon: f32,
    pub inverse_depth_per_row: f32,
    pub light: Light,
}

/// Some whole blocks of screen rows on a level flat.
#[derive(Clone, Copy)]
pub struct Rows<'a> {
    pub depths: &'a [f32],
    /// What each row adds to its samples: their light, or the start of a copy that has it.
    pub lights: &'a [Sample],
}

/// The path of one column's rays over a picture, across it and down it, in texels from the
/// middle of the first.
#[derive(Clone, Copy)]
pub struct PlaneRay {
    pub under_eye: [f32; 2],
    pub per_depth: [f32; 2],
    pub per_wave: [f32; 2],
    /// Both are powers of two, so that a mask is the wrap.
    pub size: [u16; 2],
    /// The distance from one column of texels to the next.
    pub stride: u32,
}

pub(super) fn plane_rows_plain(
    depths: &mut [f32],
    lights: &mut [Sample],
    top: i32,
    flat: PlaneDepth,
) {
    for (row, (depth, light)) in (top..).zip(depths.iter_mut().zip(lights)) {
        let inverse_depth =
            ((row as f32 - flat.horizon) * flat.inverse_depth_per_row).max(MIN_INVERSE_DEPTH);
        (*depth, *light) =
            (1.0 / inverse_depth, u32::from(flat.light.row(inverse_depth)) << LIGHT_SHIFT);
    }
}

#[inline(always)]
pub(super) fn plane_rows<S: Simd>(
    simd: S,
    depths: &mut [f32],
    lights: &mut [Sample],
    top: i32,
    flat: PlaneDepth,
) {
    let mut rows = first_rows(simd) + top as f32;
    for (depths, lights) in depths.as_chunks_mut().0.iter_mut().zip(lights.as_chunks_mut().0) {
        let inverse_depth =
            ((rows - flat.horizon) * flat.inverse_depth_per_row).max(MIN_INVERSE_DEPTH);
        let depth = f32x16::splat(simd, 1.0) / inverse_depth;
        let light = match flat.light {
            Light::Row(row) => u32x16::splat(simd, row.into()),
            Light::Fading(shade, falloff) => light_rows(simd, shade, falloff, inverse_depth, depth),
        };
        (*depths, *lights) = (depth.to_array(), (light << LIGHT_SHIFT).to_array());
        rows += BLOCK as f32;
    }
}

pub(super) fn plane_texels_plain(
    samples: &mut [Sample],
    ray: PlaneRay,
    rows: Rows,
    waves: Option<&[f32]>,
) {
    for (row, sample) in samples.iter_mut().enumerate() {
        let [x, y] = [0, 1].map(|axis| {
            let place = rows.depths[row] * ray.per_depth[axis] + ray.under_eye[axis];
            let place = waves.map_or(place, |waves| waves[row] * ray.per_wave[axis] + place);
            (place + ROUNDER).to_bits() & (u32::from(ray.size[axis]) - 1)
        });
        *sample = x * ray.stride + y + rows.lights[row];
    }
}

#[inline(always)]
pub(super) fn plane_texels<S: Simd>(
    simd: S,
    samples: &mut [Sample],
    ray: PlaneRay,
    rows: Rows,
    waves: Option<&[f32]>,
) {
    let PlaneRay { under_eye, per_depth, per_wave, size, stride } = ray;
    let masks = size.map(|texels| u32::from(texels) - 1);
    let blocks = rows.depths.as_chunks().0.iter().zip(rows.lights.as_chunks().0);
    for (index, (block, (depths, lights))) in
        samples.as_chunks_mut().0.iter_mut().zip(blocks).enumerate()
    {
        let depth = f32x16::load_array_ref(simd, depths);
        let mut x = depth * per_depth[0] + under_eye[0];
        let mut y = depth * per_depth[1] + under_eye[1];
        if let Some(waves) = waves {
            let waves = f32x16::from_slice(simd, &waves[index * BLOCK..][..BLOCK]);
            (x, y) = (waves * per_wave[0] + x, waves * per_wave[1] + y);
        }
        let (x, y): (u32x16<S>, u32x16<S>) = ((x + ROUNDER).bitcast(), (y + ROUNDER).bitcast());
        let texel = (x & masks[0]) * stride + (y & masks[1]);
        *block = (texel + u32x16::load_array_ref(simd, lights)).to_array();
    }
}
