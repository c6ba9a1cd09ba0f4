//! Finding the lamps that can reach a place.

use glam::{IVec2, Vec3A};

use super::Lamp;
use crate::QuickMap;
use crate::geometry::Bounds;

/// The side of a cell, in map units.
const CELL: f32 = 512.0;
/// A lamp that reaches further than this is tried everywhere.
const LONGEST_REACH: f32 = 2048.0;

#[derive(Clone, Debug, Default)]
pub struct LampIndex {
    cells: QuickMap<IVec2, Vec<u32>>,
    everywhere: Vec<u32>,
}

impl LampIndex {
    pub fn new(lamps: &[Lamp]) -> Self {
        let mut index = Self::default();
        for (number, lamp) in (0..).zip(lamps) {
            match Some(lamp.reach()).filter(|&reach| reach <= LONGEST_REACH) {
                Some(reach) => cells_of(Bounds::around([lamp.position]).grown(reach))
                    .for_each(|cell| index.cells.entry(cell).or_default().push(number)),
                None => index.everywhere.push(number),
            }
        }
        index
    }

    /// The numbers, in order, of at least the lamps that reach into `bounds`.
    pub fn near(&self, bounds: Bounds) -> Vec<u32> {
        let mut numbers = self.everywhere.clone();
        if !self.cells.is_empty() && !bounds.is_empty() {
            numbers.extend(cells_of(bounds).filter_map(|cell| self.cells.get(&cell)).flatten());
            numbers.sort_unstable();
            numbers.dedup();
        }
        numbers
    }
}

fn cells_of(bounds: Bounds) -> impl Iterator<Item = IVec2> {
    let cell = |point: Vec3A| (point.truncate() / CELL).floor().as_ivec2();
    let (low, high) = (cell(bounds.low), cell(bounds.high));
    (low.y..=high.y).flat_map(move |y| (low.x..=high.x).map(move |x| IVec2::new(x, y)))
}
