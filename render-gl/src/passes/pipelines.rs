//! The pipelines, each with the bindings that its shaders use.

use wgpu::{ColorWrites, TextureFormat};

use super::shader::{self, Bindings};
use crate::gpu::Gpu;

/// Palette indices and portals' marks.
pub const INDEX_FORMAT: TextureFormat = TextureFormat::R16Uint;
pub const DEPTH_FORMAT: TextureFormat = TextureFormat::Depth32Float;
/// The finished picture. It is not sRGB, so that the palette's bytes pass through unchanged.
pub const PICTURE_FORMAT: TextureFormat = TextureFormat::Rgba8Unorm;

pub struct Pipeline<P = wgpu::RenderPipeline> {
    pub label: &'static str,
    pub pipeline: P,
    pub layout: wgpu::BindGroupLayout,
    pub bindings: Bindings,
}

pub struct Pipelines {
    pub cull: Pipeline<wgpu::ComputePipeline>,
    pub level_solid: Pipeline,
    pub level_wire: Pipeline,
    pub level_blended: Pipeline,
    pub cutout_solid: Pipeline,
    pub cutout_blended: Pipeline,
    pub cutout_overlaid: Pipeline,
    pub sort: Pipeline,
    pub resolve: Pipeline,
    pub develop: Pipeline,
}

/// What a fragment shader writes.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Output {
    /// An index and a depth, where it is the nearest so far.
    Solid,
    /// Only layers. A pass must still have a target.
    Layers,
    Index,
    Colour,
}

impl Pipelines {
    pub fn new(gpu: &Gpu) -> Self {
        use Bindings as B;

        let module = gpu.device.create_shader_module(wgpu::ShaderModuleDescriptor {
            label: Some("shaders"),
            source: wgpu::ShaderSource::Wgsl(shader::source().into()),
        });
        let new = |vertex, fragment, output, bindings| {
            Pipeline::render(gpu, &module, [vertex, fragment], output, bindings)
        };
        let pieces = B::VIEW | B::PIECES | B::SURFACES;
        let level = pieces | B::TEXTURES | B::ART | B::BANDS;
        let cutouts = B::VIEW | B::CUTOUTS | B::ART;
        let lists = B::FIRST_LAYERS | B::LAYERS;
        let adding = lists | B::LAYER_COUNT;
        let blending = adding | B::BACKDROP_DEPTH;
        let screen = B::VIEW | B::ART | B::INNER_VIEWS | lists;
        let resolve = screen | B::BACKDROP | B::OUTER_BACKDROP | B::SKY_COLUMNS;
        let develop = screen | B::ROW_SOURCES | B::PALETTE;
        let cull = pieces | B::DRAWS | B::SOLID_INDICES | B::BLENDED_INDICES;
        Self {
            cull: Pipeline::compute(gpu, &module, "cull", cull),
            level_solid: new("level_vertex", "level_solid", Output::Solid, level),
            level_wire: new("level_vertex", "level_wire", Output::Solid, pieces | B::TEXTURES),
            level_blended: new(
                "level_vertex",
                "level_blended",
                Output::Layers,
                level | blending | B::BACKDROP,
            ),
            cutout_solid: new("cutout_vertex", "cutout_solid", Output::Solid, cutouts),
            cutout_blended: new(
                "cutout_vertex",
                "cutout_blended",
                Output::Layers,
                cutouts | blending,
            ),
            cutout_overlaid: new(
                "cutout_vertex",
                "cutout_overlaid",
                Output::Layers,
                cutouts | adding,
            ),
            sort: new("whole_screen", "sort", Output::Layers, B::VIEW | lists),
            resolve: new("whole_screen", "resolve", Output::Index, resolve),
            develop: new("whole_screen", "develop", Output::Colour, develop),
        }
    }
}

impl Pipeline {
    fn render(
        gpu: &Gpu,
        module: &wgpu::ShaderModule,
        [vertex, fragment]: [&'static str; 2],
        output: Output,
        bindings: Bindings,
    ) -> Self {
        let target = wgpu::ColorTargetState {
            format: if output == Output::Colour { PICTURE_FORMAT } else { INDEX_FORMAT },
            blend: None,
            write_mask: if output == Output::Layers {
                ColorWrites::empty()
            } else {
                ColorWrites::ALL
            },
        };
        let pipeline = gpu.device.create_render_pipeline(&wgpu::RenderPipelineDescriptor {
            label: Some(fragment),
            layout: None,
            vertex: wgpu::VertexState {
                module,
                entry_point: Some(vertex),
                compilation_options: Default::default(),
                buffers: &[],
            },
            fragment: Some(wgpu::FragmentState {
                module,
                entry_point: Some(fragment),
                compilation_options: Default::default(),
                targets: &[Some(target)],
            }),
            depth_stencil: (output == Output::Solid).then(|| wgpu::DepthStencilState {
                format: DEPTH_FORMAT,
                depth_write_enabled: Some(true),
                depth_compare: Some(wgpu::CompareFunction::GreaterEqual),
                stencil: Default::default(),
                bias: Default::default(),
            }),
            primitive: Default::default(),
            multisample: Default::default(),
            multiview_mask: None,
            cache: None,
        });
        Self { label: fragment, layout: pipeline.get_bind_group_layout(0), pipeline, bindings }
    }
}

impl Pipeline<wgpu::ComputePipeline> {
    fn compute(
        gpu: &Gpu,
        module: &wgpu::ShaderModule,
        label: &'static str,
        bindings: Bindings,
    ) -> Self {
        let pipeline = gpu.device.create_compute_pipeline(&wgpu::ComputePipelineDescriptor {
            label: Some(label),
            layout: None,
            module,
            entry_point: Some(label),
            compilation_options: Default::default(),
            cache: None,
        });
        Self { label, layout: pipeline.get_bind_group_layout(0), pipeline, bindings }
    }
}
