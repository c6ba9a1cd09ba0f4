//! Compiling pipelines: each once for a device, when it is first wanted or ahead of that.

use std::sync::OnceLock;

use strum::{EnumCount, IntoEnumIterator};
use wgpu::{TextureFormat, VertexBufferLayout, VertexStepMode};

use super::layouts::Layouts;
use super::programs::{Output, Program, ProgramState, Shading};
use super::shader;
use crate::baked::DecalVertex;
use crate::gpu::Gpu;
use crate::shadow::{SILHOUETTE_FORMAT, Silhouette};

pub const DEPTH_FORMAT: TextureFormat = TextureFormat::Depth32Float;
/// It is not sRGB, so that the palette's bytes pass through unchanged.
pub const PICTURE_FORMAT: TextureFormat = TextureFormat::Rgba8Unorm;

pub struct Pipelines {
    pub layouts: Layouts,
    modules: [OnceLock<wgpu::ShaderModule>; Shading::COUNT],
    pipelines: [[OnceLock<wgpu::RenderPipeline>; Program::COUNT]; Shading::COUNT],
}

impl Pipelines {
    pub fn new(gpu: &Gpu) -> Self {
        Self {
            layouts: Layouts::new(gpu),
            modules: Default::default(),
            pipelines: Default::default(),
        }
    }

    /// Every pipeline that there is.
    pub fn all() -> impl Iterator<Item = (Shading, Program)> {
        let pairs =
            Shading::iter().flat_map(|shading| Program::iter().map(move |it| (shading, it)));
        pairs.filter(|&(shading, program)| program.state(shading).is_some())
    }

    pub fn are_compiled(&self, shading: Shading) -> bool {
        let mut programs = Self::all().filter(|pair| pair.0 == shading);
        programs
            .all(|(_, program)| self.pipelines[shading as usize][program as usize].get().is_some())
    }

    /// Compiles it, or waits for the thread that is doing so, unless that has been done.
    pub fn get(&self, gpu: &Gpu, shading: Shading, program: Program) -> &wgpu::RenderPipeline {
        self.pipelines[shading as usize][program as usize]
            .get_or_init(|| self.compile(gpu, shading, program))
    }

    fn compile(&self, gpu: &Gpu, shading: Shading, program: Program) -> wgpu::RenderPipeline {
        let ProgramState { vertex, fragment, output, depth, inputs } =
            program.state(shading).expect("classic lighting uses no baked pipeline");
        let module = self.modules[shading as usize].get_or_init(|| {
            let source =
                shader::source(gpu.adapter.get_info().backend, gpu.device.features(), shading);
            gpu.device.create_shader_module(wgpu::ShaderModuleDescriptor {
                label: Some("shaders"),
                source: wgpu::ShaderSource::Wgsl(source.into()),
            })
        });
        // The baked group has the silhouettes, which their own pass cannot also read.
        let reads_baked = shading == Shading::Baked && output != Output::Silhouettes;
        let groups = [
            Some(&self.layouts.frame),
            reads_baked.then_some(&self.layouts.baked),
            inputs.map(|inputs| self.layouts.pass(inputs)),
        ];
        let label = Some(program.into());
        let layout = gpu.device.create_pipeline_layout(&wgpu::PipelineLayoutDescriptor {
            label,
            bind_group_layouts: &groups.map(|group| group.map(|group| &group.layout)),
            immediate_size: 0,
        });
        let target = match output {
            Output::Nothing => None,
            Output::Picture(blend) => {
                Some(wgpu::ColorTargetState { blend, ..PICTURE_FORMAT.into() })
            }
            Output::Silhouettes => Some(SILHOUETTE_FORMAT.into()),
        };
        gpu.device.create_render_pipeline(&wgpu::RenderPipelineDescriptor {
            label,
            layout: Some(&layout),
            vertex: wgpu::VertexState {
                module,
                entry_point: Some(vertex),
                compilation_options: Default::default(),
                buffers: vertex_buffer(program).map(Some).as_slice(),
            },
            fragment: Some(wgpu::FragmentState {
                module,
                entry_point: Some(fragment),
                compilation_options: Default::default(),
                targets: target.map(Some).as_slice(),
            }),
            depth_stencil: depth.map(|(compare, writes)| wgpu::DepthStencilState {
                format: DEPTH_FORMAT,
                depth_write_enabled: Some(writes),
                depth_compare: Some(compare),
                stencil: Default::default(),
                bias: Default::default(),
            }),
            primitive: Default::default(),
            multisample: Default::default(),
            multiview_mask: None,
            cache: None,
        })
    }
}

/// Most vertex shaders read their records from storage, and have none.
fn vertex_buffer(program: Program) -> Option<VertexBufferLayout<'static>> {
    let (stride, step_mode, attributes): (_, _, &[_]) = match program {
        Program::Shadow | Program::Light | Program::ShadowLayer | Program::LightLayer => {
            (size_of::<DecalVertex>(), VertexStepMode::Vertex, &DecalVertex::ATTRIBUTES)
        }
        Program::Silhouette => {
            (size_of::<Silhouette>(), VertexStepMode::Instance, &Silhouette::ATTRIBUTES)
        }
        _ => return None,
    };
    Some(VertexBufferLayout { array_stride: stride as u64, step_mode, attributes })
}
