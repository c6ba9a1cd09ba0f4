//! Text, in the files' fonts.

use engine_core::graphics::{Font, Glyph, RemapId};
use engine_core::math::{Fixed, FixedVec2};

use super::canvas::at;
use super::{Canvas, Dye, Flags, Placement, dye, text_colours};

/// Bytes from this one switch the colour of what follows.
const FIRST_COLOUR_BYTE: u8 = 0x80;

/// Which part of a line is at its place.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Align {
    /// The left end of the text.
    #[default]
    Left,
    /// The middle of the text.
    Centre,
    /// The right end of the text.
    Right,
}

/// How text is written.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Style {
    /// The font to draw in.
    pub font: Font,
    /// Which part of each line is at the text's place.
    pub align: Align,
    /// SRB2's small fonts are the others at a half.
    pub scale: Fixed,
    /// Its colour, spacing and other options.
    pub flags: Flags,
}

/// A font's distances, in units.
struct Metrics {
    /// After each letter.
    gap: i32,
    space: i32,
    /// The width of every letter, if the flags ask for that.
    cell: Option<i32>,
    line: i32,
}

impl Style {
    /// Plain text from the left, in which lower case is allowed.
    pub fn new(font: Font) -> Self {
        Self { font, align: Align::Left, scale: Fixed::ONE, flags: Flags::LOWER_CASE }
    }

    /// The same with another alignment.
    pub fn aligned(self, align: Align) -> Self {
        Self { align, ..self }
    }

    /// The same with more flags.
    pub fn with(self, flags: Flags) -> Self {
        Self { flags: self.flags | flags, ..self }
    }

    /// The same in capitals.
    pub fn in_capitals(self) -> Self {
        Self { flags: self.flags - Flags::LOWER_CASE, ..self }
    }

    fn metrics(self) -> Metrics {
        let [gap, space, cell, line] = match self.font {
            Font::Thin => [0, 2, 4, 12],
            Font::Credits => [0, 16, 16, 16],
            Font::LevelTitle => [0, 16, 20, 16],
            Font::NameTag => [2, 4, 20, 21],
            _ => [0, 4, 8, 12],
        };
        let line = if self.flags.contains(Flags::RETURN_8) { 8 } else { line };
        let spacings = [(space, None), (6, None), (space, Some(cell)), (cell, Some(cell))];
        let (space, cell) = spacings[usize::from(self.flags.spacing())];
        Metrics { gap, space, cell, line }
    }
}

/// A text's lines. It ends at a zero byte.
fn lines(text: &[u8]) -> impl Iterator<Item = &[u8]> + Clone {
    text.split(|&byte| byte == 0).next().unwrap_or_default().split(|&byte| byte == b'\n')
}

impl Canvas<'_> {
    /// Writes text with its top at `place`. Bytes from `0x80` to `0x8F` change its colour.
    #[doc(alias = "V_DrawString")]
    pub fn text(&mut self, place: [i32; 2], text: &[u8], style: Style) {
        self.text_at(at(place), text, style);
    }

    /// The same at any fraction of a unit.
    pub fn text_at(&mut self, place: FixedVec2, text: &[u8], style: Style) {
        let is_left = style.align == Align::Left;
        let line_scale = if is_left { self.letter_spacing(style) } else { style.scale };
        let (mut y, mut colour) = (place.y, None);
        for line in lines(text) {
            // Only in text that starts from the left does a colour last past its line.
            if !is_left || y == place.y {
                colour = text_colours(self.game, style.flags.colour_number());
            }
            let before = match style.align {
                Align::Left => Fixed::ZERO,
                Align::Centre => style.scale * self.text_width(line, style) / 2,
                Align::Right => style.scale * self.text_width(line, style),
            };
            self.line(FixedVec2::new(place.x - before, y), line, style, &mut colour);
            y += line_scale * style.metrics().line;
        }
    }

    fn line(
        &mut self,
        mut pen: FixedVec2,
        line: &[u8],
        style: Style,
        colour: &mut Option<RemapId>,
    ) {
        let (metrics, spacing) = (style.metrics(), self.letter_spacing(style));
        let flags = style.flags - Flags::LOWER_CASE;
        for &byte in line {
            if byte >= FIRST_COLOUR_BYTE {
                if style.flags.colour_number() == 0 {
                    *colour = text_colours(self.game, byte % 16);
                }
            } else if let Some(glyph) = self.glyph(byte, style) {
                let width = spacing * metrics.cell.unwrap_or(glyph.size[0]);
                let inset = metrics.cell.map(|_| width / 2 - spacing / 2 * glyph.size[0]);
                let place = FixedVec2::new(pen.x + inset.unwrap_or_default(), pen.y);
                self.letter(glyph, Placement::new(place, style.scale, flags, *colour));
                pen.x += width + Fixed::from_int(metrics.gap);
            } else {
                pen.x += spacing * metrics.space;
            }
        }
    }

    pub(super) fn letter(&mut self, glyph: Glyph, how: Placement) {
        let scale = FixedVec2::new(how.scale.x * glyph.stretch.x, how.scale.y * glyph.stretch.y);
        self.place_patch(glyph.patch, &Placement { scale, ..how });
    }

    /// What a unit of a letter's width moves the pen by.
    fn letter_spacing(&self, style: Style) -> Fixed {
        match style.flags.contains(Flags::REAL_PIXELS) {
            true => Fixed::from_int(self.unit()),
            false => style.scale,
        }
    }

    /// What widths are multiplied by, so that they can be used with places that are in pixels.
    pub(super) fn width_factor(&self, flags: Flags) -> i32 {
        if flags.intersects(Flags::REAL_PIXELS | Flags::UNSCALED) { self.unit() } else { 1 }
    }

    fn glyph(&self, byte: u8, style: Style) -> Option<Glyph> {
        let keeps_case = style.flags.contains(Flags::LOWER_CASE);
        let letter = if keeps_case { byte } else { byte.to_ascii_uppercase() };
        self.game.assets().glyph(style.font, letter)
    }

    fn advance(&self, byte: u8, style: Style) -> i32 {
        let Metrics { gap, space, cell, .. } = style.metrics();
        match self.glyph(byte, style) {
            Some(glyph) => cell.unwrap_or(glyph.size[0]) + gap,
            None if byte >= FIRST_COLOUR_BYTE => 0,
            None => space,
        }
    }

    /// The width of the longest line in units, before the style's scale.
    #[doc(alias = "V_StringWidth")]
    pub fn text_width(&self, text: &[u8], style: Style) -> i32 {
        let advance = |sum: i32, &byte: &u8| sum.saturating_add(self.advance(byte, style));
        let widest = lines(text).map(|line| line.iter().fold(0, advance)).max();
        widest.unwrap_or(0).saturating_mul(self.width_factor(style.flags))
    }

    /// The height from the top of the first line to the foot of the last one's tallest letter.
    #[doc(alias = "V_StringHeight")]
    pub fn text_height(&self, text: &[u8], style: Style) -> i32 {
        let last = lines(text).last().unwrap_or_default().iter();
        let tallest = last.filter_map(|&byte| self.glyph(byte, style)).map(|it| it.size[1]).max();
        (lines(text).count() as i32 - 1) * style.metrics().line + tallest.unwrap_or(0)
    }

    /// The text with line feeds in place of the spaces at which its lines would pass `width`.
    #[doc(alias = "V_WordWrap")]
    pub fn wrap(&self, text: &[u8], width: i32, style: Style) -> Vec<u8> {
        let (mut wrapped, mut length) = (text.to_vec(), 0i64);
        // The latest space of this line, and the length up to its end.
        let mut space = None;
        for (place, &byte) in text.iter().enumerate() {
            length += i64::from(self.advance(byte, style));
            if byte == b'\n' {
                (length, space) = (0, None);
            } else if byte < FIRST_COLOUR_BYTE && self.glyph(byte, style).is_none() {
                space = Some((place, length));
            }
            if let Some((place, before)) = space.take_if(|_| length > width.into()) {
                (wrapped[place], length) = (b'\n', length - before);
            }
        }
        wrapped
    }

    /// Writes large outlined capitals, whose faces and outlines have these two skin colours.
    #[doc(alias = "V_DrawNameTag")]
    pub fn name_tag(
        &mut self,
        [x, mut y]: [i32; 2],
        text: &[u8],
        scale: Fixed,
        flags: Flags,
        colours: [u16; 2],
    ) {
        let style = Style::new(Font::NameTag).in_capitals();
        let line_height = style.metrics().line;
        let centred = |units: i32| match flags.contains(Flags::CENTRE_TAG) {
            true => (scale * units).to_int(),
            false => 0,
        };
        let remaps = colours.map(|colour| dye(self.game, Dye::Default, colour));
        y = y.wrapping_sub(centred(line_height / 2 * (lines(text).count() as i32 - 1)));
        for line in lines(text) {
            let left = x.wrapping_sub(centred(self.text_width(line, style) / 2));
            let pen = Placement::new(at([left, y]), scale, flags - Flags::CENTRE_TAG, None);
            self.name_tag_line(line, pen, remaps);
            y = y.wrapping_add((scale * line_height).to_int());
        }
    }

    fn name_tag_line(&mut self, line: &[u8], mut pen: Placement, [face, outline]: [RemapId; 2]) {
        let Metrics { gap, space, .. } = Style::new(Font::NameTag).metrics();
        let unit = if pen.flags.contains(Flags::REAL_PIXELS) { self.unit() } else { 1 };
        for letter in line.iter().map(u8::to_ascii_uppercase) {
            let glyph = |font| self.game.assets().glyph(font, letter);
            let Some((over, under)) = glyph(Font::NameTag).zip(glyph(Font::NameTagOutline)) else {
                pen.place.x += pen.scale.x * (space * unit);
                continue;
            };
            self.letter(under, Placement { remap: Some(outline), ..pen });
            self.letter(over, Placement { remap: Some(face), ..pen });
            pen.place.x += pen.scale.x * (over.size[0] + gap * unit);
        }
    }
}
