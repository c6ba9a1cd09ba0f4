//! The pipelines, each with the bindings that its shaders use.

use wgpu::{ColorWrites, CompareFunction, TextureFormat};

use super::shader::{self, Bindings, Look};
use crate::gpu::Gpu;
use crate::shadow::ATLAS_FORMAT;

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
    pub mask_window: Pipeline,
    pub sort: Pipeline,
    /// For the pixels without layers, and for those with.
    pub resolve: [Pipeline; 2],
    pub develop: [Pipeline; 2],
    /// Only baked lighting has cast shadows.
    pub silhouette: Option<Pipeline>,
}

/// What a fragment shader writes.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Output {
    Index(Look),
    Colour,
    Coverage,
    /// Only layers. A pass must still have a target.
    Lists(Look),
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

/// The fragment shaders that differ between looks, with what each reads beyond the usual.
struct Shaders {
    level_solid: &'static str,
    level_blended: (&'static str, Bindings),
    /// Solid, blended and overlaid.
    cutouts: ([&'static str; 3], Bindings),
    resolve: ([&'static str; 2], Bindings),
    develop: ([&'static str; 2], Bindings),
}

impl Shaders {
    fn of(look: Look) -> Self {
        use Bindings as B;

        let lightmap = B::AMBIENCE | B::CHARTS | B::TILES | B::LUXELS;
        let shadows = B::SHADOWS | B::SHIELDS | B::SILHOUETTES | B::SILHOUETTE_SAMPLER;
        let materials = B::SURFACES | B::BANDS | B::TEXTURES | B::MATERIALS | B::TEXELS;
        let shading = lightmap | shadows | materials | B::BACKDROP_DEPTH;
        match look {
            Look::Classic => Self {
                level_solid: "level_solid",
                level_blended: ("level_blended", B::BACKDROP | B::BACKDROP_DEPTH),
                cutouts: (["cutout_solid", "cutout_blended", "cutout_overlaid"], B::empty()),
                resolve: (["resolve", "resolve_layered"], B::empty()),
                develop: (["develop", "develop_layered"], B::PALETTE),
            },
            Look::Baked => Self {
                level_solid: "baked_level_solid",
                level_blended: ("baked_level_blended", shading),
                cutouts: (
                    ["baked_cutout_solid", "baked_cutout_blended", "baked_cutout_overlaid"],
                    B::AMBIENCE,
                ),
                resolve: (["baked_resolve", "baked_resolve_layered"], shading),
                develop: (["baked_develop", "baked_develop_layered"], B::AMBIENCE),
            },
        }
    }
}

impl Pipelines {
    pub fn new(gpu: &Gpu, look: Look) -> Self {
        use Bindings as B;

        let module = &gpu.device.create_shader_module(wgpu::ShaderModuleDescriptor {
            label: Some("shaders"),
            source: wgpu::ShaderSource::Wgsl(shader::source(gpu.device.features(), look).into()),
        });
        let new = |entries, output, test, bindings| {
            Pipeline::render(gpu, module, entries, output, test, bindings)
        };
        let lists = B::FIRST_LAYERS | B::LAYERS;
        let solid =
            |entries, bindings| new(entries, Output::Index(look), Some(Test::Nearest), bindings);
        let layer = |entries, bindings| {
            new(
                entries,
                Output::Lists(look),
                Some(Test::MarksLayers),
                bindings | lists | B::LAYER_COUNT,
            )
        };
        let screen = |fragment, output, test, bindings| {
            new(["whole_screen", fragment], output, Some(test), bindings)
        };
        let pair = |[bare, layered]: [&'static str; 2], output, bindings| {
            let with_lists = bindings | B::ART | B::FIRST_SORTED | B::SORTED;
            [
                screen(bare, output, Test::HasNoLayers, bindings),
                screen(layered, output, Test::HasLayers, with_lists),
            ]
        };
        let own = Shaders::of(look);
        let pieces = B::VIEW | B::PIECES | B::SURFACES;
        let level = pieces | B::TEXTURES | B::ART | B::BANDS;
        let [cutout_solid, cutout_blended, cutout_overlaid] = own.cutouts.0;
        let cutouts = B::VIEW | B::CUTOUTS | B::ART | own.cutouts.1;
        let cull = pieces | B::DRAWS | B::SOLID_INDICES | B::BLENDED_INDICES;
        let views = B::VIEW | B::INNER_VIEWS;
        let resolve = views | B::ART | B::BACKDROP | B::SKY_COLUMNS;
        Self {
            cull: Pipeline::compute(gpu, module, "cull", cull),
            level_solid: solid(["level_vertex", own.level_solid], level),
            level_wire: solid(["level_vertex", "level_wire"], pieces | B::TEXTURES),
            level_blended: layer(
                ["level_vertex", own.level_blended.0],
                level | own.level_blended.1,
            ),
            cutout_solid: solid(["cutout_vertex", cutout_solid], cutouts),
            cutout_blended: layer(["cutout_vertex", cutout_blended], cutouts | B::BACKDROP_DEPTH),
            cutout_overlaid: layer(["cutout_vertex", cutout_overlaid], cutouts),
            mask_window: screen(
                "mask_window",
                Output::Lists(look),
                Test::MarksLayers,
                B::VIEW | B::OUTER_BACKDROP,
            ),
            sort: screen("sort", Output::Lists(look), Test::HasLayers, B::VIEW | lists),
            resolve: pair(own.resolve.0, Output::Index(look), resolve | own.resolve.1),
            develop: pair(own.develop.0, Output::Colour, views | B::ROW_SOURCES | own.develop.1),
            silhouette: (look == Look::Baked).then(|| {
                new(
                    ["silhouette_vertex", "silhouette"],
                    Output::Coverage,
                    None,
                    B::REDRAWN | B::ART,
                )
            }),
        }
    }
}

impl Pipeline {
    fn render(
        gpu: &Gpu,
        module: &wgpu::ShaderModule,
        [vertex, fragment]: [&'static str; 2],
        output: Output,
        test: Option<Test>,
        bindings: Bindings,
    ) -> Self {
        let target = wgpu::ColorTargetState {
            format: match output {
                Output::Index(look) | Output::Lists(look) => look.format(),
                Output::Colour => PICTURE_FORMAT,
                Output::Coverage => ATLAS_FORMAT,
            },
            blend: None,
            write_mask: if matches!(output, Output::Lists(_)) {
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
            depth_stencil: test.map(Test::state),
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
