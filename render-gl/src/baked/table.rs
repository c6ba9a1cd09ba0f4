//! Records that are read for every pixel. They are kept in a texture, which a GPU reads as fast as
//! a storage buffer and a software adapter several times faster.

use bytemuck::Pod;
use engine_core::render::{RenderError, Size};

use crate::gpu::Gpu;

/// The texels in a row. Each is four words.
pub const TABLE_WIDTH: u32 = 1024;
const ROW_BYTES: usize = TABLE_WIDTH as usize * size_of::<[u32; 4]>();

pub struct TableTexture {
    label: &'static str,
    pub view: wgpu::TextureView,
}

impl TableTexture {
    pub fn new(gpu: &Gpu, label: &'static str) -> Self {
        Self::with_rows(gpu, label, 1)
    }

    fn with_rows(gpu: &Gpu, label: &'static str, rows: u32) -> Self {
        let (format, usage) = (wgpu::TextureFormat::Rgba32Uint, wgpu::TextureUsages::COPY_DST);
        Self { label, view: gpu.texture(label, Size::new(TABLE_WIDTH, rows), format, usage) }
    }

    /// Replaces its first records, and grows if it must.
    pub fn write<T: Pod>(&mut self, gpu: &Gpu, records: &[T]) -> Result<(), RenderError> {
        let mut bytes = bytemuck::cast_slice::<T, u8>(records).to_vec();
        Gpu::check_room(self.label, bytes.len(), ROW_BYTES * gpu.longest_texture() as usize)?;
        let rows = bytes.len().div_ceil(ROW_BYTES) as u32;
        if rows > self.view.texture().height() {
            *self = Self::with_rows(gpu, self.label, rows.next_power_of_two());
        }
        if rows > 0 {
            bytes.resize(rows as usize * ROW_BYTES, 0);
            let target = self.view.texture().as_image_copy();
            gpu.write_texture(target, Size::new(TABLE_WIDTH, rows), &bytes);
        }
        Ok(())
    }
}
