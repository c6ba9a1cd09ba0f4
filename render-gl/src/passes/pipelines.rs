//! The pipelines, each with the bindings that its shaders use.

use wgpu::{ColorWrites, CompareFunction, TextureFormat};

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
    /// For the pixels without layers, and for those with.
    pub resolve: [Pipeline; 2],
    pub develop: [Pipeline; 2],
}

/// What a fragment shader writes.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Output {
    Index,
    Colour,
    /// Only layers. A pass must still have a target.
    Lists,
}

/// How a pipeline uses the depth buffer, which after the solids is the layer mask.
#[derive(Clone, Copy)]
enum Test {
    Nearest,
    MarksLayers,
    HasLayers,
    HasNoLayers,
}

impl Test {
    fn state(self) -> wgpu::DepthStencilState {
        let (compare, writes) = match self {
            Self::Nearest => (CompareFunction::GreaterEqual, true),
            Self::MarksLayers => (CompareFunction::Always, true),
            Self::HasLayers => (CompareFunction::Less, false),
            Self::HasNoLayers => (CompareFunction::Greater, false),
        };
        wgpu::DepthStencilState {
            format: DEPTH_FORMAT,
            depth_write_enabled: Some(writes),
            depth_compare: Some(compare),
            stencil: Default::default(),
            bias: Default::default(),
        }
    }
}

impl Pipelines {
    pub fn new(gpu: &Gpu) -> Self {
        use Bindings as B;

        let module = &gpu.device.create_shader_module(wgpu::ShaderModuleDescriptor {
            label: Some("shaders"),
            source: wgpu::ShaderSource::Wgsl(shader::source(gpu.device.features()).into()),
        });
        let lists = B::FIRST_LAYERS | B::LAYERS;
        let solid = |entries, bindings| {
            Pipeline::render(gpu, module, entries, Output::Index, Test::Nearest, bindings)
        };
        let layer = |entries, bindings| {
            let bindings = bindings | lists | B::LAYER_COUNT;
            Pipeline::render(gpu, module, entries, Output::Lists, Test::MarksLayers, bindings)
        };
        let screen = |fragment, output, test, bindings| {
            Pipeline::render(gpu, module, ["whole_screen", fragment], output, test, bindings)
        };
        let pair = |[bare, layered]: [&'static str; 2], output, bindings| {
            let with_lists = bindings | B::ART | B::FIRST_SORTED | B::SORTED;
            [
                screen(bare, output, Test::HasNoLayers, bindings),
                screen(layered, output, Test::HasLayers, with_lists),
            ]
        };
        let pieces = B::VIEW | B::PIECES | B::SURFACES;
        let level = pieces | B::TEXTURES | B::ART | B::BANDS;
        let cutouts = B::VIEW | B::CUTOUTS | B::ART;
        let backdrop = B::BACKDROP | B::BACKDROP_DEPTH;
        let cull = pieces | B::DRAWS | B::SOLID_INDICES | B::BLENDED_INDICES;
        let views = B::VIEW | B::INNER_VIEWS;
        let resolve = views | B::ART | B::BACKDROP | B::OUTER_BACKDROP | B::SKY_COLUMNS;
        let develop = views | B::ROW_SOURCES | B::PALETTE;
        Self {
            cull: Pipeline::compute(gpu, module, "cull", cull),
            level_solid: solid(["level_vertex", "level_solid"], level),
            level_wire: solid(["level_vertex", "level_wire"], pieces | B::TEXTURES),
            level_blended: layer(["level_vertex", "level_blended"], level | backdrop),
            cutout_solid: solid(["cutout_vertex", "cutout_solid"], cutouts),
            cutout_blended: layer(["cutout_vertex", "cutout_blended"], cutouts | B::BACKDROP_DEPTH),
            cutout_overlaid: layer(["cutout_vertex", "cutout_overlaid"], cutouts),
            sort: screen("sort", Output::Lists, Test::HasLayers, B::VIEW | lists),
            resolve: pair(["resolve", "resolve_layered"], Output::Index, resolve),
            develop: pair(["develop", "develop_layered"], Output::Colour, develop),
        }
    }
}

impl Pipeline {
    fn render(
        gpu: &Gpu,
        module: &wgpu::ShaderModule,
        [vertex, fragment]: [&'static str; 2],
        output: Output,
        test: Test,
        bindings: Bindings,
    ) -> Self {
        let target = wgpu::ColorTargetState {
            format: if output == Output::Colour { PICTURE_FORMAT } else { INDEX_FORMAT },
            blend: None,
            write_mask: if output == Output::Lists {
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
            depth_stencil: Some(test.state()),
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
