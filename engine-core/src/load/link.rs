//! Checks the indices in a map's records, and joins lines to sectors.

use std::fmt;

use super::error::{MapError, Warnings};
use crate::level::{Level, Line, LineFlags, LineId, SideId};
use crate::math::FixedVec2;
use crate::table::{Id, Table};

pub(super) fn link(level: &mut Level, warnings: &mut Warnings) -> Result<(), MapError> {
    let counts = [
        ("vertices", level.vertices.len()),
        ("linedefs", level.lines.len()),
        ("sidedefs", level.sides.len()),
        ("sectors", level.sectors.len()),
    ];
    if let Some((kind, _)) = counts.into_iter().find(|&(_, count)| count == 0) {
        return Err(MapError::Empty(kind));
    }
    level.map_vertex_count = level.vertices.len();

    for id in level.lines.ids() {
        repair_line(&mut level.lines[id], id, warnings);
        check_line(level, id)?;
        level.measure_line(id);
        if level.lines[id].delta.is_zero() {
            let lump = if level.binary { "LINEDEFS" } else { "TEXTMAP" };
            return Err(MapError::NoLength { lump, line: id });
        }
        join_sectors(level, id);
    }
    // Old editors leave any sector in a side that no line has.
    for id in level.sides.ids() {
        let sector = level.sectors.id(level.sides[id].sector.index());
        level.sides[id].sector = sector.unwrap_or_default();
    }
    for id in level.sectors.ids() {
        let sector = &mut level.sectors[id];
        let (min, max) = (sector.bounds.min, sector.bounds.max);
        let [x, y] = [(min.x, max.x), (min.y, max.y)].map(|(a, b)| (a.to_int() + b.to_int()) / 2);
        sector.centre = FixedVec2::from_int(x, y);
    }
    Ok(())
}

/// Checks that the record `owner`, which a binary map keeps in `lump`, names one of `table`.
fn check<I: Id, T>(
    level: &Level,
    (lump, owner): (&'static str, fmt::Arguments),
    (kind, id): (&'static str, I),
    table: &Table<I, T>,
) -> Result<(), MapError> {
    table.id(id.index()).map(drop).ok_or_else(|| MapError::NoSuchRecord {
        lump: if level.binary { lump } else { "TEXTMAP" },
        owner: owner.to_string(),
        kind,
        index: id.index() as i32,
        last: table.len() - 1,
    })
}

fn check_line(level: &Level, id: LineId) -> Result<(), MapError> {
    let (line, owner) = (&level.lines[id], ("LINEDEFS", format_args!("linedef {id}")));
    for vertex in [line.start, line.end] {
        check(level, owner, ("vertex", vertex), &level.vertices)?;
    }
    for side in [line.front].into_iter().chain(line.back) {
        check(level, owner, ("sidedef", side), &level.sides)?;
        let sector = ("sector", level.sides[side].sector);
        check(level, ("SIDEDEFS", format_args!("sidedef {side}")), sector, &level.sectors)?;
    }
    Ok(())
}

/// Real maps have these faults, so they get the repairs that SRB2 makes.
fn repair_line(line: &mut Line, id: LineId, warnings: &mut Warnings) {
    if line.front == SideId(u32::MAX) {
        warnings.add(format_args!("linedef {id} has no front side"));
        line.front = SideId(0);
    }
    if line.back.is_none() {
        line.flags.remove(LineFlags::TWO_SIDED);
    }
}

fn join_sectors(level: &mut Level, id: LineId) {
    let line = &mut level.lines[id];
    line.front_sector = level.sides[line.front].sector;
    line.back_sector = line.back.map(|back| level.sides[back].sector);
    let other = line.back_sector.filter(|&back| back != line.front_sector);
    for sector in [line.front_sector].into_iter().chain(other) {
        let sector = &mut level.sectors[sector];
        sector.lines.push(id);
        sector.bounds = sector.bounds.including(line.bounds.min).including(line.bounds.max);
    }
}
