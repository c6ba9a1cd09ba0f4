//! The specials that shape a level once, before anything moves.

pub(super) mod fof_options;
mod fofs;
mod movable;
pub(super) mod polyobjects;
mod portals;
mod slopes;
pub(super) mod surfaces;

use super::error::{MapError, Warnings};
use super::limits;
use crate::level::{Level, LineFlags, LineId, SectorId};

pub(super) fn set_up(level: &mut Level, warnings: &mut Warnings) -> Result<(), MapError> {
    limits::check_reach(level, |line| line.special.tag(0))?;
    let lines = level.lines.ids().filter(|&id| level.lines[id].special.number != 0);
    let lines = Vec::from_iter(lines);

    slopes::set_up(level, &lines, warnings);
    portals::find_skybox(level);
    surfaces::set_level_gravity(level);
    let mut stacking = limits::Work::default();
    for &id in &lines {
        let line = &mut level.lines[id];
        // Scrollers and pushers run in every kind of game.
        if line.flags.contains(LineFlags::NET_ONLY) && !(500..600).contains(&line.special.number) {
            line.special.number = 0;
        }
        fofs::add(level, id, &mut stacking)?;
        surfaces::apply(level, id, warnings);
    }
    lines.iter().for_each(|&line| fofs::modify(level, line));
    polyobjects::build_all(level, &lines, warnings);
    portals::open_all(level, &lines, warnings);
    movable::mark(level, &lines);
    Ok(())
}

/// The sectors that a line's first argument names.
fn targets(level: &Level, line: LineId) -> Vec<SectorId> {
    level.tagged_sectors(level.lines[line].special.tag(0)).collect()
}

/// Those of `lines` that have the special `number`.
fn with_special(level: &Level, lines: &[LineId], number: i16) -> Vec<LineId> {
    lines.iter().copied().filter(|&id| level.lines[id].special.number == number).collect()
}
