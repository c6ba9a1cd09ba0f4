//! Reads or builds the blockmap.

use std::ops::RangeInclusive;

use glam::IVec2;

use super::error::{MapError, Warnings};
use super::records::{Fields, records};
use crate::archive::MapLumps;
use crate::level::{Blockmap, Cell, Level, LineId};
use crate::math::{Bounds, FixedVec2};

const CELL_BITS: u32 = 7;
const CELL_SIZE: i32 = 1 << CELL_BITS;
const MAX_ENTRIES: usize = 1 << 24;
/// A stored blockmap that is any longer has overflowed its own 16-bit offsets.
const MAX_STORED_BYTES: usize = 0x1FFFF;

pub(super) fn load(
    level: &Level,
    lumps: &MapLumps,
    warnings: &mut Warnings,
) -> Result<Blockmap, MapError> {
    let lump = lumps.read("BLOCKMAP")?.unwrap_or_default();
    if (1..=MAX_STORED_BYTES).contains(&lump.len()) {
        match parse(level, &lump) {
            Some(blockmap) => return Ok(blockmap),
            None => warnings.add("BLOCKMAP is damaged, so a new one was built"),
        }
    }
    build(level)
}

fn parse(level: &Level, lump: &[u8]) -> Option<Blockmap> {
    const HEADER_WORDS: usize = 4;
    const END: u16 = 0xFFFF;

    let mut header = Fields(lump);
    let (origin, width, height) = (header.point(), header.u16(), header.u16());
    let words = Vec::from_iter(records(lump, 2).map(|mut word| word.u16()));
    let offsets =
        words.get(HEADER_WORDS..HEADER_WORDS + usize::from(width) * usize::from(height))?;
    let (mut starts, mut lines) = (vec![0], Vec::new());
    for &offset in offsets {
        // Every list opens with a word that is not a line.
        let list = words.get(usize::from(offset) + 1..)?;
        for &line in &list[..list.iter().position(|&word| word == END)?] {
            lines.push(level.lines.id(line.into())?);
        }
        starts.push(Some(lines.len()).filter(|&count| count <= MAX_ENTRIES)? as u32);
    }
    let (width, height) = (width.into(), height.into());
    (!lines.is_empty()).then_some(Blockmap { origin, width, height, starts, lines })
}

fn build(level: &Level) -> Result<Blockmap, MapError> {
    let whole = |point: FixedVec2| IVec2::new(point.x.to_int(), point.y.to_int());
    let bounds = Bounds::around(level.vertices.iter().map(|vertex| vertex.position));
    let corner = whole(bounds.min);
    let size = ((whole(bounds.max) - corner) >> CELL_BITS) + 1;
    let origin = FixedVec2::from_int(corner.x, corner.y);
    let mut blockmap = Blockmap { origin, width: size.x, height: size.y, ..Blockmap::default() };

    let mut entries = Vec::new();
    for (id, line) in level.lines.entries() {
        let ends = level.line_ends(line).map(|end| whole(end) - corner);
        for_each_cell(ends, |cell| entries.extend(blockmap.index(cell).map(|cell| (cell, id))));
        if entries.len() > MAX_ENTRIES {
            return Err(MapError::BlockmapTooLarge { limit: MAX_ENTRIES });
        }
    }

    // A counting sort that fills each list from its end, which puts the lines in falling order.
    blockmap.starts = vec![0; size.element_product() as usize + 1];
    entries.iter().for_each(|&(cell, _)| blockmap.starts[cell] += 1);
    let mut total = 0;
    for end in &mut blockmap.starts {
        total += *end;
        *end = total;
    }
    blockmap.lines = vec![LineId(0); entries.len()];
    for (cell, line) in entries {
        blockmap.starts[cell] -= 1;
        blockmap.lines[blockmap.starts[cell] as usize] = line;
    }
    Ok(blockmap)
}

/// Visits the cells that list a line. One along an axis is also in those on both sides of it.
fn for_each_cell([start, end]: [IVec2; 2], mut visit: impl FnMut(Cell)) {
    let (low, high) = (start.min(end) >> CELL_BITS, start.max(end) >> CELL_BITS);
    let delta = end - start;
    if delta.x == 0 || delta.y == 0 {
        let margin = if delta.y == 0 { IVec2::Y } else { IVec2::X };
        let (low, high) = (low - margin, high + margin);
        return (low.x..=high.x).for_each(|x| (low.y..=high.y).for_each(|y| visit(Cell { x, y })));
    }
    let is_behind = |corner: IVec2| {
        let offset = (corner * CELL_SIZE - start).as_i64vec2();
        offset.y * i64::from(delta.x) >= i64::from(delta.y) * offset.x
    };
    let is_rising = (delta.x > 0) == (delta.y > 0);
    let corners = if is_rising { [IVec2::Y, IVec2::X] } else { [IVec2::ONE, IVec2::ZERO] };
    for x in low.x..=high.x {
        for y in rows_near(start, delta, x).filter(|y| (low.y..=high.y).contains(y)) {
            let [first, second] = corners.map(|corner| is_behind(IVec2::new(x, y) + corner));
            if first != second {
                visit(Cell { x, y });
            }
        }
    }
}

/// The rows that a slanted line may touch in one column.
fn rows_near(start: IVec2, delta: IVec2, column: i32) -> RangeInclusive<i32> {
    let [left, right] = [column, column + 1].map(|edge| {
        let along = f64::from(edge * CELL_SIZE - start.x) / f64::from(delta.x);
        (start.y + (along.clamp(0.0, 1.0) * f64::from(delta.y)) as i32) >> CELL_BITS
    });
    left.min(right) - 1..=left.max(right) + 1
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;

    fn cells(start: [i32; 2], end: [i32; 2]) -> Vec<[i32; 2]> {
        let mut cells = Vec::new();
        for_each_cell([start.into(), end.into()], |cell| cells.push([cell.x, cell.y]));
        cells
    }

    #[test]
    fn a_level_line_is_also_in_the_rows_beside_it() {
        assert_eq!(cells([10, 200], [100, 200]), [[0, 0], [0, 1], [0, 2]]);
    }

    #[test]
    fn a_slanted_line_is_only_in_the_cells_that_it_crosses() {
        assert_eq!(cells([10, 100], [250, 200]), [[0, 0], [0, 1], [1, 1]]);
    }

    proptest! {
        #[test]
        fn a_line_is_in_the_cell_of_each_point_well_inside_one(
            ends in prop::array::uniform4(0..4000_i32),
            along in 0.0..1.0_f64,
        ) {
            let (start, end) = (IVec2::new(ends[0], ends[1]), IVec2::new(ends[2], ends[3]));
            let point = start.as_dvec2().lerp(end.as_dvec2(), along) / f64::from(CELL_SIZE);
            prop_assume!(point.fract().min_element() > 0.001);
            prop_assert!(cells(start.into(), end.into()).contains(&point.as_ivec2().into()));
        }
    }
}
