//! Where a tile's light is measured.
//!
//! A sample is taken at its own place on the grid, even past the edge of its chart, so that the
//! pieces of one plane agree along their borders. Only if something solid lies between it and
//! the chart is it pulled back, which keeps light and darkness on their own sides of a wall.

use std::ops::{Add, Mul};

use glam::{UVec2, Vec2, Vec3A};

use crate::lightmap::blocker::Kinds;
use crate::lightmap::polygon::Polygon;
use crate::lightmap::rays::{Hit, PACKET_SIZE, Rays};
use crate::lightmap::survey::Chart;
use crate::lightmap::tracer::Tracer;

/// Samples are this many units in front of their surface.
const LIFT: f32 = 1.0;
/// They keep this far from walls.
const CLEARANCE: f32 = 0.5;

/// A regular grid of places on a chart.
#[derive(Clone, Copy)]
pub struct SampleGrid {
    pub first: Vec2,
    pub step: f32,
    pub size: UVec2,
}

impl SampleGrid {
    pub fn len(&self) -> usize {
        self.size.element_product() as usize
    }

    pub fn place(&self, index: usize) -> Vec2 {
        let index = index as u32;
        self.first + UVec2::new(index % self.size.x, index / self.size.x).as_vec2() * self.step
    }

    /// The indices of the four samples round a place, each with its weight.
    #[inline]
    pub fn around(&self, place: Vec2) -> [(usize, f32); 4] {
        let at = ((place - self.first) / self.step).clamp(Vec2::ZERO, (self.size - 1).as_vec2());
        let (first, along) = (at.as_uvec2(), at - at.as_uvec2().as_vec2());
        [UVec2::ZERO, UVec2::X, UVec2::Y, UVec2::ONE].map(|corner| {
            let sample = (first + corner).min(self.size - 1);
            let weight = (1.0 - corner.as_vec2() - along).abs().element_product();
            ((sample.y * self.size.x + sample.x) as usize, weight)
        })
    }

    /// The indices from `first` up to but not including `end`.
    fn block(&self, first: UVec2, end: UVec2) -> impl Iterator<Item = usize> + use<> {
        let (end, width) = (end.min(self.size), self.size.x);
        (first.y..end.y).flat_map(move |y| (first.x..end.x).map(move |x| (y * width + x) as usize))
    }

    /// Every index, in compact blocks that each fill a packet of rays.
    fn blocks(&self) -> impl Iterator<Item = impl Iterator<Item = usize>> {
        let side = PACKET_SIZE.isqrt() as u32;
        let shape = match self.size.to_array() {
            [width, _] if width < side => {
                UVec2::new(width, (PACKET_SIZE as u32 / width).min(2 * side))
            }
            [_, height] if height < side => {
                UVec2::new((PACKET_SIZE as u32 / height).min(2 * side), height)
            }
            _ => UVec2::splat(side),
        };
        let starts = move |axis: usize| (0..self.size[axis]).step_by(shape[axis] as usize);
        let firsts = starts(1).flat_map(move |y| starts(0).map(move |x| UVec2::new(x, y)));
        firsts.map(move |first| self.block(first, first + shape))
    }
}

/// Values at those samples of a grid that were taken.
pub struct Sampled<T> {
    pub grid: SampleGrid,
    pub values: Vec<Option<T>>,
}

impl<T: Copy + Default + Add<Output = T> + Mul<f32, Output = T>> Sampled<T> {
    pub fn new(grid: SampleGrid) -> Self {
        Self { grid, values: vec![None; grid.len()] }
    }

    /// The blend of the samples round a place, if any of them was taken.
    #[inline]
    pub fn at(&self, place: Vec2) -> Option<T> {
        let (mut sum, mut total) = (T::default(), 0.0);
        for (index, weight) in self.grid.around(place) {
            if let Some(value) = self.values[index] {
                // A sample with no weight still counts where it is the only one.
                (sum, total) = (sum + value * (weight + 1e-6), total + weight + 1e-6);
            }
        }
        (total > 0.0).then(|| sum * total.recip())
    }
}

/// Some neighbouring samples.
pub struct SamplePacket {
    /// Their places in the grid.
    pub indices: Vec<usize>,
    pub points: Vec<Vec3A>,
}

/// The samples of `grid` that are within `reach` of the chart.
pub fn find(tracer: &Tracer, chart: &Chart, grid: SampleGrid, reach: f32) -> Vec<SamplePacket> {
    let nearest_polygons = nearest_polygons(chart, grid, reach);
    let packets = grid.blocks().map(|block| {
        let (indices, nearest_polygons): (Vec<_>, Vec<_>) =
            block.filter_map(|index| Some((index, nearest_polygons[index].1?))).unzip();
        let places = Vec::from_iter(indices.iter().map(|&index| grid.place(index)));
        SamplePacket {
            points: move_out_of_walls(tracer, chart, &places, &nearest_polygons),
            indices,
        }
    });
    packets.filter(|packet| !packet.indices.is_empty()).collect()
}

/// For each sample in reach, the square of its distance from the chart and the nearest polygon.
fn nearest_polygons(chart: &Chart, grid: SampleGrid, reach: f32) -> Vec<(f32, Option<&Polygon>)> {
    let mut nearest = vec![(reach * reach, None); grid.len()];
    for polygon in chart.polygons.iter() {
        let [low, high] = polygon.bounds().map(|corner| corner - grid.first);
        let first = ((low - reach) / grid.step).ceil().as_uvec2();
        let end = ((high + reach) / grid.step + 1.0).as_uvec2();
        if first.cmpge(end.min(grid.size)).any() {
            continue;
        }
        for index in grid.block(first, end) {
            if nearest[index].0 > 0.0 {
                let place = grid.place(index);
                let distance = polygon.nearest(place).distance_squared(place);
                if distance < nearest[index].0 {
                    nearest[index] = (distance, Some(polygon));
                }
            }
        }
    }
    nearest
}

/// Walks from the chart to each place, and stops short of whatever is in the way.
fn move_out_of_walls(
    tracer: &Tracer,
    chart: &Chart,
    places: &[Vec2],
    nearest_polygons: &[&Polygon],
) -> Vec<Vec3A> {
    let lifted = |place, lift: f32| chart.axes.point(place) + chart.axes.normal * lift;
    let mut points = Vec::from_iter(places.iter().map(|&place| lifted(place, LIFT)));
    let (mut walkers, mut starts, mut ends) = (Vec::new(), Vec::new(), Vec::new());
    for (index, (&place, polygon)) in places.iter().zip(nearest_polygons).enumerate() {
        let foothold = polygon.inset(polygon.nearest(place), CLEARANCE);
        if foothold != place {
            // It starts low, since in a sharp corner even a unit of lift is through the next wall.
            let start = lifted(foothold, LIFT / 8.0);
            walkers.push(index);
            starts.push(start);
            ends.push(lifted(place + (place - foothold).normalize_or_zero() * CLEARANCE, LIFT));
        }
    }
    if !walkers.is_empty() {
        let mut rays = Rays::new(&starts);
        rays.aim_each(&ends);
        tracer.trace(&mut rays, Kinds::HULL);
        for (ray, index) in walkers.into_iter().enumerate() {
            let (start, end) = (starts[ray], ends[ray]);
            points[index] = match rays.hit(ray) {
                Hit::Nothing => continue,
                Hit::Sky => start,
                Hit::Solid(share) => start.lerp(end, (share - LIFT / start.distance(end)).max(0.0)),
            };
        }
    }
    points
}
