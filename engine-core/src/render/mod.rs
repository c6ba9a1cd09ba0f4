//! The interface between the game and its renderers, and every rule that they share.
//!
//! A [`Renderer`] draws a read-only [`Scene`] from a [`View`]. What there is to draw is decided
//! here, once: [`Surfaces`] turns the level into walls and flats with their textures and light,
//! and [`Cutouts`] places sprites on the screen. A backend only decides which of them is nearest
//! at each pixel, and colours it. That is why two backends give the same picture.

mod camera;
mod compare;
mod cutout;
mod effects;
mod light;
mod occluder_tree;
mod outlook;
mod overlay;
mod scene;
mod sky;
mod sprite;
mod sprite_list;
pub mod surfaces;

use std::sync::Arc;
use std::time::{Duration, Instant};

use raw_window_handle::{HasDisplayHandle, HasWindowHandle};

pub use camera::{Camera, Field, Gradient, View};
pub use compare::Comparison;
pub use cutout::{Cutout, Cutouts, Sighting, SpriteBins, Stencil};
pub use effects::{Ripple, Roll, ScreenEffects};
pub use light::{Falloff, Shade};
pub use outlook::Outlook;
pub use overlay::{Ink, Overlay, Quad, Stamp};
pub use scene::{Scene, Splat, SplatSurface};
pub use sky::Sky;
pub use sprite::{Brightness, Glow, Prop, Sprite, SpriteFlags, SpriteShape};
pub use sprite_list::{SpriteGroup, SpriteList};
pub use surfaces::Surfaces;

pub use crate::frame::{Frame, FrameError, Size};

/// Added to texel coordinates. Many pixels look exactly at the edge between two texels, and
/// without it rounding would choose.
pub const TEXEL_BIAS: f64 = 1.0 / 256.0;

/// Where the level has nothing, a picture has the palette's nearest colour to this.
pub const VOID: [u8; 3] = [0; 3];

/// A backend that draws scenes.
///
/// It keeps the last picture in its own memory, from where it can be shown or read back. It may
/// keep data between frames, but any scene may follow any other.
pub trait Renderer {
    /// What does the drawing: the graphics adapter, or the processor's vector instructions.
    fn adapter(&self) -> String;

    /// The number of processor threads that it draws on.
    fn threads(&self) -> usize {
        1
    }

    /// Whether it has any use for a scene's `lighting`, which takes a while to prepare.
    fn takes_lighting(&self) -> bool {
        false
    }

    /// Whether it is still compiling shaders, and may draw a plainer picture until that is done.
    fn is_compiling(&self) -> bool {
        false
    }

    /// Starts drawing a picture, and may return before it is done.
    fn draw(&mut self, scene: &Scene, view: &View) -> Result<(), RenderError>;

    /// Waits for the picture to be done.
    fn finish(&mut self) -> Result<(), RenderError> {
        Ok(())
    }

    /// Tells the size of the window, which pictures are stretched to, and whether showing one is
    /// to wait for the display, if the backend can. At first the window is the picture's size.
    fn fit_window(&mut self, _size: Size, _vsync: bool) {}

    /// Shows the last picture in the renderer's window. Without a window it does as much of that
    /// work as it can, so that a benchmark can time it.
    fn present(&mut self) -> Result<(), RenderError>;

    /// A copy of the last picture.
    fn read_frame(&mut self) -> Result<Frame, RenderError>;

    /// Where the time went in the last finished picture. A step that ran several times, such as
    /// once for each strip or portal, is listed each time.
    fn stages(&self) -> &[Stage] {
        &[]
    }

    /// Draws a picture, waits for it, and says how much work it was. Counting may slow it down.
    fn count(&mut self, scene: &Scene, view: &View) -> Result<Vec<Counter>, RenderError> {
        self.draw(scene, view)?;
        self.finish().map(|()| Vec::new())
    }

    /// The debugging views and other options that this backend has.
    fn switches(&self) -> &'static [Switch] {
        &[]
    }

    /// Turns one of [`Renderer::switches`] on or off. Other names are ignored.
    fn set_switch(&mut self, _name: &str, _on: bool) {}

    /// Draws a picture and returns it.
    fn capture(&mut self, scene: &Scene, view: &View) -> Result<Frame, RenderError> {
        self.draw(scene, view)?;
        self.read_frame()
    }
}

/// A window that a renderer can present to.
pub trait Window: HasWindowHandle + HasDisplayHandle + Send + Sync {}

impl<W: HasWindowHandle + HasDisplayHandle + Send + Sync> Window for W {}

/// A window that is shared between the program and a renderer.
pub type SharedWindow = Arc<dyn Window>;

/// One step of drawing a picture.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Stage {
    /// What the step does.
    pub name: &'static str,
    /// Where it ran.
    pub lane: Lane,
    /// When it began. The adapter has its own clock, so its first step counts from submission.
    pub start: Instant,
    /// How long it took.
    pub time: Duration,
}

impl Stage {
    /// A step on a processor thread that began at `start` and has just ended.
    pub fn since(start: Instant, name: &'static str, thread: usize) -> Self {
        Self { name, lane: Lane::Thread(thread), start, time: start.elapsed() }
    }

    /// When it ended.
    pub fn end(&self) -> Instant {
        self.start + self.time
    }
}

/// An amount of work or memory in one picture.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Counter {
    /// What is counted, such as `sprites`. Amounts of memory end in `_bytes`.
    pub name: &'static str,
    /// How many there were.
    pub value: f64,
}

/// What runs a [`Stage`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Lane {
    /// One of the renderer's threads. The caller's is 0.
    Thread(usize),
    /// The graphics adapter.
    Adapter,
}

/// An option of a backend, offered as a console variable. It starts off.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Switch {
    /// The variable's name.
    pub name: &'static str,
    /// What turning it on does.
    pub help: &'static str,
}

/// Why a renderer could not start or draw.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum RenderError {
    /// The machine lacks what the backend needs.
    #[error("no usable graphics adapter: {0}")]
    NoAdapter(String),
    /// The picture is too big for the backend.
    #[error("a picture of {size} is past this renderer's limit of {limit} pixels each way")]
    TooLarge {
        /// The size asked for.
        size: Size,
        /// The greatest width and height.
        limit: u32,
    },
    /// The window system or the driver failed.
    #[error("{0}")]
    Backend(String),
}
