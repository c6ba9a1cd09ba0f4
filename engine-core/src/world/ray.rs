//! Doom's walk along a ray through the blockmap. Its faults decide which wall a slide follows,
//! so they are kept.

use smallvec::SmallVec;

use super::World;
use crate::level::{Blockmap, Cell, Face, LineId, face_of_axis_line};
use crate::math::{Fixed, FixedVec2};

const MAX_CELLS: usize = 64;

/// A ray within this on both axes is tested against a line, and a longer one the other way round.
const SHORT: Fixed = Fixed::from_int(16);

/// Turns map units into cells.
const UNITS_TO_CELLS: u32 = Blockmap::CELL_SHIFT - 16;

/// Where a ray meets a line.
#[derive(Clone, Copy, Debug)]
pub struct Hit {
    /// How far along the ray, from 0 to 1.
    pub fraction: Fixed,
    /// The line that it meets.
    pub line: LineId,
}

struct Ray {
    start: FixedVec2,
    delta: FixedVec2,
}

impl Ray {
    fn face_towards(&self, point: FixedVec2) -> Face {
        face_of_axis_line(self.start, self.delta, point).unwrap_or_else(|| {
            let (delta, offset) = (self.delta, point - self.start);
            let odd_signs = (delta.x.raw() ^ delta.y.raw() ^ offset.x.raw() ^ offset.y.raw()) < 0;
            Face::back_if(if odd_signs {
                delta.y.is_negative() != offset.x.is_negative()
            } else {
                (offset.y >> 8) * (delta.x >> 8) >= (delta.y >> 8) * (offset.x >> 8)
            })
        })
    }

    fn meet(&self, world: &World, id: LineId) -> Option<Hit> {
        let (level, line) = (&world.level, &world.level.lines[id]);
        let ends = level.line_ends(line);
        let [first, second] = if self.delta.x.abs() <= SHORT && self.delta.y.abs() <= SHORT {
            [self.start, self.start + self.delta].map(|end| level.face_towards(id, end))
        } else {
            ends.map(|end| self.face_towards(end))
        };
        if first == second {
            return None;
        }
        let across = (line.delta.y >> 8) * self.delta.x - (line.delta.x >> 8) * self.delta.y;
        let ahead = ((ends[0].x - self.start.x) >> 8) * line.delta.y
            + ((self.start.y - ends[0].y) >> 8) * line.delta.x;
        let fraction = if across.is_zero() { Fixed::ZERO } else { ahead / across };
        (Fixed::ZERO..=Fixed::ONE).contains(&fraction).then_some(Hit { fraction, line: id })
    }
}

/// The walk across the cell boundaries of one axis.
struct Walk {
    step: i32,
    /// Where on the other axis the next boundary is crossed, in cells.
    intercept: Fixed,
    gradient: Fixed,
}

impl Walk {
    /// Each pair is this axis and then the other, measured from the blockmap's origin.
    fn new(step: i32, start: (Fixed, Fixed), delta: (Fixed, Fixed)) -> Self {
        let into_cell = Fixed::from_raw((start.0 >> UNITS_TO_CELLS).raw() & 0xFFFF);
        let (part, gradient) = match step {
            0 => (Fixed::ONE, Fixed::from_int(256)),
            1 => (Fixed::ONE - into_cell, delta.1 / delta.0.abs()),
            _ => (into_cell, delta.1 / delta.0.abs()),
        };
        Self { step, intercept: (start.1 >> UNITS_TO_CELLS) + part * gradient, gradient }
    }

    /// Crosses the next boundary if that happens in `lane`, a cell index on the other axis.
    fn advance(&mut self, index: &mut i32, lane: i32) -> bool {
        let crosses = self.intercept.to_int() == lane;
        if crosses {
            self.intercept += self.gradient;
            *index += self.step;
        }
        crosses
    }
}

impl World {
    /// The lines between two points, nearest first.
    pub fn cast(&self, mut start: FixedVec2, end: FixedVec2) -> SmallVec<[Hit; 8]> {
        let blockmap = &self.level.blockmap;
        for (at, origin) in [(&mut start.x, blockmap.origin.x), (&mut start.y, blockmap.origin.y)] {
            if (*at - origin).raw().trailing_zeros() >= Blockmap::CELL_SHIFT {
                *at += Fixed::ONE;
            }
        }
        let ray = Ray { start, delta: end - start };
        let (mut cell, last) = (blockmap.cell_at(start), blockmap.cell_at(end));
        let (from, delta) = (start - blockmap.origin, ray.delta);
        let mut east = Walk::new((last.x - cell.x).signum(), (from.x, from.y), (delta.x, delta.y));
        let mut north = Walk::new((last.y - cell.y).signum(), (from.y, from.x), (delta.y, delta.x));

        let mut hits = SmallVec::<[Hit; 8]>::new();
        for _ in 0..MAX_CELLS {
            for hit in self.lines_in(cell).filter_map(|line| ray.meet(self, line)) {
                if hits.iter().all(|earlier| earlier.line != hit.line) {
                    hits.push(hit);
                }
            }
            let Cell { x, y } = cell;
            if cell == last || !(east.advance(&mut cell.x, y) || north.advance(&mut cell.y, x)) {
                break;
            }
        }
        hits.sort_by_key(|hit| hit.fraction);
        hits
    }
}
