//! The rows of each column that nothing nearer has covered.

use std::ops::Range;

use crate::canvas::STRIP_WIDTH;
use crate::kernels::BLOCK;

/// The rows from `top` up to but not including `bottom`. It may be empty, or off the screen.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Span {
    pub top: i32,
    pub bottom: i32,
}

impl Span {
    pub const EVERYTHING: Self = Self::new(0, i32::MAX);
    /// Empty in a way that leaves any hull unchanged.
    pub const NOTHING: Self = Self::new(i32::MAX, 0);

    pub const fn new(top: i32, bottom: i32) -> Self {
        Self { top, bottom }
    }

    #[inline]
    pub fn is_empty(self) -> bool {
        self.top >= self.bottom
    }

    #[inline]
    pub fn overlap(self, other: Self) -> Self {
        Self::new(self.top.max(other.top), self.bottom.min(other.bottom))
    }

    /// The smallest span that holds both.
    #[inline]
    pub fn hull(self, other: Self) -> Self {
        Self::new(self.top.min(other.top), self.bottom.max(other.bottom))
    }

    /// The parts above and below `middle`, which is inside this span.
    pub fn around(self, middle: Self) -> impl Iterator<Item = Self> {
        let parts = [Self::new(self.top, middle.top), Self::new(middle.bottom, self.bottom)];
        parts.into_iter().filter(|part| !part.is_empty())
    }

    /// The first row of each block that it touches, where blocks start at row 0.
    #[inline]
    pub fn blocks(self) -> impl ExactSizeIterator<Item = usize> {
        (self.top as usize / BLOCK * BLOCK..self.bottom as usize).step_by(BLOCK)
    }

    #[inline]
    pub fn rows(self) -> Range<usize> {
        self.top as usize..self.bottom as usize
    }
}

/// The first row at or below the screen height `y`. An edge that falls exactly on a row, as they
/// often do, gives that row however it was rounded on the way here.
#[inline]
pub fn row_at(y: f64) -> i32 {
    const LIMIT: f64 = 1e9;
    /// Adding this leaves the nearest whole number in the low bits, with no slow conversion.
    const ROUNDER: f64 = (3_u64 << 51) as f64;
    let y = if y > 0.0 { y } else { 0.0 };
    let y = if y < LIMIT { y } else { LIMIT };
    (y + (0.5 - 1e-6) + ROUNDER).to_bits() as i32
}

/// The open spans of a strip's columns.
///
/// Most columns have one span, which is all there is to `hulls`. A FOF in mid-air splits its
/// columns, and only those use `pieces`.
pub struct OpenSpans {
    hulls: [Span; STRIP_WIDTH],
    /// Sorted, disjoint and not empty. A column has either none or at least two.
    pieces: [Vec<Span>; STRIP_WIDTH],
    /// A bit for each column that has any open row.
    open: u128,
}

impl Default for OpenSpans {
    fn default() -> Self {
        Self { hulls: [Span::NOTHING; _], pieces: [const { Vec::new() }; _], open: 0 }
    }
}

impl OpenSpans {
    /// Opens `rows` in each of the first `width` columns, and nothing else.
    pub fn reset(&mut self, width: usize, rows: Span) {
        self.hulls.fill(Span::NOTHING);
        self.hulls[..width].fill(rows);
        self.pieces.iter_mut().for_each(Vec::clear);
        self.open = mask(0..width);
    }

    #[inline]
    pub fn all_closed(&self) -> bool {
        self.open == 0
    }

    #[inline]
    pub fn any_open(&self, columns: Range<usize>) -> bool {
        self.open & mask(columns) != 0
    }

    /// `columns` without the closed ones at either end, if any is open.
    #[inline]
    pub fn trim(&self, columns: Range<usize>) -> Option<Range<usize>> {
        let open = self.open & mask(columns);
        (open != 0)
            .then(|| open.trailing_zeros() as usize..STRIP_WIDTH - open.leading_zeros() as usize)
    }

    /// The smallest span that holds every open row of `columns`.
    #[inline]
    pub fn hull(&self, columns: Range<usize>) -> Span {
        self.hulls[columns].iter().fold(Span::NOTHING, |all, &hull| all.hull(hull))
    }

    /// Passes each open part of `rows` in column `x` to `found`, top first.
    #[inline]
    pub fn for_each_open(&self, x: usize, rows: Span, mut found: impl FnMut(Span)) {
        let rows = rows.overlap(self.hulls[x]);
        if rows.is_empty() {
        } else if self.pieces[x].is_empty() {
            found(rows);
        } else {
            let parts = self.pieces[x].iter().map(|piece| piece.overlap(rows));
            parts.filter(|part| !part.is_empty()).for_each(found);
        }
    }

    /// As [`OpenSpans::for_each_open`], and closes those rows.
    #[inline]
    pub fn take(&mut self, x: usize, rows: Span, mut found: impl FnMut(Span)) {
        let hull = self.hulls[x];
        let rows = rows.overlap(hull);
        if rows.is_empty() {
            return;
        }
        if !self.pieces[x].is_empty() {
            return self.take_from_pieces(x, rows, found);
        }
        found(rows);
        match (rows.top == hull.top, rows.bottom == hull.bottom) {
            (true, true) => self.close(x),
            (true, false) => self.hulls[x].top = rows.bottom,
            (false, true) => self.hulls[x].bottom = rows.top,
            (false, false) => self.pieces[x].extend(hull.around(rows)),
        }
    }

    fn take_from_pieces(&mut self, x: usize, rows: Span, mut found: impl FnMut(Span)) {
        let pieces = &mut self.pieces[x];
        let mut index = 0;
        while let Some(&piece) = pieces.get(index).filter(|piece| piece.top < rows.bottom) {
            let part = piece.overlap(rows);
            if !part.is_empty() {
                found(part);
                match (part.top == piece.top, part.bottom == piece.bottom) {
                    (true, true) => {
                        pieces.remove(index);
                        continue;
                    }
                    (true, false) => pieces[index].top = part.bottom,
                    (false, true) => pieces[index].bottom = part.top,
                    (false, false) => {
                        pieces[index].bottom = part.top;
                        pieces.insert(index + 1, Span::new(part.bottom, piece.bottom));
                    }
                }
            }
            index += 1;
        }
        match pieces[..] {
            [] => self.close(x),
            [only] => {
                pieces.clear();
                self.hulls[x] = only;
            }
            [first, .., last] => self.hulls[x] = first.hull(last),
        }
    }

    #[inline]
    fn close(&mut self, x: usize) {
        self.hulls[x] = Span::NOTHING;
        self.open &= !(1 << x);
    }
}

#[inline]
fn mask(columns: Range<usize>) -> u128 {
    /// The bits under each number. Shifts of 128 bits are slow.
    static BELOW: [u128; STRIP_WIDTH + 1] = {
        let (mut below, mut bit) = ([0; _], 0);
        while bit < STRIP_WIDTH {
            below[bit + 1] = below[bit] | 1 << bit;
            bit += 1;
        }
        below
    };
    BELOW[columns.end] & !BELOW[columns.start]
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;

    #[test]
    fn an_edge_exactly_on_a_row_starts_there_however_it_was_rounded() {
        assert_eq!([6.999_999_999, 7.0, 7.000_000_001, 7.01].map(row_at), [7, 7, 7, 8]);
        assert_eq!([-3.0, f64::NAN, f64::INFINITY].map(row_at), [0, 0, 1_000_000_000]);
    }

    proptest! {
        #![proptest_config(crate::kernels::seeded())]

        #[test]
        fn each_row_is_taken_once_by_the_first_to_ask(
            asks in prop::collection::vec((-4..44, 0..12), 0..30),
        ) {
            let mut open_spans = OpenSpans::default();
            open_spans.reset(1, Span::new(0, 40));
            let mut open = [true; 40];

            for (top, length) in asks {
                let rows = Span::new(top, top + length);
                let (mut peeked, mut taken) = (Vec::new(), Vec::new());
                open_spans.for_each_open(0, rows, |part| peeked.extend(part.rows()));
                open_spans.take(0, rows, |part| taken.extend(part.rows()));

                let asked = (0..40).filter(|&row| (top..top + length).contains(&(row as i32)));
                let expected: Vec<usize> = asked.filter(|&row| std::mem::take(&mut open[row])).collect();
                prop_assert_eq!(&peeked, &expected);
                prop_assert_eq!(&taken, &expected);
                prop_assert_eq!(open_spans.all_closed(), !open.contains(&true));
            }
        }
    }
}
