//! What can be wrong with a file.

use std::io;
use std::sync::Arc;

use super::MapName;
use super::limits::{MAX_FILE_SIZE, MAX_LUMP_SIZE, MAX_LUMPS, MAX_TEXT};

/// A file or lump that cannot be read, or a map that is not there.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum ArchiveError {
    /// Something is wrong with a file or lump.
    #[error("{place}: {fault}")]
    Unreadable {
        /// The file, followed by the lump if only that is affected.
        place: String,
        /// What is wrong.
        fault: ArchiveFault,
    },
    /// No file has the map that was asked for.
    #[error("no loaded file has {wanted}; {}", offer(available))]
    NoSuchMap {
        /// The map that was asked for.
        wanted: MapName,
        /// The maps that there are.
        available: Vec<MapName>,
    },
}

fn offer(maps: &[MapName]) -> String {
    const SHOWN: usize = 12;
    let names = Vec::from_iter(maps.iter().take(SHOWN).map(MapName::to_string)).join(", ");
    match maps.len() {
        0 => "they hold no maps at all".to_owned(),
        1..=SHOWN => format!("they hold {names}"),
        count => format!("they hold {names} and {} more", count - SHOWN),
    }
}

/// The cause of an [`ArchiveError::Unreadable`].
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum ArchiveFault {
    /// The system could not read it.
    #[error("{0}")]
    Io(#[from] io::Error),
    /// It is in no format that is known.
    #[error("this is not a WAD or a PK3, and its name does not end in .lua or .soc")]
    UnknownFormat,
    /// The ZIP structure is damaged, or uses a feature that PK3s may not.
    #[error("cannot be read as a PK3: {0}")]
    Zip(String),
    /// The file has too many bytes.
    #[error("the file has {0} bytes, but the limit is {MAX_FILE_SIZE}")]
    FileTooLarge(u64),
    /// The lump has too many bytes.
    #[error("the lump has {0} bytes, but the limit is {MAX_LUMP_SIZE}")]
    LumpTooLarge(u64),
    /// The file has too many lumps.
    #[error("there are more than {MAX_LUMPS} lumps, which is the limit")]
    TooManyLumps,
    /// The lumps together are far larger than the file, and this is one of the largest.
    #[error(
        "the file's lumps unpack to {total} bytes, but the limit for a file of its size is {limit}"
    )]
    UnpacksTooFar {
        /// The bytes of all lumps.
        total: u64,
        /// The most that they could have.
        limit: u64,
    },
    /// The scripts and definitions together are too long, and this is one of the longest.
    #[error("the file's scripts and definitions have {0} bytes, but the limit is {MAX_TEXT}")]
    TooMuchText(u64),
    /// A text has two bytes to a character.
    #[error("the text is saved as UTF-16; save it as UTF-8")]
    Utf16,
    /// A WAD's directory or one of its lumps does not fit in the file.
    #[error("{part} ends at byte {end}, but the file has {length}: it is cut short or damaged")]
    CutShort {
        /// The directory, or a lump by name.
        part: String,
        /// Where the part claims to end.
        end: u64,
        /// The length of the file.
        length: usize,
    },
    /// Packed data is damaged.
    #[error("the data does not unpack to the {0} bytes that it claims")]
    BadPacking(u64),
    /// It was found when the file was opened, and waited until its lump was read.
    #[error(transparent)]
    Deferred(#[from] Arc<ArchiveFault>),
}

impl ArchiveFault {
    pub(super) fn at(self, place: impl ToString) -> ArchiveError {
        ArchiveError::Unreadable { place: place.to_string(), fault: self }
    }
}

impl From<rawzip::Error> for ArchiveFault {
    fn from(error: rawzip::Error) -> Self {
        Self::Zip(error.to_string())
    }
}
