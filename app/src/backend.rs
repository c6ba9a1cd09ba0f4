//! The one place that knows which renderers there are.

use std::fmt;
use std::num::NonZeroUsize;

use anyhow::Context;
use clap::ValueEnum;
use engine_core::render::{RenderError, Renderer, SharedWindow};
use render_gl::{Api, HardwareRenderer};
use render_soft::SoftRenderer;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, ValueEnum)]
pub enum Backend {
    /// The software column renderer
    #[default]
    Soft,
    /// The GPU renderer
    Hw,
}

/// The machine has nothing that hw could run on.
#[derive(Debug, thiserror::Error)]
#[error("{0}; `--renderer soft` needs none")]
pub struct NoAdapter(RenderError);

impl Backend {
    /// A renderer that presents to `window`, or else draws to memory.
    pub fn start(
        self,
        window: Option<SharedWindow>,
        threads: Option<NonZeroUsize>,
    ) -> anyhow::Result<Box<dyn Renderer>> {
        let renderer = match (self, window) {
            (Self::Soft, None) => SoftRenderer::new(threads).map(boxed),
            (Self::Soft, Some(window)) => SoftRenderer::in_window(window, threads).map(boxed),
            (Self::Hw, None) => HardwareRenderer::offscreen().map(boxed),
            (Self::Hw, Some(window)) => HardwareRenderer::in_window(window).map(boxed),
        };
        renderer.map_err(|error| match error {
            RenderError::NoAdapter(_) => NoAdapter(error).into(),
            _ => error.into(),
        })
    }

    pub fn other(self) -> Self {
        match self {
            Self::Soft => Self::Hw,
            Self::Hw => Self::Soft,
        }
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
            Self::Soft => return Backend::Soft.start(None, None),
            Self::Hw => return Backend::Hw.start(None, None),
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
