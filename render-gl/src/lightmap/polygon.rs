//! Convex polygons in the plane of a chart.

use glam::{Vec2, Vec3};
use smallvec::SmallVec;

/// Corners in anticlockwise order.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Polygon(SmallVec<[Vec2; 4]>);

impl Polygon {
    /// The corners may run either way round, and may repeat.
    pub fn new(corners: impl IntoIterator<Item = Vec2>) -> Self {
        let mut polygon = Self(corners.into_iter().collect());
        polygon.0.dedup();
        if polygon.area() < 0.0 {
            polygon.0.reverse();
        }
        polygon
    }

    pub fn corners(&self) -> &[Vec2] {
        &self.0
    }

    fn edges(&self) -> impl Iterator<Item = (Vec2, Vec2)> {
        let next = self.0.iter().skip(1).chain(self.0.first());
        self.0.iter().copied().zip(next.copied()).filter(|(start, end)| start != end)
    }

    pub fn area(&self) -> f32 {
        let first = self.0.first().copied().unwrap_or_default();
        self.edges().map(|(start, end)| (start - first).perp_dot(end - first)).sum::<f32>() / 2.0
    }

    pub fn centre(&self) -> Vec2 {
        self.0.iter().sum::<Vec2>() / self.0.len() as f32
    }

    /// The least and the greatest coordinates.
    pub fn bounds(&self) -> [Vec2; 2] {
        bounds(self.0.iter().copied())
    }

    /// The part where `side.x * x + side.y * y + side.z` is not negative.
    pub fn clipped(&self, side: Vec3) -> Self {
        let mut kept = SmallVec::new();
        for (start, end) in self.edges() {
            let [from, to] = [start, end].map(|corner| side.dot(corner.extend(1.0)));
            if from >= 0.0 {
                kept.push(start);
            }
            if from * to < 0.0 {
                kept.push(start.lerp(end, from / (from - to)));
            }
        }
        Self(kept)
    }

    /// The part that is from `low` to `high` along a unit `axis`.
    pub fn between(&self, axis: Vec2, low: f32, high: f32) -> Self {
        self.clipped(axis.extend(-low)).clipped((-axis).extend(high))
    }

    /// Its parts in strips of one `width` across an axis, each after the number of its strip.
    pub fn strips(&self, axis: usize, width: f32) -> impl Iterator<Item = (i32, Self)> {
        let [low, high] = self.bounds().map(|corner| corner[axis] / width);
        let strips = (low.floor() as i32..high.ceil() as i32).map(move |number| {
            let start = number as f32 * width;
            (number, self.between(Vec2::AXES[axis], start, start + width))
        });
        strips.filter(|(_, strip)| strip.area() > 0.0)
    }

    /// The point of the polygon that is nearest to `point`, which is itself if it is inside.
    pub fn nearest(&self, point: Vec2) -> Vec2 {
        let mut best = (f32::INFINITY, point);
        for (start, end) in self.edges() {
            let (edge, offset) = (end - start, point - start);
            if edge.perp_dot(offset) < 0.0 {
                let foot =
                    start + edge * (offset.dot(edge) / edge.length_squared()).clamp(0.0, 1.0);
                let distance = foot.distance_squared(point);
                if distance < best.0 {
                    best = (distance, foot);
                }
            }
        }
        best.1
    }

    /// `point`, pushed until it is about `margin` inside every edge.
    pub fn inset(&self, mut point: Vec2, margin: f32) -> Vec2 {
        // In a sharp corner, clearing one edge comes too near the other.
        for _ in 0..3 {
            let before = point;
            for (start, end) in self.edges() {
                let inwards = (end - start).perp().normalize();
                point += inwards * (margin - inwards.dot(point - start)).max(0.0);
            }
            if point == before {
                break;
            }
        }
        point
    }
}

/// The least and the greatest coordinates of some points.
pub fn bounds(points: impl IntoIterator<Item = Vec2>) -> [Vec2; 2] {
    let nothing = [Vec2::INFINITY, Vec2::NEG_INFINITY];
    points.into_iter().fold(nothing, |[low, high], point| [low.min(point), high.max(point)])
}
