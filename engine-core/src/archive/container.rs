//! The list of entries that every kind of file becomes, and how their bytes are fetched.

use std::borrow::Cow;
use std::collections::{HashMap, HashSet};
use std::io::Read;
use std::ops::Range;
use std::path::PathBuf;
use std::sync::Arc;
use std::{fmt, fs};

use flate2::bufread::DeflateDecoder;
use parking_lot::Mutex;

use super::limits::MAX_LUMP_SIZE;
use super::{ArchiveFault, Section, lzf};
use crate::tally::Tally;
use crate::text::is_utf16;

/// The characters of a name that count when a lump is looked up.
const NAME_LENGTH: usize = 8;

/// How the names of the texts that are neither Lua nor SOC begin.
pub(super) const DEFINITIONS: [&str; 7] =
    ["TEXTURES", "ANIMDEFS", "SPRTINFO", "S_SKIN", "P_SKIN", "TRNSLATE", "MUSICDEF"];

/// How many different warnings about one file are listed.
const MAX_WARNINGS: usize = 50;

/// Where an entry's bytes are.
#[derive(Clone)]
pub(super) enum Source {
    Stored(Arc<Vec<u8>>, Range<usize>),
    Lzf(Arc<Vec<u8>>, Range<usize>),
    Deflated(Arc<Vec<u8>>, Range<usize>),
    /// With the CRC-32 that the bytes should have.
    Checked(Box<Source>, u32),
    Disk(PathBuf),
    /// As in SRB2, a fault in one lump matters only if that lump is read.
    Unreadable(Arc<ArchiveFault>),
}

impl Source {
    pub fn whole(bytes: Vec<u8>) -> Self {
        let range = 0..bytes.len();
        Self::Stored(Arc::new(bytes), range)
    }

    fn read(&self, size: u64) -> Result<Cow<'_, [u8]>, ArchiveFault> {
        Ok(match self {
            Self::Unreadable(fault) => return Err(fault.clone().into()),
            _ if size > MAX_LUMP_SIZE => return Err(ArchiveFault::LumpTooLarge(size)),
            Self::Stored(bytes, range) => {
                let stored = bytes[range.clone()].get(..size as usize);
                stored.ok_or(ArchiveFault::BadPacking(size))?.into()
            }
            Self::Lzf(bytes, range) => lzf::unpack(&bytes[range.clone()], size)?.into(),
            Self::Deflated(bytes, range) => {
                read_exactly(DeflateDecoder::new(&bytes[range.clone()]), size)?.into()
            }
            Self::Checked(source, _) => source.read(size)?,
            Self::Disk(path) => read_exactly(fs::File::open(path)?, size)?.into(),
        })
    }
}

impl From<ArchiveFault> for Source {
    fn from(fault: ArchiveFault) -> Self {
        Self::Unreadable(Arc::new(fault))
    }
}

#[derive(Clone)]
pub(super) struct Entry {
    pub path: String,
    /// Where in `path` the long name is.
    pub stem: Range<usize>,
    pub section: Section,
    pub size: u64,
    pub source: Source,
}

impl Entry {
    pub fn long_name(&self) -> &str {
        &self.path[self.stem.clone()]
    }

    pub fn name(&self) -> &str {
        cut(self.long_name())
    }

    pub fn is_in_capitals(&self) -> bool {
        !self.name().bytes().any(|letter| letter.is_ascii_lowercase())
    }

    /// Whether it can be found by name. `Lua/colormap.lua` is not the lump `COLORMAP`.
    pub fn has_lump_name(&self) -> bool {
        self.is_in_capitals() || !matches!(self.section, Section::Lua | Section::Soc)
    }

    /// Whether it is a script or a definition.
    pub fn is_text(&self) -> bool {
        let begins_with = |word: &str| {
            self.name().get(..word.len()).is_some_and(|start| start.eq_ignore_ascii_case(word))
        };
        matches!(self.section, Section::Lua | Section::Soc)
            || self.path.eq_ignore_ascii_case("init.lua")
            || self.section == Section::Other && self.name().starts_with("SPR_")
            || DEFINITIONS.into_iter().any(begins_with)
    }

    /// `mismatch` is called if the checksum is wrong. SRB2 never looks at that.
    pub fn read(&self, mismatch: impl FnOnce()) -> Result<Cow<'_, [u8]>, ArchiveFault> {
        let bytes = self.source.read(self.size)?;
        if matches!(self.source, Source::Checked(_, sum) if sum != crc32fast::hash(&bytes)) {
            mismatch();
        }
        let is_text = self.is_text() || self.name().eq_ignore_ascii_case("TEXTMAP");
        if is_text { plain_text(bytes) } else { Ok(bytes) }
    }
}

/// Deals with the ways of saving a text that no parser should have to know.
fn plain_text(mut text: Cow<[u8]>) -> Result<Cow<[u8]>, ArchiveFault> {
    if is_utf16(&text) {
        return Err(ArchiveFault::Utf16);
    }
    if !text.contains(&b'\n') && text.contains(&b'\r') {
        text.to_mut().iter_mut().filter(|byte| **byte == b'\r').for_each(|byte| *byte = b'\n');
    }
    Ok(text)
}

fn cut(name: &str) -> &str {
    &name[..name.floor_char_boundary(NAME_LENGTH)]
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum WadKind {
    /// A whole game.
    Game,
    AddOn,
    /// An add-on whose lumps may be packed with LZF.
    Packed,
}

#[derive(Clone)]
pub(super) struct Container {
    pub name: String,
    pub entries: Vec<Entry>,
    pub wad_kind: Option<WadKind>,
    pub is_fallback: bool,
    /// Entry numbers by upper-case name.
    pub by_name: HashMap<String, Vec<u32>>,
    pub warnings: Arc<Mutex<Warnings>>,
}

pub(super) struct Warnings {
    pending: Tally,
    /// A lump may be read many times.
    seen: HashSet<String>,
}

impl Container {
    pub fn new(name: &str, entries: Vec<Entry>) -> Self {
        let mut by_name = HashMap::<_, Vec<_>>::new();
        for (entry, number) in entries.iter().zip(0..).filter(|(entry, _)| entry.has_lump_name()) {
            by_name.entry(entry.name().to_ascii_uppercase()).or_default().push(number);
        }
        let warnings = Warnings { pending: Tally::new(MAX_WARNINGS), seen: HashSet::new() };
        let (name, warnings) = (name.to_owned(), Arc::new(warnings.into()));
        Self { name, entries, wad_kind: None, is_fallback: false, by_name, warnings }
    }

    /// Notes a fault in one of its parts that has been worked around.
    pub fn warn(&self, part: &str, fault: impl fmt::Display) {
        let (warning, warnings) =
            (format!("{}: {part}: {fault}", self.name), &mut *self.warnings.lock());
        if warnings.seen.insert(warning.clone()) {
            warnings.pending.add_at(&fault.to_string(), part, warning);
        }
    }

    pub fn take_warnings(&self) -> Vec<String> {
        self.warnings.lock().pending.take()
    }

    pub fn named(&self, name: &str) -> &[u32] {
        self.by_name.get(&cut(name).to_ascii_uppercase()).map_or(&[], Vec::as_slice)
    }
}

impl fmt::Debug for Container {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} ({} lumps)", self.name, self.entries.len())
    }
}

/// Stops one byte past `size`, so that data which understates its size cannot fill the memory.
pub(super) fn read_exactly(reader: impl Read, size: u64) -> Result<Vec<u8>, ArchiveFault> {
    let mut bytes = Vec::with_capacity(size as usize + 1);
    reader.take(size + 1).read_to_end(&mut bytes)?;
    if bytes.len() as u64 == size { Ok(bytes) } else { Err(ArchiveFault::BadPacking(size)) }
}
