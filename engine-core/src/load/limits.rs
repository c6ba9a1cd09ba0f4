//! How much a map may hold, and how much work its specials may ask for.
//!
//! The limits on records bound whatever is linear. The others bound what is a product of two counts.

use super::error::MapError;
use crate::level::{Level, Line, LineFlags, LineId, Tag};

/// The most vertices, lines, sides, sectors, things, segs or FOFs in a map.
pub(super) const RECORDS: usize = 1 << 20;
/// SRB2 takes about a minute to make this many.
pub(super) const COLORMAPS: usize = 1 << 14;

/// The most steps that setting up a map's specials may take. Looking at a sector or line is one.
const STEPS: usize = 1 << 28;
/// The steps for giving a sector a mover, a scroller or the like, which then runs in every tic.
const THINKER_STEPS: usize = 32;

pub(super) fn check(count: usize, limit: usize, kind: &'static str) -> Result<(), MapError> {
    if count <= limit { Ok(()) } else { Err(MapError::TooMany { kind, limit }) }
}

/// The steps that a map's specials have asked for so far.
#[derive(Default)]
pub(super) struct Work(usize);

impl Work {
    pub fn add(&mut self, line: LineId, steps: usize) -> Result<(), MapError> {
        self.0 += steps;
        if self.0 <= STEPS { Ok(()) } else { Err(MapError::ReachesTooFar { line }) }
    }
}

/// Refuses a map whose specials would take too long to set up. `tag_of` gives a line's target.
pub(super) fn check_reach(level: &Level, tag_of: fn(&Line) -> Tag) -> Result<(), MapError> {
    let mut work = Work::default();
    let mut specials = level.lines.entries().filter(|(_, line)| line.special.number != 0);
    specials.try_for_each(|(id, line)| work.add(id, steps(level, line, tag_of(line))))
}

fn steps(level: &Level, line: &Line, tag: Tag) -> usize {
    let sectors = |tag| level.tagged_sectors(tag).count();
    let lines = |tag| level.tagged_lines(tag).count();
    let sides = [line.front_sector].into_iter().chain(line.back_sector);
    let outlines = sides.map(|sector| level.sectors[sector].lines.len());
    match line.special.number {
        6 | 70..=76 => sectors(tag) + lines(tag),
        40 => lines(line.tags.first),
        100..300 if line.flags.contains(LineFlags::TRANSFER) => {
            THINKER_STEPS * sectors(tag) + outlines.sum::<usize>()
        }
        // A sector may have thousands of lines and hundreds of ramps, which only glance at them.
        700..720 => outlines.sum::<usize>() / 16,
        7 | 8 | 10 | 63 | 409 | 600 | 601 | 606 => sectors(tag),
        // These take no sector's tag, or look for it only when they are set off.
        20..40 | 41 | 96..100 | 300..500 | 500 | 501 | 503..510 | 720.. => 0,
        _ => THINKER_STEPS * sectors(tag),
    }
}
