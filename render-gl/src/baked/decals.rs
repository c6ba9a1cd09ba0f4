//! The vertices with which each shadow and carried light draws its part of the level again.

use std::ops::Range;

use bytemuck::{Pod, Zeroable};
use engine_core::render::RenderError;
use glam::{Vec3, Vec3A};

use super::kept::KeptShadows;
use super::lights::PointLight;
use super::occluders::Occluder;
use super::pieces::{Piece, pieces_of_shadow, receivers, unhidden};
use super::table::TableTexture;
use crate::buffer::SyncedBuffer;
use crate::camera::Footprint;
use crate::context::FrameContext;
use crate::geometry::Rect;
use crate::gpu::Gpu;
use crate::mesh::{Mesh, Surface, SurfaceFlags};
use crate::shadow::Projector;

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
    kept: KeptShadows,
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
            kept: KeptShadows::default(),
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
        let mut kept = std::mem::take(&mut self.kept);
        kept.update(context);
        let near = (0..).zip(shadows).filter(|(_, it)| context.culler.may_show(it.bounds()));
        for (source, shadow) in near {
            if kept.is_at_rest(shadow) {
                let cut = || pieces_of_shadow(context, shadow, None);
                self.add(context, source, kept.pieces(context.scene.level, shadow, cut));
            } else {
                self.add(
                    context,
                    source,
                    &pieces_of_shadow(context, shadow, Some(context.camera.eye)),
                );
            }
        }
        kept.remember(shadows);
        self.kept = kept;
        self.flush()
    }

    pub fn add_lights(&mut self, context: FrameContext, lights: &[PointLight]) -> [Range<u32>; 2] {
        let FrameContext { mesh, camera, culler, lightmap, .. } = context;
        let shows = |light: &PointLight| light.lights_anything() && culler.may_show(light.bounds());
        for (source, light) in (0..).zip(lights).filter(|(_, light)| shows(light)) {
            let faces = |surface: &Surface| surface.faces(light.position());
            let found =
                receivers(mesh, light.bounds(), &light.bounds().planes(), Some(camera.eye), faces);
            let occluders = || Occluder::all_round(light, &lightmap.survey.tracer);
            self.add(context, source, &unhidden(mesh, found, occluders));
        }
        self.flush()
    }

    /// Those of the decals that are on see-through surfaces.
    pub fn layer_footprints(&self) -> impl Iterator<Item = Footprint> {
        self.footprints.iter().copied()
    }

    pub fn upload(&mut self, gpu: &Gpu, mesh: &Mesh) -> Result<(), RenderError> {
        self.kept.end_frame(mesh.built_sides.len());
        self.vertices.upload(gpu)?;
        self.blocker_table.write(gpu, &self.blockers)
    }

    fn add(
        &mut self,
        FrameContext { mesh, camera, .. }: FrameContext,
        source: u32,
        pieces: &[Piece],
    ) {
        for &Piece { surface, rank, ref corners, ref occluders } in pieces {
            if !mesh.surfaces[surface].faces(camera.eye) {
                continue;
            }
            let blockers = (self.blockers.len() << 8 | occluders.len()) as u32;
            self.blockers.extend_from_slice(occluders);
            let is_blended = mesh.surfaces[surface].flags.contains(SurfaceFlags::BLENDED);
            if is_blended {
                let projected = corners.iter().map(|&corner| camera.project(corner));
                self.footprints.extend(Footprint::of(projected, Rect::of(camera.level.size)));
            }
            // It is in front of its own primitive, and behind the next in that plane.
            let rank = rank + 0.5;
            let vertex =
                |point: Vec3A| DecalVertex { point: point.into(), rank, surface, source, blockers };
            let fan = corners[1..].windows(2).flat_map(|pair| [corners[0], pair[0], pair[1]]);
            self.pending[usize::from(is_blended)].extend(fan.map(vertex));
        }
    }

    fn flush(&mut self) -> [Range<u32>; 2] {
        self.pending.each_mut().map(|vertices| self.vertices.extend(vertices.drain(..)))
    }
}
