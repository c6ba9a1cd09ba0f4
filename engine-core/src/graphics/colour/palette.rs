//! Palettes: the built-in one, and the search for the nearest colour.

use std::sync::OnceLock;
use std::{array, fmt};

use glam::Vec3;

/// The red, green and blue of each index.
pub type Palette = [[u8; 3]; 256];

const RAMPS: &str = include_str!("ramps.txt");

/// The colour that each flash washes the picture with, and how strongly, in SRB2's order. A
/// strength of 0 is the normal palette.
const FLASHES: [(u32, f32); 14] = [
    (0x000000, 0.0),
    (0xFFFFFF, 0.75),
    (0xE8F4FF, 0.78),
    (0xE8FFE8, 0.78),
    (0xFF9090, 0.78),
    (0x000000, 0.0),
    (0xFFFFFF, 0.75),
    (0xFFFFFF, 0.75),
    (0xD8BA46, 0.125),
    (0xD8BA46, 0.25),
    (0xD8BA46, 0.375),
    (0xD8BA46, 0.5),
    (0x0080FF, 0.25),
    (0x00FF00, 0.125),
];
/// This flash is a photographic negative instead.
const NEGATIVE: usize = 5;

pub(in crate::graphics) fn from_hex(hex: u32) -> Vec3 {
    let [_, red, green, blue] = hex.to_be_bytes();
    to_vector([red, green, blue])
}

pub(in crate::graphics) fn to_vector(colour: [u8; 3]) -> Vec3 {
    colour.map(f32::from).into()
}

pub(in crate::graphics) fn to_bytes(colour: Vec3) -> [u8; 3] {
    colour.to_array().map(|channel| (channel + 0.5) as u8)
}

/// The colour `along` (0 to 1) a ramp through evenly spread `keys`.
pub(in crate::graphics) fn blend_keys(keys: &[u32], along: f32) -> Vec3 {
    let position = along.clamp(0.0, 1.0) * (keys.len() - 1) as f32;
    let key = |index: usize| from_hex(keys[index.min(keys.len() - 1)]);
    key(position as usize).lerp(key(position as usize + 1), position - position as usize as f32)
}

/// The palette for when no file has a `PLAYPAL`, followed by its flashes.
pub(super) fn built_in() -> Vec<Palette> {
    let normal = Vec::from_iter(RAMPS.lines().filter(|line| !line.starts_with('#')).flat_map(ramp));
    let flash = |(number, (wash, strength))| {
        array::from_fn(|index| match number {
            NEGATIVE => to_bytes(0.75 * (255.0 - normal[index])),
            _ => to_bytes(normal[index].lerp(from_hex(wash), strength)),
        })
    };
    FLASHES.into_iter().enumerate().map(flash).collect()
}

fn ramp(line: &str) -> impl Iterator<Item = Vec3> {
    let mut words = line.split_whitespace().skip(1);
    let length: u8 = words.next().and_then(|word| word.parse().ok()).expect("a ramp has a length");
    let keys = Vec::from_iter(words.filter_map(|word| u32::from_str_radix(word, 16).ok()));
    (0..length).map(move |step| blend_keys(&keys, f32::from(step) / f32::from(length.max(2) - 1)))
}

/// The cells of the colour cube are this many levels wide.
const CELL: u8 = 16;
const CELLS_PER_AXIS: usize = 256 / CELL as usize;

/// Finds nearest colours exactly, by trying only the few that can be nearest to some point in
/// the colour's cell of the RGB cube. A cell's list is made when it is first needed.
pub(super) struct NearestSearch {
    palette: Palette,
    cells: Box<[OnceLock<Box<[u8]>>]>,
}

impl NearestSearch {
    pub fn new(palette: &Palette) -> Self {
        Self { palette: *palette, cells: vec![OnceLock::new(); CELLS_PER_AXIS.pow(3)].into() }
    }

    pub fn find(&self, colour: [u8; 3]) -> u8 {
        let cell = colour.iter().fold(0, |cell, &c| cell * CELLS_PER_AXIS + usize::from(c / CELL));
        let candidates = self.cells[cell].get_or_init(|| self.candidates(colour));
        nearest_of(&self.palette, candidates.iter().copied(), colour)
    }

    /// A colour can only win if its least distance from the cell is within the greatest distance
    /// of every other colour.
    fn candidates(&self, inside: [u8; 3]) -> Box<[u8]> {
        let low = inside.map(|channel| channel / CELL * CELL);
        let high = low.map(|channel| channel + (CELL - 1));
        let least = |c: [u8; 3]| distance(c, array::from_fn(|i| c[i].clamp(low[i], high[i])));
        let far_corner =
            |c: [u8; 3], i: usize| if c[i] < low[i] + CELL / 2 { high } else { low }[i];
        let greatest = |c: [u8; 3]| distance(c, array::from_fn(|i| far_corner(c, i)));
        let reach = self.palette.into_iter().map(greatest).fold(u32::MAX, u32::min);
        (0..=u8::MAX).filter(|&index| least(self.palette[usize::from(index)]) <= reach).collect()
    }
}

impl fmt::Debug for NearestSearch {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("NearestSearch").finish_non_exhaustive()
    }
}

/// The nearest of `indices` to `colour`; the lowest if several are equally near.
pub(super) fn nearest_of(
    palette: &Palette,
    indices: impl Iterator<Item = u8>,
    colour: [u8; 3],
) -> u8 {
    let rank = |index: u8| distance(palette[usize::from(index)], colour) << 8 | u32::from(index);
    indices.map(rank).fold(u32::MAX, u32::min) as u8
}

#[inline]
fn distance(a: [u8; 3], b: [u8; 3]) -> u32 {
    let square = |channel: usize| u32::from(a[channel].abs_diff(b[channel])).pow(2);
    square(0) + square(1) + square(2)
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;

    #[test]
    fn the_built_in_palette_has_its_landmarks_in_place() {
        let palette = built_in()[0];
        assert_eq!([palette[0], palette[31], palette[255]], [[255; 3], [0; 3], [0, 255, 255]]);
        assert!(palette[96..112].is_sorted_by(|light, dark| light[1] > dark[1]));
    }

    proptest! {
        #[test]
        fn the_quick_search_agrees_with_trying_every_colour(colour: [u8; 3]) {
            let palette = built_in()[0];
            let plain = nearest_of(&palette, 0..=255, colour);
            prop_assert_eq!(NearestSearch::new(&palette).find(colour), plain);
        }
    }
}
