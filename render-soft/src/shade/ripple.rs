//! The ripple of water, row by row.

use engine_core::render::{Camera, Ripple};

use crate::clip::Span;
use crate::kernels::{BLOCK, fill};

/// No wave is higher than this many rows.
pub const MAX_WAVE_HEIGHT: usize = 16;

/// The waves of each height of water met so far in a picture.
#[derive(Default)]
pub struct RippleCache {
    clearances: Vec<f64>,
    /// For each of those, the wave in every screen row.
    heights: Vec<f32>,
    /// The same in whole rows, counted from [`MAX_WAVE_HEIGHT`] rows up.
    shifts: Vec<u8>,
}

/// The waves from some row of the screen down.
#[derive(Clone, Copy)]
pub struct RippleRows<'a> {
    pub heights: &'a [f32],
    shifts: &'a [u8],
}

impl RippleCache {
    pub fn clear(&mut self) {
        self.clearances.clear();
        self.heights.clear();
        self.shifts.clear();
    }

    /// The waves from the top of the screen down, on water that the eye is `clearance` above.
    pub fn on(&mut self, clearance: f64, camera: &Camera, time: f64) -> RippleRows<'_> {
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
        let start = index * length;
        RippleRows { heights: &self.heights[start..], shifts: &self.shifts[start..] }
    }
}

impl RippleRows<'_> {
    /// The waves that are left under the first `rows`.
    pub fn below(self, rows: i32) -> Self {
        Self { heights: &self.heights[rows as usize..], shifts: &self.shifts[rows as usize..] }
    }

    /// Replaces each of `rows` by the row that its wave shows, from among `readable`.
    pub fn refract(self, column: &mut [u8], rows: Span, readable: Span, buffer: &mut [u8]) {
        let reach =
            Span::new(rows.top - MAX_WAVE_HEIGHT as i32, rows.bottom + MAX_WAVE_HEIGHT as i32);
        let source = &column[reach.overlap(readable).rows()];
        let (above, rest) = buffer.split_at_mut((readable.top - reach.top).max(0) as usize);
        let (middle, below) = rest.split_at_mut(source.len());
        above.fill(source[0]);
        middle.copy_from_slice(source);
        below[..(reach.bottom - readable.bottom).max(0) as usize].fill(source[source.len() - 1]);

        let mut row = 0;
        fill(&mut column[rows.rows()], self.shifts, |shift, _| {
            row += 1;
            buffer[row - 1 + usize::from(shift)]
        });
    }
}
