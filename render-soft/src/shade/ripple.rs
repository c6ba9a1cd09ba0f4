//! The ripple of water, row by row.

use engine_core::render::{Camera, Ripple};

use crate::batch::ColumnRun;
use crate::canvas::Strip;
use crate::clip::Span;
use crate::frame_context::FrameContext;
use crate::kernels::{BLOCK, MAX_WAVE_HEIGHT};
use crate::surface::Texturing;

/// The waves of each height of water met so far in a picture.
#[derive(Default)]
pub struct RippleCache {
    clearances: Vec<f64>,
    /// For each of those, the wave in every screen row.
    heights: Vec<f32>,
    /// The same in whole rows, counted from [`MAX_WAVE_HEIGHT`] rows up.
    shifts: Vec<u8>,
    /// The pixels under one run.
    background: Vec<u8>,
}

impl RippleCache {
    pub fn clear(&mut self) {
        self.clearances.clear();
        self.heights.clear();
        self.shifts.clear();
    }

    /// Bends what is under `runs` if they are see-through water. Returns the wave in each screen
    /// row and a block more, and the shift of the texture for each unit of it.
    pub fn apply(
        &mut self,
        frame: &FrameContext,
        strip: &mut Strip,
        (texturing, runs): (&Texturing, &[ColumnRun]),
        in_portal: bool,
    ) -> Option<(&[f32], [f32; 2])> {
        let ripple = texturing.ripple?;
        let start = self.find(ripple.clearance, &frame.camera, frame.scene.smooth_time());
        for run in runs.iter().filter(|_| texturing.refracts()) {
            let readable = if in_portal { run.rows } else { Span::new(0, strip.height as i32) };
            self.copy_background(strip.column(run.x as usize), run.rows, readable);
            let shifts = &self.shifts[start + run.rows.top as usize..];
            frame.kernels.refract(run.blocks(strip), &self.background, shifts);
        }
        Some((&self.heights[start..], ripple.direction))
    }

    /// Where the waves start for water that the eye is `clearance` above.
    fn find(&mut self, clearance: f64, camera: &Camera, time: f64) -> usize {
        let length = camera.size.height() as usize + BLOCK;
        let known = self.clearances.iter().position(|&known| known == clearance);
        let index = known.unwrap_or_else(|| {
            let horizon = camera.for_flats().centre.y;
            for row in 0..length {
                let depth =
                    (clearance * camera.focal).abs() / (row as f64 - horizon).abs().max(0.5);
                let wave = Ripple::wave(time, depth);
                self.heights.push(wave as f32);
                self.shifts.push((wave + MAX_WAVE_HEIGHT as f64) as u8);
            }
            self.clearances.push(clearance);
            self.clearances.len() - 1
        });
        index * length
    }

    /// Copies `rows` and all that waves can reach from them. Outside `readable`, its edge repeats.
    fn copy_background(&mut self, column: &[u8], rows: Span, readable: Span) {
        let margin = MAX_WAVE_HEIGHT as i32;
        let reach = Span::new(rows.top - margin, rows.bottom + margin);
        self.background.resize(column.len() + 2 * MAX_WAVE_HEIGHT + BLOCK, 0);
        let source = &column[reach.overlap(readable).rows()];
        let (above, rest) =
            self.background.split_at_mut((readable.top - reach.top).max(0) as usize);
        let (middle, below) = rest.split_at_mut(source.len());
        above.fill(source[0]);
        middle.copy_from_slice(source);
        below[..(reach.bottom - readable.bottom).max(0) as usize].fill(source[source.len() - 1]);
    }
}
