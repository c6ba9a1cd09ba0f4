//! Sorting sprites, polyobjects and crossing planes by depth.
//!
//! Down a column, the inverse depth of any flat surface is a straight line. So two surfaces change
//! order at one row at most, and depth can be settled for whole runs with no depth buffer.

use engine_core::render::Gradient;

use crate::clip::{Span, row_at};
use crate::coverage::Run;
use crate::surface::SurfaceId;

/// Surfaces whose inverse depth differs by less than this share are at the same depth.
const TIE: f64 = 1e-7;
/// Each piece is compared with every run before it, so a pile of thousands of sprites would stall
/// the frame. Past this many runs in a column, pieces stay in the order in which they come.
const MAX_COMPARED: usize = 512;

/// The runs to paint over the opaque ones in a column, from far to near.
#[derive(Default)]
pub struct LayerSorter {
    runs: Vec<Run>,
    rest: Vec<Run>,
    nearer: Vec<Run>,
}

impl LayerSorter {
    /// Orders column `x`. `layers` come from near to far; `sort_key` gives a surface's inverse
    /// depth.
    pub fn order(
        &mut self,
        x: f64,
        opaque: &[Run],
        layers: &[Run],
        sorted: &[Run],
        sort_key: impl Fn(SurfaceId) -> Gradient,
    ) -> &[Run] {
        self.runs.clear();
        self.runs.extend(layers.iter().rev());
        for piece in sorted {
            let own = sort_key(piece.surface);
            let lead = |other: Run| {
                let lead = own * (1.0 + TIE) - sort_key(other.surface);
                (lead.at(x, 0.0), lead.per_y)
            };
            let mut visible = Span::default();
            for &behind in opaque.iter().take_while(|run| run.rows.top < piece.rows.bottom) {
                let shared = behind.rows.overlap(piece.rows);
                if shared.is_empty() {
                    continue;
                }
                let part = where_positive(shared, lead(behind));
                if part.is_empty() {
                } else if part.top == visible.bottom {
                    visible.bottom = part.bottom;
                } else {
                    self.insert(
                        Run { rows: std::mem::replace(&mut visible, part), ..*piece },
                        lead,
                    );
                }
            }
            self.insert(Run { rows: visible, ..*piece }, lead);
        }
        &self.runs
    }

    /// Adds `piece` on top, then lifts over it those parts of the others that are nearer.
    fn insert(&mut self, piece: Run, lead: impl Fn(Run) -> (f64, f64)) {
        if piece.rows.is_empty() {
            return;
        }
        let nearer_part = |run: Run| {
            let shared = Some(run.rows.overlap(piece.rows)).filter(|shared| !shared.is_empty())?;
            let (at_zero, per_row) = lead(run);
            Some(where_positive(shared, (-at_zero, -per_row))).filter(|part| !part.is_empty())
        };
        if self.runs.len() < MAX_COMPARED
            && let Some(first) = self.runs.iter().position(|&run| nearer_part(run).is_some())
        {
            self.rest.extend(self.runs.drain(first..));
        }
        for run in self.rest.drain(..) {
            match nearer_part(run) {
                Some(rows) => {
                    self.runs.extend(run.rows.around(rows).map(|rows| Run { rows, ..run }));
                    self.nearer.push(Run { rows, ..run });
                }
                None => self.runs.push(run),
            }
        }
        self.runs.push(piece);
        self.runs.append(&mut self.nearer);
    }
}

/// The part of `rows` where a value that is `at_zero` in row 0 and grows `per_row` is not negative.
#[inline]
pub fn where_positive(rows: Span, (at_zero, per_row): (f64, f64)) -> Span {
    let holds = |row: i32| at_zero + per_row * f64::from(row) >= 0.0;
    let crossing = || row_at(-at_zero / per_row);
    match (holds(rows.top), holds(rows.bottom - 1)) {
        (true, true) => rows,
        (true, false) => rows.overlap(Span::new(0, crossing())),
        (false, true) => rows.overlap(Span::new(crossing(), i32::MAX)),
        (false, false) => Span::default(),
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;

    #[test]
    fn the_work_for_a_pile_of_sprites_grows_only_with_its_size() {
        let run = |surface| Run { rows: Span::new(0, 9), surface: SurfaceId(surface) };
        let (pile, looks) = (Vec::from_iter((1..=20_000).map(run)), std::cell::Cell::new(0));
        let depth = |surface: SurfaceId| {
            looks.set(looks.get() + 1);
            Gradient::constant(surface.0.into())
        };

        let mut sorter = LayerSorter::default();
        let ordered = sorter.order(0.0, &[run(0)], &[], &pile, depth);

        assert!(ordered.iter().map(|run| run.surface.0).eq(1..=20_000));
        assert!(looks.get() < 10 * pile.len(), "{}", looks.get());
    }

    proptest! {
        #![proptest_config(crate::kernels::seeded())]

        #[test]
        fn every_row_ends_up_in_depth_order(
            pieces in prop::collection::vec((0..30, 1..30, 0.5..2.0, -0.05..0.05), 1..8),
        ) {
            let backdrop = Run { rows: Span::new(0, 60), surface: SurfaceId(0) };
            let (mut depths, mut sorted) = (vec![Gradient::constant(1.0)], Vec::new());
            for (top, length, base, per_y) in pieces {
                sorted.push(Run { rows: Span::new(top, top + length), surface: SurfaceId(depths.len() as u32) });
                depths.push(Gradient { per_x: 0.0, per_y, base });
            }
            let depth = |surface: SurfaceId| depths[surface.0 as usize];

            let mut sorter = LayerSorter::default();
            let ordered = sorter.order(0.0, &[backdrop], &[], &sorted, depth);

            for row in 0..60 {
                let in_row = |runs: &[Run]| -> Vec<f64> {
                    let here = runs.iter().filter(|run| run.rows.rows().contains(&row));
                    here.map(|run| depth(run.surface).at(0.0, row as f64)).collect()
                };
                let mut expected = in_row(&sorted);
                expected.retain(|&inverse_depth| inverse_depth >= 1.0);
                expected.sort_by(f64::total_cmp);
                prop_assert_eq!(in_row(ordered), expected);
            }
        }
    }
}
