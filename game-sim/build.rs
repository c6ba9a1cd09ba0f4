//! Makes a constant of each stock name, for `content/definitions/ids.rs`.

#[path = "src/content/definitions/names.rs"]
mod names;

use std::path::Path;
use std::{env, fs, io};

fn main() -> io::Result<()> {
    println!("cargo::rerun-if-changed=src/content/definitions/stock/names.txt");
    println!("cargo::rerun-if-changed=src/content/definitions/stock/colours.txt");
    let folder = env::var_os("OUT_DIR").expect("Cargo names the output folder");
    let write = |kind: &str, id: &str, text: String| {
        fs::write(Path::new(&folder).join(kind), format!("use {id} as Id;\n{text}"))
    };
    for (kind, id) in [
        ("objects", "engine_core::world::TypeId"),
        ("states", "engine_core::world::StateId"),
        ("sprites", "engine_core::world::SpriteNumber"),
        ("sounds", "super::SoundId"),
    ] {
        write(kind, id, constants(names::stock_names(kind), "Id"))?;
    }
    write("animations", "u8", constants(names::stock_names("animations"), ""))?;
    write("colours", "u16", constants(colour_names(), ""))
}

fn colour_names() -> impl Iterator<Item = String> {
    let lines = include_str!("src/content/definitions/stock/colours.txt").lines();
    let names = lines.filter_map(|line| line.split_whitespace().next());
    ["NONE"].into_iter().chain(names.filter(|&name| name != "#")).map(String::from)
}

fn constants(names: impl Iterator<Item = String>, wrapper: &str) -> String {
    let constant = |(number, name): (usize, String)| {
        let start = if name.starts_with(|it: char| it.is_ascii_digit()) { "_" } else { "" };
        let value =
            if wrapper.is_empty() { number.to_string() } else { format!("{wrapper}({number})") };
        format!("pub(crate) const {start}{}: Id = {value};\n", name.to_ascii_uppercase())
    };
    names.enumerate().map(constant).collect()
}
