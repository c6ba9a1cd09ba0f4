//! Boxes on the map.

use super::{Fixed, FixedVec2};

/// A box on the map, with sides along the axes.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Bounds {
    /// The south-west corner.
    pub min: FixedVec2,
    /// The north-east corner.
    pub max: FixedVec2,
}

impl Bounds {
    /// Contains nothing, and grows to exactly the first point added.
    pub const EMPTY: Self = Self {
        min: FixedVec2::new(Fixed::MAX, Fixed::MAX),
        max: FixedVec2::new(Fixed::MIN, Fixed::MIN),
    };

    /// The square that reaches `radius` from `centre`.
    pub fn square(centre: FixedVec2, radius: Fixed) -> Self {
        let reach = FixedVec2::new(radius, radius);
        Self { min: centre - reach, max: centre + reach }
    }

    /// The smallest box that holds all the points.
    pub fn around(points: impl IntoIterator<Item = FixedVec2>) -> Self {
        points.into_iter().fold(Self::EMPTY, Self::including)
    }

    /// The smallest box that holds this one and `point`.
    pub fn including(self, point: FixedVec2) -> Self {
        Self {
            min: FixedVec2::new(self.min.x.min(point.x), self.min.y.min(point.y)),
            max: FixedVec2::new(self.max.x.max(point.x), self.max.y.max(point.y)),
        }
    }

    /// Whether the boxes share more than an edge.
    pub fn overlaps(self, other: Self) -> bool {
        self.max.x > other.min.x
            && self.min.x < other.max.x
            && self.max.y > other.min.y
            && self.min.y < other.max.y
    }
}

impl Default for Bounds {
    fn default() -> Self {
        Self::EMPTY
    }
}
