//! The depth and light of each screen row on a level flat, worked out once for all its columns.

use engine_core::render::Gradient;

use crate::clip::Span;
use crate::kernels::{BLOCK, Kernels, PlaneDepth, PlaneRay, Rows, Sample, light_row_of};
use crate::lit_cache::LitCopies;
use crate::surface::{Mapping, Texturing};

/// Working space for every row of the screen.
#[derive(Default)]
pub struct PlaneRowBuffer {
    depths: Vec<f32>,
    lights: Vec<Sample>,
}

impl PlaneRowBuffer {
    pub fn resize(&mut self, length: usize) {
        self.depths.resize(length, 0.0);
        self.lights.resize(length, 0);
    }
}

pub struct LevelPlane<'a> {
    rows: &'a mut PlaneRowBuffer,
    /// Its track, but for the part that differs from column to column.
    ray: PlaneRay,
    per_depth: [Gradient; 2],
}

impl<'a> LevelPlane<'a> {
    /// Measures the rows of `span`.
    pub fn measure(
        kernels: Kernels,
        texturing: &Texturing,
        span: Span,
        rows: &'a mut PlaneRowBuffer,
    ) -> Self {
        let Mapping { picture, inverse_depth, u, v } = texturing.mapping;
        let depth = PlaneDepth {
            horizon: (-inverse_depth.base / inverse_depth.per_y) as f32,
            inverse_depth_per_row: inverse_depth.per_y as f32,
            light: texturing.light,
        };
        let blocks = span.top as usize..span.bottom as usize + BLOCK - 1;
        kernels.plane_rows(
            &mut rows.depths[blocks.clone()],
            &mut rows.lights[blocks],
            span.top,
            depth,
        );

        let size = [picture.width(), picture.height()];
        let texels = [u * size[0].into(), v * size[1].into()];
        let under_eye = texels.map(|texel| texel.per_y / inverse_depth.per_y);
        let ripple = texturing.ripple.map_or([0.0; 2], |ripple| ripple.direction);
        let ray = PlaneRay {
            under_eye: under_eye.map(|texel| (texel - 0.5) as f32),
            per_depth: [0.0; 2],
            per_wave: [0, 1].map(|axis| ripple[axis] * f32::from(size[axis])),
            size,
            stride: size[1].into(),
        };
        Self {
            rows,
            ray,
            per_depth: [0, 1].map(|axis| texels[axis] - inverse_depth * under_eye[axis]),
        }
    }

    /// The rows of the light table at the top and bottom of `span`, until it is aimed.
    #[inline]
    pub fn light_rows(&self, span: Span) -> [u8; 2] {
        [span.top, span.bottom - 1].map(|y| light_row_of(self.rows.lights[y as usize]))
    }

    /// Makes the samples in `span` point into lit copies, instead of into the picture and its light.
    pub fn use_copies(&mut self, lit: &LitCopies, span: Span) {
        self.ray.stride = lit.stride as u32;
        for light in &mut self.rows.lights[span.rows()] {
            *light = lit.start(light_row_of(*light));
        }
    }

    /// The track of screen column `x`, and the blocks that start with `span`.
    #[inline]
    pub fn follow(&self, x: f64, span: Span) -> (PlaneRay, Rows<'_>) {
        let per_depth = self.per_depth.map(|per_depth| per_depth.at(x, 0.0) as f32);
        let (PlaneRowBuffer { depths, lights }, top) = (&*self.rows, span.top as usize);
        (
            PlaneRay { per_depth, ..self.ray },
            Rows { depths: &depths[top..], lights: &lights[top..] },
        )
    }
}
