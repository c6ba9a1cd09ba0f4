//! Level planes, where depth and light depend on the screen row alone, and the texture moves along
//! a row by equal steps.

use engine_core::render::Gradient;
use fearless_simd::prelude::*;
use fearless_simd::{f32x16, u32x16};

use super::block::{BLOCK, HALF};
use super::sample::{LIGHT_SHIFT, MIN_INVERSE_DEPTH, Sample, copy_starts, light_rows};
use crate::batch::ColumnRun;
use crate::canvas::STRIP_WIDTH;
use crate::clip::Span;
use crate::surface::{Light, Mapping};

/// Texture positions are texels in fixed point, with this many bits of fraction. They wrap.
pub const FRACTION_BITS: u32 = 15;
pub const ONE_TEXEL: u32 = 1 << FRACTION_BITS;

/// The strip column that positions are exact in, which halves the error of stepping.
pub const MIDDLE: u32 = STRIP_WIDTH as u32 / 2;

/// The part of a level plane that is in one strip. Its picture's sides are powers of two.
pub struct Plane<'a> {
    /// Holds the rows of all its runs.
    span: Span,
    /// The row at which its inverse depth is zero.
    horizon: f64,
    inverse_depth_per_row: f64,
    /// Across the picture and down it.
    axes: [Axis; 2],
    light: Light,
    /// The wave in each row of the screen, and in a block more.
    waves: Option<&'a [f32]>,
    /// The distance from one column of texels to the next.
    pub stride: u32,
    /// Where the copy for each row of the light table starts. Without them, samples have the row.
    pub starts: Option<&'a [u32]>,
}

/// One coordinate of the picture, in texels.
#[derive(Clone, Copy)]
struct Axis {
    under_eye: f64,
    /// Along the ray of the [`MIDDLE`] column.
    per_depth: f64,
    /// From one column to the next, for each unit of depth.
    per_column: f64,
    per_wave: f64,
    mask: u32,
}

impl Axis {
    /// The position in the [`MIDDLE`] column, and its step to the next.
    #[inline(always)]
    fn at(&self, depth: f64, wave: f32) -> (u32, u32) {
        /// Adding this leaves a fixed-point number in a float's low bits, with no slow conversion.
        const ROUNDER: f64 = (3_u64 << (51 - FRACTION_BITS)) as f64;
        const LONGEST_STEP: f64 = (i32::MAX >> FRACTION_BITS) as f64;
        let position = depth * self.per_depth + self.under_eye + f64::from(wave) * self.per_wave;
        let step = (depth * self.per_column).clamp(-LONGEST_STEP, LONGEST_STEP);
        ((position + ROUNDER).to_bits() as u32, (step + ROUNDER).to_bits() as u32)
    }
}

impl<'a> Plane<'a> {
    /// For `span` of the strip that starts at screen column `left`. `ripple` is the wave in each
    /// screen row, and the shift per unit of it in whole pictures.
    pub fn new(
        &Mapping { picture, inverse_depth, u, v }: &Mapping,
        light: Light,
        (left, span): (usize, Span),
        ripple: Option<(&'a [f32], [f32; 2])>,
    ) -> Self {
        let per_wave = ripple.map_or([0.0; 2], |it| it.1);
        let axis = |position: Gradient, texels: u16, per_wave: f32| {
            let position = position * texels.into();
            let under_eye = position.per_y / inverse_depth.per_y;
            let per_depth = position - inverse_depth * under_eye;
            Axis {
                under_eye,
                per_depth: per_depth.at(left as f64 + f64::from(MIDDLE), 0.0),
                per_column: per_depth.per_x,
                per_wave: f64::from(per_wave) * f64::from(texels),
                mask: u32::from(texels) - 1,
            }
        };
        Self {
            span,
            horizon: -inverse_depth.base / inverse_depth.per_y,
            inverse_depth_per_row: inverse_depth.per_y,
            axes: [axis(u, picture.width(), per_wave[0]), axis(v, picture.height(), per_wave[1])],
            light,
            waves: ripple.map(|it| it.0),
            stride: picture.height().into(),
            starts: None,
        }
    }

    /// The rows of the light table at its top and bottom.
    pub fn light_range(&self) -> [u8; 2] {
        [self.span.top, self.span.bottom - 1]
            .map(|y| self.light.row(self.inverse_depth_for_light(y)))
    }

    /// Rows outside its span repeat the nearest one inside.
    #[inline(always)]
    fn nearest_row(&self, y: i32) -> i32 {
        y.max(self.span.top).min(self.span.bottom - 1)
    }

    #[inline(always)]
    fn depth(&self, y: i32) -> f64 {
        let inverse_depth = (f64::from(y) - self.horizon) * self.inverse_depth_per_row;
        let least = f64::from(MIN_INVERSE_DEPTH);
        if inverse_depth > least { inverse_depth } else { least }.recip()
    }

    /// In single precision, so that a row exactly between two steps of light rounds as it does in
    /// the hardware renderer.
    #[inline(always)]
    fn inverse_depth_for_light(&self, y: i32) -> f32 {
        let (horizon, per_row) = (self.horizon as f32, self.inverse_depth_per_row as f32);
        ((y as f32 - horizon) * per_row).max(MIN_INVERSE_DEPTH)
    }
}

/// What is the same across the strip in each screen row of a [`Plane`]. It is filled in for the
/// plane's span, rounded out to whole blocks.
#[derive(Default)]
pub struct PlaneRows {
    /// For each axis of the picture, the position in the [`MIDDLE`] column.
    pub(super) positions: [Vec<u32>; 2],
    /// Its step from one column to the next.
    pub(super) steps: [Vec<u32>; 2],
    /// What the row's light adds to its samples.
    lights: Vec<Sample>,
    masks: [u32; 2],
    pub(super) stride: u32,
}

impl PlaneRows {
    /// The greatest step in the block of rows from `top`. Steps grow towards one end of it.
    #[inline]
    pub(super) fn longest_step(&self, top: usize) -> u32 {
        let length = |steps: &[u32], y: usize| steps[y].cast_signed().unsigned_abs();
        let [u, v] =
            self.steps.each_ref().map(|it| length(it, top).max(length(it, top + BLOCK - 1)));
        u.max(v)
    }

    /// Whether texels are wide enough in the block of rows from `top` for magnifying to pay.
    pub fn is_magnified(&self, top: usize) -> bool {
        self.longest_step(top) <= ONE_TEXEL / 2
    }

    pub fn memory_bytes(&self) -> usize {
        5 * size_of_val(&self.lights[..])
    }

    /// Fills in all but the light of the block of rows from `top`, and returns their inverse
    /// depths.
    #[inline(always)]
    fn fill_block(&mut self, plane: &Plane, top: usize) -> [f32; BLOCK] {
        let waves = plane.waves.and_then(|waves| waves[top..].first_chunk());
        let (waves, mut inverse_depths) = (waves.unwrap_or(&[0.0; BLOCK]), [0.0; BLOCK]);
        let [mut u, mut v, mut u_step, mut v_step] = [[0; BLOCK]; 4];
        for lane in 0..BLOCK {
            let y = plane.nearest_row((top + lane) as i32);
            let depth = plane.depth(y);
            (u[lane], u_step[lane]) = plane.axes[0].at(depth, waves[lane]);
            (v[lane], v_step[lane]) = plane.axes[1].at(depth, waves[lane]);
            inverse_depths[lane] = plane.inverse_depth_for_light(y);
        }
        for (axis, (positions, steps)) in [(u, u_step), (v, v_step)].iter().enumerate() {
            self.positions[axis][top..][..BLOCK].copy_from_slice(positions);
            self.steps[axis][top..][..BLOCK].copy_from_slice(steps);
        }
        inverse_depths
    }

    /// Makes room for `plane`, and returns the first row of each of its blocks.
    fn start(&mut self, plane: &Plane) -> impl Iterator<Item = usize> + use<> {
        let length = self.lights.len().max(plane.span.bottom as usize + 2 * BLOCK);
        let lists = self.positions.iter_mut().chain(&mut self.steps).chain([&mut self.lights]);
        lists.for_each(|list| list.resize(length, 0));
        (self.masks, self.stride) = (plane.axes.map(|axis| axis.mask), plane.stride);
        plane.span.blocks()
    }

    pub(super) fn sample_plain(&self, x: u32, y: usize) -> Sample {
        let [u, v] = [0, 1].map(|axis| {
            let moved = self.steps[axis][y].wrapping_mul(x.wrapping_sub(MIDDLE));
            (self.positions[axis][y].wrapping_add(moved) >> FRACTION_BITS) & self.masks[axis]
        });
        (u * self.stride + v).wrapping_add(self.lights[y])
    }

    /// The rows from `top` down, for a vector loop.
    #[inline(always)]
    pub(super) fn halves(&self, top: usize, count: usize) -> Halves<'_> {
        #[inline(always)]
        fn of(list: &[u32], top: usize, count: usize) -> &[[u32; HALF]] {
            &list[top..].as_chunks().0[..count]
        }
        let Self { positions: [u, v], steps: [u_step, v_step], lights, .. } = self;
        Halves {
            positions: [of(u, top, count), of(v, top, count)],
            steps: [of(u_step, top, count), of(v_step, top, count)],
            lights: of(lights, top, count),
            masks: self.masks,
            stride: self.stride,
        }
    }
}

/// Some [`PlaneRows`], in halves of blocks.
pub(super) struct Halves<'a> {
    pub positions: [&'a [[u32; HALF]]; 2],
    pub steps: [&'a [[u32; HALF]]; 2],
    lights: &'a [[Sample; HALF]],
    masks: [u32; 2],
    stride: u32,
}

impl Halves<'_> {
    /// The samples of one half in strip column `x`, with `back` taken off their positions.
    #[inline(always)]
    pub fn samples<S: Simd>(&self, simd: S, half: usize, x: u32, back: [u32; 2]) -> [Sample; HALF] {
        let (u, v) =
            (self.texels(simd, 0, half, x, back[0]), self.texels(simd, 1, half, x, back[1]));
        (u * self.stride + v + u32x16::load_array_ref(simd, &self.lights[half])).to_array()
    }

    #[inline(always)]
    fn texels<S: Simd>(&self, simd: S, axis: usize, half: usize, x: u32, back: u32) -> u32x16<S> {
        let moved = u32x16::load_array_ref(simd, &self.steps[axis][half]) * x.wrapping_sub(MIDDLE);
        let position = u32x16::load_array_ref(simd, &self.positions[axis][half]) + moved - back;
        (position >> FRACTION_BITS) & self.masks[axis]
    }
}

pub(super) fn fill_rows_plain(rows: &mut PlaneRows, plane: &Plane) {
    for top in rows.start(plane) {
        let inverse_depths = rows.fill_block(plane, top);
        for (light, inverse_depth) in rows.lights[top..].iter_mut().zip(inverse_depths) {
            let row = plane.light.row(inverse_depth);
            *light = plane.starts.map_or(u32::from(row) << LIGHT_SHIFT, |it| it[usize::from(row)]);
        }
    }
}

#[inline(always)]
pub(super) fn fill_rows<S: Simd>(simd: S, rows: &mut PlaneRows, plane: &Plane) {
    for top in rows.start(plane) {
        let inverse_depths = rows.fill_block(plane, top);
        let lights = rows.lights[top..].as_chunks_mut().0.iter_mut();
        for (lights, &inverse_depths) in lights.zip(inverse_depths.as_chunks().0) {
            let rows = match plane.light {
                Light::Row(row) => u32x16::splat(simd, row.into()),
                Light::Fading(shade, falloff) => {
                    light_rows(shade, falloff, f32x16::load_array(simd, inverse_depths))
                }
            };
            *lights = match plane.starts {
                Some(starts) => copy_starts(rows, starts).to_array(),
                None => (rows << LIGHT_SHIFT).to_array(),
            };
        }
    }
}

pub(super) fn samples_plain(
    (runs, span): (&[ColumnRun], Span),
    rows: &PlaneRows,
    samples: &mut [Sample],
    mut draw: impl FnMut(&ColumnRun, &[Sample]),
) {
    for run in runs.iter().filter_map(|run| run.within(span)) {
        let samples = &mut samples[..run.rows.rows().len()];
        run.rows.rows().zip(&mut *samples).for_each(|(y, it)| *it = rows.sample_plain(run.x, y));
        draw(&run, samples);
    }
}

#[inline(always)]
pub(super) fn samples<S: Simd>(
    simd: S,
    (runs, span): (&[ColumnRun], Span),
    rows: &PlaneRows,
    samples: &mut [Sample],
    mut draw: impl FnMut(&ColumnRun, &[Sample]),
) {
    let (top, samples) = (span.top as usize / HALF, samples.as_chunks_mut().0);
    let count = (span.bottom as usize).div_ceil(HALF) - top;
    let (halves, samples) = (rows.halves(top * HALF, count), &mut samples[..count]);
    for run in runs.iter().filter_map(|run| run.within(span)) {
        let own = run.rows.top as usize - top * HALF..run.rows.bottom as usize - top * HALF;
        let touched = own.start / HALF..own.end.div_ceil(HALF).min(count);
        for (half, samples) in touched.clone().zip(&mut samples[touched]) {
            *samples = halves.samples(simd, half, run.x, [0; 2]);
        }
        draw(&run, &samples.as_flattened()[own]);
    }
}
