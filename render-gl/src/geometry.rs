//! Boxes, convex polygons, and rectangles of pixels.

use engine_core::render::Size;
use glam::{UVec2, Vec3A, Vec4};
use smallvec::SmallVec;

/// A box whose sides follow the axes.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Bounds {
    pub low: Vec3A,
    pub high: Vec3A,
}

impl Bounds {
    pub const EMPTY: Self = Self { low: Vec3A::INFINITY, high: Vec3A::NEG_INFINITY };

    pub fn around(points: impl IntoIterator<Item = Vec3A>) -> Self {
        points.into_iter().fold(Self::EMPTY, |all, low| all.with(Self { low, high: low }))
    }

    pub fn with(self, other: Self) -> Self {
        Self { low: self.low.min(other.low), high: self.high.max(other.high) }
    }

    pub fn grown(self, margin: f32) -> Self {
        Self { low: self.low - margin, high: self.high + margin }
    }

    pub fn size(self) -> Vec3A {
        (self.high - self.low).max(Vec3A::ZERO)
    }

    pub fn is_empty(self) -> bool {
        self.low.x > self.high.x
    }

    pub fn overlaps(self, other: Self) -> bool {
        (self.low.cmple(other.high) & other.low.cmple(self.high)).all()
    }

    pub fn contains(self, other: Self) -> bool {
        (self.low.cmple(other.low) & other.high.cmple(self.high)).all()
    }

    pub fn distance_to(self, point: Vec3A) -> f32 {
        point.max(self.low).min(self.high).distance(point)
    }

    /// Its six sides, facing inwards.
    pub fn planes(self) -> [Vec4; 6] {
        std::array::from_fn(|side| {
            let (normal, corner) = [(1.0, self.low), (-1.0, self.high)][side / 3];
            plane_through(corner, Vec3A::AXES[side % 3] * normal)
        })
    }
}

/// A normal and a constant, which sum to zero at `point`.
pub fn plane_through(point: Vec3A, normal: Vec3A) -> Vec4 {
    normal.extend(-normal.dot(point))
}

/// How far in front of `plane` a point is, times the length of its normal.
#[inline]
pub fn clearance(plane: Vec4, point: Vec3A) -> f32 {
    plane.dot(point.extend(1.0))
}

/// The corners of a flat, convex shape.
pub type Winding = SmallVec<[Vec3A; 12]>;

/// The part of a winding that is in front of every plane.
pub fn clipped(mut corners: Winding, planes: &[Vec4]) -> Winding {
    for &plane in planes {
        if corners.iter().all(|&corner| clearance(plane, corner) >= 0.0) {
            continue;
        }
        let whole = std::mem::take(&mut corners);
        for (&start, &end) in whole.iter().zip(whole.iter().cycle().skip(1)) {
            let [from, to] = [start, end].map(|corner| clearance(plane, corner));
            if from >= 0.0 {
                corners.push(start);
            }
            if from * to < 0.0 {
                corners.push(start.lerp(end, from / (from - to)));
            }
        }
    }
    corners
}

/// The pixels from `min` up to, but not including, `max`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Rect {
    pub min: UVec2,
    pub max: UVec2,
}

impl Rect {
    pub const EMPTY: Self = Self { min: UVec2::MAX, max: UVec2::ZERO };

    pub fn of(size: Size) -> Self {
        Self { min: UVec2::ZERO, max: UVec2::new(size.width(), size.height()) }
    }

    pub fn size(self) -> UVec2 {
        self.max.saturating_sub(self.min)
    }

    pub fn area(self) -> usize {
        self.size().element_product() as usize
    }

    pub fn is_empty(self) -> bool {
        self.area() == 0
    }

    pub fn union(self, other: Self) -> Self {
        Self { min: self.min.min(other.min), max: self.max.max(other.max) }
    }

    pub fn intersection(self, other: Self) -> Self {
        Self { min: self.min.max(other.min), max: self.max.min(other.max) }
    }

    pub fn grown(self, margin: UVec2) -> Self {
        Self { min: self.min.saturating_sub(margin), max: self.max + margin }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_box_cuts_a_large_triangle_down_to_its_own_section() {
        let bounds = Bounds { low: Vec3A::splat(-1.0), high: Vec3A::new(2.0, 3.0, 1.0) };
        let triangle = [[-64.0, -64.0, 0.0], [192.0, -64.0, 0.0], [-64.0, 192.0, 0.0]];

        let section = clipped(triangle.map(Vec3A::from).into_iter().collect(), &bounds.planes());

        let found = Bounds::around(section.iter().copied());
        assert_eq!(section.len(), 4);
        assert!(found.size().abs_diff_eq(Vec3A::new(3.0, 4.0, 0.0), 1e-4), "{found:?}");
    }
}
