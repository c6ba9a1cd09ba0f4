//! Flat drawing on top of the view: the HUD and menus.

use font8x8::UnicodeFonts;
use glam::{IVec2, UVec2};

use crate::graphics::{Blend, PatchId};

/// What fills a [`Quad`]. It is stretched to fit, with no filtering.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Ink {
    /// One palette colour.
    Colour(u8),
    /// A picture, with its holes.
    Patch(PatchId),
    /// An 8x8 shape in one colour.
    Glyph {
        /// A byte for each row from the top, with the leftmost pixel in the lowest bit.
        rows: [u8; 8],
        /// The palette colour of the set bits.
        colour: u8,
    },
}

/// A rectangle of the screen to paint. It may reach past the edges.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Quad {
    /// The top left pixel.
    pub corner: IVec2,
    /// The width and height in pixels.
    pub size: UVec2,
    /// What it is filled with.
    pub ink: Ink,
    /// How it mixes with what is there.
    pub blend: Blend,
}

/// A list of quads, painted in order.
#[derive(Clone, Debug, Default)]
pub struct Overlay {
    quads: Vec<Quad>,
}

impl Overlay {
    /// The width and height of a letter at scale 1, in pixels.
    pub const GLYPH_SIZE: u32 = 8;

    /// The quads so far.
    pub fn quads(&self) -> &[Quad] {
        &self.quads
    }

    /// Empties the list and keeps its memory.
    pub fn clear(&mut self) {
        self.quads.clear();
    }

    /// Adds a rectangle.
    pub fn paint(&mut self, corner: IVec2, size: UVec2, ink: Ink, blend: Blend) {
        self.quads.push(Quad { corner, size, ink, blend });
    }

    /// Adds a line of text, with each pixel of the font `scale` pixels wide.
    pub fn text(&mut self, corner: IVec2, scale: u32, colour: u8, text: &str) {
        let size = Self::GLYPH_SIZE * scale;
        for (place, letter) in (0..).zip(text.chars()) {
            let corner = corner + IVec2::new(place * size as i32, 0);
            let ink = Ink::Glyph { rows: Self::glyph(letter), colour };
            self.paint(corner, UVec2::splat(size), ink, Blend::OPAQUE);
        }
    }

    /// The shape of a letter in the built-in font, which covers Latin-1. Others are a box.
    pub fn glyph(letter: char) -> [u8; 8] {
        const BOX: [u8; 8] = [0x7E, 0x42, 0x42, 0x42, 0x42, 0x42, 0x7E, 0];
        font8x8::BASIC_FONTS.get(letter).or_else(|| font8x8::LATIN_FONTS.get(letter)).unwrap_or(BOX)
    }
}
