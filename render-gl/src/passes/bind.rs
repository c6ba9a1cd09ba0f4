//! Which buffer or texture each of the shaders' variables stands for.

use wgpu::BindingResource;

use super::pipelines::Pipeline;
use super::shader::Bindings;
use super::targets::{Canvas, Layers};
use crate::art::Art;
use crate::baked::Baked;
use crate::gpu::Gpu;
use crate::mesh::Mesh;
use crate::plan::{Plan, View};

/// Everything that the passes of a frame read and write.
#[derive(Clone, Copy)]
pub struct Resources<'a> {
    pub gpu: &'a Gpu,
    pub plan: &'a Plan,
    pub mesh: &'a Mesh,
    pub art: &'a Art,
    pub baked: Option<&'a Baked>,
    pub canvases: &'a [Canvas],
    pub layers: &'a Layers,
}

/// The resources that differ from one view to the next.
#[derive(Clone, Copy)]
pub struct Easel<'a> {
    pub view: usize,
    pub canvas: &'a Canvas,
    pub outer_backdrop: &'a wgpu::TextureView,
    pub inner_views: &'a wgpu::TextureView,
}

impl<'a> Resources<'a> {
    pub fn bind<P>(self, pipeline: &Pipeline<P>, easel: Easel<'a>) -> wgpu::BindGroup {
        let entry = |binding: Bindings| wgpu::BindGroupEntry {
            binding: binding.number(),
            resource: self.resource(binding, easel),
        };
        self.gpu.device.create_bind_group(&wgpu::BindGroupDescriptor {
            label: Some(pipeline.label),
            layout: &pipeline.layout,
            entries: &pipeline.bindings.iter().map(entry).collect::<Vec<_>>(),
        })
    }

    fn resource(self, binding: Bindings, easel: Easel<'a>) -> BindingResource<'a> {
        let Self { plan, mesh, art, layers, .. } = self;
        let (buffer, texture) = (wgpu::Buffer::as_entire_binding, BindingResource::TextureView);
        let view_bytes = size_of::<View>() as u64;
        match binding {
            Bindings::VIEW => BindingResource::Buffer(wgpu::BufferBinding {
                buffer: plan.views.buffer(),
                offset: easel.view as u64 * view_bytes,
                size: wgpu::BufferSize::new(view_bytes),
            }),
            Bindings::ART => texture(art.view()),
            Bindings::TEXTURES => buffer(art.textures.buffer()),
            Bindings::PIECES => buffer(mesh.pieces.buffer()),
            Bindings::SURFACES => buffer(mesh.surfaces.buffer()),
            Bindings::BANDS => buffer(mesh.bands.buffer()),
            Bindings::CUTOUTS => buffer(plan.cutouts.buffer()),
            Bindings::SKY_COLUMNS => buffer(plan.sky_columns.buffer()),
            Bindings::ROW_SOURCES => buffer(plan.row_sources.buffer()),
            Bindings::PALETTE => buffer(plan.palette.buffer()),
            Bindings::DRAWS => buffer(&easel.canvas.draws),
            Bindings::SOLID_INDICES => buffer(&easel.canvas.indices[0]),
            Bindings::BLENDED_INDICES => buffer(&easel.canvas.indices[1]),
            Bindings::FIRST_LAYERS | Bindings::FIRST_SORTED => buffer(&layers.first),
            Bindings::LAYERS | Bindings::SORTED => buffer(&layers.pool),
            Bindings::LAYER_COUNT => buffer(&layers.count),
            Bindings::BACKDROP => texture(&easel.canvas.backdrop),
            Bindings::BACKDROP_DEPTH => texture(&easel.canvas.depth),
            Bindings::OUTER_BACKDROP => texture(easel.outer_backdrop),
            Bindings::INNER_VIEWS => texture(easel.inner_views),
            _ => {
                baked_resource(binding, self.baked.expect("the other bindings are for baked light"))
            }
        }
    }
}

fn baked_resource(binding: Bindings, baked: &Baked) -> BindingResource<'_> {
    let Baked { charts, materials, shadows, ambience, .. } = baked;
    let (buffer, texture) = (wgpu::Buffer::as_entire_binding, BindingResource::TextureView);
    match binding {
        Bindings::AMBIENCE => buffer(ambience.buffer()),
        Bindings::CHARTS => buffer(charts.charts.buffer()),
        Bindings::TILES => buffer(charts.tiles.buffer()),
        Bindings::LUXELS => texture(&charts.luxels.texture),
        Bindings::MATERIALS => buffer(materials.addresses.buffer()),
        Bindings::TEXELS => texture(&materials.texels.texture),
        Bindings::SHADOWS => buffer(shadows.records.buffer()),
        Bindings::SHIELDS => buffer(shadows.shields.buffer()),
        Bindings::SILHOUETTES => texture(&shadows.atlas.texture),
        Bindings::SILHOUETTE_SAMPLER => BindingResource::Sampler(&shadows.atlas.sampler),
        Bindings::REDRAWN => buffer(shadows.atlas.redrawn.buffer()),
        _ => unreachable!("{binding:?} is not a single binding"),
    }
}
