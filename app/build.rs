//! Rebuilds the program when the built-in game changes, and sizes its stack on Windows.

use std::env;

/// What Linux and macOS give the main thread. The limits on recursion in scripts and maps count on
/// it, and Windows gives only 1 or 2 MiB.
const STACK_BYTES: usize = 8 << 20;

fn main() {
    println!("cargo::rerun-if-changed=game");
    let target = env::var("TARGET").unwrap_or_default();
    if target.ends_with("windows-msvc") {
        println!("cargo::rustc-link-arg=/STACK:{STACK_BYTES}");
    } else if target.contains("windows-gnu") {
        println!("cargo::rustc-link-arg=-Wl,--stack,{STACK_BYTES}");
    }
}
