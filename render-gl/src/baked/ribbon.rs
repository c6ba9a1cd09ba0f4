//! A long array in the rows of a texture. Grids of any size pack into it without waste.

use engine_core::render::{RenderError, Size};

use crate::gpu::{Gpu, extent};

/// The items in each row.
pub const RIBBON_WIDTH: usize = 8192;

/// Two sets of four bytes.
pub type Item = [[u8; 4]; 2];

/// An array that only grows.
pub struct Ribbon {
    label: &'static str,
    items: Vec<Item>,
    /// How many of them the texture has.
    sent: usize,
    pub texture: wgpu::TextureView,
}

impl Ribbon {
    pub fn new(gpu: &Gpu, label: &'static str) -> Self {
        Self { label, items: Vec::new(), sent: 0, texture: Self::texture(gpu, label, 1) }
    }

    /// Returns the address of the first.
    pub fn append(&mut self, items: impl IntoIterator<Item = Item>) -> u32 {
        let address = self.items.len() as u32;
        self.items.extend(items);
        address
    }

    pub fn upload(&mut self, gpu: &Gpu) -> Result<(), RenderError> {
        let (count, most_rows) = (self.items.len(), gpu.longest_texture() as usize);
        if self.sent == count {
            return Ok(());
        }
        let (rows, row_bytes) = (count.div_ceil(RIBBON_WIDTH), RIBBON_WIDTH * size_of::<Item>());
        if rows > self.texture.texture().height() as usize {
            Gpu::check_room(self.label, rows * row_bytes, most_rows * row_bytes)?;
            (self.texture, self.sent) =
                (Self::texture(gpu, self.label, (rows + rows / 4).min(most_rows)), 0);
        }
        let top = self.sent / RIBBON_WIDTH;
        self.items.resize(rows * RIBBON_WIDTH, Item::default());
        let origin = wgpu::Origin3d { y: top as u32, ..Default::default() };
        gpu.queue.write_texture(
            wgpu::TexelCopyTextureInfo { origin, ..self.texture.texture().as_image_copy() },
            bytemuck::cast_slice(&self.items[top * RIBBON_WIDTH..]),
            wgpu::TexelCopyBufferLayout {
                bytes_per_row: Some(row_bytes as u32),
                ..Default::default()
            },
            extent(Size::new(RIBBON_WIDTH as u32, (rows - top) as u32)),
        );
        self.items.truncate(count);
        self.sent = count;
        Ok(())
    }

    fn texture(gpu: &Gpu, label: &str, rows: usize) -> wgpu::TextureView {
        let size = Size::new(RIBBON_WIDTH as u32, rows as u32);
        gpu.texture(label, size, wgpu::TextureFormat::Rg32Uint, wgpu::TextureUsages::COPY_DST)
    }
}
