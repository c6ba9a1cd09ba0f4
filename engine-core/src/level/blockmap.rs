//! The grid that finds the lines near a point.

use super::LineId;
use crate::math::FixedVec2;

/// A square of the blockmap, by column and row from the south-west. It may be outside the grid.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Cell {
    /// The column.
    pub x: i32,
    /// The row.
    pub y: i32,
}

/// The lines of a map, sorted into squares of 128 units.
#[derive(Clone, Debug, Default)]
pub struct Blockmap {
    /// The south-west corner of the grid.
    pub origin: FixedVec2,
    /// The number of columns.
    pub width: i32,
    /// The number of rows.
    pub height: i32,
    /// Where each cell's list starts in `lines`, row by row, and then where the last one ends.
    pub(crate) starts: Vec<u32>,
    pub(crate) lines: Vec<LineId>,
}

impl Blockmap {
    /// A cell is 2 to this power wide, in raw fixed point.
    pub(crate) const CELL_SHIFT: u32 = 23;

    /// The cell under `point`. Just outside the low edges it is 511, not -1, as in SRB2.
    pub fn cell_at(&self, point: FixedVec2) -> Cell {
        let offset = point - self.origin;
        let [x, y] = [offset.x, offset.y].map(|n| (n.raw() as u32 >> Self::CELL_SHIFT) as i32);
        Cell { x, y }
    }

    /// The position of a cell in a row-by-row array, if it is inside the grid.
    pub fn index(&self, cell: Cell) -> Option<usize> {
        ((0..self.width).contains(&cell.x) && (0..self.height).contains(&cell.y))
            .then(|| (cell.y * self.width + cell.x) as usize)
    }

    /// The lines in a cell, in the order that collision meets them.
    pub(crate) fn lines_in(&self, cell: Cell) -> &[LineId] {
        self.index(cell).map_or(&[], |index| {
            &self.lines[self.starts[index] as usize..self.starts[index + 1] as usize]
        })
    }
}
