//! Refusing a file that would unpack to too much. Its directory tells, so none of it is unpacked.

use super::ArchiveFault;
use super::container::Entry;
use super::limits::MAX_TEXT;

/// A file may unpack to this many bytes, and so many more for each that it has.
const UNPACKED_ALLOWANCE: u64 = 128 << 20;
const UNPACKED_RATIO: u64 = 100;

/// Checks what a file of `length` bytes unpacks to.
pub(super) fn check_unpacked(entries: &[Entry], length: usize) -> Result<(), ArchiveFault> {
    let limit = UNPACKED_ALLOWANCE + UNPACKED_RATIO * length as u64;
    match largest_past(limit, entries.iter()) {
        Some((lump, total)) => Err(ArchiveFault::UnpacksTooFar { lump, total, limit }),
        None => Ok(()),
    }
}

pub(super) fn check_text(entries: &[Entry]) -> Result<(), ArchiveFault> {
    match largest_past(MAX_TEXT, entries.iter().filter(|entry| entry.is_text())) {
        Some((lump, total)) => Err(ArchiveFault::TooMuchText { lump, total }),
        None => Ok(()),
    }
}

/// The path of the largest entry and the size of all together, if that is over `limit`.
fn largest_past<'a>(
    limit: u64,
    entries: impl Iterator<Item = &'a Entry> + Clone,
) -> Option<(String, u64)> {
    let total = entries.clone().map(|entry| entry.size).fold(0, u64::saturating_add);
    let largest = (total > limit).then(|| entries.max_by_key(|entry| entry.size))??;
    Some((largest.path.clone(), total))
}
