//! The silhouette of a FOF or a polyobject, which the processor draws.

use glam::{Vec2, Vec3A};

use super::CELL_SIDE;
use super::movers::Prism;

const SIDE: usize = CELL_SIDE as usize;
const EDGES: [[usize; 2]; 9] =
    [[0, 1], [1, 2], [2, 0], [3, 4], [4, 5], [5, 3], [0, 3], [1, 4], [2, 5]];

/// A bit for each pixel of a cell, row by row.
#[derive(Clone, PartialEq, Eq)]
pub struct Stencil([u64; SIDE]);

impl Stencil {
    /// `to_cell` takes a point to its place in the cell, which runs from -1 to 1 each way.
    pub fn of(prisms: &[Prism], to_cell: impl Fn(Vec3A) -> Vec2) -> Self {
        let mut rows = [0; SIDE];
        for prism in prisms {
            let corners = prism.map(|corner| (to_cell(corner) + 1.0) * SIDE as f32 / 2.0 - 0.5);
            // A prism is convex, so each row has one span, between its outermost edges.
            let mut spans = [[f32::INFINITY, f32::NEG_INFINITY]; SIDE];
            for [a, b] in EDGES.map(|ends| ends.map(|end| corners[end])) {
                let (top, bottom) = if a.y < b.y { (a, b) } else { (b, a) };
                let slant = (bottom.x - top.x) / (bottom.y - top.y);
                let crossed = (0..SIDE)
                    .zip(&mut spans)
                    .take(bottom.y.ceil() as usize)
                    .skip(top.y.ceil() as usize);
                for (y, [left, right]) in crossed {
                    let x = top.x + slant * (y as f32 - top.y);
                    (*left, *right) = (left.min(x), right.max(x));
                }
            }
            let from = |x: f32| u64::MAX.unbounded_shl(x.ceil() as u32);
            for (row, [left, right]) in rows.iter_mut().zip(spans) {
                *row |= from(left) & !from(right);
            }
        }
        Self(rows)
    }

    /// How much it covers of the square three pixels wide round each, out of 255.
    pub fn coverage(&self) -> Vec<u8> {
        let pixels = (0..SIDE).flat_map(|y| (0..SIDE).map(move |x| (x, y)));
        let cover = |(x, y): (usize, usize)| {
            let rows = &self.0[y.saturating_sub(1)..SIDE.min(y + 2)];
            let count: u32 = rows.iter().map(|row| (row << 1 >> x & 0b111).count_ones()).sum();
            (255 * count / 9) as u8
        };
        pixels.map(cover).collect()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn two_prisms_that_make_a_block_leave_no_seam() {
        let prism = |corners: [[f32; 2]; 3]| -> Prism {
            std::array::from_fn(|index| {
                Vec2::from(corners[index % 3]).extend((index / 3) as f32).into()
            })
        };
        let halves = [[[0.0, 0.0], [1.0, 0.0], [1.0, 1.0]], [[0.0, 0.0], [1.0, 1.0], [0.0, 1.0]]];

        // Its top is seen a quarter of a unit to the right of its bottom.
        let stencil =
            Stencil::of(&halves.map(prism), |at| at.truncate() - 0.5 + Vec2::X * at.z / 4.0);

        let row = (u64::MAX << 16) & !(u64::MAX << 56);
        assert_eq!(stencil.0, std::array::from_fn(|y| if (16..48).contains(&y) { row } else { 0 }));
        assert_eq!([14, 15, 16, 17].map(|x| stencil.coverage()[32 * SIDE + x]), [0, 85, 170, 255]);
    }
}
