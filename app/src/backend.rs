//! The one place that knows which renderers there are.

use std::fmt;
use std::num::NonZeroUsize;

use anyhow::Context;
use clap::ValueEnum;
use engine_core::panics;
use engine_core::render::{RenderError, Renderer, SharedWindow};
use render_gl::{Api, Device, HardwareRenderer};
use render_soft::SoftRenderer;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, ValueEnum)]
pub enum Backend {
    /// The software column renderer
    #[default]
    Soft,
    /// The GPU renderer
    Hw,
}

/// The interface through which hw draws in a window.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, ValueEnum)]
pub enum GraphicsApi {
    #[default]
    Auto,
    Vulkan,
    Dx12,
    Metal,
    Gl,
}

impl GraphicsApi {
    fn renderer_in(self, window: SharedWindow) -> Result<HardwareRenderer, RenderError> {
        let api = match self {
            Self::Auto => return HardwareRenderer::in_window(window),
            Self::Vulkan => Api::Vulkan,
            Self::Dx12 => Api::Dx12,
            Self::Metal => Api::Metal,
            Self::Gl => Api::Gl,
        };
        HardwareRenderer::in_window_through(api, window)
    }
}

/// The machine has nothing that hw could run on.
#[derive(Debug, thiserror::Error)]
#[error("{0}; `--renderer soft` needs none")]
pub struct NoAdapter(RenderError);

impl Backend {
    /// A renderer that draws to memory.
    pub fn offscreen(self, threads: Option<NonZeroUsize>) -> anyhow::Result<Box<dyn Renderer>> {
        match self {
            Self::Soft => SoftRenderer::new(threads).map(boxed),
            Self::Hw => HardwareRenderer::offscreen().map(boxed),
        }
        .map_err(advise)
    }

    /// A renderer that presents to `window`.
    pub fn in_window(
        self,
        window: SharedWindow,
        api: GraphicsApi,
        kept: &mut KeptDevice,
    ) -> anyhow::Result<Box<dyn Renderer>> {
        match self {
            Self::Soft => SoftRenderer::in_window(window, None).map(boxed),
            Self::Hw => kept.renderer_in(window, api).map(boxed),
        }
        .map_err(advise)
    }

    pub fn other(self) -> Self {
        match self {
            Self::Soft => Self::Hw,
            Self::Hw => Self::Soft,
        }
    }
}

fn advise(error: RenderError) -> anyhow::Error {
    match error {
        RenderError::NoAdapter(_) => NoAdapter(error).into(),
        _ => error.into(),
    }
}

/// A window's graphics device, kept while soft draws so that a swap back to hw compiles nothing.
#[derive(Default)]
pub struct KeptDevice(Option<(GraphicsApi, Device)>);

impl KeptDevice {
    fn renderer_in(
        &mut self,
        window: SharedWindow,
        api: GraphicsApi,
    ) -> Result<HardwareRenderer, RenderError> {
        if self.0.as_ref().is_some_and(|kept| kept.0 != api) {
            self.release();
        }
        // The device may have been lost while it was idle.
        let reused = self.0.take().map(|it| HardwareRenderer::in_window_on(it.1, window.clone()));
        let renderer = match reused {
            Some(Ok(renderer)) => renderer,
            _ => api.renderer_in(window)?,
        };
        self.0 = Some((api, renderer.device()));
        Ok(renderer)
    }

    /// Makes the next renderer open a new device.
    pub fn release(&mut self) {
        // Letting go of a lost device can fail too.
        let _ = panics::catch(|| drop(self.0.take()));
    }
}

/// A renderer that draws to memory, which for hw may name the graphics interface.
#[derive(Clone, Copy, Debug, PartialEq, Eq, ValueEnum)]
pub enum Offscreen {
    Soft,
    Hw,
    #[value(name = "hw:vulkan")]
    Vulkan,
    #[value(name = "hw:gl")]
    Gl,
}

impl Offscreen {
    pub fn start(self) -> anyhow::Result<Box<dyn Renderer>> {
        let api = match self {
            Self::Soft => return Backend::Soft.offscreen(None),
            Self::Hw => return Backend::Hw.offscreen(None),
            Self::Vulkan => Api::Vulkan,
            Self::Gl => Api::Gl,
        };
        HardwareRenderer::offscreen_on(api).map(boxed).context(self)
    }
}

impl fmt::Display for Offscreen {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.to_possible_value().ok_or(fmt::Error)?.get_name())
    }
}

fn boxed(renderer: impl Renderer + 'static) -> Box<dyn Renderer> {
    Box::new(renderer)
}

impl fmt::Display for Backend {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.to_possible_value().ok_or(fmt::Error)?.get_name())
    }
}
