//! The `overhang` program.

fn main() {}
