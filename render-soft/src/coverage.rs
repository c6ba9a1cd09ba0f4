//! What covers each row of a strip: the result of the visibility step.

use std::ops::Range;

use crate::canvas::STRIP_WIDTH;
use crate::clip::{Openings, Span};
use crate::paint::{PaintId, Role};

/// Rows of one column that show one surface.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Run {
    pub rows: Span,
    pub paint: PaintId,
}

/// What is stored at the first row of an opaque run.
#[derive(Clone, Copy, Default)]
struct RunHead {
    bottom: i32,
    paint: PaintId,
}

pub struct Coverage {
    pub openings: Openings,
    /// Opaque runs tile their column, so each one's bottom leads to the next and they need no
    /// sorting. Other entries are left over from earlier strips and never read.
    heads: Vec<[RunHead; STRIP_WIDTH]>,
    /// For each column, from near to far.
    pub layers: [Vec<Run>; STRIP_WIDTH],
    /// For each column, in the order in which equally near ones are painted.
    pub loose: [Vec<Run>; STRIP_WIDTH],
}

impl Default for Coverage {
    fn default() -> Self {
        Self {
            openings: Openings::default(),
            heads: Vec::new(),
            layers: [const { Vec::new() }; _],
            loose: [const { Vec::new() }; _],
        }
    }
}

impl Coverage {
    /// Starts on an empty strip.
    pub fn reset(&mut self, width: usize, height: usize) {
        self.openings.reset(width, Span::new(0, height as i32));
        self.heads.resize(height, [RunHead::default(); _]);
        self.layers.iter_mut().chain(&mut self.loose).for_each(Vec::clear);
    }

    /// Gives `paint` the open part of `rows(x)` in each of `columns`.
    #[inline]
    pub fn add(
        &mut self,
        role: Role,
        paint: PaintId,
        columns: Range<usize>,
        mut rows: impl FnMut(usize) -> Span,
    ) {
        let columns = columns.start..columns.end.min(STRIP_WIDTH);
        if role == Role::Opaque {
            for x in columns {
                self.openings.take(x, rows(x), |rows| {
                    self.heads[rows.top as usize][x] = RunHead { bottom: rows.bottom, paint };
                });
            }
            return;
        }
        let lists = if role == Role::Layer { &mut self.layers } else { &mut self.loose };
        for x in columns {
            self.openings.peek(x, rows(x), |rows| append(&mut lists[x], Run { rows, paint }));
        }
    }

    /// The opaque runs of column `x`, from the top. The column must be closed.
    #[inline]
    pub fn runs(&self, x: usize) -> impl Iterator<Item = Run> {
        let head = move |row: i32| self.heads.get(row as usize).map(|heads| heads[x]);
        let mut top = 0;
        std::iter::from_fn(move || {
            let RunHead { mut bottom, paint } = head(top)?;
            while let Some(next) = head(bottom).filter(|next| next.paint == paint) {
                bottom = next.bottom;
            }
            Some(Run { rows: Span::new(std::mem::replace(&mut top, bottom), bottom), paint })
        })
    }
}

/// Adds `run` to a list, as part of the last if it carries straight on from it.
#[inline]
fn append(runs: &mut Vec<Run>, run: Run) {
    match runs.last_mut() {
        Some(last)
            if last.paint == run.paint
                && (last.rows.top == run.rows.bottom || last.rows.bottom == run.rows.top) =>
        {
            last.rows = last.rows.hull(run.rows);
        }
        _ => runs.push(run),
    }
}
