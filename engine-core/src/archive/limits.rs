//! How much a file may hold.

/// The largest WAD or PK3, in bytes.
pub(super) const MAX_FILE_SIZE: u64 = 2 << 30;
/// The largest lump, in bytes, once unpacked.
pub(super) const MAX_LUMP_SIZE: u64 = 256 << 20;
/// The most lumps in one file or folder.
pub(super) const MAX_LUMPS: usize = 500_000;
/// The most bytes of scripts and definitions in one file. Parsed, they take many times as much.
pub(super) const MAX_TEXT: u64 = 32 << 20;
