//! Getting a finished picture out: into a window, or into memory.

use std::fmt;

use engine_core::render::{Frame, RenderError, SharedWindow, Size};
use wgpu::rwh::{DisplayHandle, HandleError, HasDisplayHandle, RawDisplayHandle};
use wgpu::{BufferUsages, CurrentSurfaceTexture, PresentMode, TextureFormat};

use crate::gpu::{Gpu, extent, failure, no_adapter};
use crate::passes::PRESENT;

/// A window's connection to its display, which GL needs before it can find an adapter.
pub struct Display(pub SharedWindow);

impl HasDisplayHandle for Display {
    fn display_handle(&self) -> Result<DisplayHandle<'_>, HandleError> {
        self.0.display_handle()
    }
}

impl fmt::Debug for Display {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("Display")
    }
}

/// A window that pictures are copied to.
pub struct Screen {
    window: SharedWindow,
    surface: wgpu::Surface<'static>,
    format: TextureFormat,
    pipeline: wgpu::RenderPipeline,
    /// The size that the surface is set up for, if that still holds.
    size: Option<Size>,
    /// The window's size, if it has been told, and whether to wait for the display.
    fit: (Option<Size>, bool),
}

impl Screen {
    pub fn new(
        gpu: &Gpu,
        window: SharedWindow,
        surface: wgpu::Surface<'static>,
    ) -> Result<Self, RenderError> {
        // Any other format would change the palette's colours.
        let is_exact = |format: &TextureFormat| {
            matches!(format, TextureFormat::Bgra8Unorm | TextureFormat::Rgba8Unorm)
        };
        let format = surface.get_capabilities(&gpu.adapter).formats.into_iter().find(is_exact);
        let format = format.ok_or_else(|| no_adapter("the window offers no plain 8-bit format"))?;
        let pipeline = present_pipeline(gpu, format);
        Ok(Self { window, surface, format, pipeline, size: None, fit: (None, true) })
    }

    pub fn fit(&mut self, size: Size, vsync: bool) {
        if std::mem::replace(&mut self.fit, (Some(size), vsync)).1 != vsync {
            self.size = None;
        }
    }

    /// Shows `picture`, unless the window cannot be seen at present.
    pub fn show(
        &mut self,
        gpu: &Gpu,
        picture: &wgpu::TextureView,
        size: Size,
    ) -> Result<(), RenderError> {
        let size = self.fit.0.unwrap_or(size);
        // A surface that has gone stale is set up again, and gets one more try.
        let acquired = match self.acquire(gpu, size)? {
            None if self.size.is_none() => self.acquire(gpu, size)?,
            acquired => acquired,
        };
        if let Some(target) = acquired {
            self.copy(gpu, picture, &target.texture.create_view(&Default::default()));
            gpu.queue.present(target);
        }
        gpu.check()
    }

    fn copy(&self, gpu: &Gpu, picture: &wgpu::TextureView, view: &wgpu::TextureView) {
        let (label, resource) = (Some("present"), wgpu::BindingResource::TextureView(picture));
        let group = gpu.device.create_bind_group(&wgpu::BindGroupDescriptor {
            label,
            layout: &self.pipeline.get_bind_group_layout(0),
            entries: &[wgpu::BindGroupEntry { binding: 0, resource }],
        });
        let ops = wgpu::Operations::default();
        let target =
            wgpu::RenderPassColorAttachment { view, depth_slice: None, resolve_target: None, ops };
        let mut encoder = gpu.encoder("present");
        let mut pass = encoder.begin_render_pass(&wgpu::RenderPassDescriptor {
            label,
            color_attachments: &[Some(target)],
            ..Default::default()
        });
        pass.set_pipeline(&self.pipeline);
        pass.set_bind_group(0, &group, &[]);
        pass.draw(0..3, 0..1);
        drop(pass);
        gpu.submit(encoder);
    }

    fn acquire(
        &mut self,
        gpu: &Gpu,
        size: Size,
    ) -> Result<Option<wgpu::SurfaceTexture>, RenderError> {
        if self.size.replace(size) != Some(size) {
            self.configure(gpu, size)?;
        }
        match self.surface.get_current_texture() {
            CurrentSurfaceTexture::Success(target) => return Ok(Some(target)),
            CurrentSurfaceTexture::Suboptimal(target) => {
                self.size = None;
                return Ok(Some(target));
            }
            CurrentSurfaceTexture::Timeout | CurrentSurfaceTexture::Occluded => {}
            CurrentSurfaceTexture::Outdated | CurrentSurfaceTexture::Validation => self.size = None,
            CurrentSurfaceTexture::Lost => {
                self.size = None;
                self.surface = gpu.instance.create_surface(self.window.clone()).map_err(failure)?;
            }
        }
        gpu.check().map(|()| None)
    }

    /// On Wayland, waiting for the display would block for as long as the window is hidden. The
    /// window's frame callbacks set the pace there.
    fn has_wayland_mailbox(&self, gpu: &Gpu) -> bool {
        let display = self.window.display_handle().map(|handle| handle.as_raw());
        let modes = self.surface.get_capabilities(&gpu.adapter).present_modes;
        matches!(display, Ok(RawDisplayHandle::Wayland(_))) && modes.contains(&PresentMode::Mailbox)
    }

    fn configure(&self, gpu: &Gpu, size: Size) -> Result<(), RenderError> {
        let usual = self.surface.get_default_config(&gpu.adapter, size.width(), size.height());
        let usual = usual.ok_or_else(|| failure("the adapter can no longer draw to the window"))?;
        let present_mode = match self.fit.1 {
            true if self.has_wayland_mailbox(gpu) => PresentMode::Mailbox,
            true => PresentMode::AutoVsync,
            false => PresentMode::AutoNoVsync,
        };
        let format = self.format;
        self.surface
            .configure(&gpu.device, &wgpu::SurfaceConfiguration { format, present_mode, ..usual });
        gpu.check()
    }
}

fn present_pipeline(gpu: &Gpu, format: TextureFormat) -> wgpu::RenderPipeline {
    let (label, source) = (Some("present"), wgpu::ShaderSource::Wgsl(PRESENT.into()));
    let module = &gpu.device.create_shader_module(wgpu::ShaderModuleDescriptor { label, source });
    let (entry_point, compilation_options) = (None, wgpu::PipelineCompilationOptions::default);
    gpu.device.create_render_pipeline(&wgpu::RenderPipelineDescriptor {
        label,
        layout: None,
        vertex: wgpu::VertexState {
            module,
            entry_point,
            compilation_options: compilation_options(),
            buffers: &[],
        },
        fragment: Some(wgpu::FragmentState {
            module,
            entry_point,
            compilation_options: compilation_options(),
            targets: &[Some(format.into())],
        }),
        depth_stencil: None,
        primitive: Default::default(),
        multisample: Default::default(),
        multiview_mask: None,
        cache: None,
    })
}

/// Copies a picture of four bytes a pixel into memory.
pub fn read_back(gpu: &Gpu, picture: &wgpu::TextureView, size: Size) -> Result<Frame, RenderError> {
    let pitch = (4 * size.width()).next_multiple_of(wgpu::COPY_BYTES_PER_ROW_ALIGNMENT);
    let usage = BufferUsages::MAP_READ | BufferUsages::COPY_DST;
    let buffer = gpu.buffer("picture readback", pitch as usize * size.height() as usize, usage);
    let layout = wgpu::TexelCopyBufferLayout { bytes_per_row: Some(pitch), ..Default::default() };

    let mut encoder = gpu.encoder("readback");
    let destination = wgpu::TexelCopyBufferInfo { buffer: &buffer, layout };
    encoder.copy_texture_to_buffer(picture.texture().as_image_copy(), destination, extent(size));
    gpu.submit(encoder);
    gpu.read(&buffer, |bytes| {
        let pixels: &[[u8; 4]] = bytes.as_chunks().0;
        Frame::from_fn(size, |x, y| {
            let [red, green, blue, _] = pixels[(y * (pitch / 4) + x) as usize];
            [red, green, blue]
        })
    })
}
