//! Compares the engine with answers that were measured on SRB2. Those on our own maps and scripts
//! are in `conformance/`. The rest need outside data.
//!
//! | variable | effect |
//! |---|---|
//! | `OVERHANG_SHARED` | the folder of outside data; by default `../shared`, from the workspace's root |
//! | `OVERHANG_REQUIRE_SHARED` | fail if outside data is absent, instead of skipping |
//! | `OVERHANG_HASHES` | a file for the five-minute soak's hashes, for comparing two builds |
//! | `OVERHANG_CASE` | run only the cases whose names contain this text |
//!
//! `known-failures.txt` lists the cases that do not pass yet.

mod agreement;
mod census;
mod frames;
mod levels;
mod lit2;
mod mood;
mod physics;
mod rewind;
mod scripts;
mod soak;
mod stock;
mod suite;
mod world;
