//! What can be wrong with a map.

use std::fmt::Display;

use crate::archive::ArchiveError;
use crate::level::LineId;
use crate::tally::Tally;

/// Why a map could not be loaded.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum LoadError {
    /// The map is not there, or its file cannot be read.
    #[error(transparent)]
    Archive(#[from] ArchiveError),
    /// The map itself is at fault.
    #[error("{place}: {fault}")]
    BadMap {
        /// The file and the map.
        place: String,
        /// What is wrong.
        fault: MapError,
    },
}

/// A fault in a map that cannot be worked around.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum MapError {
    /// One of its lumps cannot be unpacked.
    #[error(transparent)]
    Archive(#[from] ArchiveError),
    /// A binary map lacks this lump.
    #[error("the map has no TEXTMAP lump, and no {0} lump either")]
    MissingLump(&'static str),
    /// A binary map has Hexen's longer records.
    #[error("the map has a BEHAVIOR lump, so it is in Hexen's format; save it as UDMF")]
    Hexen,
    /// The map has no records of this kind.
    #[error("the map has no {0}")]
    Empty(&'static str),
    /// The map has too many of something.
    #[error("the map has more than {limit} {kind}, which is the limit")]
    TooMany {
        /// What it has too many of.
        kind: &'static str,
        /// The most that it may have.
        limit: usize,
    },
    /// The map's specials would take too long to set up.
    #[error("by linedef {line} the specials reach too many sectors and lines to be set up")]
    ReachesTooFar {
        /// The line at which the limit is passed.
        line: LineId,
    },
    /// `TEXTMAP` is malformed.
    #[error("TEXTMAP, line {line}: {problem}")]
    Text {
        /// The line of text, from 1.
        line: u32,
        /// What is wrong there.
        problem: String,
    },
    /// The stored nodes are damaged, or belong to another version of the map.
    #[error("{lump}: {problem}; rebuild the nodes, or remove them")]
    Nodes {
        /// The lump that holds them.
        lump: &'static str,
        /// What is wrong with them.
        problem: String,
    },
    /// No BSP tree within the limits can be built.
    #[error("the map's lines cross or cover each other too often for nodes to be built")]
    TooTangled,
    /// The map's lines are too many and too long to sort into a blockmap.
    #[error("the blockmap would have more than {limit} entries, which is the limit")]
    BlockmapTooLarge {
        /// The limit.
        limit: usize,
    },
    /// A custom FOF in a binary map does not spell its flags.
    #[error(
        "LINEDEFS: linedef {line} is a custom FOF, but its back upper texture is not hexadecimal"
    )]
    NoFofFlags {
        /// The control line.
        line: LineId,
    },
}

/// The faults that were worked around. A badly damaged map gives only its first few kinds.
pub(super) struct Warnings(Tally);

impl Default for Warnings {
    fn default() -> Self {
        Self(Tally::new(50))
    }
}

impl Warnings {
    /// Warnings that differ only in their numbers are repeats. The first number is the place.
    pub fn add(&mut self, warning: impl Display) {
        let warning = warning.to_string();
        let (numbers, words): (Vec<_>, Vec<_>) =
            warning.split([' ', ':', ',']).partition(|word| word.parse::<i64>().is_ok());
        self.0.add_at(&words.join(" "), numbers.first().unwrap_or(&""), &warning);
    }

    pub fn into_list(mut self) -> Vec<String> {
        self.0.take()
    }
}
