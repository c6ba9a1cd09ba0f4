//! WAD files: a flat directory, with sections between marker lumps.

use std::ops::Range;
use std::sync::Arc;

use super::bombs;
use super::container::{Container, Entry, Source, WadKind};
use super::limits::MAX_LUMPS;
use super::{ArchiveFault, Section};
use crate::text::unpadded;

const HEADER_SIZE: usize = 12;
const RECORD_SIZE: usize = 16;

impl WadKind {
    pub fn of(bytes: &[u8]) -> Option<Self> {
        match bytes.first_chunk()? {
            b"IWAD" => Some(Self::Game),
            b"PWAD" | b"SDLL" => Some(Self::AddOn),
            b"ZWAD" => Some(Self::Packed),
            _ => None,
        }
    }
}

pub(super) fn parse(name: &str, bytes: Vec<u8>) -> Result<Container, ArchiveFault> {
    let kind = WadKind::of(&bytes).ok_or(ArchiveFault::UnknownFormat)?;
    let bytes = Arc::new(bytes);
    let header = part(&bytes, 0, HEADER_SIZE, || "the header".to_owned())?;
    let (count, start) = (word(header, 4), word(header, 8));
    if count > MAX_LUMPS {
        return Err(ArchiveFault::TooManyLumps);
    }
    let directory = part(&bytes, start, count * RECORD_SIZE, || "the directory".to_owned())?;

    let mut open_section = Section::Other;
    let mut entries = Vec::with_capacity(count);
    let mut claims =
        vec![(0..HEADER_SIZE, Part::Header), (start..start + directory.len(), Part::Directory)];
    for record in directory.chunks_exact(RECORD_SIZE) {
        let path = String::from_utf8_lossy(unpadded(&record[8..])).into_owned();
        let (start, length) = (word(record, 0), word(record, 4));
        let (source, size) = match part(&bytes, start, length, || "the lump".to_owned()) {
            Ok(_) => {
                claims.push((start..start + length, Part::Lump(entries.len())));
                locate(&bytes, start, length, kind)
            }
            Err(fault) => (fault.into(), length as u64),
        };
        let section = classify(&path.to_ascii_uppercase(), &mut open_section);
        entries.push(Entry { stem: 0..path.len(), path, section, size, source });
    }
    let mut container = Container { wad_kind: Some(kind), ..Container::new(name, entries) };
    for entry in &container.entries {
        if let Source::Unreadable(fault) = &entry.source {
            container.warn(&entry.path, fault);
        }
    }
    warn_of_overlaps(claims, &container);
    bombs::limit_unpacked(&mut container.entries, bytes.len());
    Ok(container)
}

#[derive(Clone, Copy)]
enum Part {
    Header,
    Directory,
    Lump(usize),
}

/// Two lumps may have the very same bytes, since some tools store equal ones once.
fn warn_of_overlaps(mut claims: Vec<(Range<usize>, Part)>, container: &Container) {
    let name = |part| match part {
        Part::Header => "the header".to_owned(),
        Part::Directory => "the directory".to_owned(),
        Part::Lump(index) => format!("lump {}", container.entries[index].path),
    };
    claims.retain(|(range, _)| !range.is_empty());
    claims.sort_by_key(|(range, _)| range.start);
    let overlaps = claims.array_windows().filter(|[(a, _), (b, _)]| b.start < a.end && a != b);
    for [(_, a), (_, b)] in overlaps {
        let parts = format!("{} and {}", name(*a), name(*b));
        container.warn(&parts, "they overlap, so the directory may be damaged");
    }
}

fn word(bytes: &[u8], at: usize) -> usize {
    u32::from_le_bytes([bytes[at], bytes[at + 1], bytes[at + 2], bytes[at + 3]]) as usize
}

fn part(
    bytes: &[u8],
    start: usize,
    length: usize,
    name: impl Fn() -> String,
) -> Result<&[u8], ArchiveFault> {
    // Editors leave any offset in an empty lump.
    let start = if length == 0 { 0 } else { start };
    bytes.get(start..start.saturating_add(length)).ok_or_else(|| ArchiveFault::CutShort {
        part: name(),
        end: start as u64 + length as u64,
        length: bytes.len(),
    })
}

/// A lump's data and its unpacked size. In a ZWAD that size comes first, or 0 if it is not packed.
fn locate(bytes: &Arc<Vec<u8>>, start: usize, length: usize, kind: WadKind) -> (Source, u64) {
    let range = if length == 0 { 0..0 } else { start..start + length };
    if kind != WadKind::Packed || length < 4 {
        return (Source::Stored(bytes.clone(), range), length as u64);
    }
    let data = start + 4..range.end;
    match word(bytes, start) {
        0 => (Source::Stored(bytes.clone(), data), length as u64 - 4),
        size => (Source::Lzf(bytes.clone(), data), size as u64),
    }
}

/// The section of the next lump. Markers belong to none, but open and close them.
fn classify(name: &str, open: &mut Section) -> Section {
    if let Some((prefix, edge @ ("START" | "END"))) = name.split_once('_')
        && prefix.len() <= 2
    {
        let section = match prefix {
            "F" | "FF" => Section::Flats,
            "TX" => Section::Textures,
            "P" | "PP" => Section::Patches,
            "S" | "SS" => Section::Sprites,
            // Doom divides its sections further, with F1_START and the like.
            _ => return Section::Other,
        };
        *open = if edge == "START" { section } else { Section::Other };
        Section::Other
    } else if name.starts_with("SOC_") || name == "MAINCFG" || name == "OBJCTCFG" {
        Section::Soc
    } else if name.starts_with("LUA_") {
        Section::Lua
    } else {
        *open
    }
}

/// The bytes of a PWAD that holds these lumps. Names are cut to 8 bytes.
pub fn write_wad<N: AsRef<str>, B: AsRef<[u8]>>(
    lumps: impl IntoIterator<Item = (N, B)>,
) -> Vec<u8> {
    let word = |value: usize| (value as u32).to_le_bytes();
    let (mut data, mut directory) = (Vec::<u8>::new(), Vec::new());
    for (name, content) in lumps {
        directory.extend(word(HEADER_SIZE + data.len()));
        directory.extend(word(content.as_ref().len()));
        directory.extend(name.as_ref().bytes().chain([0; 8]).take(8));
        data.extend(content.as_ref());
    }
    let header = [*b"PWAD", word(directory.len() / RECORD_SIZE), word(HEADER_SIZE + data.len())];
    [header.as_flattened(), &data, &directory].concat()
}
