//! The `overhang` program: its commands, its window and its built-in game.

mod backend;
pub mod cli;
mod commands;
pub mod files;
mod game;
mod lighting;
mod play;
mod replay;
mod scripts;
mod terminal;
pub mod trace;
mod variables;
