//! The parts of the level that each shadow and carried light reaches, cut out to be drawn again.

use std::ops::Range;

use bytemuck::{Pod, Zeroable};
use engine_core::render::RenderError;
use glam::{Vec3, Vec3A, Vec4};

use super::lights::PointLight;
use super::occluders::{Occluder, is_part_of};
use super::table::TableTexture;
use crate::buffer::SyncedBuffer;
use crate::camera::Footprint;
use crate::context::FrameContext;
use crate::geometry::{Bounds, Rect, Winding, clipped};
use crate::gpu::Gpu;
use crate::mesh::{Primitive, Surface, SurfaceFlags};
use crate::shadow::Projector;

/// Only this many things between a surface and a caster or a light can hide it.
const MAX_BLOCKERS: usize = 48;
/// What hides a surface is judged this many units over it.
pub const DECAL_LIFT: f32 = 0.25;

#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub struct DecalVertex {
    point: Vec3,
    rank: f32,
    surface: u32,
    /// The number of its shadow or light.
    source: u32,
    /// The number of its first blocker, over a byte that counts them.
    blockers: u32,
}

impl DecalVertex {
    pub const ATTRIBUTES: [wgpu::VertexAttribute; 5] = wgpu::vertex_attr_array![
        0 => Float32x3, 1 => Float32, 2 => Uint32, 3 => Uint32, 4 => Uint32,
    ];
}

/// What a view draws for its shadows and lights.
#[derive(Clone, Default)]
pub struct DecalRanges {
    /// Vertices on solid surfaces, and on see-through ones.
    pub shadows: [Range<u32>; 2],
    pub lights: [Range<u32>; 2],
    /// How many lights have coronas, and how many shadows show the line from their light.
    pub coronas: u32,
    pub shadow_lines: u32,
}

pub struct Decals {
    pub vertices: SyncedBuffer<DecalVertex>,
    pub blocker_table: TableTexture,
    blockers: Vec<Occluder>,
    /// The vertices on solid surfaces and on see-through ones, for the kind that is being added.
    pending: [Vec<DecalVertex>; 2],
    footprints: Vec<Footprint>,
}

impl Decals {
    pub fn new(gpu: &Gpu) -> Self {
        Self {
            vertices: SyncedBuffer::new(gpu, "decals", wgpu::BufferUsages::VERTEX),
            blocker_table: TableTexture::new(gpu, "shadow blockers"),
            blockers: Vec::new(),
            pending: Default::default(),
            footprints: Vec::new(),
        }
    }

    pub fn clear(&mut self) {
        self.vertices.clear();
        self.blockers.clear();
        self.footprints.clear();
    }

    pub fn add_shadows(&mut self, context: FrameContext, shadows: &[Projector]) -> [Range<u32>; 2] {
        for (source, shadow) in (0..).zip(shadows) {
            let (mut near, direction) = (None, shadow.direction());
            let faces = |surface: &Surface| Vec3A::from(surface.normal).dot(direction) < 0.0;
            receivers(context, shadow.bounds(), &shadow.planes(), faces, |primitive, corners| {
                if !shadow.solid().is_some_and(|solid| is_part_of(solid, corners)) {
                    let near = near.get_or_insert_with(|| {
                        Vec::from_iter(
                            shadow
                                .blockers(context)
                                .iter()
                                .map(|it| Occluder::along(it, direction)),
                        )
                    });
                    self.add(context, primitive, corners, source, near);
                }
            });
        }
        self.flush()
    }

    pub fn add_lights(&mut self, context: FrameContext, lights: &[PointLight]) -> [Range<u32>; 2] {
        for (source, light) in (0..).zip(lights).filter(|(_, light)| light.lights_anything()) {
            let (mut near, bounds, tracer) =
                (None, light.bounds(), &context.lightmap.survey.tracer);
            let faces = |surface: &Surface| surface.faces(light.position());
            receivers(context, bounds, &bounds.planes(), faces, |primitive, corners| {
                let near = near.get_or_insert_with(|| Occluder::all_round(light, tracer));
                self.add(context, primitive, corners, source, near);
            });
        }
        self.flush()
    }

    /// Those of the decals that are on see-through surfaces.
    pub fn layer_footprints(&self) -> impl Iterator<Item = Footprint> {
        self.footprints.iter().copied()
    }

    pub fn upload(&mut self, gpu: &Gpu) -> Result<(), RenderError> {
        self.vertices.upload(gpu)?;
        self.blocker_table.write(gpu, &self.blockers)
    }

    fn add(
        &mut self,
        FrameContext { mesh, camera, .. }: FrameContext,
        primitive: &Primitive,
        corners: &Winding,
        source: u32,
        near: &[Occluder],
    ) {
        let (surface, first) = (&mesh.surfaces[primitive.surface], self.blockers.len());
        let lift = Vec3A::from(surface.normal).normalize() * DECAL_LIFT;
        let lifted = Winding::from_iter(corners.iter().map(|corner| corner + lift));
        self.blockers.extend(near.iter().filter(|it| it.may_hide(&lifted)).take(MAX_BLOCKERS));
        if self.blockers[first..].iter().any(|it| it.hides(&lifted)) {
            return self.blockers.truncate(first);
        }
        let blockers = (first << 8 | (self.blockers.len() - first)) as u32;

        let is_blended = surface.flags.contains(SurfaceFlags::BLENDED);
        if is_blended {
            let projected = corners.iter().map(|&corner| camera.project(corner));
            self.footprints.extend(Footprint::of(projected, Rect::of(camera.level.size)));
        }
        // It is in front of its own primitive, and behind the next in that plane.
        let (rank, surface) = (primitive.rank + 0.5, primitive.surface);
        let vertex =
            |point: Vec3A| DecalVertex { point: point.into(), rank, surface, source, blockers };
        let fan = corners[1..].windows(2).flat_map(|pair| [corners[0], pair[0], pair[1]]);
        self.pending[usize::from(is_blended)].extend(fan.map(vertex));
    }

    fn flush(&mut self) -> [Range<u32>; 2] {
        self.pending.each_mut().map(|vertices| self.vertices.extend(vertices.drain(..)))
    }
}

/// Visits what is in view within a convex volume, of the surfaces that are `wanted`.
fn receivers(
    FrameContext { mesh, camera, culler, .. }: FrameContext,
    bounds: Bounds,
    planes: &[Vec4],
    wanted: impl Fn(&Surface) -> bool,
    mut visit: impl FnMut(&Primitive, &Winding),
) {
    if !culler.may_show(bounds) {
        return;
    }
    mesh.receivers(bounds, camera.eye, |primitive| {
        let corners = primitive.corners(&mesh.surfaces);
        if wanted(&mesh.surfaces[primitive.surface]) && Bounds::around(corners).overlaps(bounds) {
            let count = if primitive.is_upright() { 4 } else { 3 };
            let corners = clipped(Winding::from_slice(&corners[..count]), planes);
            if corners.len() >= 3 {
                visit(primitive, &corners);
            }
        }
    });
}
