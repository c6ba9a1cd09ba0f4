//! How far the palette is from each true colour.
//!
//! A blend table has only the palette's colours, so water over grass may have been grey to the
//! mapper. The automatic rig moves a true blend by this much, which keeps its tone without the
//! table's bands.

use engine_core::graphics::Colours;
use engine_core::render::Size;
use glam::{IVec3, UVec3};

use crate::gpu::Gpu;

/// The colours that are measured along each channel. Errors are blended between them.
pub const GAMUT_STEPS: u32 = 32;

/// Squares of red and green side by side, one for each blue. An error of zero is 128.
pub fn palette_errors(gpu: &Gpu, colours: &Colours) -> wgpu::TextureView {
    let texel = |number: u32| {
        let step = UVec3::new(number, number / GAMUT_STEPS.pow(2), number / GAMUT_STEPS);
        let colour = (step % GAMUT_STEPS * 255 / (GAMUT_STEPS - 1)).as_u8vec3();
        let nearest = colours.palette(0)[usize::from(colours.nearest(colour.into()))];
        let error = IVec3::from(nearest.map(i32::from)) - colour.as_ivec3();
        (error + 128).clamp(IVec3::ZERO, IVec3::splat(255)).extend(0).as_u8vec4().to_array()
    };
    let size = Size::new(GAMUT_STEPS.pow(2), GAMUT_STEPS);
    let (format, usage) = (wgpu::TextureFormat::Rgba8Unorm, wgpu::TextureUsages::COPY_DST);
    let view = gpu.texture("palette errors", size, format, usage);
    let texels = Vec::from_iter((0..GAMUT_STEPS.pow(3)).flat_map(texel));
    gpu.write_texture(view.texture().as_image_copy(), size, &texels);
    view
}
