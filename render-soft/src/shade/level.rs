//! The depth and light of each screen row on a level flat, worked out once for all its columns.

use engine_core::render::Gradient;

use crate::clip::Span;
use crate::draw::{BLOCK, Loops, Recession, Rows, Sample, Track, light_row_of};
use crate::lit::Lit;
use crate::paint::{Mapping, Texturing};

/// Working space for every row of the screen.
#[derive(Default)]
pub struct LevelRows {
    depths: Vec<f32>,
    lights: Vec<Sample>,
}

impl LevelRows {
    pub fn resize(&mut self, length: usize) {
        self.depths.resize(length, 0.0);
        self.lights.resize(length, 0);
    }
}

pub struct LevelFlat<'a> {
    rows: &'a mut LevelRows,
    /// Its track, but for the part that differs from column to column.
    track: Track,
    per_depth: [Gradient; 2],
}

impl<'a> LevelFlat<'a> {
    /// Measures the rows of `span`.
    pub fn measure(
        loops: Loops,
        texturing: &Texturing,
        span: Span,
        rows: &'a mut LevelRows,
    ) -> Self {
        let Mapping { picture, nearness, u, v } = texturing.mapping;
        let recession = Recession {
            horizon: (-nearness.base / nearness.per_y) as f32,
            nearness_per_row: nearness.per_y as f32,
            light: texturing.light,
        };
        let blocks = span.top as usize..span.bottom as usize + BLOCK - 1;
        loops.measure(
            &mut rows.depths[blocks.clone()],
            &mut rows.lights[blocks],
            span.top,
            recession,
        );

        let size = [picture.width(), picture.height()];
        let texels = [u * size[0].into(), v * size[1].into()];
        let under_eye = texels.map(|texel| texel.per_y / nearness.per_y);
        let sway = texturing.sway.map_or([0.0; 2], |sway| sway.direction);
        let track = Track {
            under_eye: under_eye.map(|texel| (texel - 0.5) as f32),
            per_depth: [0.0; 2],
            per_wave: [0, 1].map(|axis| sway[axis] * f32::from(size[axis])),
            size,
            stride: size[1].into(),
        };
        Self {
            rows,
            track,
            per_depth: [0, 1].map(|axis| texels[axis] - nearness * under_eye[axis]),
        }
    }

    /// The rows of the light table at the top and bottom of `span`, until it is aimed.
    #[inline]
    pub fn light_rows(&self, span: Span) -> [u8; 2] {
        [span.top, span.bottom - 1].map(|y| light_row_of(self.rows.lights[y as usize]))
    }

    /// Makes the samples in `span` point into lit copies, instead of into the picture and its light.
    pub fn aim_at(&mut self, lit: &Lit, span: Span) {
        self.track.stride = lit.stride as u32;
        for light in &mut self.rows.lights[span.rows()] {
            *light = lit.start(light_row_of(*light));
        }
    }

    /// The track of screen column `x`, and the blocks that start with `span`.
    #[inline]
    pub fn follow(&self, x: f64, span: Span) -> (Track, Rows<'_>) {
        let per_depth = self.per_depth.map(|per_depth| per_depth.at(x, 0.0) as f32);
        let (LevelRows { depths, lights }, top) = (&*self.rows, span.top as usize);
        (Track { per_depth, ..self.track }, Rows { depths: &depths[top..], lights: &lights[top..] })
    }
}
