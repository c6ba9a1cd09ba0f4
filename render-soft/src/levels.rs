//! The depth and light of each screen row on a level flat, worked out once for all its columns.

use engine_core::render::Gradient;

use crate::clip::Span;
use crate::draw::{BLOCK, Loops, Recession, Rows, Sample, Track};
use crate::paint::{Mapping, PaintId, Texturing};

/// Flats that are remembered at once. Two that share a place only cost time.
const PLACES: usize = 32;

/// The level flats that one view has drawn lately.
#[derive(Default)]
pub struct Levels([Level; PLACES]);

#[derive(Default)]
struct Level {
    flat: Option<Flat>,
    /// The rows that have been measured: whole blocks.
    known: Span,
    depths: Vec<f32>,
    lights: Vec<Sample>,
}

#[derive(Clone, Copy)]
struct Flat {
    paint: PaintId,
    recession: Recession,
    /// Its track, but for the part that differs from column to column.
    track: Track,
    per_depth: [Gradient; 2],
}

impl Levels {
    /// Forgets every flat, and makes room for a picture this high.
    pub fn reset(&mut self, height: usize) {
        for level in &mut self.0 {
            level.flat = None;
            level.depths.resize(height + 2 * BLOCK, 0.0);
            level.lights.resize(height + 2 * BLOCK, 0);
        }
    }

    /// The track of column `x` over a flat, and the blocks that start with `rows`.
    #[inline]
    pub fn follow(
        &mut self,
        loops: Loops,
        (paint, texturing): (PaintId, &Texturing),
        x: f64,
        rows: Span,
    ) -> (Track, Rows<'_>) {
        let level = &mut self.0[paint.0 as usize % PLACES];
        if level.flat.as_ref().is_none_or(|flat| flat.paint != paint) {
            (level.flat, level.known) = (None, Span::default());
        }
        let flat = level.flat.get_or_insert_with(|| Flat::new(paint, texturing));
        let per_depth = flat.per_depth.map(|per_depth| per_depth.at(x, 0.0) as f32);
        let (track, recession) = (Track { per_depth, ..flat.track }, flat.recession);
        if rows.top < level.known.top || rows.bottom > level.known.bottom {
            level.measure(loops, recession, rows);
        }
        let rows = rows.top as usize..;
        (track, Rows { depths: &level.depths[rows.clone()], lights: &level.lights[rows] })
    }
}

impl Level {
    fn measure(&mut self, loops: Loops, recession: Recession, rows: Span) {
        let block = BLOCK as i32;
        let wanted = Span::new(rows.top / block * block, (rows.bottom + block - 1) / block * block);
        if self.known.is_empty() {
            self.known = Span::new(wanted.top, wanted.top);
        }
        let all = wanted.hull(self.known);
        for part in all.around(self.known) {
            let (depths, lights) = (&mut self.depths[part.rows()], &mut self.lights[part.rows()]);
            loops.measure(depths, lights, part.top, recession);
        }
        self.known = all;
    }
}

impl Flat {
    fn new(paint: PaintId, texturing: &Texturing) -> Self {
        let Mapping { picture, nearness, u, v } = texturing.mapping;
        let size = [picture.width(), picture.height()];
        let texels = [u * size[0].into(), v * size[1].into()];
        let under_eye = texels.map(|texel| texel.per_y / nearness.per_y);
        let sway = texturing.sway.map_or([0.0; 2], |sway| sway.direction);
        Self {
            paint,
            recession: Recession {
                horizon: (-nearness.base / nearness.per_y) as f32,
                nearness_per_row: nearness.per_y as f32,
                light: texturing.light,
            },
            track: Track {
                under_eye: under_eye.map(|texel| (texel - 0.5) as f32),
                per_depth: [0.0; 2],
                per_wave: [0, 1].map(|axis| sway[axis] * f32::from(size[axis])),
                size,
            },
            per_depth: [0, 1].map(|axis| texels[axis] - nearness * under_eye[axis]),
        }
    }
}
