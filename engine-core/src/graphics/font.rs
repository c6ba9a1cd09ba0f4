//! SRB2's fonts, each a patch for every letter, and the built-in letters that stand in for them.

use std::sync::OnceLock;

use font8x8::UnicodeFonts;
use strum::EnumCount;

use super::{Assets, HOLE, PatchId, Picture};
use crate::math::{Fixed, FixedVec2};

/// The bytes that a font can have a picture for.
const LETTERS: std::ops::RangeInclusive<u8> = 0x16..=b'~';

/// Shades of the ramp that a skin colour replaces.
const RECOLOURED_FACE: u8 = 98;
const RECOLOURED_OUTLINE: u8 = 104;

/// A set of pictures for letters.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, EnumCount)]
#[non_exhaustive]
pub enum Font {
    /// `STCFN`: the usual one.
    #[default]
    Normal,
    /// `TNYFN`.
    Thin,
    /// `CRFNT`.
    Credits,
    /// `LTFNT`.
    LevelTitle,
    /// `NTFNT`.
    NameTag,
    /// `NTFNO`: what goes under each letter of a name tag.
    NameTagOutline,
    /// `STTNUM`: the numbers of the HUD, with `-`, `:` and `.`.
    Digits,
    /// `NGTNUM`: the numbers of NiGHTS, which take a skin colour.
    NightsDigits,
    /// `TTL`: an act's number.
    ActDigits,
}

/// One letter of a font.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Glyph {
    /// The picture of the letter.
    pub patch: PatchId,
    /// The units of the 320 by 200 screen for each texel. It is 1 for a letter from a file.
    pub stretch: FixedVec2,
    /// Its width and height, in those units.
    pub size: [i32; 2],
}

impl Font {
    /// The name of the lump that has a letter.
    pub fn lump_name(self, letter: u8) -> Option<String> {
        let digit = char::from(letter).to_digit(10);
        let prefix = match (self, letter) {
            (Self::Normal, _) => "STCFN",
            (Self::Thin, _) => "TNYFN",
            (Self::Credits, _) => "CRFNT",
            (Self::LevelTitle, _) => "LTFNT",
            (Self::NameTag, _) => "NTFNT",
            (Self::NameTagOutline, _) => "NTFNO",
            (Self::Digits, b'-') => return Some("STTMINUS".to_owned()),
            (Self::Digits, b':') => return Some("STTCOLON".to_owned()),
            (Self::Digits, b'.') => return Some("STTPERIO".to_owned()),
            (Self::Digits, _) => return Some(format!("STTNUM{}", digit?)),
            (Self::NightsDigits, _) => return Some(format!("NGTNUM{}", digit?)),
            (Self::ActDigits, _) => return Some(format!("TTL{:02}", digit?)),
        };
        Some(format!("{prefix}{letter:03}"))
    }

    /// The size of a built-in letter, which is near that of SRB2's.
    fn usual_size(self) -> [i32; 2] {
        match self {
            Self::Normal => [8, 8],
            Self::Thin => [5, 8],
            Self::Digits => [8, 12],
            Self::LevelTitle => [14, 16],
            Self::Credits | Self::NameTag | Self::NameTagOutline => [16, 16],
            Self::NightsDigits | Self::ActDigits => [16, 24],
        }
    }
}

/// Each font's letters, which are looked up when it is first used.
#[derive(Debug, Default)]
pub(super) struct Fonts([OnceLock<Letters>; Font::COUNT]);

#[derive(Debug)]
pub(super) struct Letters {
    glyphs: Vec<Option<Glyph>>,
    /// Whether the files have the font. A mod that replaces only a few of its letters does not.
    pub is_loaded: bool,
}

impl Fonts {
    pub fn letters(&self, font: Font, assets: &Assets) -> &Letters {
        self.0[font as usize].get_or_init(|| {
            let loaded = |letter| loaded_glyph(font, letter, assets);
            let is_loaded = match font {
                Font::Digits | Font::NightsDigits | Font::ActDigits => loaded(b'1').is_some(),
                _ => loaded(b'A').is_some(),
            };
            let built_in = |letter| (!is_loaded).then(|| built_in_glyph(font, letter, assets))?;
            let glyphs = LETTERS.map(|letter| loaded(letter).or_else(|| built_in(letter)));
            Letters { glyphs: glyphs.collect(), is_loaded }
        })
    }
}

impl Letters {
    pub fn glyph(&self, letter: u8) -> Option<Glyph> {
        *self.glyphs.get(usize::from(letter.checked_sub(*LETTERS.start())?))?
    }
}

fn loaded_glyph(font: Font, letter: u8, assets: &Assets) -> Option<Glyph> {
    let patch = assets.graphic(&font.lump_name(letter)?)?;
    let size = [assets.patch(patch).width(), assets.patch(patch).height()].map(i32::from);
    Some(Glyph { patch, stretch: FixedVec2::from_int(1, 1), size })
}

fn built_in_glyph(font: Font, letter: u8, assets: &Assets) -> Option<Glyph> {
    let rows = font.lump_name(letter).and(shape(letter))?;
    let is_set = |x: i32, y: i32| (x | y) & !7 == 0 && rows[y as usize] >> x & 1 == 1;
    let [white, black] = [255, 0].map(|grey| assets.colours(None).nearest([grey; 3]));
    let picture = Picture::from_fn(10, 10, |x, y| {
        let (x, y) = (i32::from(x) - 1, i32::from(y) - 1);
        let is_near = || (0..9).any(|near| is_set(x + near % 3 - 1, y + near / 3 - 1));
        match font {
            Font::NameTagOutline if is_near() => RECOLOURED_OUTLINE,
            Font::NameTag | Font::NightsDigits if is_set(x, y) => RECOLOURED_FACE,
            Font::NameTagOutline | Font::NameTag => HOLE,
            _ if is_set(x, y) => white,
            _ if is_set(x - 1, y - 1) => black,
            _ => HOLE,
        }
    });
    let size = font.usual_size();
    let [across, down] = size.map(|side| Fixed::ratio(side, 8));
    let patch = assets.add_picture(picture.with_origin(1, 1));
    Some(Glyph { patch, stretch: FixedVec2::new(across, down), size })
}

/// A byte for each row, with the leftmost pixel in the lowest bit. SRB2 has infinity, four
/// arrows and a raised dot among the control codes.
fn shape(letter: u8) -> Option<[u8; 8]> {
    match letter {
        0x16 => Some([0x00, 0x00, 0x36, 0x49, 0x49, 0x36, 0x00, 0x00]),
        0x1A => Some([0x00, 0x08, 0x1C, 0x3E, 0x7F, 0x00, 0x00, 0x00]),
        0x1B => Some([0x00, 0x00, 0x7F, 0x3E, 0x1C, 0x08, 0x00, 0x00]),
        0x1C => Some([0x10, 0x18, 0x1C, 0x1E, 0x1C, 0x18, 0x10, 0x00]),
        0x1D => Some([0x04, 0x0C, 0x1C, 0x3C, 0x1C, 0x0C, 0x04, 0x00]),
        0x1E => Some([0x00, 0x00, 0x00, 0x18, 0x18, 0x00, 0x00, 0x00]),
        b'!'.. => font8x8::BASIC_FONTS.get(letter.into()),
        _ => None,
    }
}
