//! Regrouping a strip's runs by surface, so that each surface is set up once.

use crate::canvas::Strip;
use crate::clip::Span;
use crate::coverage::Run;
use crate::kernels::RunPixels;
use crate::surface::SurfaceId;

/// A run, and the column of the strip that it is in.
#[derive(Clone, Copy, Debug)]
pub struct ColumnRun {
    pub x: u32,
    pub rows: Span,
    pub surface: SurfaceId,
}

impl ColumnRun {
    /// Its part in `span`, if it has any.
    #[inline]
    pub fn within(&self, span: Span) -> Option<Self> {
        let rows = self.rows.overlap(span);
        (!rows.is_empty()).then_some(Self { rows, ..*self })
    }

    #[inline]
    pub fn screen_x(&self, strip: &Strip) -> f64 {
        f64::from(strip.left as u32 + self.x)
    }

    #[inline]
    pub fn pixels<'s>(&self, strip: &'s mut Strip) -> &'s mut [u8] {
        &mut strip.column(self.x as usize)[self.rows.rows()]
    }

    /// The same pixels, for the inner loops.
    #[inline]
    pub fn blocks<'s>(&self, strip: &'s mut Strip) -> RunPixels<'s> {
        let Span { top, bottom } = self.rows;
        RunPixels::new(strip.column_from(self.x as usize, top as usize), (bottom - top) as usize)
    }
}

/// Runs in numbered batches, which are drawn in order. No two runs of one batch overlap.
#[derive(Default)]
pub struct Batches {
    batches: Vec<Vec<ColumnRun>>,
    used: usize,
}

impl Batches {
    #[inline]
    pub fn add(&mut self, batch: usize, x: usize, Run { rows, surface }: Run) {
        self.used = self.used.max(batch + 1);
        if self.batches.len() < self.used {
            self.batches.resize_with(self.used, Vec::new);
        }
        self.batches[batch].push(ColumnRun { x: x as u32, rows, surface });
    }

    pub fn memory_bytes(&self) -> usize {
        self.batches.iter().map(Vec::capacity).sum::<usize>() * size_of::<ColumnRun>()
    }

    /// Passes every run to `draw`, batch by batch, together with its neighbours of the same
    /// surface.
    pub fn drain(&mut self, mut draw: impl FnMut(SurfaceId, &[ColumnRun])) {
        for batch in &mut self.batches[..std::mem::take(&mut self.used)] {
            for runs in batch.chunk_by(|a, b| a.surface == b.surface) {
                draw(runs[0].surface, runs);
            }
            batch.clear();
        }
    }
}
