//! The display font: slanted, outlined capitals, cut into rectangles at the size that they show.

use std::collections::HashMap;

use glam::{IVec2, UVec2, Vec2};

use super::letters::{HEIGHT, Skeleton};
use super::theme::Finish;

/// How far right things lean for each pixel that they rise.
pub const SLANT: f32 = 0.2;

/// Half of a stroke's width, its outline's width and its shadow's depth, in steps of the grid.
const RADIUS: f32 = 1.45;
const OUTLINE: f32 = 0.9;
const SHADOW: f32 = 1.1;
/// Letters of this many pixels or more have a rim of light.
const RIMMED: u32 = 44;
/// A window that is being resized asks for ever new sizes.
const MAX_KEPT: usize = 1024;

/// What a pixel of a letter is.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Part {
    Outline,
    /// The place of its colour in a [`Finish`].
    Face(usize),
}

pub struct Letter {
    pub blocks: Vec<Block<Part>>,
    /// From its left edge to the next letter's, in pixels.
    pub advance: i32,
}

#[derive(Default)]
pub struct Font(HashMap<(char, u32), Letter>);

impl Font {
    /// A letter that is `height` pixels high without its outline.
    pub fn letter(&mut self, letter: char, height: u32) -> &Letter {
        if self.0.len() > MAX_KEPT {
            self.0.clear();
        }
        self.0.entry((letter, height)).or_insert_with(|| Letter::cut(letter, height))
    }
}

impl Letter {
    fn cut(letter: char, height: u32) -> Self {
        let skeleton = Skeleton::of(letter);
        let step = height as f32 / (HEIGHT + 2.0 * RADIUS);
        let (outline, shadow) = ((OUTLINE * step).max(1.0), (SHADOW * step).max(1.0) as u32);
        let margin = outline.ceil() as u32;
        let width = (skeleton.width + 2.0 * RADIUS) * step;
        let lean = SLANT * height as f32;
        let size = UVec2::new((width + lean) as u32 + 1, height + 2 * shadow) + 2 * margin;

        // How far each pixel is outside the face.
        let gaps = Vec::from_iter((0..size.element_product()).map(|index| {
            let pixel = UVec2::new(index % size.x, index / size.x).as_vec2() + 0.5 - margin as f32;
            let upright = Vec2::new(pixel.x - lean + SLANT * pixel.y, pixel.y);
            (skeleton.distance(upright / step - RADIUS) - RADIUS) * step
        }));
        let gap = |x: u32, y: u32| gaps[(y * size.x + x) as usize];
        let bands = size_of::<Finish>() as u32 / 3 - 1;
        let mut blocks = blocks(size, |x, y| {
            let band = (y.saturating_sub(margin) * bands / height).min(bands - 1);
            if gap(x, y) > 0.0 {
                let mut above = y.saturating_sub(shadow)..=y;
                above.any(|y| gap(x, y) <= outline).then_some(Part::Outline)
            } else if height >= RIMMED && gap(x, y.saturating_sub(height / RIMMED + 1)) > 0.0 {
                Some(Part::Face(0))
            } else {
                Some(Part::Face(1 + band as usize))
            }
        });
        let offset = IVec2::new((lean / 2.0) as i32, 0) + margin as i32;
        blocks.iter_mut().for_each(|block| block.corner -= offset);
        Self { blocks, advance: (width + 1.4 * outline).round() as i32 }
    }
}

/// A rectangle of like cells.
pub struct Block<T> {
    pub corner: IVec2,
    pub size: UVec2,
    pub value: T,
}

/// Covers the cells of a grid that have a value with few rectangles.
pub fn blocks<T: Copy + Eq>(size: UVec2, cell: impl Fn(u32, u32) -> Option<T>) -> Vec<Block<T>> {
    let mut blocks = Vec::<Block<T>>::new();
    // The last block to start in each column.
    let mut latest = vec![usize::MAX; size.x as usize];
    for y in 0..size.y {
        let mut x = 0;
        while x < size.x {
            let value = cell(x, y);
            let width = 1 + (x + 1..size.x).take_while(|&x| cell(x, y) == value).count() as u32;
            let goes_on = |above: &&mut Block<T>| {
                (Some(above.value), above.size.x) == (value, width)
                    && above.corner.y as u32 + above.size.y == y
            };
            if let Some(above) = blocks.get_mut(latest[x as usize]).filter(goes_on) {
                above.size.y += 1;
            } else if let Some(value) = value {
                latest[x as usize] = blocks.len();
                let corner = UVec2::new(x, y).as_ivec2();
                blocks.push(Block { corner, size: UVec2::new(width, 1), value });
            }
            x += width;
        }
    }
    blocks
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;

    proptest! {
        #![proptest_config(ProptestConfig {
            rng_seed: proptest::test_runner::RngSeed::Fixed(1),
            ..ProptestConfig::with_cases(64)
        })]

        #[test]
        fn blocks_cover_each_cell_once(cells in prop::collection::vec(prop::option::of(0..2u8), 30)) {
            let mut painted = vec![None; 30];
            for block in blocks(UVec2::new(5, 6), |x, y| cells[(5 * y + x) as usize]) {
                for index in 0..block.size.element_product() {
                    let at = block.corner.as_uvec2() + UVec2::new(index % block.size.x, index / block.size.x);
                    prop_assert_eq!(painted[(5 * at.y + at.x) as usize].replace(block.value), None);
                }
            }
            prop_assert_eq!(painted, cells);
        }
    }
}
