//! How much a map may hold, and how much work its specials may ask for.
//!
//! The limits on records bound whatever is linear. The others bound what is a product of two counts.

use super::error::{MOST_REACHED, MapError};
use crate::level::{Level, Line, LineFlags, Tag};

/// The most vertices, lines, sides, sectors, things, segs or FOFs in a map.
pub(super) const RECORDS: usize = 1 << 20;
pub(super) const COLORMAPS: usize = 4096;
pub(super) const POLYOBJECTS: usize = 2048;
pub(super) const FOFS_IN_A_SECTOR: usize = 1024;
/// The most tags on one sector, line or thing.
pub(super) const TAGS: usize = 256;

pub(super) fn check(count: usize, limit: usize, kind: &'static str) -> Result<(), MapError> {
    if count <= limit { Ok(()) } else { Err(MapError::TooMany { kind, limit }) }
}

/// Refuses a map whose specials would take too long to set up. `tag_of` gives a line's target.
pub(super) fn check_reach(level: &Level, tag_of: fn(&Line) -> Tag) -> Result<(), MapError> {
    let mut reached = 0;
    for (id, line) in level.lines.entries().filter(|(_, line)| line.special.number != 0) {
        reached += reach(level, line, tag_of(line));
        if reached > MOST_REACHED {
            return Err(MapError::ReachesTooFar { line: id });
        }
    }
    Ok(())
}

fn reach(level: &Level, line: &Line, tag: Tag) -> usize {
    let sectors = |tag| level.tagged_sectors(tag).count();
    let lines = |tag| level.tagged_lines(tag).count();
    let sides = [line.front_sector].into_iter().chain(line.back_sector);
    let outlines = sides.map(|sector| level.sectors[sector].lines.len());
    match line.special.number {
        6 => sectors(tag) + lines(tag),
        40 => lines(line.tags.first),
        70..=76 => sectors(tag) + lines(tag),
        96 => level.sectors.len(),
        100..300 if line.flags.contains(LineFlags::TRANSFER) => {
            sectors(tag) + outlines.sum::<usize>()
        }
        // A sector may have thousands of lines and hundreds of ramps, which only glance at them.
        700..720 => outlines.sum::<usize>() / 16,
        409 => sectors(tag),
        // These take no sector's tag, or look for it only when they are set off.
        20..40 | 41 | 97..100 | 300..500 | 500 | 501 | 503..510 | 720.. => 0,
        _ => sectors(tag),
    }
}
