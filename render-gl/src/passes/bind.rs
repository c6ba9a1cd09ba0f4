//! Bind groups, which are kept until one of their resources is replaced.

use super::layouts::Layout;
use crate::gpu::Gpu;

/// One entry of a bind group.
#[derive(Clone, PartialEq)]
pub enum Resource {
    Buffer(wgpu::Buffer),
    /// This many bytes of a buffer, from a dynamic offset.
    Record(wgpu::Buffer, usize),
    Texture(wgpu::TextureView),
    Sampler(wgpu::Sampler),
}

impl From<&wgpu::Buffer> for Resource {
    fn from(buffer: &wgpu::Buffer) -> Self {
        Self::Buffer(buffer.clone())
    }
}

impl From<&wgpu::TextureView> for Resource {
    fn from(texture: &wgpu::TextureView) -> Self {
        Self::Texture(texture.clone())
    }
}

/// The bind groups that this frame and the last have used.
#[derive(Default)]
pub struct BindGroups {
    current: Vec<Entry>,
    previous: Vec<Entry>,
}

struct Entry {
    label: &'static str,
    resources: Vec<Resource>,
    group: wgpu::BindGroup,
}

impl BindGroups {
    pub fn begin_frame(&mut self) {
        std::mem::swap(&mut self.current, &mut self.previous);
        self.current.clear();
    }

    /// `resources` are in the order of the layout's entries.
    pub fn get(&mut self, gpu: &Gpu, layout: &Layout, resources: &[Resource]) -> wgpu::BindGroup {
        let matches = |entry: &Entry| entry.label == layout.label && entry.resources == resources;
        if let Some(entry) = self.current.iter().find(|entry| matches(entry)) {
            return entry.group.clone();
        }
        let entry = match self.previous.iter().position(matches) {
            Some(index) => self.previous.swap_remove(index),
            None => {
                let group = create(gpu, layout, resources);
                Entry { label: layout.label, resources: resources.to_vec(), group }
            }
        };
        self.current.push_mut(entry).group.clone()
    }
}

fn create(gpu: &Gpu, layout: &Layout, resources: &[Resource]) -> wgpu::BindGroup {
    let entries = layout.bindings.iter().zip(resources).map(|(&binding, resource)| {
        let resource = match resource {
            Resource::Buffer(buffer) => buffer.as_entire_binding(),
            Resource::Record(buffer, bytes) => wgpu::BindingResource::Buffer(wgpu::BufferBinding {
                size: wgpu::BufferSize::new(*bytes as u64),
                ..buffer.as_entire_buffer_binding()
            }),
            Resource::Texture(texture) => wgpu::BindingResource::TextureView(texture),
            Resource::Sampler(sampler) => wgpu::BindingResource::Sampler(sampler),
        };
        wgpu::BindGroupEntry { binding, resource }
    });
    gpu.device.create_bind_group(&wgpu::BindGroupDescriptor {
        label: Some(layout.label),
        layout: &layout.layout,
        entries: &Vec::from_iter(entries),
    })
}
