//! Regrouping a strip's runs by surface, so that each is set up once and drawn in one rhythm.

use crate::canvas::Strip;
use crate::clip::Span;
use crate::coverage::Run;
use crate::surface::SurfaceId;

/// A run, and the column of the strip that it is in.
#[derive(Clone, Copy)]
pub struct ColumnRun {
    pub x: u32,
    pub rows: Span,
    surface: SurfaceId,
}

impl ColumnRun {
    #[inline]
    pub fn screen_x(&self, strip: &Strip) -> f64 {
        f64::from(strip.left as u32 + self.x)
    }

    #[inline]
    pub fn pixels<'s>(&self, strip: &'s mut Strip) -> &'s mut [u8] {
        &mut strip.column(self.x as usize)[self.rows.rows()]
    }
}

/// Strokes in numbered rounds. No two of one round overlap.
#[derive(Default)]
pub struct Batches {
    rounds: Vec<Vec<ColumnRun>>,
    used: usize,
}

impl Batches {
    #[inline]
    pub fn add(&mut self, round: usize, x: usize, Run { rows, surface }: Run) {
        self.used = self.used.max(round + 1);
        if self.rounds.len() < self.used {
            self.rounds.resize_with(self.used, Vec::new);
        }
        self.rounds[round].push(ColumnRun { x: x as u32, rows, surface });
    }

    /// Hands over every run, round by round, with its neighbours that have the same paint.
    pub fn drain(&mut self, mut draw: impl FnMut(SurfaceId, &[ColumnRun])) {
        for round in &mut self.rounds[..std::mem::take(&mut self.used)] {
            for runs in round.chunk_by(|a, b| a.surface == b.surface) {
                draw(runs[0].surface, runs);
            }
            round.clear();
        }
    }
}
