//! The layouts of the bind groups. Binding numbers are those in the shaders.

use strum::{EnumCount, EnumIter, IntoEnumIterator};
use wgpu::TextureSampleType::{self, Float, Uint};
use wgpu::TextureViewDimension::{self, D2, D2Array};
use wgpu::{BindingType, BufferBindingType, ShaderStages};

use crate::gpu::Gpu;

/// What a pass reads or writes besides its attachments, in the third bind group.
#[derive(Clone, Copy, Debug, PartialEq, Eq, EnumCount, EnumIter)]
pub enum PassInputs {
    SolidDepth,
    /// The solids' depth, and the lists of layers to write.
    Lists,
    /// The backdrop, and the lists to read.
    SortedLists,
    /// The backdrop, and the rows of a screen effect.
    Backdrop,
}

/// A layout, and the binding number of each of its entries.
pub struct Layout {
    pub label: &'static str,
    pub layout: wgpu::BindGroupLayout,
    pub bindings: Vec<u32>,
}

pub struct Layouts {
    pub frame: Layout,
    pub baked: Layout,
    passes: Vec<Layout>,
}

const VERTEX: ShaderStages = ShaderStages::VERTEX;
const FRAGMENT: ShaderStages = ShaderStages::FRAGMENT;
const BOTH: ShaderStages = ShaderStages::VERTEX_FRAGMENT;

const VIEW: BindingType = buffer(BufferBindingType::Uniform, true);
const UNIFORM: BindingType = buffer(BufferBindingType::Uniform, false);
const STORAGE: BindingType = buffer(BufferBindingType::Storage { read_only: true }, false);
const WRITABLE: BindingType = buffer(BufferBindingType::Storage { read_only: false }, false);
const TARGET: BindingType = texture(D2, Float { filterable: false });
const TEXTURE: BindingType = texture(D2, Float { filterable: true });
const ATLAS: BindingType = texture(D2Array, Float { filterable: true });
const TABLE: BindingType = texture(D2, Uint);
const SAMPLER: BindingType = BindingType::Sampler(wgpu::SamplerBindingType::Filtering);

impl Layouts {
    pub fn new(gpu: &Gpu) -> Self {
        let frame = [(BOTH, VIEW), (BOTH, STORAGE)].into_iter().chain([(VERTEX, STORAGE); 4]);
        let baked = [
            &[(BOTH, UNIFORM)][..],
            &[(VERTEX, STORAGE); 2],
            &[(FRAGMENT, TABLE); 2],
            &[(FRAGMENT, ATLAS); 4],
            &[(FRAGMENT, TEXTURE); 2],
            &[(FRAGMENT, SAMPLER); 2],
        ];
        let pass = |inputs| {
            let (depth, backdrop) = ((0, (BOTH, TARGET)), (1, (FRAGMENT, TARGET)));
            let buffer = |binding, kind| (binding, (FRAGMENT, kind));
            let (label, entries) = match inputs {
                PassInputs::SolidDepth => ("solid depth", vec![depth]),
                PassInputs::Lists => {
                    ("lists", vec![depth, buffer(2, WRITABLE), buffer(3, WRITABLE)])
                }
                PassInputs::SortedLists => {
                    ("sorted lists", vec![backdrop, buffer(4, STORAGE), buffer(5, STORAGE)])
                }
                PassInputs::Backdrop => ("backdrop", vec![backdrop, buffer(6, STORAGE)]),
            };
            Layout::new(gpu, label, entries)
        };
        Self {
            frame: Layout::new(gpu, "frame", (0..).zip(frame)),
            baked: Layout::new(gpu, "baked lighting", (0..).zip(baked.concat())),
            passes: PassInputs::iter().map(pass).collect(),
        }
    }

    pub fn pass(&self, inputs: PassInputs) -> &Layout {
        &self.passes[inputs as usize]
    }
}

impl Layout {
    fn new(
        gpu: &Gpu,
        label: &'static str,
        entries: impl IntoIterator<Item = (u32, (ShaderStages, BindingType))>,
    ) -> Self {
        let entries = Vec::from_iter(entries.into_iter().map(|(binding, (visibility, ty))| {
            wgpu::BindGroupLayoutEntry { binding, visibility, ty, count: None }
        }));
        let descriptor = wgpu::BindGroupLayoutDescriptor { label: Some(label), entries: &entries };
        let bindings = entries.iter().map(|entry| entry.binding).collect();
        Self { label, layout: gpu.device.create_bind_group_layout(&descriptor), bindings }
    }
}

const fn buffer(ty: BufferBindingType, has_dynamic_offset: bool) -> BindingType {
    BindingType::Buffer { ty, has_dynamic_offset, min_binding_size: None }
}

const fn texture(
    view_dimension: TextureViewDimension,
    sample_type: TextureSampleType,
) -> BindingType {
    BindingType::Texture { sample_type, view_dimension, multisampled: false }
}
