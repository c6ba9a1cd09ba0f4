//! Telling what kind of file a path or some bytes are, and reading it as that.

use std::fs;
use std::path::Path;

use super::container::{Container, WadKind, read_exactly};
use super::limits::MAX_FILE_SIZE;
use super::{ArchiveError, ArchiveFault, Section, bombs, tree, wad};

impl Container {
    pub fn open(path: &Path) -> Result<Self, ArchiveError> {
        let name = path.display().to_string();
        if path.is_dir() {
            return tree::folder(&name, path).map(Self::limited).map_err(|fault| fault.at(&name));
        }
        Self::parse(&name, read_file(path).map_err(|fault| fault.at(&name))?)
    }

    pub fn parse(name: &str, bytes: Vec<u8>) -> Result<Self, ArchiveError> {
        let extension = Path::new(name).extension().unwrap_or_default().to_ascii_lowercase();
        let container = match extension.to_str() {
            Some("lua") => Ok(tree::lone_script(name, bytes, Section::Lua)),
            Some("soc") => Ok(tree::lone_script(name, bytes, Section::Soc)),
            _ if WadKind::of(&bytes).is_some() => wad::parse(name, bytes),
            _ if extension == "pk3" || bytes.starts_with(b"PK") => tree::pk3(name, bytes),
            _ => Err(ArchiveFault::UnknownFormat),
        };
        container.map(Self::limited).map_err(|fault| fault.at(name))
    }

    fn limited(mut self) -> Self {
        bombs::limit_text(&mut self.entries);
        self
    }
}

fn read_file(path: &Path) -> Result<Vec<u8>, ArchiveFault> {
    let metadata = fs::metadata(path)?;
    match metadata.len() {
        // Devices and pipes have no end to wait for.
        _ if !metadata.is_file() => Err(ArchiveFault::UnknownFormat),
        length @ 0..=MAX_FILE_SIZE => read_exactly(fs::File::open(path)?, length),
        length => Err(ArchiveFault::FileTooLarge(length)),
    }
}
