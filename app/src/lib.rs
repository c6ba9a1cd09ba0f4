//! The `overhang` program: its commands, its window and its built-in game.

pub mod files;
pub mod terminal;
