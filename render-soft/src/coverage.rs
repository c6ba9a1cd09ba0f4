//! What covers each row of a strip: the result of the visibility step.

use std::cmp::Reverse;
use std::ops::Range;

use crate::canvas::STRIP_WIDTH;
use crate::clip::{OpenSpans, Span};
use crate::surface::{DepthMode, SurfaceId};

/// Rows of one column that show one surface.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Run {
    pub rows: Span,
    pub surface: SurfaceId,
}

pub struct Coverage {
    pub open_spans: OpenSpans,
    /// Each column's opaque runs from its top, as far as they have no gap.
    opaque: [Vec<Run>; STRIP_WIDTH],
    /// Its other opaque runs. Without FOFs these come in order, from the bottom up.
    lower: [Vec<Run>; STRIP_WIDTH],
    /// For each column, from near to far.
    pub layers: [Vec<Run>; STRIP_WIDTH],
    /// For each column, in the order in which equally near ones are painted.
    pub sorted: [Vec<Run>; STRIP_WIDTH],
}

impl Default for Coverage {
    fn default() -> Self {
        Self {
            open_spans: OpenSpans::default(),
            opaque: [const { Vec::new() }; _],
            lower: [const { Vec::new() }; _],
            layers: [const { Vec::new() }; _],
            sorted: [const { Vec::new() }; _],
        }
    }
}

impl Coverage {
    /// Starts on an empty strip.
    pub fn reset(&mut self, width: usize, height: usize) {
        self.open_spans.reset(width, Span::new(0, height as i32));
        let lists = [&mut self.opaque, &mut self.lower, &mut self.layers, &mut self.sorted];
        lists.into_iter().flatten().for_each(Vec::clear);
    }

    /// Gives `surface` the open part of `rows(x)` in each of `columns`.
    #[inline]
    pub fn add(
        &mut self,
        depth_mode: DepthMode,
        surface: SurfaceId,
        columns: Range<usize>,
        mut rows: impl FnMut(usize) -> Span,
    ) {
        let columns = columns.start..columns.end.min(STRIP_WIDTH);
        if depth_mode == DepthMode::Opaque {
            for x in columns {
                self.open_spans.take(x, rows(x), |rows| {
                    let edge = self.opaque[x].last().map_or(0, |run| run.rows.bottom);
                    let list = if rows.top == edge { &mut self.opaque } else { &mut self.lower };
                    append(&mut list[x], Run { rows, surface });
                });
            }
            return;
        }
        let lists =
            if depth_mode == DepthMode::Layer { &mut self.layers } else { &mut self.sorted };
        for x in columns {
            self.open_spans
                .for_each_open(x, rows(x), |rows| append(&mut lists[x], Run { rows, surface }));
        }
    }

    /// Puts the opaque runs in order, once every column is closed.
    pub fn finish(&mut self) {
        for (opaque, lower) in self.opaque.iter_mut().zip(&mut self.lower) {
            lower.sort_unstable_by_key(|run| Reverse(run.rows.top));
            lower.drain(..).rev().for_each(|run| append(opaque, run));
        }
    }

    pub fn memory_bytes(&self) -> usize {
        let lists = [&self.opaque, &self.lower, &self.layers, &self.sorted].into_iter().flatten();
        lists.map(Vec::capacity).sum::<usize>() * size_of::<Run>()
    }

    /// The runs that tile column `x` of a finished strip, from the top.
    #[inline]
    pub fn runs(&self, x: usize) -> &[Run] {
        &self.opaque[x]
    }
}

/// Adds `run` to a list, as part of the last if it carries straight on from it.
#[inline]
fn append(runs: &mut Vec<Run>, run: Run) {
    match runs.last_mut() {
        Some(last)
            if last.surface == run.surface
                && (last.rows.top == run.rows.bottom || last.rows.bottom == run.rows.top) =>
        {
            last.rows = last.rows.hull(run.rows);
        }
        _ => runs.push(run),
    }
}
