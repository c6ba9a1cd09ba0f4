//! Numbers, in the fonts that have only digits.

use engine_core::graphics::{Font, Glyph};
use engine_core::math::Fixed;

use super::canvas::at;
use super::{Canvas, Flags, Placement};

/// More digits than this would be off any screen.
const MAX_DIGITS: usize = 1024;

impl Canvas<'_> {
    /// Writes a number in the HUD's digits. `place` is its top right.
    #[doc(alias = "V_DrawTallNum")]
    pub fn number(&mut self, place: [i32; 2], number: i32, flags: Flags) {
        let how = Placement::new(at(place), Fixed::ONE, flags, None);
        self.digits(&number.to_string(), Font::Digits, how);
    }

    /// The same for exactly its last `count` digits, with no sign.
    #[doc(alias = "V_DrawPaddedTallNum")]
    pub fn padded_number(&mut self, place: [i32; 2], number: i32, count: usize, flags: Flags) {
        let count = count.min(MAX_DIGITS);
        let text = format!("{:0count$}", number.unsigned_abs());
        let how = Placement::new(at(place), Fixed::ONE, flags, None);
        self.digits(&text[text.len() - count..], Font::Digits, how);
    }

    /// Writes leftwards from the place. Every digit has the width of the 0.
    pub(super) fn digits(&mut self, text: &str, font: Font, mut how: Placement) {
        let assets = self.game.assets();
        let width = assets.glyph(font, b'0').map_or(0, |zero| zero.size[0]);
        let step = how.scale.x * (width * self.width_factor(how.flags));
        for digit in text.bytes().rev() {
            how.place.x -= step;
            assets.glyph(font, digit).into_iter().for_each(|glyph| self.letter(glyph, how));
        }
    }

    /// Writes an act's number, from 1 to 99. `place` is its top left.
    #[doc(alias = "V_DrawLevelActNum")]
    pub fn act_number(&mut self, place: [i32; 2], act: u8, flags: Flags) {
        let mut left = place[0] + self.act_number_width(act);
        for glyph in self.act_digits(act).into_iter().rev() {
            left -= glyph.size[0];
            self.letter(glyph, Placement::new(at([left, place[1]]), Fixed::ONE, flags, None));
        }
    }

    /// The width of an act's number, in units.
    pub fn act_number_width(&self, act: u8) -> i32 {
        self.act_digits(act).iter().map(|glyph| glyph.size[0]).sum()
    }

    fn act_digits(&self, act: u8) -> Vec<Glyph> {
        let text = if (1..=99).contains(&act) { act.to_string() } else { String::new() };
        text.bytes().filter_map(|digit| self.game.assets().glyph(Font::ActDigits, digit)).collect()
    }
}
