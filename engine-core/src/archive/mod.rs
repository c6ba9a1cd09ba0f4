//! The files that a game is made of: WADs, PK3s, folders and lone scripts, in load order.
//!
//! Every container becomes a flat list of named [`Lump`]s, each in a [`Section`]. Lumps are
//! unpacked when they are read.

mod bombs;
mod container;
mod error;
mod limits;
mod lump;
mod lzf;
mod map;
mod map_name;
mod open;
mod pk3;
mod section;
mod tree;
mod wad;

#[cfg(test)]
mod tests;

use std::path::Path;

use container::{Container, WadKind};
pub use error::{ArchiveError, ArchiveFault};
pub use lump::{Lump, LumpId};
pub use map::MapLumps;
pub use map_name::{BadMapName, MapName};
pub use section::Section;
pub use tree::is_left_out_of_folder;
pub use wad::write_wad;

/// The loaded files. A later one overrides an earlier one.
#[derive(Clone, Debug, Default)]
pub struct Files {
    containers: Vec<Container>,
}

impl Files {
    /// No files.
    pub fn new() -> Self {
        Self::default()
    }

    /// Adds the WAD, PK3, folder, `.lua` or `.soc` file at `path`.
    pub fn open(&mut self, path: impl AsRef<Path>) -> Result<(), ArchiveError> {
        self.containers.push(Container::open(path.as_ref())?);
        Ok(())
    }

    /// Adds a file that is already in memory, as if it had been opened under `name`.
    pub fn add_bytes(&mut self, name: &str, bytes: impl Into<Vec<u8>>) -> Result<(), ArchiveError> {
        self.containers.push(Container::parse(name, bytes.into())?);
        Ok(())
    }

    /// Adds a folder that is in memory: each file's path inside it and its content, in order.
    pub fn add_folder<P: AsRef<str>, B: Into<Vec<u8>>>(
        &mut self,
        name: &str,
        files: impl IntoIterator<Item = (P, B)>,
    ) {
        self.containers.push(tree::in_memory(name, files));
    }

    /// Puts a folder that is in memory underneath every other file, to fill gaps only: its
    /// sprites give way whole to any of the same name, and its skins come after all others.
    /// This renumbers every [`LumpId`].
    pub fn add_fallback<P: AsRef<str>, B: Into<Vec<u8>>>(
        &mut self,
        name: &str,
        files: impl IntoIterator<Item = (P, B)>,
    ) {
        let folder = tree::in_memory(name, files);
        self.containers.insert(0, Container { is_fallback: true, ..folder });
    }

    /// The files, in load order.
    pub fn iter(&self) -> impl DoubleEndedIterator<Item = File<'_>> {
        let file = |(index, container)| File { index: index as u32, container };
        self.containers.iter().enumerate().map(file)
    }

    /// The lump with this id, which must have come from these files.
    pub fn lump(&self, id: LumpId) -> Lump<'_> {
        Lump::new(&self.containers[id.file as usize], id)
    }

    /// The faults that have been worked around since the last call. Some show only when a lump is
    /// read.
    pub fn take_warnings(&self) -> Vec<String> {
        self.containers.iter().flat_map(Container::take_warnings).collect()
    }

    /// The lump called `name`, in any letter case, from the last file that has one.
    pub fn find(&self, name: &str) -> Option<Lump<'_>> {
        self.iter().rev().find_map(|file| file.find(name))
    }

    /// Every lump of a section, in load order.
    pub(crate) fn section(&self, section: Section) -> impl Iterator<Item = Lump<'_>> {
        self.iter().flat_map(move |file| file.section(section))
    }

    /// Whether one of Doom's game files is loaded.
    pub(crate) fn has_doom_iwad(&self) -> bool {
        self.iter().any(|file| file.is_doom_iwad())
    }
}

/// One of the loaded [`Files`].
#[derive(Clone, Copy, Debug)]
pub struct File<'a> {
    index: u32,
    container: &'a Container,
}

impl<'a> File<'a> {
    /// The path or name that it was loaded under.
    pub fn name(self) -> &'a str {
        &self.container.name
    }

    /// Every lump, in the file's own order.
    pub fn lumps(self) -> impl DoubleEndedIterator<Item = Lump<'a>> {
        (0..self.container.entries.len()).map(move |entry| self.lump(entry))
    }

    /// The first lump called `name` in capitals, or else the first in any letter case.
    pub fn find(self, name: &str) -> Option<Lump<'a>> {
        self.named(name).min_by_key(|lump| !lump.is_in_capitals())
    }

    /// Every lump called `name`, in any letter case. A script counts only if it is in capitals.
    pub fn named(self, name: &str) -> impl Iterator<Item = Lump<'a>> + use<'a> {
        self.container.named(name).iter().map(move |&entry| self.lump(entry as usize))
    }

    /// Every lump of a section, in the file's own order.
    pub fn section(self, section: Section) -> impl Iterator<Item = Lump<'a>> {
        self.lumps().filter(move |lump| lump.section() == section)
    }

    /// Whether it was added with [`Files::add_fallback`].
    pub fn is_fallback(self) -> bool {
        self.container.is_fallback
    }

    /// Whether it is a WAD.
    pub fn is_wad(self) -> bool {
        self.container.wad_kind.is_some()
    }

    pub(crate) fn is_doom_iwad(self) -> bool {
        self.container.wad_kind == Some(WadKind::Game) && self.find("PNAMES").is_some()
    }

    fn lump(self, entry: usize) -> Lump<'a> {
        Lump::new(self.container, LumpId { file: self.index, entry: entry as u32 })
    }
}
