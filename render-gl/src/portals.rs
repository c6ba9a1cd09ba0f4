//! The portals of a level, and which of them a view has to look through.

use std::collections::HashMap;
use std::ops::Range;

use engine_core::level::Portal;
use engine_core::math::Bounds;
use engine_core::render::Camera;
use glam::DVec2;

/// What a backdrop holds for the sky. Less is a palette index, and more is another portal.
pub const SKY_MARK: u32 = 256;

/// A portal, and a box around everything that has shown it.
pub struct Opening {
    pub portal: Portal,
    pub mark: u32,
    bounds: Bounds,
}

/// Gives each portal the mark that stands for it in a backdrop.
pub struct Portals {
    openings: Vec<Opening>,
    places: HashMap<Portal, usize>,
}

impl Portals {
    pub fn new() -> Self {
        let mut portals = Self { openings: Vec::new(), places: HashMap::new() };
        portals.mark(Portal::Skybox, Bounds::EMPTY);
        portals
    }

    /// The mark for `portal`, which something within `bounds` shows.
    pub fn mark(&mut self, portal: Portal, bounds: Bounds) -> u32 {
        // A horizon is pieces in the same view, with sky wherever they leave a gap.
        let portal = if matches!(portal, Portal::Horizon(_)) { Portal::Skybox } else { portal };
        let place = *self.places.entry(portal).or_insert_with(|| {
            let mark = SKY_MARK + self.openings.len() as u32;
            self.openings.push(Opening { portal, mark, bounds });
            self.openings.len() - 1
        });
        let opening = &mut self.openings[place];
        opening.bounds = opening.bounds.including(bounds.min).including(bounds.max);
        opening.mark
    }

    pub fn openings(&self) -> &[Opening] {
        &self.openings
    }
}

impl Opening {
    /// Those of `columns` in which `camera` may see it.
    pub fn columns(&self, camera: &Camera, columns: &Range<u32>) -> Range<u32> {
        if self.portal == Portal::Skybox {
            return columns.clone();
        }
        let [min, max] = [self.bounds.min, self.bounds.max].map(|corner| corner.to_f64());
        let corners = [min, min.with_x(max.x), max, min.with_y(max.y)];
        let seen = corners.map(|corner| camera.relative(corner));
        let (mut left, mut right) = (f64::INFINITY, f64::NEG_INFINITY);
        for (index, &corner) in seen.iter().enumerate() {
            for slope in slopes_ahead(corner, seen[(index + 1) % seen.len()]) {
                (left, right) = (left.min(slope), right.max(slope));
            }
        }
        let column = |slope: f64| camera.centre.x + camera.focal * slope;
        columns.start.max(column(left) as u32)..columns.end.min((column(right) + 2.0) as u32)
    }
}

/// How far to the right, for each unit of depth, an edge starts and where it passes the eye.
fn slopes_ahead(start: DVec2, end: DVec2) -> impl Iterator<Item = f64> {
    let beside = start.lerp(end, start.y / (start.y - end.y)).x;
    let passing = ((start.y > 0.0) != (end.y > 0.0)).then_some(f64::INFINITY.copysign(beside));
    (start.y > 0.0).then_some(start.x / start.y).into_iter().chain(passing)
}
