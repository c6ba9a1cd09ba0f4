//! The textures and buffers that passes write.

use std::ops::Range;

use engine_core::render::{Ripple, Size};
use wgpu::util::DrawIndexedIndirectArgs;
use wgpu::{BufferUsages, TextureUsages};

use super::pipelines::DEPTH_FORMAT;
use super::shader::{Look, REFRACTIONS};
use crate::gpu::Gpu;

/// The bytes of a `Layer` in the shaders.
pub const LAYER_BYTES: usize = 20;
/// The bytes of a `LayerCount`.
pub const LAYER_COUNT_BYTES: u64 = 8;
pub const DRAW_BYTES: u64 = size_of::<DrawIndexedIndirectArgs>() as u64;

/// What the views at one depth of portals are drawn into, one after another.
pub struct Canvas {
    /// The nearest solid thing at each pixel.
    pub backdrop: wgpu::TextureView,
    pub depth: wgpu::TextureView,
    /// The finished views.
    pub views: wgpu::TextureView,
    /// The arguments of the solid draw, then of the blended one.
    pub draws: wgpu::Buffer,
    /// The corners of the solid pieces in view, and of the blended ones.
    pub indices: [wgpu::Buffer; 2],
}

impl Canvas {
    pub fn new(gpu: &Gpu, size: Size, pieces: usize, look: Look) -> Self {
        let target =
            |label, format| gpu.texture(label, size, format, TextureUsages::RENDER_ATTACHMENT);
        let indices = |label| {
            gpu.buffer(
                label,
                Self::index_bytes(pieces),
                BufferUsages::STORAGE | BufferUsages::INDEX,
            )
        };
        let draw = DrawIndexedIndirectArgs { instance_count: 1, ..Default::default() };
        let usage = BufferUsages::STORAGE | BufferUsages::INDIRECT | BufferUsages::COPY_DST;
        let draws = gpu.buffer("draws", 2 * DRAW_BYTES as usize, usage);
        gpu.queue.write_buffer(&draws, 0, &draw.as_bytes().repeat(2));
        Self {
            backdrop: target("backdrop", look.format()),
            depth: target("backdrop depth", DEPTH_FORMAT),
            views: target("finished views", look.format()),
            draws,
            indices: ["solid indices", "blended indices"].map(indices),
        }
    }

    pub fn has_room_for(&self, pieces: usize) -> bool {
        self.indices[0].size() >= Self::index_bytes(pieces) as u64
    }

    fn index_bytes(pieces: usize) -> usize {
        pieces * size_of::<[u32; 6]>()
    }
}

/// The memory for the per-pixel lists of see-through layers.
///
/// It grows when a picture wants more. Once it is as large as the adapter allows, pictures are
/// drawn in ever more strips, which take turns with it.
pub struct Layers {
    pub first: wgpu::Buffer,
    pub pool: wgpu::Buffer,
    pub count: wgpu::Buffer,
    /// A depth buffer that is not zero where there is a list. Most pixels have none, and the
    /// depth test spares them the shaders that read one.
    pub mask: wgpu::TextureView,
    size: Size,
    strip_rows: u32,
}

impl Layers {
    const USAGE: BufferUsages = BufferUsages::STORAGE.union(BufferUsages::COPY_DST);
    /// Ripples read the lists up to this many rows beyond a strip.
    const MARGIN: u32 = REFRACTIONS * (Ripple::SIZE / Ripple::DAMPING) as u32;
    /// The layers for each pixel that there is room for at first.
    const FIRST_GUESS: usize = 2;

    pub fn new(gpu: &Gpu, size: Size) -> Self {
        let most_lists = 1 << (gpu.largest_buffer / size_of::<u32>()).ilog2();
        let strip_rows = size.height().min(most_lists / size.width() / 2);
        let lists = size.area().next_power_of_two().min(most_lists as usize);
        let count_usage = Self::USAGE | BufferUsages::COPY_SRC;
        Self {
            first: gpu.buffer("first layers", lists * size_of::<u32>(), Self::USAGE),
            pool: Self::pool(gpu, Self::FIRST_GUESS * size.area()),
            count: gpu.buffer("layer count", LAYER_COUNT_BYTES as usize, count_usage),
            mask: gpu.texture("layer mask", size, DEPTH_FORMAT, TextureUsages::RENDER_ATTACHMENT),
            size,
            strip_rows,
        }
    }

    /// The rows of each strip.
    pub fn strips(&self) -> impl Iterator<Item = Range<u32>> + use<> {
        let (height, rows) = (self.size.height(), self.strip_rows);
        (0..height).step_by(rows as usize).map(move |top| top..height.min(top + rows))
    }

    /// The rows whose layers are collected for a strip: at most twice as many as it has.
    pub fn reach(&self, strip: &Range<u32>) -> Range<u32> {
        let margin = Self::MARGIN.min(self.strip_rows / 2);
        strip.start.saturating_sub(margin)..self.size.height().min(strip.end + margin)
    }

    /// Empties the lists.
    pub fn clear(&self, encoder: &mut wgpu::CommandEncoder) {
        let in_use = self.first.size().min((self.size.area() * size_of::<u32>()) as u64);
        // The count goes first. Shaders wrote it last, so clearing it waits for them; on GL,
        // llvmpipe would not wait for those that are only reading the lists.
        encoder.clear_buffer(&self.count, 0, Some(size_of::<u32>() as u64));
        encoder.clear_buffer(&self.first, 0, Some(in_use));
    }

    /// Makes more room after a strip has wanted this many layers. Returns whether it could.
    pub fn grow(&mut self, gpu: &Gpu, wanted: usize) -> bool {
        let before = (self.pool.size(), self.strip_rows);
        let roomy = wanted + wanted / 2;
        self.pool = Self::pool(gpu, roomy);
        let strips = (roomy * LAYER_BYTES).div_ceil(self.pool.size() as usize);
        self.strip_rows = self.strip_rows.div_ceil(strips as u32);
        before != (self.pool.size(), self.strip_rows)
    }

    fn pool(gpu: &Gpu, layers: usize) -> wgpu::Buffer {
        let layers = layers.min(gpu.largest_buffer / LAYER_BYTES);
        gpu.buffer("layers", layers * LAYER_BYTES, Self::USAGE)
    }
}
