//! A limit on the work that piles of objects cause, which grows with the square of their size.

use super::{ObjectId, World};
use crate::level::Cell;

/// This many objects in a blockmap cell are a pile.
const SMALLEST_PILE: usize = 64;
/// How many objects in piles one tic may look at, to meet them or to relink one among them.
const MAX_PILED: usize = 5_000_000;

impl World {
    /// Whether piles of objects have cost this tic so much that the rest of them must wait.
    pub fn is_jammed(&self) -> bool {
        self.piled > MAX_PILED
    }

    /// Whether an object misses its turn, because of the pile that it is in.
    pub(crate) fn is_stuck(&self, id: ObjectId) -> bool {
        self.is_jammed()
            && self.contains(id)
            && self.is_barred(id, self.level.blockmap.cell_at(self[id].xy()))
    }

    /// Whether an object must leave a cell's objects alone. A player never must.
    pub fn is_barred(&self, id: ObjectId, cell: Cell) -> bool {
        self.is_jammed() && self[id].player.is_none() && self.pile_in(cell) > 0
    }

    /// Counts the cost of going through a cell's objects.
    pub fn count_search(&mut self, cell: Cell) {
        self.piled += self.pile_in(cell);
    }

    fn pile_in(&self, cell: Cell) -> usize {
        let count = self.objects_in(cell).len();
        if count < SMALLEST_PILE { 0 } else { count }
    }
}
