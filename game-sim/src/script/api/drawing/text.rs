//! Text, in the built-in font at the sizes of SRB2's fonts.

use engine_core::graphics::Colours;
use engine_core::render::{Ink, Overlay};
use glam::DVec2;

use super::canvas::Flags;
use crate::game::Canvas;

/// White, and then the colours of `V_MAGENTAMAP` to `V_INVERTMAP`.
#[rustfmt::skip]
pub(super) const TEXT_COLOURS: [[u8; 3]; 16] = [
    [255, 255, 255], [255, 110, 255], [255, 255, 0], [110, 255, 90],
    [115, 115, 255], [255, 60, 60], [170, 170, 170], [255, 160, 60],
    [120, 200, 255], [200, 120, 255], [80, 230, 200], [200, 230, 60],
    [170, 190, 255], [190, 140, 90], [255, 160, 190], [30, 30, 30],
];

/// The byte that switches to the first of those colours.
const FIRST_COLOUR_BYTE: u8 = 0x80;

/// The distance between lines, in heights of a letter.
const LINE_SPACING: f64 = 1.5;

/// A font and an alignment, from words such as `thin-fixed-right`.
pub(super) struct Style {
    /// The size of a letter, in units.
    letter: DVec2,
    /// How much of a line lies left of its place.
    overhang: f64,
    /// Whether the place is in fixed point.
    pub is_fixed: bool,
}

impl Style {
    pub fn parse(words: &str) -> Option<Self> {
        let mut style = Self { letter: DVec2::splat(8.0), overhang: 0.0, is_fixed: false };
        for word in words.split('-') {
            match word {
                "left" | "normal" => {}
                "center" => style.overhang = 0.5,
                "right" => style.overhang = 1.0,
                "small" => style.letter /= 2.0,
                "thin" => style.letter.x *= 5.0 / 8.0,
                "fixed" => style.is_fixed = true,
                _ => return None,
            }
        }
        Some(style)
    }

    /// The width of the longest line, in units.
    pub fn width(&self, text: &[u8]) -> f64 {
        let letters = |line: &[u8]| line.iter().filter(|&&byte| byte < FIRST_COLOUR_BYTE).count();
        text.split(|&byte| byte == b'\n').map(letters).max().unwrap_or(0) as f64 * self.letter.x
    }
}

impl Canvas {
    pub(super) fn text(
        &mut self,
        colours: &Colours,
        place: DVec2,
        text: &[u8],
        flags: Flags,
        style: &Style,
    ) {
        let (letter, mut start) = (style.letter * self.factor(), self.locate(place, flags));
        let (mut colour, shadow) = (flags.text_colour(), colours.nearest([0; 3]));
        for line in text.split(|&byte| byte == b'\n') {
            let mut pen = start - DVec2::X * style.width(line) * style.overhang * self.factor();
            for &byte in line {
                if let Some(number) = byte.checked_sub(FIRST_COLOUR_BYTE) {
                    colour = usize::from(number) % TEXT_COLOURS.len();
                    continue;
                }
                let shown = if flags.has(Flags::FLIP) { byte } else { byte.to_ascii_uppercase() };
                let rows = Overlay::glyph(shown.into());
                let layers =
                    [(letter / 8.0, shadow), (DVec2::ZERO, colours.nearest(TEXT_COLOURS[colour]))];
                for (offset, colour) in layers.into_iter().filter(|_| byte > b' ') {
                    let ink = Ink::Glyph { rows, colour };
                    self.paint(pen + offset, pen + offset + letter, ink, flags.blend());
                }
                pen.x += letter.x;
            }
            start.y += letter.y * LINE_SPACING;
        }
    }
}

/// The text with line feeds in place of the spaces at which its lines would get too long.
pub(super) fn wrapped(text: &[u8], most: usize) -> Vec<u8> {
    let (mut text, mut start, mut space) = (text.to_vec(), 0, None);
    for place in 0..text.len() {
        match text[place] {
            b'\n' => (start, space) = (place + 1, None),
            b' ' => space = Some(place),
            _ => {}
        }
        if let Some(space) = space.take_if(|_| place >= start + most) {
            (text[space], start) = (b'\n', space + 1);
        }
    }
    text
}
