//! The `overhang` program: its commands, its window and its built-in game.
//!
//! The library is for the tests, the benchmarks and the fuzzer, and is not a stable interface.

mod backend;
mod cli;
mod commands;
mod desktop;
pub mod files;
mod game;
mod installation;
mod lighting;
mod output;
mod overhead;
mod play;
mod program;
pub mod readers;
mod replay;
mod saves;
mod scripts;
mod signals;
mod sound;
mod spelling;
mod storage;
mod terminal;
pub mod trace;
mod variables;

pub use commands::bench;
pub use program::main;
