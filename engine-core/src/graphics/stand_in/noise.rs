//! Seeded patterns that tile: every function repeats when x or y goes up by 1.

use glam::{IVec2, Vec2};

/// A source of repeatable randomness.
#[derive(Clone, Copy, Debug)]
pub(super) struct Noise(u32);

/// Where a point lies in a mosaic of irregular cells.
pub(super) struct Cell {
    /// From 0 to 1, the same over the whole cell.
    pub shade: f32,
    /// From the cell's middle to the point, in cell widths.
    pub offset: Vec2,
    /// Roughly the distance to the cell's edge, in cell widths.
    pub edge: f32,
}

impl Noise {
    pub fn of_name(name: &str) -> Self {
        name.bytes().fold(Self(0), |noise, byte| noise.branch(byte.to_ascii_uppercase().into()))
    }

    /// Another source, unrelated to this one and to its other branches.
    pub fn branch(self, number: i32) -> Self {
        let mixed = (self.0 ^ number as u32).wrapping_add(0x9E37_79B9).wrapping_mul(0x85EB_CA6B);
        let mixed = (mixed ^ mixed >> 15).wrapping_mul(0xC2B2_AE35);
        Self(mixed ^ mixed >> 13)
    }

    /// From 0 up to 1.
    pub fn fraction(self) -> f32 {
        (self.0 >> 8) as f32 / (1 << 24) as f32
    }

    pub fn below(self, count: usize) -> usize {
        (self.fraction() * count as f32) as usize
    }

    pub fn pick<T: Copy>(self, choices: &[T]) -> T {
        choices[self.below(choices.len())]
    }

    /// The branch for a square of a grid that has `size` squares per tile.
    pub fn square(self, square: IVec2, size: IVec2) -> Self {
        // Dividing is slow, and only squares at the tile's edge need it.
        let is_inside = square.as_uvec2().cmplt(size.as_uvec2()).all();
        let square = if is_inside { square } else { square.rem_euclid(size) };
        self.branch(square.y * size.x + square.x)
    }

    /// Smooth hills from 0 to 1, with `size` of them per tile.
    pub fn smooth(self, point: Vec2, size: [i32; 2]) -> f32 {
        let size = IVec2::from(size);
        let scaled = point * size.as_vec2();
        let (corner, within) = (scaled.floor().as_ivec2(), scaled - scaled.floor());
        let ease = within * within * (3.0 - 2.0 * within);
        let height = |x, y| self.square(corner + IVec2::new(x, y), size).fraction();
        let row = |y| height(0, y) + (height(1, y) - height(0, y)) * ease.x;
        row(0) + (row(1) - row(0)) * ease.y
    }

    /// Hills with smaller ones on top, from 0 to 1.
    pub fn rough(self, point: Vec2, size: [i32; 2]) -> f32 {
        let octave = |n: i32| self.branch(n).smooth(point, size.map(|hills| hills << n));
        (4.0 * octave(0) + 2.0 * octave(1) + octave(2)) / 7.0
    }

    pub fn cell(self, point: Vec2, size: [i32; 2]) -> Cell {
        let size = IVec2::from(size);
        let scaled = point * size.as_vec2();
        let (mut nearest, mut second) = ((f32::MAX, Vec2::ZERO, self), f32::MAX);
        for neighbour in 0..9 {
            let square = scaled.floor().as_ivec2() + IVec2::new(neighbour % 3, neighbour / 3) - 1;
            let noise = self.square(square, size);
            let jitter = Vec2::new(noise.branch(0).fraction(), noise.branch(1).fraction());
            let offset = scaled - square.as_vec2() - 0.1 - 0.8 * jitter;
            let distance = offset.length();
            second = second.min(distance.max(nearest.0));
            if distance < nearest.0 {
                nearest = (distance, offset, noise);
            }
        }
        Cell { shade: nearest.2.fraction(), offset: nearest.1, edge: second - nearest.0 }
    }
}
