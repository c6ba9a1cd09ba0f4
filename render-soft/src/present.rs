//! Where converted pixels go.

use std::num::NonZeroU32;

use engine_core::render::{RenderError, SharedWindow, Size};
use softbuffer::{Context, SoftBufferError, Surface};

use crate::canvas::CACHE_LINE;

/// Rows of `0x00RRGGBB` pixels.
pub enum Output {
    Window(Surface<SharedWindow, SharedWindow>),
    Memory(Vec<u32>),
}

impl Output {
    pub fn window(window: SharedWindow) -> Result<Self, RenderError> {
        let surface =
            Context::new(window.clone()).and_then(|context| Surface::new(&context, window));
        surface.map(Self::Window).map_err(window_error)
    }

    /// The bytes of the pixels, unless the window system has them.
    pub fn memory_bytes(&self) -> usize {
        if let Self::Memory(pixels) = self { size_of_val(&pixels[..]) } else { 0 }
    }

    /// Lets `fill` write every pixel, and shows the result.
    pub fn show(&mut self, size: Size, fill: impl FnOnce(&mut [u32])) -> Result<(), RenderError> {
        match self {
            Self::Window(surface) => {
                let [width, height] = [size.width(), size.height()]
                    .map(|n| NonZeroU32::new(n).unwrap_or(NonZeroU32::MIN));
                surface.resize(width, height).map_err(window_error)?;
                let mut buffer = surface.buffer_mut().map_err(window_error)?;
                fill(&mut buffer);
                buffer.present().map_err(window_error)
            }
            Self::Memory(pixels) => {
                fill(aligned(pixels, size));
                Ok(())
            }
        }
    }
}

/// Stretches pictures to a window of another size.
#[derive(Default)]
pub struct Scaler {
    pub window: Option<Size>,
    picture: Vec<u32>,
}

impl Scaler {
    pub fn memory_bytes(&self) -> usize {
        size_of_val(&self.picture[..])
    }

    /// As [`Output::show`].
    pub fn show(
        &mut self,
        output: &mut Output,
        size: Size,
        fill: impl FnOnce(&mut [u32]),
    ) -> Result<(), RenderError> {
        let Some(window) = self.window.filter(|&window| window != size) else {
            return output.show(size, fill);
        };
        let picture = aligned(&mut self.picture, size);
        fill(picture);
        let [from, to] =
            [size, window].map(|size| [size.width(), size.height()].map(|n| n as usize));
        let step = (from[0] << 16) / to[0];
        output.show(window, |pixels| {
            for (y, row) in pixels.chunks_mut(to[0]).enumerate() {
                let source = &picture[y * from[1] / to[1] * from[0]..][..from[0]];
                for (x, pixel) in row.iter_mut().enumerate() {
                    *pixel = source[(x * step + step / 2) >> 16];
                }
            }
        })
    }
}

/// Pixels for a picture in `memory`. They start on a cache line, as a window's do.
fn aligned(memory: &mut Vec<u32>, size: Size) -> &mut [u32] {
    memory.resize(size.area() + CACHE_LINE / size_of::<u32>(), 0);
    let start = memory.as_ptr().addr().wrapping_neg() % CACHE_LINE / size_of::<u32>();
    &mut memory[start..][..size.area()]
}

fn window_error(error: SoftBufferError) -> RenderError {
    RenderError::Backend(format!("cannot draw in the window: {error}"))
}
