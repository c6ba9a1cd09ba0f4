//! Beginning passes and drawing in them, with the right resources bound.

use std::ops::Range;

use wgpu::LoadOp;

use super::bind::{BindGroups, Resource};
use super::layouts::PassInputs;
use super::pipelines::Pipelines;
use super::programs::{Program, Shading};
use super::targets::Targets;
use super::timer::Timestamps;
use crate::baked::Baked;
use crate::geometry::Rect;
use crate::gpu::Gpu;
use crate::indexed::IndexedStore;
use crate::mesh::Mesh;
use crate::plan::{FramePlan, ViewRecord};

/// Everything that the passes of a frame read.
#[derive(Clone, Copy)]
pub struct FrameData<'a> {
    pub gpu: &'a Gpu,
    pub pipelines: &'a Pipelines,
    pub plan: &'a FramePlan,
    pub mesh: &'a Mesh,
    pub store: &'a IndexedStore,
    pub baked: Option<&'a Baked>,
}

#[derive(Clone, Copy, Default)]
pub struct DrawCounts {
    pub draw_calls: u32,
    pub triangles: u32,
}

/// An attachment, and the value to fill it with first.
pub type Attachment<'a, T> = Option<(&'a wgpu::TextureView, Option<T>)>;

/// What a pass draws to, and what it can read.
#[derive(Clone, Copy)]
pub struct PassSetup<'a> {
    pub colour: Attachment<'a, [u8; 4]>,
    pub depth: Attachment<'a, f32>,
    pub rect: Rect,
    /// The number of its view's record.
    pub view: u32,
    /// Its third bind group, and the depth of portals whose solids that has.
    pub inputs: Option<(PassInputs, usize)>,
}

pub struct Encoder<'a> {
    pub commands: wgpu::CommandEncoder,
    pub timestamps: Option<Timestamps>,
    pub counts: DrawCounts,
    pub data: FrameData<'a>,
    pub targets: &'a Targets,
    groups: &'a mut BindGroups,
    frame_group: wgpu::BindGroup,
    baked_group: Option<wgpu::BindGroup>,
}

impl<'a> Encoder<'a> {
    pub fn new(
        data: FrameData<'a>,
        targets: &'a Targets,
        groups: &'a mut BindGroups,
        timestamps: Option<Timestamps>,
    ) -> Self {
        let FrameData { gpu, pipelines, plan, mesh, store, baked } = data;
        let frame = [
            Resource::Record(plan.views.buffer().clone(), size_of::<ViewRecord>()),
            store.words.buffer().into(),
            store.textures.buffer().into(),
            mesh.primitives.buffer().into(),
            mesh.surfaces.buffer().into(),
            plan.sprites.quads.buffer().into(),
        ];
        let layouts = &pipelines.layouts;
        Self {
            commands: gpu.encoder("frame"),
            timestamps,
            counts: DrawCounts::default(),
            frame_group: groups.get(gpu, &layouts.frame, &frame),
            baked_group: baked.map(|it| groups.get(gpu, &layouts.baked, &baked_resources(gpu, it))),
            data,
            targets,
            groups,
        }
    }

    /// Copies part of the picture to the backdrop.
    pub fn copy_backdrop(&mut self, rect: Rect) {
        let origin = wgpu::Origin3d { x: rect.min.x, y: rect.min.y, z: 0 };
        let [from, to] = [&self.targets.picture, self.targets.backdrop(self.data.gpu)]
            .map(|view| wgpu::TexelCopyTextureInfo { origin, ..view.texture().as_image_copy() });
        let size = wgpu::Extent3d {
            width: rect.size().x,
            height: rect.size().y,
            depth_or_array_layers: 1,
        };
        self.commands.copy_texture_to_texture(from, to, size);
    }

    /// Begins a pass that counts towards `stage`.
    pub fn begin(&mut self, stage: &'static str, setup: PassSetup) -> Pass<'_> {
        let inputs = setup.inputs.map(|(inputs, nesting)| self.pass_group(inputs, nesting));
        let colour = setup.colour.map(|(view, fill)| {
            let fill = fill.map(|bytes| bytes.map(|byte| f64::from(byte) / 255.0));
            let ops = operations(fill.map(|[r, g, b, a]| wgpu::Color { r, g, b, a }));
            Some(wgpu::RenderPassColorAttachment {
                view,
                depth_slice: None,
                resolve_target: None,
                ops,
            })
        });
        let mut pass = self.commands.begin_render_pass(&wgpu::RenderPassDescriptor {
            label: Some(stage),
            color_attachments: colour.as_slice(),
            depth_stencil_attachment: setup.depth.map(|(view, fill)| {
                let depth_ops = Some(operations(fill));
                wgpu::RenderPassDepthStencilAttachment { view, depth_ops, stencil_ops: None }
            }),
            timestamp_writes: self.timestamps.as_mut().and_then(|it| it.time(stage)),
            ..Default::default()
        });
        let (min, size) = (setup.rect.min, setup.rect.size());
        pass.set_scissor_rect(min.x, min.y, size.x, size.y);
        pass.set_bind_group(0, &self.frame_group, &[setup.view * size_of::<ViewRecord>() as u32]);
        let silhouettes = self.data.baked.map(|baked| &baked.shadows.atlas.texture);
        if silhouettes.is_some() && silhouettes != setup.colour.map(|(view, _)| view) {
            pass.set_bind_group(1, &self.baked_group, &[]);
        }
        inputs.inspect(|group| pass.set_bind_group(2, group, &[]));
        Pass { pass, data: self.data, counts: &mut self.counts }
    }

    fn pass_group(&mut self, inputs: PassInputs, nesting: usize) -> wgpu::BindGroup {
        let (FrameData { gpu, pipelines, plan, .. }, targets) = (self.data, self.targets);
        let (depth, backdrop) =
            (|| targets.depth(gpu, nesting).into(), || targets.backdrop(gpu).into());
        let (heads, layers) = ((&targets.heads).into(), (&targets.layers).into());
        let resources: &[Resource] = match inputs {
            PassInputs::SolidDepth => &[depth()],
            PassInputs::Lists => &[depth(), heads, layers],
            PassInputs::SortedLists => &[backdrop(), heads, layers],
            PassInputs::Backdrop => &[backdrop(), plan.row_sources.buffer().into()],
        };
        self.groups.get(gpu, pipelines.layouts.pass(inputs), resources)
    }
}

fn baked_resources(gpu: &Gpu, baked: &Baked) -> [Resource; 13] {
    let ([albedo, normals], [light, directions]) =
        (&baked.materials.atlas.0, &baked.luxels.atlas.0);
    [
        baked.record.buffer().into(),
        baked.charts.records.buffer().into(),
        baked.materials.slots.buffer().into(),
        (&baked.luxels.tiles.view).into(),
        (&baked.decals.blocker_table.view).into(),
        albedo.into(),
        normals.into(),
        light.into(),
        directions.into(),
        (&baked.shadows.atlas.texture).into(),
        (&baked.palette_errors).into(),
        Resource::Sampler(gpu.bilinear.clone()),
        Resource::Sampler(gpu.trilinear.clone()),
    ]
}

fn operations<T>(fill: Option<T>) -> wgpu::Operations<T> {
    wgpu::Operations { load: fill.map_or(LoadOp::Load, LoadOp::Clear), store: wgpu::StoreOp::Store }
}

/// A pass under way. Drawing an empty range costs nothing, and compiles nothing.
pub struct Pass<'a> {
    pass: wgpu::RenderPass<'a>,
    data: FrameData<'a>,
    counts: &'a mut DrawCounts,
}

impl Pass<'_> {
    /// Draws a range of [`FramePlan::indices`].
    pub fn primitives(&mut self, program: Program, indices: &Range<u32>) {
        if self.choose(program, indices) {
            let buffer = self.data.plan.indices.buffer();
            self.pass.set_index_buffer(buffer.slice(..), wgpu::IndexFormat::Uint32);
            self.pass.draw_indexed(indices.clone(), 0, 0..1);
        }
    }

    /// Draws quads whose vertex shader finds their records by itself.
    pub fn quads(&mut self, program: Program, quads: &Range<u32>) {
        self.vertices(program, 6 * quads.start..6 * quads.end);
    }

    pub fn whole_screen(&mut self, program: Program) {
        self.vertices(program, 0..3);
    }

    pub fn decals(&mut self, program: Program, vertices: &Range<u32>) {
        if let Some(baked) = self.data.baked.filter(|_| !vertices.is_empty()) {
            self.pass.set_vertex_buffer(0, baked.decals.vertices.buffer().slice(..));
            self.vertices(program, vertices.clone());
        }
    }

    /// Draws a quad for each of the first `count` records in `instances`.
    pub fn instances(&mut self, program: Program, instances: &wgpu::Buffer, count: u32) {
        if self.choose(program, &(0..6 * count)) {
            self.pass.set_vertex_buffer(0, instances.slice(..));
            self.pass.draw(0..6, 0..count);
        }
    }

    fn vertices(&mut self, program: Program, vertices: Range<u32>) {
        if self.choose(program, &vertices) {
            self.pass.draw(vertices, 0..1);
        }
    }

    /// Gets ready for one draw call, and returns whether there is anything to draw.
    fn choose(&mut self, program: Program, vertices: &Range<u32>) -> bool {
        if !vertices.is_empty() {
            let FrameData { gpu, pipelines, baked, .. } = self.data;
            let shading = if baked.is_some() { Shading::Baked } else { Shading::Classic };
            self.pass.set_pipeline(pipelines.get(gpu, shading, program));
            self.counts.draw_calls += 1;
            self.counts.triangles += vertices.len() as u32 / 3;
        }
        !vertices.is_empty()
    }
}
