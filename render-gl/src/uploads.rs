//! Writes to buffers, gathered so that a frame's many small ones share their staging memory.

use wgpu::util::StagingBelt;

/// The size of each staging buffer, which is enough for a usual frame.
const CHUNK_BYTES: usize = 1 << 20;

pub struct Uploads {
    belt: StagingBelt,
    copies: Option<wgpu::CommandEncoder>,
    /// All that has been written to buffers and textures so far.
    pub total_bytes: usize,
}

impl Uploads {
    pub fn new(device: &wgpu::Device) -> Self {
        let belt = StagingBelt::new(device.clone(), CHUNK_BYTES as u64);
        Self { belt, copies: None, total_bytes: 0 }
    }

    pub fn write(
        &mut self,
        (device, queue): (&wgpu::Device, &wgpu::Queue),
        buffer: &wgpu::Buffer,
        offset: u64,
        bytes: &[u8],
    ) {
        self.total_bytes += bytes.len();
        if bytes.len() > CHUNK_BYTES {
            // The belt would keep that much memory. The queue's own writes go before its next
            // commands, so the earlier copies are sent first.
            queue.submit(self.take());
            queue.write_buffer(buffer, offset, bytes);
        } else if let Some(size) = wgpu::BufferSize::new(bytes.len() as u64) {
            let copies = self.copies.get_or_insert_with(|| {
                device.create_command_encoder(&wgpu::CommandEncoderDescriptor {
                    label: Some("uploads"),
                })
            });
            self.belt.write_buffer(copies, buffer, offset, size).copy_from_slice(bytes);
        }
    }

    /// The copies that have been gathered, which must now be submitted.
    pub fn take(&mut self) -> Option<wgpu::CommandBuffer> {
        let copies = self.copies.take()?;
        self.belt.finish_and_recall_on_submit(&copies);
        Some(copies.finish())
    }
}
