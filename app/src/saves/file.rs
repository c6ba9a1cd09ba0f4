//! The format of a pack's file.

use std::fs::{self, File};
use std::io::{ErrorKind, Read};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use game_sim::{Progress, SavedGame};
use serde::{Deserialize, Serialize};

use crate::output;

const FORMAT: &str = "overhang save";
const VERSION: u32 = 1;
const MAX_BYTES: u64 = 16 << 20;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Saved {
    format: String,
    version: u32,
    pub progress: Progress,
    /// The latest first.
    pub games: Vec<SavedGame>,
}

impl Default for Saved {
    fn default() -> Self {
        let (progress, games) = Default::default();
        Self { format: FORMAT.to_owned(), version: VERSION, progress, games }
    }
}

/// The outer error is of a file that cannot be read, and the inner of one that makes no sense.
pub fn read(path: &Path) -> Result<Result<Saved>> {
    let mut bytes = Vec::new();
    match File::open(path).and_then(|file| file.take(MAX_BYTES + 1).read_to_end(&mut bytes)) {
        Err(error) if error.kind() == ErrorKind::NotFound => Ok(Ok(Saved::default())),
        length => Ok(length.map(|_| parse(&bytes))?),
    }
}

pub fn parse(bytes: &[u8]) -> Result<Saved> {
    #[derive(Deserialize)]
    struct Label {
        format: String,
        version: u32,
    }
    ensure!(bytes.len() as u64 <= MAX_BYTES, "it is over {} MiB", MAX_BYTES >> 20);
    let bytes = bytes.strip_prefix("\u{feff}".as_bytes()).unwrap_or(bytes);
    let Label { format, version } = serde_json::from_slice(bytes).context("it is damaged")?;
    ensure!(format == FORMAT, "it is not a save of Overhang's");
    ensure!(version == VERSION, "it has version {version}, and this program reads {VERSION}");
    serde_json::from_slice(bytes).context("it is damaged")
}

pub fn write(path: &Path, saved: &Saved) -> Result<()> {
    output::save(path, (serde_json::to_string(saved)? + "\n").as_bytes())
}

/// Copies a file to the first free name of `NAME.1.bak`, `NAME.2.bak` and so on.
pub fn keep_copy(path: &Path) -> Result<PathBuf> {
    let mut names = (1..u32::MAX).map(|number| path.with_added_extension(format!("{number}.bak")));
    let copy = names.find(|name| name.symlink_metadata().is_err()).context("no name is left")?;
    fs::copy(path, &copy)?;
    Ok(copy)
}
