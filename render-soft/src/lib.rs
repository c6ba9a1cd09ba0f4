//! The software renderer.
//!
//! The picture is cut into vertical strips, and threads take one strip at a time. In a strip:
//!
//! 1. **Visibility.** The BSP tree is walked from near to far. Each column keeps the spans that
//!    are still open, and walls, floors and FOFs take rows out of them. No pixel is touched: the
//!    result is a list of runs that tiles each column, and over it a list of see-through layers.
//! 2. **Opaque runs** are coloured, a surface at a time and each pixel once. Portals and skyboxes
//!    start again at step 1, with only their own rows open.
//! 3. **Layers.** Sprites and polyobjects are cut against the runs and slotted in among the layers
//!    by depth, row for row. The layers are then painted from far to near.
//!
//! Every pixel is worked out from its own position alone, so the picture has the same bytes for
//! any number of threads and any vector instructions.

mod batch;
#[doc(hidden)]
pub mod bench_kernels;
mod bsp_tree;
mod canvas;
mod clip;
mod counts;
mod coverage;
mod debug;
mod frame_context;
mod kernels;
mod layers;
mod lit_cache;
mod pass;
mod present;
mod renderer;
mod screen;
mod shade;
mod surface;
mod switches;
mod worker_pool;

pub use renderer::SoftRenderer;
