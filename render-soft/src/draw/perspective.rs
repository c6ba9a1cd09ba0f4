//! Following a column down a tilted surface, where every pixel has its own depth.

use engine_core::graphics::Picture;
use engine_core::render::{Falloff, Shade};
use fearless_simd::prelude::*;
use fearless_simd::{f32x16, i32x16};

use super::BLOCK;

/// Rows at or past the horizon are drawn as if they were this near.
const FARTHEST: f32 = 1e-6;

/// Where the rows of a run fall on a picture. Each pair is a first value and its change per row.
pub struct Perspective {
    nearness: [f32; 2],
    /// Across and down the picture.
    axes: [Axis; 2],
}

struct Axis {
    /// The position over the depth, in whole pictures.
    over_depth: [f32; 2],
    /// The shift per unit of wave, in whole pictures.
    sway: f32,
    texels: f32,
}

impl Perspective {
    /// `u` and `v` are texels over depth; `sway` is texels per unit of wave.
    #[inline]
    pub fn new(
        picture: &Picture,
        nearness: [f64; 2],
        u: [f64; 2],
        v: [f64; 2],
        sway: [f64; 2],
    ) -> Self {
        let axis = |over_depth: [f64; 2], sway: f64, texels: u16| {
            let scale = f64::from(texels).recip();
            let over_depth = over_depth.map(|value| (value * scale) as f32);
            Axis { over_depth, sway: (sway * scale) as f32, texels: texels.into() }
        };
        let axes = [axis(u, sway[0], picture.width()), axis(v, sway[1], picture.height())];
        Self { nearness: nearness.map(|value| value as f32), axes }
    }

    #[inline]
    pub fn nearness_at(&self, row: usize) -> f32 {
        (self.nearness[0] + self.nearness[1] * row as i32 as f32).max(FARTHEST)
    }

    #[inline(always)]
    fn nearness_of<S: Simd>(&self, rows: f32x16<S>) -> f32x16<S> {
        (rows * self.nearness[1] + self.nearness[0]).max(FARTHEST)
    }
}

impl Axis {
    fn texel_plain(&self, row: f32, depth: f32, wave: Option<f32>) -> u32 {
        let place = (row * self.over_depth[1] + self.over_depth[0]) * depth;
        let place = wave.map_or(place, |wave| wave * self.sway + place);
        (((place - place.floor()) * self.texels) as u32).min(self.texels as u32 - 1)
    }

    #[inline(always)]
    fn texel<S: Simd>(
        &self,
        rows: f32x16<S>,
        depth: f32x16<S>,
        waves: Option<f32x16<S>>,
    ) -> i32x16<S> {
        let mut place = (rows * self.over_depth[1] + self.over_depth[0]) * depth;
        if let Some(waves) = waves {
            place = waves * self.sway + place;
        }
        let texel: i32x16<S> = ((place - place.floor()) * self.texels).to_int();
        texel.max(0).min(self.texels as i32 - 1)
    }
}

#[inline(always)]
fn first_rows<S: Simd>(simd: S) -> f32x16<S> {
    f32x16::load_array(simd, [0., 1., 2., 3., 4., 5., 6., 7., 8., 9., 10., 11., 12., 13., 14., 15.])
}

pub(super) fn locate_plain(places: &mut [u32], perspective: &Perspective, waves: Option<&[f32]>) {
    let [across, down] = &perspective.axes;
    for (row, place) in places.iter_mut().enumerate() {
        let (depth, wave) = (1.0 / perspective.nearness_at(row), waves.map(|waves| waves[row]));
        let [x, y] = [across, down].map(|axis| axis.texel_plain(row as f32, depth, wave));
        *place = x * down.texels as u32 + y;
    }
}

#[inline(always)]
pub(super) fn locate<S: Simd>(
    simd: S,
    places: &mut [u32],
    perspective: &Perspective,
    waves: Option<&[f32]>,
) {
    let [across, down] = &perspective.axes;
    let mut rows = first_rows(simd);
    for (index, block) in places.as_chunks_mut::<BLOCK>().0.iter_mut().enumerate() {
        let depth = f32x16::splat(simd, 1.0) / perspective.nearness_of(rows);
        let waves = waves.map(
            #[inline(always)]
            |waves| f32x16::from_slice(simd, &waves[index * BLOCK..][..BLOCK]),
        );
        let place =
            across.texel(rows, depth, waves) * down.texels as i32 + down.texel(rows, depth, waves);
        *block = place.cast_unsigned().to_array();
        rows += BLOCK as f32;
    }
}

pub(super) fn light_rows_plain(
    light_rows: &mut [u32],
    perspective: &Perspective,
    shade: Shade,
    falloff: Falloff,
) {
    for (row, light_row) in light_rows.iter_mut().enumerate() {
        *light_row = shade.row(falloff, perspective.nearness_at(row)).into();
    }
}

#[inline(always)]
pub(super) fn light_rows<S: Simd>(
    simd: S,
    light_rows: &mut [u32],
    perspective: &Perspective,
    shade: Shade,
    falloff: Falloff,
) {
    let mut rows = first_rows(simd);
    for block in light_rows.as_chunks_mut::<BLOCK>().0 {
        let nearness = perspective.nearness_of(rows);
        let boost = if let Falloff::Smooth { reach } = falloff {
            (nearness * reach).min(Falloff::SMOOTH_LIMIT)
        } else {
            let step = (f32x16::splat(simd, 1.0) / (nearness * Falloff::STEP_DEPTH)).floor();
            f32x16::splat(simd, Falloff::FIRST_STEP_BOOST) / (step + 1.0)
        };
        let row = i32x16::splat(simd, shade.darkness.into()) - boost.to_int::<i32x16<S>>();
        *block = row.max(0).min(i32::from(Shade::DARKEST_ROW)).cast_unsigned().to_array();
        rows += BLOCK as f32;
    }
}
