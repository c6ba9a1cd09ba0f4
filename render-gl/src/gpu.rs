//! The graphics device, and the errors that it reports.

use std::fmt::Display;
use std::sync::Arc;

use engine_core::panics;
use engine_core::render::{RenderError, Size};
use parking_lot::Mutex;
use wgpu::{DownlevelFlags, Features, TextureUsages};

use crate::uploads::Uploads;

/// What the shaders need beyond the least that wgpu runs on.
const REQUIRED: DownlevelFlags =
    DownlevelFlags::VERTEX_STORAGE.union(DownlevelFlags::FRAGMENT_WRITABLE_STORAGE);

/// What is used if the adapter has it.
const OPTIONAL: Features = Features::TIMESTAMP_QUERY.union(Features::SHADER_EARLY_DEPTH_TEST);

pub struct Gpu {
    pub instance: wgpu::Instance,
    pub adapter: wgpu::Adapter,
    pub device: wgpu::Device,
    pub queue: wgpu::Queue,
    /// The most bytes that a shader can be given in one buffer.
    pub largest_buffer: usize,
    pub bilinear: wgpu::Sampler,
    pub trilinear: wgpu::Sampler,
    uploads: Mutex<Uploads>,
    /// The first error since the last check. Later ones usually follow from it.
    error: Arc<Mutex<Option<String>>>,
}

impl Gpu {
    pub fn open(instance: wgpu::Instance, adapter: wgpu::Adapter) -> Result<Self, RenderError> {
        let lacking = REQUIRED - adapter.get_downlevel_capabilities().flags;
        if !lacking.is_empty() {
            return Err(failure(format!("it lacks {lacking:?}")));
        }
        let descriptor = wgpu::DeviceDescriptor {
            label: Some("renderer"),
            required_features: adapter.features() & OPTIONAL,
            // The shaders fit in WebGPU's defaults. A GL driver may be short of some that they
            // never come near.
            required_limits: wgpu::Limits::default().or_worse_values_from(&adapter.limits()),
            ..Default::default()
        };
        let (device, queue) =
            pollster::block_on(adapter.request_device(&descriptor)).map_err(failure)?;
        check_storage(&device)?;

        let error = Arc::new(Mutex::new(None));
        let (on_error, on_loss) = (error.clone(), error.clone());
        device.on_uncaptured_error(Arc::new(move |error: wgpu::Error| {
            on_error.lock().get_or_insert(error.to_string());
        }));
        device.set_device_lost_callback(move |_, cause| {
            on_loss.lock().get_or_insert(format!("the graphics device was lost: {cause}"));
        });
        let limits = device.limits();
        let largest_buffer = limits.max_storage_buffer_binding_size.min(limits.max_buffer_size);
        let sampler = |label, mipmap_filter| {
            let (mag_filter, min_filter) = (wgpu::FilterMode::Linear, wgpu::FilterMode::Linear);
            let label = Some(label);
            let usual = wgpu::SamplerDescriptor::default();
            device.create_sampler(&wgpu::SamplerDescriptor {
                label,
                mag_filter,
                min_filter,
                mipmap_filter,
                ..usual
            })
        };
        Ok(Self {
            bilinear: sampler("bilinear", wgpu::MipmapFilterMode::Nearest),
            trilinear: sampler("trilinear", wgpu::MipmapFilterMode::Linear),
            largest_buffer: largest_buffer as usize,
            uploads: Mutex::new(Uploads::new(&device)),
            instance,
            adapter,
            device,
            queue,
            error,
        })
    }

    /// Fails if anything has gone wrong since the last call.
    pub fn check(&self) -> Result<(), RenderError> {
        self.error.lock().take().map_or(Ok(()), |error| Err(RenderError::Backend(error)))
    }

    pub fn check_size(&self, size: Size) -> Result<(), RenderError> {
        let limit = self.longest_texture();
        let fits = size.width().max(size.height()) <= limit;
        if fits { Ok(()) } else { Err(RenderError::TooLarge { size, limit }) }
    }

    pub fn check_room(what: &str, bytes: usize, limit: usize) -> Result<(), RenderError> {
        if bytes <= limit {
            return Ok(());
        }
        let (needed, limit) = (bytes.div_ceil(1 << 20), limit >> 20);
        Err(failure(format!("the {what} need {needed} MiB, and this adapter takes {limit} MiB")))
    }

    pub fn longest_texture(&self) -> u32 {
        self.device.limits().max_texture_dimension_2d
    }

    /// A buffer of zeros.
    pub fn buffer(&self, label: &str, bytes: usize, usage: wgpu::BufferUsages) -> wgpu::Buffer {
        self.device.create_buffer(&wgpu::BufferDescriptor {
            label: Some(label),
            size: bytes as u64,
            usage,
            mapped_at_creation: false,
        })
    }

    /// A texture that shaders can read, besides its other `usage`.
    pub fn texture(
        &self,
        label: &str,
        size: Size,
        format: wgpu::TextureFormat,
        usage: TextureUsages,
    ) -> wgpu::TextureView {
        let texture = self.device.create_texture(&wgpu::TextureDescriptor {
            label: Some(label),
            size: extent(size),
            mip_level_count: 1,
            sample_count: 1,
            dimension: wgpu::TextureDimension::D2,
            format,
            usage: usage | TextureUsages::TEXTURE_BINDING,
            view_formats: &[],
            texture_binding_view_dimension: None,
        });
        texture
            .create_view(&wgpu::TextureViewDescriptor { label: Some(label), ..Default::default() })
    }

    /// An array of textures with four bytes to a texel, for shaders to sample.
    pub fn texture_array(
        &self,
        label: &str,
        size: Size,
        layers: u32,
        mip_levels: u32,
    ) -> wgpu::TextureView {
        let (label, dimension) = (Some(label), Some(wgpu::TextureViewDimension::D2Array));
        let texture = self.device.create_texture(&wgpu::TextureDescriptor {
            label,
            size: wgpu::Extent3d { depth_or_array_layers: layers, ..extent(size) },
            mip_level_count: mip_levels,
            sample_count: 1,
            dimension: wgpu::TextureDimension::D2,
            format: wgpu::TextureFormat::Rgba8Unorm,
            usage: TextureUsages::COPY_DST | TextureUsages::TEXTURE_BINDING,
            view_formats: &[],
            texture_binding_view_dimension: dimension,
        });
        texture.create_view(&wgpu::TextureViewDescriptor { label, dimension, ..Default::default() })
    }

    pub fn write_buffer(&self, buffer: &wgpu::Buffer, offset: u64, bytes: &[u8]) {
        self.uploads.lock().write((&self.device, &self.queue), buffer, offset, bytes);
    }

    /// `texels` are row by row.
    pub fn write_texture(&self, target: wgpu::TexelCopyTextureInfo, size: Size, texels: &[u8]) {
        self.uploads.lock().total_bytes += texels.len();
        let bytes_per_row = Some(texels.len() as u32 / size.height());
        let layout = wgpu::TexelCopyBufferLayout { bytes_per_row, ..Default::default() };
        self.queue.write_texture(target, texels, layout, extent(size));
    }

    /// All that has been written to buffers and textures so far.
    pub fn uploaded_bytes(&self) -> usize {
        self.uploads.lock().total_bytes
    }

    pub fn encoder(&self, label: &str) -> wgpu::CommandEncoder {
        self.device.create_command_encoder(&wgpu::CommandEncoderDescriptor { label: Some(label) })
    }

    /// Sends the writes so far, and then `commands`.
    pub fn submit(&self, commands: wgpu::CommandEncoder) -> Option<wgpu::SubmissionIndex> {
        self.queue.submit(self.uploads.lock().take().into_iter().chain([commands.finish()]))
    }

    /// Waits for all submitted work, then gives `read` the bytes of `buffer`.
    pub fn read<T>(
        &self,
        buffer: &wgpu::Buffer,
        read: impl FnOnce(&[u8]) -> T,
    ) -> Result<T, RenderError> {
        // If mapping fails, so does asking for the mapped range.
        buffer.map_async(wgpu::MapMode::Read, .., |_| ());
        self.wait_for(None)?;
        let result = read(&buffer.get_mapped_range(..).map_err(failure)?);
        buffer.unmap();
        Ok(result)
    }

    /// Waits for one submission, or else for them all.
    pub fn wait_for(
        &self,
        submission_index: Option<wgpu::SubmissionIndex>,
    ) -> Result<(), RenderError> {
        self.device
            .poll(wgpu::PollType::Wait { submission_index, timeout: None })
            .map_err(failure)?;
        self.check()
    }
}

/// NVIDIA's EGL driver gives wgpu OpenGL 3.3 with an extension for storage buffers, which naga
/// cannot write shaders for. No flag tells of that, so one is compiled.
fn check_storage(device: &wgpu::Device) -> Result<(), RenderError> {
    const SHADER: &str = "@group(0) @binding(0) var<storage, read_write> words: array<u32>;
        @compute @workgroup_size(1) fn main() { words[0] = 1u; }";

    let invalid = device.push_error_scope(wgpu::ErrorFilter::Validation);
    let internal = device.push_error_scope(wgpu::ErrorFilter::Internal);
    let (label, source) = (Some("storage check"), wgpu::ShaderSource::Wgsl(SHADER.into()));
    _ = device.create_compute_pipeline(&wgpu::ComputePipelineDescriptor {
        label,
        layout: None,
        module: &device.create_shader_module(wgpu::ShaderModuleDescriptor { label, source }),
        entry_point: None,
        compilation_options: Default::default(),
        cache: None,
    });
    match [internal, invalid].map(|scope| pollster::block_on(scope.pop())) {
        [None, None] => Ok(()),
        _ => Err(failure(
            "a shader with a storage buffer does not compile; on GL that needs version 4.3",
        )),
    }
}

pub fn extent(size: Size) -> wgpu::Extent3d {
    wgpu::Extent3d { width: size.width(), height: size.height(), depth_or_array_layers: 1 }
}

/// Runs calls of wgpu, which panics in some of them once its device is lost.
pub fn guarded<T>(calls: impl FnOnce() -> Result<T, RenderError>) -> Result<T, RenderError> {
    panics::catch(calls).map_err(failure)?
}

pub fn failure(cause: impl Display) -> RenderError {
    RenderError::Backend(cause.to_string())
}

pub fn no_adapter(cause: impl Display) -> RenderError {
    RenderError::NoAdapter(cause.to_string())
}
