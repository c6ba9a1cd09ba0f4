//! Projecting sides and planes onto a strip.

use std::ops::{Add, Mul, Range};

use engine_core::render::surfaces::{Edge, Height};
use engine_core::render::{Camera, Gradient};
use glam::DVec2;

use super::Pass;
use crate::clip::{Span, row_at};

/// Two points that span less area than this with the eye are in line with it. Rounding alone must
/// not turn a side that the eye stands on to face it, since it would have no depth.
const EDGE_ON: f64 = 1e-5;

/// A value that changes linearly from column to column of a strip.
#[derive(Clone, Copy)]
pub struct ColumnGradient {
    first: f64,
    step: f64,
}

impl ColumnGradient {
    pub const fn constant(first: f64) -> Self {
        Self { first, step: 0.0 }
    }

    #[inline]
    pub fn at(self, x: usize) -> f64 {
        self.first + self.step * f64::from(x as i32)
    }

    /// The first row at or below the line in column `x`.
    #[inline]
    pub fn row(self, x: usize) -> i32 {
        row_at(self.at(x))
    }

    /// The highest and lowest of its rows over `columns`.
    #[inline]
    pub fn extent(self, columns: &Range<usize>) -> Span {
        let (first, last) = (self.row(columns.start), self.row(columns.end - 1));
        Span::new(first.min(last), first.max(last))
    }

    /// The same values across the screen, for a strip that starts at column `left`.
    pub fn gradient(self, left: f64) -> Gradient {
        Gradient { per_x: self.step, per_y: 0.0, base: self.first - self.step * left }
    }
}

impl Add for ColumnGradient {
    type Output = Self;

    #[inline]
    fn add(self, other: Self) -> Self {
        Self { first: self.first + other.first, step: self.step + other.step }
    }
}

impl Mul<f64> for ColumnGradient {
    type Output = Self;

    #[inline]
    fn mul(self, factor: f64) -> Self {
        Self { first: self.first * factor, step: self.step * factor }
    }
}

/// A side of a line as the columns of a strip meet it.
#[derive(Clone, Copy)]
pub struct SideProjection {
    /// One over the depth.
    pub inverse_depth: ColumnGradient,
    /// The share of the way along the side, over the depth.
    along: ColumnGradient,
}

impl SideProjection {
    /// The horizon, which is where a side at an endless distance would be.
    pub const HORIZON: Self =
        Self { inverse_depth: ColumnGradient::constant(0.0), along: ColumnGradient::constant(0.0) };

    /// `edge` over the depth.
    #[inline]
    pub fn over_depth(self, edge: Edge) -> ColumnGradient {
        self.inverse_depth * edge.left + self.along * (edge.right - edge.left)
    }

    /// The screen height of an edge.
    #[inline]
    pub fn screen_y(self, edge: Edge, camera: &Camera) -> ColumnGradient {
        let drop = self.inverse_depth * camera.eye.z + self.over_depth(edge) * -1.0;
        ColumnGradient::constant(camera.centre.y) + drop * camera.focal
    }
}

/// A plane as the columns of a strip meet it.
#[derive(Clone, Copy)]
pub struct PlaneProjection {
    /// The screen height at which it vanishes.
    pub horizon: ColumnGradient,
    /// How far below that it is, for each unit of inverse depth.
    pub drop: f64,
}

impl PlaneProjection {
    /// The screen height of the plane where it has this inverse depth.
    #[inline]
    pub fn screen_y(self, inverse_depth: ColumnGradient) -> ColumnGradient {
        self.horizon + inverse_depth * self.drop
    }
}

impl Pass<'_, '_> {
    /// The strip's columns between two points, if the eye is on the right of the way from the
    /// first to the second. The range may be empty.
    #[inline]
    pub(super) fn columns_between(&self, ends: [DVec2; 2]) -> Option<Range<usize>> {
        let camera = &self.view.camera;
        let [left, right] = ends.map(|end| camera.relative(end));
        if left.perp_dot(right) > -EDGE_ON || (left.y <= 0.0 && right.y <= 0.0) {
            return None;
        }
        let column = |end: DVec2| {
            let x = camera.centre.x + camera.focal * end.x / end.y - self.left;
            (row_at(x) as usize).min(self.width)
        };
        let start = if left.y > 0.0 { column(left) } else { 0 };
        Some(start..if right.y > 0.0 { column(right) } else { self.width })
    }

    #[inline]
    pub(super) fn projection(&self, ends: [DVec2; 2]) -> SideProjection {
        let [left, right] = ends.map(|end| self.view.camera.relative(end));
        let (way, across) = (right - left, self.across());
        let scale = left.perp_dot(way).recip();
        SideProjection {
            inverse_depth: (across * way.y + ColumnGradient::constant(-way.x)) * scale,
            along: (across * -left.y + ColumnGradient::constant(left.x)) * scale,
        }
    }

    #[inline]
    pub(super) fn plane(&self, height: Height) -> PlaneProjection {
        let camera = &self.view.camera;
        let rise = self.across() * height.slope.dot(camera.right())
            + ColumnGradient::constant(height.slope.dot(camera.forward));
        PlaneProjection {
            horizon: ColumnGradient::constant(camera.centre.y) + rise * -camera.focal,
            drop: camera.focal * height.clearance().at(camera.eye),
        }
    }

    /// How far right each column's ray goes per unit of depth.
    #[inline]
    fn across(&self) -> ColumnGradient {
        let camera = &self.view.camera;
        ColumnGradient { first: self.left - camera.centre.x, step: 1.0 } * camera.focal.recip()
    }
}
