//! The scenes that every benchmark shares.
//!
//! Each subject has a Criterion target in `benches/`, and the `peers` program measures the same
//! scenes beside other engines. Scenes made by [`generated`] need nothing else. Those from
//! [`outside`] need data that is not part of the project, and are left out if it is missing.

pub mod generated;
pub mod outside;
pub mod simulation;
mod tour;

pub use tour::{PLAYER, Tour, full_hd, start, start_built, turn};
