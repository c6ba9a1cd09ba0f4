//! Bounds what a file unpacks to. Its directory tells, so the excess is never unpacked.
//!
//! The file still opens, since SRB2 plays one whose huge lumps are never read.

use std::sync::Arc;

use super::ArchiveFault;
use super::container::{Entry, Source};
use super::limits::MAX_TEXT;

/// A file may unpack to this many bytes, and so many more for each that it has.
const UNPACKED_ALLOWANCE: u64 = 128 << 20;
const UNPACKED_RATIO: u64 = 100;

/// Bounds what a file of `length` bytes unpacks to.
pub(super) fn limit_unpacked(entries: &mut [Entry], length: usize) {
    let limit = UNPACKED_ALLOWANCE + UNPACKED_RATIO * length as u64;
    let fault = |total| ArchiveFault::UnpacksTooFar { total, limit };
    refuse_largest(entries.iter_mut().collect(), limit, fault);
}

pub(super) fn limit_text(entries: &mut [Entry]) {
    let texts = entries.iter_mut().filter(|entry| entry.is_text());
    refuse_largest(texts.collect(), MAX_TEXT, ArchiveFault::TooMuchText);
}

/// Makes the largest entries unreadable, until the rest have at most `limit` bytes together.
fn refuse_largest(
    mut entries: Vec<&mut Entry>,
    limit: u64,
    fault: impl FnOnce(u64) -> ArchiveFault,
) {
    entries.retain(|entry| !matches!(entry.source, Source::Unreadable(_)));
    let total = entries.iter().map(|entry| entry.size).fold(0, u64::saturating_add);
    if total <= limit {
        return;
    }
    entries.sort_by_key(|entry| entry.size);
    let (fault, mut kept) = (Arc::new(fault(total)), 0_u64);
    for entry in entries {
        kept = kept.saturating_add(entry.size);
        if kept > limit {
            entry.source = Source::Unreadable(fault.clone());
        }
    }
}
