//! Flat drawing on top of the view: the HUD and menus.

use font8x8::UnicodeFonts;
use glam::{IVec2, UVec2};

use crate::graphics::{Blend, PatchId, Picture, RemapId};
use crate::math::{Fixed, FixedVec2};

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
    /// A picture as SRB2's HUD draws one. It has a scale of its own, and the quad only cuts it off.
    Stamp(Stamp),
    /// No picture: the colours behind go through a table.
    Fade {
        /// The table.
        remap: RemapId,
        /// A renderer that has no palette blends this colour in instead, with the quad's blend.
        colour: u8,
    },
}

/// A part of a picture, scaled, and perhaps mirrored and recoloured.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Stamp {
    /// The picture.
    pub patch: PatchId,
    /// Pixels to the texel. Neither is negative.
    pub zoom: FixedVec2,
    /// The texel in the quad's first corner. Neither is negative.
    pub first: FixedVec2,
    /// The most texels that are drawn from there.
    pub extent: FixedVec2,
    /// Whether the first corner is the top right.
    pub is_mirrored: bool,
    /// The change to its colours.
    pub remap: Option<RemapId>,
}

impl Stamp {
    /// The whole of a plain picture.
    pub fn new(patch: PatchId, zoom: FixedVec2) -> Self {
        let extent = FixedVec2::new(Fixed::MAX, Fixed::MAX);
        Self { patch, zoom, first: FixedVec2::ZERO, extent, is_mirrored: false, remap: None }
    }

    /// Texels to the pixel, in 16.16. SRB2 rounds them down, so at a zoom of 3 the first texel of
    /// a row or a post has a fourth pixel.
    pub fn steps(&self) -> [i64; 2] {
        [self.zoom.x, self.zoom.y].map(|zoom| i64::from((Fixed::ONE / zoom).raw()).max(1))
    }

    /// The pixels that it covers, given its picture.
    pub fn size(&self, picture: &Picture) -> UVec2 {
        let along = |side: u16, first: Fixed, most: Fixed, step: i64| {
            let texels = (Fixed::from_int(side.into()) - first).min(most).raw();
            (texels.max(0) as u32).div_ceil(step as u32)
        };
        let [across, down] = self.steps();
        UVec2::new(
            along(picture.width(), self.first.x, self.extent.x, across),
            along(picture.height(), self.first.y, self.extent.y, down),
        )
    }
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

    /// Adds all the quads of another list.
    pub fn append(&mut self, other: &Self) {
        self.quads.extend_from_slice(&other.quads);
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
