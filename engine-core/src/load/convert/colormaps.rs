//! Colormaps spelt in texture names.

use crate::graphics::{Colormap, ColormapFlags};
use crate::level::{Face, Level, LineId};
use crate::load::colormap_alpha;
use crate::load::textures::SideNames;

/// Whether the sides of a line with this special spell a colormap.
pub(super) fn is_spelt_by(special: i16) -> bool {
    matches!(special, 447 | 455 | 606)
}

/// Gives each side of the line the colormap that it spells.
pub(super) fn read(level: &mut Level, line: LineId, names: &[SideNames]) {
    if !is_spelt_by(level.lines[line].special.number) {
        return;
    }
    for face in Face::BOTH {
        if let Some(side) = level.lines[line].side(face) {
            let text = names[side.0 as usize].text().map(Option::unwrap_or_default);
            level.sides[side].colormap = level.colormap_id(parse(text));
        }
    }
}

/// The upper name is the tint, the lower is the fade, and the middle is `#FSSEE`: the flags, the
/// first row of the fade and its last.
fn parse([tint, range, fade]: [&str; 3]) -> Colormap {
    let range = range.strip_prefix('#').unwrap_or_default();
    let number = |digits: std::ops::Range<usize>| digits_at(range, digits, 10).unwrap_or(0);
    Colormap {
        tint: colour(tint).unwrap_or([0; 4]),
        fade: colour(fade).unwrap_or([0, 0, 0, 25]),
        fade_start: Some(number(1..3)).filter(|&row| row <= 30).unwrap_or(0),
        fade_end: Some(number(3..5)).filter(|row| (1..=31).contains(row)).unwrap_or(31),
        flags: ColormapFlags::from_bits_truncate(number(0..1)),
        ..Colormap::default()
    }
}

/// `#RRGGBBa`, where the alpha is a letter from A to Z. A letter may also stand alone.
fn colour(text: &str) -> Option<[u8; 4]> {
    let alpha = |letter: &u8| {
        let steps = letter.is_ascii_alphabetic().then(|| letter.to_ascii_uppercase() - b'A');
        steps.map(|steps| colormap_alpha(steps.into()))
    };
    if let [letter] | [b'#', letter] = text.as_bytes()
        && let Some(alpha) = alpha(letter)
    {
        return Some([0, 0, 0, alpha]);
    }
    let text = text.strip_prefix('#')?;
    let [red, green, blue] = [0, 2, 4].map(|at| digits_at(text, at..at + 2, 16).unwrap_or(0));
    Some([red, green, blue, text.as_bytes().get(6).and_then(alpha).unwrap_or(255)])
}

/// A character that is no digit counts as 0.
fn digits_at(text: &str, digits: std::ops::Range<usize>, radix: u32) -> Option<u8> {
    let values = text.get(digits)?.chars().map(|digit| digit.to_digit(radix).unwrap_or(0));
    Some(values.fold(0, |number, value| number * radix + value) as u8)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn three_names_spell_tint_range_and_fade() {
        let colormap = parse(["#0080FFk", "#40520", "#102030"]);
        assert_eq!(colormap.tint, [0, 128, 255, 102]);
        assert_eq!(colormap.fade, [16, 32, 48, 255]);
        assert_eq!((colormap.fade_start, colormap.fade_end), (5, 20));
        assert_eq!(colormap.flags, ColormapFlags::FOG);
    }

    #[test]
    fn missing_parts_take_their_defaults() {
        assert_eq!(parse(["#FF8", "", ""]).tint, [255, 0, 0, 255]);
        assert_eq!(parse(["Z", "#09999", ""]).tint, [0, 0, 0, 255]);
        assert_eq!(parse(["", "#09999", ""]).fade_end, 31);
    }
}
