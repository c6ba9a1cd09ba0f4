//! Checks the indices in a map's records, and joins lines to sectors.
//!
//! An index that is out of range gets the repair that SRB2 makes, so that a map which runs there
//! runs here, and a warning.

use std::fmt;

use super::error::{MapError, Warnings};
use crate::level::{Level, LineFlags, LineId, SideId};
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

    for id in level.sides.ids() {
        let sector = level.sides[id].sector;
        let sector = checked(sector, &level.sectors, ("sidedef", id), "sector", warnings);
        level.sides[id].sector = sector.unwrap_or_default();
    }
    for id in level.lines.ids() {
        repair_line(level, id, warnings);
        level.measure_line(id);
        join_sectors(level, id);
    }
    for id in level.sectors.ids() {
        let sector = &mut level.sectors[id];
        let (min, max) = (sector.bounds.min, sector.bounds.max);
        let [x, y] = [(min.x, max.x), (min.y, max.y)].map(|(a, b)| (a.to_int() + b.to_int()) / 2);
        sector.centre = FixedVec2::from_int(x, y);
    }
    Ok(())
}

fn checked<I: Id, T>(
    id: I,
    table: &Table<I, T>,
    (owner, number): (&str, impl fmt::Display),
    kind: &str,
    warnings: &mut Warnings,
) -> Option<I> {
    let found = table.id(id.index());
    if found.is_none() {
        let (index, last) = (id.index() as i32, table.len() - 1);
        warnings.add(format_args!("{owner} {number} names {kind} {index}, but the last is {last}"));
    }
    found
}

fn repair_line(level: &mut Level, id: LineId, warnings: &mut Warnings) {
    let line = &mut level.lines[id];
    let owner = ("linedef", id);
    for vertex in [&mut line.start, &mut line.end] {
        *vertex = checked(*vertex, &level.vertices, owner, "vertex", warnings).unwrap_or_default();
    }
    if line.front == SideId(u32::MAX) {
        warnings.add(format_args!("linedef {id} has no front side"));
        line.front = SideId(0);
    }
    line.front = checked(line.front, &level.sides, owner, "sidedef", warnings).unwrap_or_default();
    line.back = line.back.and_then(|back| checked(back, &level.sides, owner, "sidedef", warnings));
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
