//! Ambient occlusion.

use glam::{Vec2, Vec3A};

use crate::lightmap::rays::{Hit, PACKET_SIZE, Rays};
use crate::lightmap::rig::Dirt;
use crate::lightmap::tracer::Tracer;

/// The angles from the normal of the rings of rays, in degrees.
const RINGS: [f32; 3] = [14.5, 43.5, 72.5];
const PER_RING: u16 = 16;
const RAYS: usize = 1 + RINGS.len() * PER_RING as usize;

/// The rays that look for nearby walls from one surface.
pub struct OcclusionRays {
    dirt: Dirt,
    normal: Vec3A,
    paths: Vec<Vec3A>,
}

impl OcclusionRays {
    pub fn new(dirt: Dirt, normal: Vec3A) -> Self {
        let across = normal.cross(Vec3A::Z).normalize_or(Vec3A::X);
        let up = across.cross(normal);
        let turns =
            (0..PER_RING).map(|step| std::f32::consts::TAU * f32::from(step) / f32::from(PER_RING));
        let tilts = RINGS.map(|degrees| Vec2::from_angle(degrees.to_radians()));
        let rings = turns.map(Vec2::from_angle).flat_map(|turn| {
            tilts.map(|tilt| normal * tilt.x + (across * turn.x + up * turn.y) * tilt.y)
        });
        Self { dirt, normal, paths: rings.chain([normal]).map(|unit| unit * dirt.depth).collect() }
    }

    /// The share of light that is left at each point.
    pub fn openness(&self, tracer: &Tracer, points: &[Vec3A]) -> [f32; PACKET_SIZE] {
        let mut rays = Rays::new(points);
        let level = points.iter().map(|point| point.dot(self.normal)).fold(f32::MAX, f32::min);
        // The rays are short, so one search serves them all.
        let near = tracer.within(rays.start().grown(self.dirt.depth)).filter(|blocker| {
            !blocker.is_sky && blocker.corners.iter().any(|corner| corner.dot(self.normal) > level)
        });
        let near = Vec::from_iter(near.map(|blocker| (blocker.bounds(), blocker)));

        let mut closeness = [0.0; PACKET_SIZE];
        for &path in self.paths.iter().filter(|_| !near.is_empty()) {
            rays.aim_along(path);
            let mut touched = false;
            for (bounds, blocker) in &near {
                touched |= rays.entry(*bounds).is_some() && rays.intersect::<false>(blocker);
            }
            for ray in (0..points.len()).filter(|_| touched) {
                if let Hit::Solid(share) = rays.hit(ray) {
                    closeness[ray] += (1.0 - share) / RAYS as f32;
                }
            }
        }
        let Dirt { scale, gain, .. } = self.dirt;
        closeness
            .map(|mean| if mean > 0.0 { 1.0 - (scale * mean.powf(gain)).min(1.0) } else { 1.0 })
    }
}
