//! Where a tile's light is measured.
//!
//! A sample is taken at its own place on the grid, even past the edge of its chart, so that the
//! pieces of one plane agree along their borders. Only if something solid lies between it and
//! the chart is it pulled back, which keeps light and darkness on their own sides of a wall.

use glam::{UVec2, Vec2, Vec3A};

use crate::lightmap::polygon::Polygon;
use crate::lightmap::rays::{BUNDLE, Hit, Rays};
use crate::lightmap::survey::Chart;
use crate::lightmap::tracer::Tracer;

/// Samples are this many units in front of their surface.
const LIFT: f32 = 1.0;
/// They keep this far from walls.
const CLEARANCE: f32 = 0.5;

/// A regular grid of places on a chart.
#[derive(Clone, Copy)]
pub struct Lattice {
    pub first: Vec2,
    pub step: f32,
    pub size: UVec2,
}

impl Lattice {
    pub fn len(&self) -> usize {
        self.size.element_product() as usize
    }

    fn place(&self, index: usize) -> Vec2 {
        let index = index as u32;
        self.first + UVec2::new(index % self.size.x, index / self.size.x).as_vec2() * self.step
    }

    /// The indices from `first` up to but not including `end`.
    fn block(&self, first: UVec2, end: UVec2) -> impl Iterator<Item = usize> + use<> {
        let (end, width) = (end.min(self.size), self.size.x);
        (first.y..end.y).flat_map(move |y| (first.x..end.x).map(move |x| (y * width + x) as usize))
    }

    /// Every index, in compact blocks that each fill a bundle of rays.
    fn blocks(&self) -> impl Iterator<Item = impl Iterator<Item = usize>> {
        let side = BUNDLE.isqrt() as u32;
        let shape = match self.size.to_array() {
            [width, _] if width < side => UVec2::new(width, (BUNDLE as u32 / width).min(2 * side)),
            [_, height] if height < side => {
                UVec2::new((BUNDLE as u32 / height).min(2 * side), height)
            }
            _ => UVec2::splat(side),
        };
        let starts = move |axis: usize| (0..self.size[axis]).step_by(shape[axis] as usize);
        let firsts = starts(1).flat_map(move |y| starts(0).map(move |x| UVec2::new(x, y)));
        firsts.map(move |first| self.block(first, first + shape))
    }
}

/// Some neighbouring samples.
pub struct Sites {
    /// Their places in the lattice.
    pub indices: Vec<usize>,
    pub points: Vec<Vec3A>,
}

/// The samples of `lattice` that are within `reach` of the chart.
pub fn find(tracer: &Tracer, chart: &Chart, lattice: Lattice, reach: f32) -> Vec<Sites> {
    let footholds = footholds(chart, lattice, reach);
    let bundles = lattice.blocks().map(|block| {
        let (indices, footholds): (Vec<_>, Vec<_>) =
            block.filter_map(|index| Some((index, footholds[index].1?))).unzip();
        let places = Vec::from_iter(indices.iter().map(|&index| lattice.place(index)));
        Sites { points: settle(tracer, chart, &places, &footholds), indices }
    });
    bundles.filter(|sites| !sites.indices.is_empty()).collect()
}

/// For each sample in reach, the square of its distance from the chart and the nearest polygon.
fn footholds(chart: &Chart, lattice: Lattice, reach: f32) -> Vec<(f32, Option<&Polygon>)> {
    let mut nearest = vec![(reach * reach, None); lattice.len()];
    for polygon in chart.polygons.iter() {
        let [low, high] = polygon.bounds().map(|corner| corner - lattice.first);
        let first = ((low - reach) / lattice.step).ceil().as_uvec2();
        let end = ((high + reach) / lattice.step + 1.0).as_uvec2();
        if first.cmpge(end.min(lattice.size)).any() {
            continue;
        }
        for index in lattice.block(first, end) {
            if nearest[index].0 > 0.0 {
                let place = lattice.place(index);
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
fn settle(tracer: &Tracer, chart: &Chart, places: &[Vec2], footholds: &[&Polygon]) -> Vec<Vec3A> {
    let lifted = |place, lift: f32| chart.axes.point(place) + chart.axes.normal * lift;
    let mut points = Vec::from_iter(places.iter().map(|&place| lifted(place, LIFT)));
    let (mut walkers, mut starts, mut ends) = (Vec::new(), Vec::new(), Vec::new());
    for (index, (&place, polygon)) in places.iter().zip(footholds).enumerate() {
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
        tracer.trace(&mut rays);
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
