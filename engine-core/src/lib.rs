//! What a level is, how it loads, how time passes, and the interface that renderers implement.
//!
//! Data flows one way: files become assets and a [`level::Level`], a world ticks on top of
//! them, and a renderer draws a read-only scene of the result.

pub mod archive;
mod frame;
pub mod graphics;
pub mod level;
pub mod lit2;
pub mod load;
pub mod math;
pub mod render;
pub mod table;
mod text;
pub mod tick;
pub mod world;

/// The vector types of this crate's interface.
pub use glam;
