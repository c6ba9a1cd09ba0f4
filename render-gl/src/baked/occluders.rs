//! The solid things between a decal and its shadow's caster or its light, as shaders test them.

use glam::{Vec3A, Vec4};

use super::lights::PointLight;
use crate::geometry::{Bounds, clearance, plane_through};
use crate::lightmap::blocker::{Blocker, Kinds};
use crate::lightmap::tracer::Tracer;

/// A volume is grown by this many units, so that no light gets between two that meet.
const OVERLAP: f32 = 0.02;

/// A blocker's plane, and then a plane for each of its edges, all facing into what it hides.
#[derive(Clone, Copy, bytemuck::Pod, bytemuck::Zeroable)]
#[repr(transparent)]
pub struct Occluder([Vec4; 5]);

impl Occluder {
    /// What a blocker hides from light that travels in one direction.
    pub fn along(blocker: &Blocker, direction: Vec3A) -> Self {
        Self::new(blocker, |_| direction)
    }

    /// What the walls within its reach hide from a carried light, from the nearest.
    pub fn all_round(light: &PointLight, tracer: &Tracer) -> Vec<Self> {
        let (position, near) = (light.position(), tracer.within(light.bounds()));
        let facing = near
            .filter(|it| it.kind.intersects(Kinds::WALLS) && clearance(it.plane, position) > 0.0);
        let mut facing = Vec::from_iter(facing.map(|it| (it.bounds().distance_to(position), it)));
        facing.retain(|&(distance, _)| distance < light.radius());
        facing.sort_by(|a, b| a.0.total_cmp(&b.0));
        facing.into_iter().map(|(_, it)| Self::new(it, |corner| corner - position)).collect()
    }

    /// `travel` gives the way that light goes at a point.
    fn new(blocker: &Blocker, travel: impl Fn(Vec3A) -> Vec3A) -> Self {
        let corners = blocker.corners;
        let sign = blocker.normal().dot(travel(corners[0])).signum();
        let [a, b, c, d] = [0, 1, 2, 3].map(|index| {
            let (start, end) = (corners[index], corners[(index + 1) % 4]);
            let inwards = travel(start).cross(end - start).normalize_or_zero() * sign;
            plane_through(start, inwards) + Vec4::W * OVERLAP
        });
        Self([blocker.plane * sign, a, b, c, d])
    }

    /// Whether it may hide any of a convex shape.
    pub fn may_hide(&self, corners: &[Vec3A]) -> bool {
        self.0.iter().all(|&plane| corners.iter().any(|&corner| clearance(plane, corner) > 0.0))
    }

    pub fn hides(&self, corners: &[Vec3A]) -> bool {
        self.0.iter().all(|&plane| corners.iter().all(|&corner| clearance(plane, corner) > 0.0))
    }
}

/// Whether all of a shape is on something that fills `solid`. The ground under it is not.
pub fn is_part_of(solid: Bounds, corners: &[Vec3A]) -> bool {
    let shape = Bounds::around(corners.iter().copied());
    solid.grown(1.0).contains(shape) && shape.high.z > solid.low.z + 1.0
}
