//! Ambient occlusion.

use glam::{Vec2, Vec3A};

use crate::lightmap::blocker::Kinds;
use crate::lightmap::rays::{PACKET_SIZE, Rays};
use crate::lightmap::tracer::Tracer;

/// The angles from the normal of the rings of rays, in degrees.
const RINGS: [f32; 3] = [14.5, 43.5, 72.5];
const PER_RING: u16 = 16;
const RAYS: usize = 1 + RINGS.len() * PER_RING as usize;
/// Scenery is as dirty as a wall that is this close, from 0 to 1.
const CLOSENESS_OF_CARDS: f32 = 0.4;

/// The rays that look for nearby walls from one surface.
pub struct OcclusionRays {
    depth: f32,
    normal: Vec3A,
    paths: Vec<Vec3A>,
}

impl OcclusionRays {
    pub fn new(depth: f32, normal: Vec3A) -> Self {
        let across = normal.cross(Vec3A::Z).normalize_or(Vec3A::X);
        let up = across.cross(normal);
        let turns =
            (0..PER_RING).map(|step| std::f32::consts::TAU * f32::from(step) / f32::from(PER_RING));
        let tilts = RINGS.map(|degrees| Vec2::from_angle(degrees.to_radians()));
        let rings = turns.map(Vec2::from_angle).flat_map(|turn| {
            tilts.map(|tilt| normal * tilt.x + (across * turn.x + up * turn.y) * tilt.y)
        });
        Self { depth, normal, paths: rings.chain([normal]).map(|unit| unit * depth).collect() }
    }

    /// How close walls are to each point on average, from 0 to 1.
    pub fn closeness(&self, tracer: &Tracer, points: &[Vec3A]) -> [f32; PACKET_SIZE] {
        let mut rays = Rays::new(points);
        let level = points.iter().map(|point| point.dot(self.normal)).fold(f32::MAX, f32::min);
        // The rays are short, so one search serves them all.
        let near = tracer.within(rays.start().grown(self.depth)).filter(|blocker| {
            blocker.kind.intersects(Kinds::SOLID | Kinds::CARD)
                && blocker.corners.iter().any(|corner| corner.dot(self.normal) > level)
        });
        let near = Vec::from_iter(near.map(|blocker| (blocker.bounds(), blocker)));

        let mut closeness = [0.0; PACKET_SIZE];
        for &path in self.paths.iter().filter(|_| !near.is_empty()) {
            rays.aim_along(path);
            let mut touched = false;
            for (bounds, blocker) in &near {
                if rays.entry(*bounds).is_some() {
                    touched |= rays.intersect::<false>(blocker) || blocker.mask.is_some();
                }
            }
            for ray in (0..points.len()).filter(|_| touched) {
                // A point that sees the back of something is buried, and so is never seen.
                let met = tracer.met_by(&rays, ray).filter(|(it, _)| it.normal().dot(path) < 0.0);
                let cards = (1.0 - rays.transmittance(ray)) * CLOSENESS_OF_CARDS;
                closeness[ray] +=
                    met.map_or(0.0, |(_, share)| 1.0 - share).max(cards) / RAYS as f32;
            }
        }
        closeness
    }
}
