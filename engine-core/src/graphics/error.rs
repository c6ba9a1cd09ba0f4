//! Faults that stop the assets from loading.

use crate::archive::ArchiveError;

/// A definition or colour table that cannot be read.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum AssetError {
    /// The lump could not be unpacked.
    #[error(transparent)]
    Archive(#[from] ArchiveError),
    /// A text lump breaks its grammar.
    #[error("{lump}, line {line}: expected {expected}, but found {found}")]
    Syntax {
        /// The file and the lump.
        lump: String,
        /// The line, from 1.
        line: u32,
        /// What the grammar allows there.
        expected: String,
        /// What was there.
        found: String,
    },
    /// A binary lump ends too soon.
    #[error("{lump}: the lump has {length} bytes, but needs {needed}")]
    TooShort {
        /// The file and the lump.
        lump: String,
        /// The bytes that it has.
        length: usize,
        /// The least that it could have.
        needed: usize,
    },
}

impl AssetError {
    pub(super) fn too_short(lump: impl ToString, length: usize, needed: usize) -> Self {
        Self::TooShort { lump: lump.to_string(), length, needed }
    }
}
