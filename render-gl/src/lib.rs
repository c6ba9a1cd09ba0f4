//! The hardware renderer, on wgpu.
//!
//! A level is uploaded once, as *surfaces* (planes with their texture and light) and *pieces*
//! (the triangles and trapezoids that show them). Each view is then five passes, whatever the
//! size of the map:
//!
//! 1. **cull** lists the pieces that may be seen;
//! 2. **solids** finds the nearest opaque palette index at each pixel;
//! 3. **layers** collects the see-through fragments in front of that, in a list for each pixel;
//! 4. **sort** puts each list in order of depth;
//! 5. **resolve** fills in sky and portals, and applies the lists with the blend tables.
//!
//! A last pass, **develop**, adds screen effects and the overlay, and looks up the palette.
//!
//! A scene that has [`BakedLighting`] goes through the same passes in true colour, with a
//! [`lightmap`] and cast shadows.
//!
//! ```no_run
//! # use engine_core::render::{RenderError, Renderer, Scene, View};
//! # fn shot(scene: &Scene, view: &View) -> Result<(), RenderError> {
//! let mut renderer = render_gl::HardwareRenderer::offscreen()?;
//! let frame = renderer.capture(scene, view)?;
//! # Ok(()) }
//! ```

mod art;
mod baked;
mod cutouts;
mod gpu;
mod lighting;
pub mod lightmap;
mod memory;
mod mesh;
mod moment;
mod outline;
mod output;
mod passes;
mod plan;
mod portals;
mod renderer;
mod shadow;
mod tilt;

pub use lighting::{BakedLighting, BakedSettings, ShadowSettings};
pub use renderer::{Api, HardwareRenderer};
pub use shadow::ShadowSwing;

/// For what is looked up for each surface that moves, in every frame.
type QuickMap<K, V> = std::collections::HashMap<K, V, foldhash::fast::RandomState>;
