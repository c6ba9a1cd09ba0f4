//! The folder that has the scripts' files.

use std::fs::{self, File};
use std::io::{self, Read};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use engine_core::output::OutputFile;
use game_sim::script::{MAX_FILE_BYTES, StoredFile};
use walkdir::WalkDir;

use crate::terminal;

/// How much all mods together can store.
const MAX_BYTES: u64 = 256 << 20;
/// What any file or folder counts as at the least, so that their number has a limit too.
const BLOCK: u64 = 4096;

pub struct Folder {
    root: PathBuf,
    /// How much is in it, once that has been needed.
    size: Option<u64>,
}

impl Folder {
    pub fn new(root: PathBuf) -> Self {
        Self { root, size: None }
    }

    /// The game has checked that the name is relative. A link could still lead out of the folder.
    fn path(&self, name: &str) -> io::Result<PathBuf> {
        name.split('/').try_fold(self.root.clone(), |folder, part| {
            match in_any_case(&folder, part) {
                path if path.is_symlink() => Err(io::Error::other("scripts cannot follow a link")),
                path => Ok(path),
            }
        })
    }

    pub fn read(&self, name: &str) -> StoredFile {
        let read = || {
            let (path, mut bytes) = (self.path(name)?, Vec::new());
            if !fs::metadata(&path)?.is_file() {
                return Err(io::Error::other("it is no ordinary file"));
            }
            File::open(path)?.take(MAX_FILE_BYTES as u64 + 1).read_to_end(&mut bytes).map(|_| bytes)
        };
        match read() {
            Ok(bytes) => StoredFile::Found(bytes),
            Err(error) if error.kind() == io::ErrorKind::NotFound => StoredFile::Missing,
            Err(error) => {
                terminal::warn([format!("{}: {error}", self.root.join(name).display())]);
                StoredFile::Unreadable
            }
        }
    }

    pub fn write(&mut self, name: &str, bytes: &[u8]) -> Result<()> {
        let shown = self.root.join(name);
        self.try_write(name, bytes).with_context(|| format!("cannot write {}", shown.display()))
    }

    fn try_write(&mut self, name: &str, bytes: &[u8]) -> Result<()> {
        let path = self.path(name)?;
        let weight = |length: u64| length.max(BLOCK);
        let size = self.size.get_or_insert_with(|| {
            let entries = WalkDir::new(&self.root).into_iter().flatten();
            entries.filter_map(|entry| entry.metadata().ok()).map(|it| weight(it.len())).sum()
        });
        let (before, after) =
            (fs::metadata(&path).map_or(0, |it| weight(it.len())), weight(bytes.len() as u64));
        let new_size = size.saturating_sub(before) + after;
        ensure!(
            after <= before || new_size <= MAX_BYTES,
            "scripts' files can hold {} MiB in all",
            MAX_BYTES >> 20
        );
        path.parent().map(fs::create_dir_all).transpose()?;
        OutputFile::save(&path, bytes)?;
        *size = new_size;
        Ok(())
    }
}

/// Most mods are written on Windows, where a name's letter case does not matter.
fn in_any_case(folder: &Path, name: &str) -> PathBuf {
    let exact = folder.join(name);
    if exact.exists() {
        return exact;
    }
    let entries = fs::read_dir(folder).into_iter().flatten().flatten();
    let alike = entries.filter(|entry| entry.file_name().eq_ignore_ascii_case(name));
    alike.map(|entry| entry.path()).min().unwrap_or(exact)
}
