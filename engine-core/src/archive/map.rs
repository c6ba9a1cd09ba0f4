//! Finding maps and their lumps.

use std::borrow::Cow;
use std::collections::BTreeSet;
use std::fmt;
use std::path::Path;

use super::container::{Container, Entry};
use super::{ArchiveError, File, Files, Lump, MapName, Section, wad};

/// The lumps of one map. It displays as its file and its name, for messages.
#[derive(Clone, Debug)]
pub struct MapLumps {
    name: MapName,
    lumps: Container,
    is_doom: bool,
}

impl MapLumps {
    /// The map's name.
    pub fn name(&self) -> MapName {
        self.name
    }

    /// The map's lump called `name`, such as `LINEDEFS`, in any letter case.
    pub fn find(&self, name: &str) -> Option<Lump<'_>> {
        File { index: u32::MAX, container: &self.lumps }.find(name)
    }

    /// The content of the lump called `name`, if the map has one.
    pub fn read(&self, name: &str) -> Result<Option<Cow<'_, [u8]>>, ArchiveError> {
        self.find(name).map(Lump::read).transpose()
    }

    /// The faults in the map's own container, as far as it has been read.
    pub(crate) fn take_warnings(&self) -> Vec<String> {
        self.lumps.take_warnings()
    }

    /// Whether it follows Doom's rules and not SRB2's: it is a binary map, and either one of
    /// Doom's game files is loaded or its name is like `E1M1`.
    pub(crate) fn is_doom(&self) -> bool {
        self.is_doom
    }
}

impl fmt::Display for MapLumps {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.lumps.name)
    }
}

impl Files {
    /// The name of every map, sorted.
    pub fn maps(&self) -> Vec<MapName> {
        let names = self.iter().flat_map(File::maps).map(|(name, _)| name);
        Vec::from_iter(BTreeSet::from_iter(names))
    }

    /// The map to play when none is asked for: the first by name of the last file that has any.
    pub fn default_map(&self) -> Option<MapName> {
        self.iter().rev().find_map(|file| file.maps().map(|(name, _)| name).min())
    }

    /// The lumps of a map, from the last file that has it.
    pub fn map(&self, name: MapName) -> Result<MapLumps, ArchiveError> {
        let (file, (_, lump)) = (self.iter().rev())
            .find_map(|file| Some((file, file.maps().find(|(found, _)| *found == name)?)))
            .ok_or_else(|| ArchiveError::NoSuchMap { wanted: name, available: self.maps() })?;
        let place = lump.to_string();
        let lumps = if !has_extension(lump, "wad") {
            Container::new(&place, file.entries_after(lump).cloned().collect())
        } else {
            wad::parse(&place, lump.read()?.into_owned()).map_err(|fault| fault.at(&place))?
        };
        let is_binary = lumps.named("TEXTMAP").is_empty();
        let is_doom = is_binary && (self.has_doom_iwad() || name.episode().is_some());
        Ok(MapLumps { name, lumps, is_doom })
    }
}

impl<'a> File<'a> {
    /// The name of each map that it has.
    pub fn map_names(self) -> impl Iterator<Item = MapName> {
        self.maps().map(|(name, _)| name)
    }

    /// The WADs and PK3s inside it that are not maps, and so are never opened, and the markers
    /// that no map follows.
    pub(crate) fn unread_archives(self) -> impl Iterator<Item = Lump<'a>> {
        let is_archive = |&lump: &Lump| match Path::new(lump.path()).extension() {
            Some(_) => has_extension(lump, "wad") || has_extension(lump, "pk3"),
            None => lump.section() == Section::Maps && MapName::of_lump(lump.long_name()).is_some(),
        };
        self.lumps().filter(is_archive).filter(move |&lump| self.map_in(lump).is_none())
    }

    /// Each map with its marker, or with the WAD that holds it.
    fn maps(self) -> impl Iterator<Item = (MapName, Lump<'a>)> {
        self.lumps().filter_map(move |lump| Some((self.map_in(lump)?, lump)))
    }

    fn map_in(self, lump: Lump) -> Option<MapName> {
        let may_be_map = match lump.section() {
            Section::Maps => has_extension(lump, "wad") || self.is_marker(lump),
            section => section == Section::Other && self.is_wad(),
        };
        may_be_map.then(|| MapName::of_lump(lump.long_name()))?
    }

    /// Whether a map's lumps follow this one, as in a WAD.
    fn is_marker(self, lump: Lump) -> bool {
        let is_first = |next: &Entry| ["TEXTMAP", "THINGS"].contains(&next.name());
        Path::new(lump.path()).extension().is_none()
            && self.entries_after(lump).next().is_some_and(is_first)
    }

    /// What lies between a map's marker and the next.
    fn entries_after(self, marker: Lump) -> impl Iterator<Item = &'a Entry> {
        let following = &self.container.entries[marker.id().entry as usize + 1..];
        following.iter().take_while(|entry| MapName::of_lump(entry.name()).is_none())
    }
}

fn has_extension(lump: Lump, extension: &str) -> bool {
    lump.path().rsplit_once('.').is_some_and(|(_, found)| found.eq_ignore_ascii_case(extension))
}
