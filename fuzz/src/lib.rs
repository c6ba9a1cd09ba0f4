//! What the fuzz targets share.

pub mod bundle;
pub mod harness;
pub mod map;
pub mod play;

use std::fs;
use std::path::Path;

/// The `fuzz` folder.
fn home() -> &'static Path {
    Path::new(env!("CARGO_MANIFEST_DIR"))
}

/// The content of every file with this extension in some folders of the repository.
pub fn own_files(folders: &[&str], extension: &str) -> Vec<Vec<u8>> {
    let mut waiting = Vec::from_iter(folders.iter().map(|folder| home().join("..").join(folder)));
    let mut found = Vec::new();
    while let Some(path) = waiting.pop() {
        if let Ok(entries) = fs::read_dir(&path) {
            waiting.extend(entries.map(|entry| entry.unwrap().path()));
        } else if path.extension().is_some_and(|own| own == extension) {
            found.push(fs::read(path).unwrap());
        }
    }
    found
}

/// 16-bit fields, as Doom's formats have them.
pub fn words(values: &[i32]) -> Vec<u8> {
    values.iter().flat_map(|&value| (value as u16).to_le_bytes()).collect()
}

/// 32-bit fields.
pub fn longs(values: &[i32]) -> Vec<u8> {
    values.iter().flat_map(|value| value.to_le_bytes()).collect()
}

/// Names of 8 bytes.
pub fn names(names: &[&str]) -> Vec<u8> {
    names.iter().flat_map(|name| name.bytes().chain([0; 8]).take(8)).collect()
}
