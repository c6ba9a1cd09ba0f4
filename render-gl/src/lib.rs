//! The hardware renderer, on wgpu.
//!
//! A level is uploaded once, as *surfaces* (planes with their texture and light) and *primitives*
//! (the triangles and trapezoids that show them). For each view the processor lists those that may
//! be seen, from near to far, and one pass draws them straight into the picture with a depth test.
//! Every other pass is there only in a frame that needs it: portals, see-through layers, screen
//! effects and the overlay.
//!
//! A scene that has [`BakedLighting`] is drawn in true colour, with a [`lightmap`] and cast shadows.
//!
//! ```no_run
//! # use engine_core::render::{RenderError, Renderer, Scene, View};
//! # fn shot(scene: &Scene, view: &View) -> Result<(), RenderError> {
//! let mut renderer = render_gl::HardwareRenderer::offscreen()?;
//! let frame = renderer.capture(scene, view)?;
//! # Ok(()) }
//! ```

mod adapter;
mod baked;
mod buffer;
mod camera;
mod context;
mod device;
mod geometry;
mod gpu;
mod indexed;
mod lighting;
pub mod lightmap;
mod mesh;
mod outline;
mod output;
mod passes;
mod plan;
mod renderer;
mod shadow;
mod uploads;
mod visibility;

pub use device::Device;
pub use lighting::{BakedLighting, BakedSettings, ShadowSettings};
pub use renderer::{Api, HardwareRenderer};
pub use shadow::ShadowSwing;

/// For what is looked up for each surface that moves, in every frame.
type QuickMap<K, V> = std::collections::HashMap<K, V, foldhash::fast::RandomState>;
