//! The list of entries that every kind of file becomes, and how their bytes are fetched.

use std::borrow::Cow;
use std::collections::HashMap;
use std::io::{Cursor, Read};
use std::ops::Range;
use std::path::PathBuf;
use std::sync::Arc;
use std::{fmt, fs};

use zip::{CompressionMethod, ZipArchive};

use super::limits::MAX_LUMP_SIZE;
use super::{ArchiveFault, Section, lzf};
use crate::text::is_utf16;

/// The characters of a name that count when a lump is looked up.
const NAME_LENGTH: usize = 8;

pub(super) type Zip = ZipArchive<Cursor<Arc<[u8]>>>;

/// Where an entry's bytes are.
#[derive(Clone)]
pub(super) enum Source {
    Stored(Arc<Vec<u8>>, Range<usize>),
    Lzf(Arc<Vec<u8>>, Range<usize>),
    Zip(Arc<Zip>, usize),
    Disk(PathBuf),
}

impl Source {
    pub fn whole(bytes: Vec<u8>) -> Self {
        let range = 0..bytes.len();
        Self::Stored(Arc::new(bytes), range)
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

    /// Whether it is a script or a definition.
    pub fn is_text(&self) -> bool {
        const DEFINITIONS: [&str; 5] = ["TEXTURES", "ANIMDEFS", "SPRTINFO", "S_SKIN", "P_SKIN"];

        let begins_with = |word: &str| {
            self.name().get(..word.len()).is_some_and(|start| start.eq_ignore_ascii_case(word))
        };
        matches!(self.section, Section::Lua | Section::Soc)
            || self.path.eq_ignore_ascii_case("init.lua")
            || self.section == Section::Other && begins_with("SPR_")
            || DEFINITIONS.into_iter().any(begins_with)
    }

    pub fn read(&self) -> Result<Cow<'_, [u8]>, ArchiveFault> {
        if self.size > MAX_LUMP_SIZE {
            return Err(ArchiveFault::LumpTooLarge(self.size));
        }
        let bytes = match &self.source {
            Source::Stored(bytes, range) => Cow::Borrowed(&bytes[range.clone()]),
            Source::Lzf(bytes, range) => lzf::unpack(&bytes[range.clone()], self.size)?.into(),
            Source::Zip(zip, index) => unzip(Zip::clone(zip), *index, self.size)?.into(),
            Source::Disk(path) => read_exactly(fs::File::open(path)?, self.size)?.into(),
        };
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
}

impl Container {
    pub fn new(name: &str, entries: Vec<Entry>) -> Self {
        let mut by_name = HashMap::<_, Vec<_>>::new();
        for (entry, number) in entries.iter().zip(0..) {
            by_name.entry(entry.name().to_ascii_uppercase()).or_default().push(number);
        }
        Self { name: name.to_owned(), entries, wad_kind: None, is_fallback: false, by_name }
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

fn unzip(mut zip: Zip, index: usize, size: u64) -> Result<Vec<u8>, ArchiveFault> {
    // SRB2 gives LZMA's method number to LZF.
    if zip.by_index_data(index)?.compression() == CompressionMethod::LZMA {
        let mut packed = Vec::new();
        zip.by_index_raw(index)?.read_to_end(&mut packed)?;
        return lzf::unpack(&packed, size);
    }
    read_exactly(zip.by_index(index)?, size)
}

/// Stops one byte past `size`, so that data which understates its size cannot fill the memory.
pub(super) fn read_exactly(reader: impl Read, size: u64) -> Result<Vec<u8>, ArchiveFault> {
    let mut bytes = Vec::with_capacity(size as usize + 1);
    reader.take(size + 1).read_to_end(&mut bytes)?;
    if bytes.len() as u64 == size { Ok(bytes) } else { Err(ArchiveFault::BadPacking(size)) }
}
