//! One named piece of a file.

use std::borrow::Cow;
use std::fmt;
use std::path::Path;

use super::container::{Container, Entry, Source};
use super::{ArchiveError, Section};
use crate::text::is_utf16;

/// Finds a lump again in the same [`Files`](super::Files). Ids sort in load order.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct LumpId {
    pub(super) file: u32,
    pub(super) entry: u32,
}

/// One named piece of a file. It displays as its file and its path, for messages.
#[derive(Clone, Copy)]
pub struct Lump<'a> {
    container: &'a Container,
    entry: &'a Entry,
    id: LumpId,
}

impl<'a> Lump<'a> {
    pub(super) fn new(container: &'a Container, id: LumpId) -> Self {
        Self { container, entry: &container.entries[id.entry as usize], id }
    }

    /// The id that finds it again.
    pub fn id(self) -> LumpId {
        self.id
    }

    /// The name that it is found by: at most 8 characters, in the letter case of the file.
    pub fn name(self) -> &'a str {
        self.entry.name()
    }

    /// The name without the cut to 8 characters.
    pub fn long_name(self) -> &'a str {
        self.entry.long_name()
    }

    /// The path inside a PK3 or folder, with `/` between its parts. In a WAD, the name.
    pub fn path(self) -> &'a str {
        &self.entry.path
    }

    /// The file that it is read from, if it is in a folder.
    pub fn path_on_disk(self) -> Option<&'a Path> {
        if let Source::Disk(path) = &self.entry.source { Some(path) } else { None }
    }

    /// What it is for.
    pub fn section(self) -> Section {
        self.entry.section
    }

    /// The number of bytes once unpacked.
    pub fn size(self) -> u64 {
        self.entry.size
    }

    /// The content, unpacked.
    pub fn read(self) -> Result<Cow<'a, [u8]>, ArchiveError> {
        let mismatch =
            || self.container.warn(self.path(), "its checksum is wrong, so it may be damaged");
        self.entry.read(mismatch).map_err(|fault| fault.at(self))
    }

    /// Whether its name has no lower-case letter, as SRB2 requires of a lump with a fixed name.
    pub(crate) fn is_in_capitals(self) -> bool {
        self.entry.is_in_capitals()
    }

    /// Whether it is a definition whose name begins with `prefix`. In lower case the name may be a
    /// coincidence, so there it must also be text, and not a script.
    pub(crate) fn is_definition(self, prefix: &str) -> bool {
        let start = self.name().get(..prefix.len()).unwrap_or_default();
        let is_binary = || self.read().is_ok_and(|bytes| bytes.contains(&0) && !is_utf16(&bytes));
        start == prefix
            || start.eq_ignore_ascii_case(prefix) && self.entry.has_lump_name() && !is_binary()
    }
}

impl fmt::Display for Lump<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}: {}", self.container.name, self.entry.path)
    }
}

impl fmt::Debug for Lump<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}
