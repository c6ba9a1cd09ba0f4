//! The textures and buffers that passes write. Each is made when a frame first needs it.

use std::cell::OnceCell;

use engine_core::render::{Camera, Size};
use wgpu::{BufferUsages, TextureUsages};

use super::pipelines::{DEPTH_FORMAT, PICTURE_FORMAT};
use crate::gpu::Gpu;
use crate::plan::LAYER_BYTES;

pub struct Targets {
    pub size: Size,
    /// In classic lighting, its alpha is its palette index.
    pub picture: wgpu::TextureView,
    /// One for each depth of portals.
    depths: [OnceCell<wgpu::TextureView>; Camera::MAX_PORTAL_DEPTH + 1],
    backdrop: OnceCell<wgpu::TextureView>,
    layer_mask: OnceCell<wgpu::TextureView>,
    /// The count of layers, and then each pixel's first.
    pub heads: wgpu::Buffer,
    pub layers: wgpu::Buffer,
}

impl Targets {
    const LIST_USAGE: BufferUsages = BufferUsages::STORAGE.union(BufferUsages::COPY_DST);

    pub fn new(gpu: &Gpu, size: Size) -> Self {
        let usage = TextureUsages::RENDER_ATTACHMENT | TextureUsages::COPY_SRC;
        Self {
            size,
            picture: gpu.texture("picture", size, PICTURE_FORMAT, usage),
            depths: Default::default(),
            backdrop: OnceCell::new(),
            layer_mask: OnceCell::new(),
            heads: gpu.buffer("list heads", 0, Self::LIST_USAGE),
            layers: gpu.buffer("layers", 0, Self::LIST_USAGE),
        }
    }

    pub fn depth(&self, gpu: &Gpu, nesting: usize) -> &wgpu::TextureView {
        self.depths[nesting].get_or_init(|| self.depth_buffer(gpu, "depth"))
    }

    /// A depth buffer that tells which pixels have lists, so that the others run no shader.
    pub fn layer_mask(&self, gpu: &Gpu) -> &wgpu::TextureView {
        self.layer_mask.get_or_init(|| self.depth_buffer(gpu, "layer mask"))
    }

    /// Where the picture is copied for a pass that reads it.
    pub fn backdrop(&self, gpu: &Gpu) -> &wgpu::TextureView {
        let usage = TextureUsages::COPY_DST;
        self.backdrop.get_or_init(|| gpu.texture("backdrop", self.size, PICTURE_FORMAT, usage))
    }

    /// Makes room for this many lists, with this many layers in all.
    pub fn reserve(&mut self, gpu: &Gpu, lists: usize, layers: usize) {
        let buffers = [
            ("list heads", &mut self.heads, lists, size_of::<u32>()),
            ("layers", &mut self.layers, layers, LAYER_BYTES),
        ];
        for (label, buffer, count, bytes) in buffers {
            if count > 0 && buffer.size() < ((count + 1) * bytes) as u64 {
                let roomy = (count + 1 + count / 2).min(gpu.largest_buffer / bytes);
                *buffer = gpu.buffer(label, roomy * bytes, Self::LIST_USAGE);
            }
        }
    }

    fn depth_buffer(&self, gpu: &Gpu, label: &str) -> wgpu::TextureView {
        gpu.texture(label, self.size, DEPTH_FORMAT, TextureUsages::RENDER_ATTACHMENT)
    }
}
