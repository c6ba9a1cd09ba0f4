//! Rebuilds the program when the built-in game changes.

fn main() {
    println!("cargo::rerun-if-changed=game");
}
