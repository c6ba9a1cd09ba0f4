//! What a level is, how it loads, how time passes, and the interface that renderers implement.
//!
//! Data flows one way: files become assets and a [`level::Level`], a world ticks on top of
//! them, and a renderer draws a read-only scene of the result.
//!
//! | to | use |
//! |---|---|
//! | load a map | [`archive::Files`], [`graphics::Assets`] and [`load::level`] |
//! | make one in code | [`load::MapBuilder`] |
//! | draw it, or write a renderer | [`render`] |
//! | look at a game's objects, or listen to it | [`world::World`] and [`tick::Hooks`] |
//! | read or write a lightmap | [`lit2`] |
//!
//! Those are stable, with [`level`], [`math`] and [`table`]. [`load::soc`] and the functions of
//! [`tick`] and [`world`] are public because `game-sim` is built on them, and change with it.

pub mod archive;
mod frame;
pub mod graphics;
pub mod level;
pub mod lit2;
pub mod load;
pub mod math;
#[doc(hidden)]
pub mod output;
#[doc(hidden)]
pub mod panics;
pub mod render;
pub mod table;
#[doc(hidden)]
pub mod tally;
mod text;
pub mod tick;
pub mod world;

/// The vector types of this crate's interface.
pub use glam;
