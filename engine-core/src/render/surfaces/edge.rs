//! Straight edges along a side, and the trapezoids between them.

use glam::DVec2;

use super::Height;

/// Gaps thinner than this, in map units, are rounding.
const THIN: f64 = 1e-4;

/// A value that changes linearly along a side, from its left end (0) to its right end (1).
/// Usually it is a height.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Edge {
    /// The value at the left end.
    pub left: f64,
    /// The value at the right end.
    pub right: f64,
}

impl Edge {
    /// The same value all along.
    pub(crate) const fn level(value: f64) -> Self {
        Self { left: value, right: value }
    }

    /// Where a plane meets the side between `ends`.
    pub fn of(height: Height, [left, right]: [DVec2; 2]) -> Self {
        Self { left: height.at(left), right: height.at(right) }
    }

    /// The value at `along`.
    #[inline]
    pub fn at(self, along: f64) -> f64 {
        self.left + (self.right - self.left) * along
    }

    pub(super) fn map(self, change: impl Fn(f64) -> f64) -> Self {
        Self { left: change(self.left), right: change(self.right) }
    }

    /// At each end, what `pick` makes of the two values there.
    pub fn zip(self, other: Self, pick: impl Fn(f64, f64) -> f64) -> Self {
        Self { left: pick(self.left, other.left), right: pick(self.right, other.right) }
    }

    /// Whether this is nowhere above `other`.
    pub fn is_under(self, other: Self) -> bool {
        self.left <= other.left + THIN && self.right <= other.right + THIN
    }

    /// The part of `span` where this is above `other`.
    pub(super) fn above(self, other: Self, [start, end]: [f64; 2]) -> Option<[f64; 2]> {
        let gap = self.zip(other, |a, b| a - b);
        let crossing = (gap.left / (gap.left - gap.right)).clamp(start, end);
        match (gap.at(start) > THIN, gap.at(end) > THIN) {
            (true, true) => Some([start, end]),
            (true, false) => Some([start, crossing]),
            (false, true) => Some([crossing, end]),
            (false, false) => None,
        }
    }
}

/// A piece of a side with upright ends. Its top is nowhere under its bottom.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Trapezoid {
    /// Where along the side it starts and ends, from 0 to 1.
    pub span: [f64; 2],
    /// Its upper edge, extended over the whole side.
    pub top: Edge,
    /// Its lower edge, likewise.
    pub bottom: Edge,
}

impl Trapezoid {
    /// The part of the side that is over `bottom` and under `top`.
    pub(super) fn between(bottom: Edge, top: Edge) -> Option<Self> {
        Self { span: [0.0, 1.0], top, bottom }.trimmed()
    }

    /// The pieces under `limit`.
    pub fn under(self, limit: Edge) -> impl Iterator<Item = Self> {
        self.replace_where(self.top.above(limit, self.span), Self { top: limit, ..self })
    }

    /// The pieces over `limit`.
    pub fn over(self, limit: Edge) -> impl Iterator<Item = Self> {
        self.replace_where(limit.above(self.bottom, self.span), Self { bottom: limit, ..self })
    }

    /// The pieces that are left of `span` and right of it, and in between that of `other`.
    pub(super) fn replace_where(
        self,
        span: Option<[f64; 2]>,
        other: Self,
    ) -> impl Iterator<Item = Self> {
        let [start, end] = self.span;
        let [from, to] = span.unwrap_or([end; 2]);
        [
            Self { span: [start, from], ..self },
            Self { span: [from, to], ..other },
            Self { span: [to, end], ..self },
        ]
        .into_iter()
        .filter_map(Self::trimmed)
    }

    fn trimmed(self) -> Option<Self> {
        let span = (self.span[0] < self.span[1]).then_some(self.span)?;
        Some(Self { span: self.top.above(self.bottom, span)?, ..self })
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;

    fn area(piece: Trapezoid) -> f64 {
        let middle = (piece.span[0] + piece.span[1]) / 2.0;
        (piece.top.at(middle) - piece.bottom.at(middle)) * (piece.span[1] - piece.span[0])
    }

    fn edge() -> impl Strategy<Value = Edge> {
        (-9..9_i32, -9..9_i32)
            .prop_map(|(left, right)| Edge { left: left.into(), right: right.into() })
    }

    #[test]
    fn a_top_that_crosses_its_bottom_leaves_a_triangle() {
        let piece = Trapezoid::between(Edge::level(0.0), Edge { left: 30.0, right: -10.0 });
        assert_eq!(piece.map(|piece| piece.span), Some([0.0, 0.75]));
    }

    proptest! {
        #![proptest_config(ProptestConfig { rng_seed: proptest::test_runner::RngSeed::Fixed(1), ..Default::default() })]

        #[test]
        fn a_cut_loses_and_gains_nothing(bottom in edge(), top in edge(), cut in edge()) {
            if let Some(whole) = Trapezoid::between(bottom, top) {
                let pieces: f64 = whole.under(cut).chain(whole.over(cut)).map(area).sum();
                prop_assert!((pieces - area(whole)).abs() < 1e-9);
            }
        }
    }
}
