//! Repairs the indices in a map's records, and joins lines to sectors.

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

    for id in level.lines.ids() {
        repair_line(level, id, warnings);
        level.measure_line(id);
        if level.lines[id].delta.is_zero() {
            warnings.add(format_args!("linedef {id} has no length"));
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

/// Real maps have these faults, so they get the repairs that SRB2 makes.
fn repair_line(level: &mut Level, id: LineId, warnings: &mut Warnings) {
    let (line, owner) = (&mut level.lines[id], ("linedef", id.0));
    for vertex in [&mut line.start, &mut line.end] {
        *vertex =
            existing(owner, ("vertex", *vertex), &level.vertices, warnings).unwrap_or_default();
    }
    if line.front == SideId(u32::MAX) {
        warnings.add(format_args!("linedef {id} has no front side"));
        line.front = SideId(0);
    }
    let mut side = |side| existing(owner, ("sidedef", side), &level.sides, warnings);
    (line.front, line.back) = (side(line.front).unwrap_or_default(), line.back.and_then(side));
    if line.back.is_none() {
        line.flags.remove(LineFlags::TWO_SIDED);
    }
    for side in [line.front].into_iter().chain(line.back) {
        let sector = ("sector", level.sides[side].sector);
        let sector = existing(("sidedef", side.0), sector, &level.sectors, warnings);
        level.sides[side].sector = sector.unwrap_or_default();
    }
}

/// The record that `owner` names, or else a warning.
fn existing<I: Id, T>(
    (owner, number): (&str, u32),
    (kind, id): (&str, I),
    table: &Table<I, T>,
    warnings: &mut Warnings,
) -> Option<I> {
    table.id(id.index()).or_else(|| {
        let (index, last) = (id.index() as i32, table.len() - 1);
        warnings.add(format_args!("{owner} {number} names {kind} {index}, but the last is {last}"));
        None
    })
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
