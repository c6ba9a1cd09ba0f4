//! Rewrites a binary map's specials in their UDMF form, which is the only one the engine runs.
//!
//! A binary special has no arguments. It reads whatever is to hand: the line's length and flags,
//! its sides' offsets and texture names, its sectors' heights. Each module here is the table of
//! those readings for one subject.

mod actions;
mod colormaps;
mod fofs;
mod lights;
mod line;
mod movers;
mod polyobjects;
mod properties;
mod sectors;
mod settings;
mod surfaces;
mod tags;
mod things;
mod triggers;

use self::line::{BinaryLine, Table};
use super::error::MapError;
use super::limits;
use super::textures::SideNames;
use crate::level::{Level, LineFlags, LineId, LineSpecial};

const TABLES: [Table; 10] = [
    fofs::convert,
    movers::convert,
    surfaces::slopes,
    surfaces::scrollers,
    surfaces::parameters,
    lights::convert,
    polyobjects::convert,
    triggers::convert,
    actions::on_objects,
    actions::on_the_level,
];

/// Whether the texture names on the sides of a line with this special are text instead.
pub(super) fn names_are_text(special: i16) -> bool {
    colormaps::is_spelt_by(special)
        || line::has_strings(special)
        || matches!(special, 4 | 413 | 414)
}

/// Converts every special, and leaves the tags indexed.
pub(super) fn convert(level: &mut Level, names: &[SideNames]) -> Result<(), MapError> {
    tags::add_extra_tags(level)?;
    things::convert(level);
    level.index_tags();
    limits::check_reach(level, |line| line.tags.first)?;
    settings::give_to_things(level, names);

    let specials = level.lines.ids().filter(|&id| level.lines[id].special.number != 0);
    for id in Vec::from_iter(specials) {
        let special = convert_line(&BinaryLine::new(level, id, names))?;
        colormaps::read(level, id, names);
        limits::check(level.colormaps.len(), limits::COLORMAPS, "colormaps")?;
        properties::apply(level, id);
        level.lines[id].special = special;
    }
    sectors::convert(level);
    polyobjects::mark_crushers(level);
    for id in level.lines.ids() {
        convert_pegging(level, id);
    }
    Ok(())
}

fn convert_line(line: &BinaryLine) -> Result<LineSpecial, MapError> {
    if line.number == 259 {
        return fofs::custom(line);
    }
    let unchanged = || line::special(line.number, []);
    let mut special = TABLES.iter().find_map(|table| table(line)).unwrap_or_else(unchanged);
    if line::has_strings(line.number) && special.strings == [None, None] {
        special.strings = line.strings();
    }
    if (400..500).contains(&line.number) {
        special.delay = line.flag(LineFlags::UPPER_UNPEGGED);
    }
    Ok(special)
}

/// In a binary map two pegging flags do double duty.
fn convert_pegging(level: &mut Level, id: LineId) {
    let line = &level.lines[id];
    let skewed = match line.special.is_fof() {
        true if line.flags.contains(LineFlags::TRANSFER) => {
            level.sectors[line.front_sector].lines.clone()
        }
        true => vec![id],
        false => Vec::new(),
    };
    if line.flags.contains(LineFlags::LOWER_UNPEGGED) {
        level.lines[id].flags.toggle(LineFlags::PEG_MIDDLE);
    }
    for id in skewed {
        let flags = &mut level.lines[id].flags;
        flags.set(LineFlags::SKEW, flags.contains(LineFlags::UPPER_UNPEGGED));
    }
}
