//! Drawing and measuring text and numbers.

use super::super::prelude::*;
use super::{NotNegative, paint};
use crate::definitions::colours;
use crate::drawing::{Align, Flags, Font, Style};

pub(super) const FUNCTIONS: &[Binding] = functions! { |game| Draws;
    drawString(x: i32, y: i32, text: Bytes, flags: Option<i32>, align: Option<String>) => {
        let (style, is_fixed) = parse_style(align.as_deref().unwrap_or("left"), flags)?;
        let unit = if is_fixed { Fixed::EPSILON } else { Fixed::ONE };
        paint(game, |canvas| canvas.text_at(FixedVec2::new(unit * x, unit * y), &text.0, style))
    };
    drawNum(x: i32, y: i32, number: i32, flags: Flags) =>
        paint(game, |canvas| canvas.number([x, y], number, flags));
    drawPaddedNum(x: i32, y: i32, number: i32, digits: Option<usize>, flags: Flags) =>
        paint(game, |canvas| canvas.padded_number([x, y], number, digits.unwrap_or(2), flags));
    drawNameTag(
        x: i32, y: i32, text: Bytes, flags: Flags, color: Option<u16>, outline: Option<u16>
    ) => paint(game, |canvas| {
        canvas.name_tag([x, y], &text.0, Fixed::ONE, flags, tag_colours(color, outline));
    });
    drawScaledNameTag(
        x: Fixed, y: Fixed, text: Bytes, flags: Flags, scale: Option<NotNegative>,
        color: Option<u16>, outline: Option<u16>
    ) => paint(game, |canvas| {
        let (place, scale) = ([x, y].map(Fixed::to_int), scale.map_or(Fixed::ONE, |it| it.0));
        canvas.name_tag(place, &text.0, scale, flags, tag_colours(color, outline));
    });
    drawLevelTitle(x: i32, y: i32, text: Bytes, flags: Flags) =>
        paint(game, |canvas| canvas.text([x, y], &text.0, Style::new(Font::LevelTitle).with(flags)));

    stringWidth(text: Bytes, flags: Option<i32>, font: Option<String>) => {
        let words = match font.as_deref().unwrap_or("normal") {
            "normal" => "left",
            known @ ("small" | "thin") => known,
            other => return fail(format!("'{other}' is no font")),
        };
        let style = parse_style(words, flags)?.0;
        let width = paint(game, |canvas| canvas.text_width(&text.0, style));
        if style.scale == Fixed::HALF { width / 2 } else { width }
    };
    nameTagWidth(text: Bytes) =>
        paint(game, |canvas| canvas.text_width(&text.0, Style::new(Font::NameTag).in_capitals()));
    levelTitleWidth(text: Bytes) =>
        paint(game, |canvas| canvas.text_width(&text.0, Style::new(Font::LevelTitle)));
    levelTitleHeight(text: Bytes) => paint(game, |canvas| {
        canvas.text_height(&text.0, Style::new(Font::LevelTitle).in_capitals())
    });
};

fn tag_colours(face: Option<u16>, outline: Option<u16>) -> [u16; 2] {
    [face.unwrap_or(colours::BLUE), outline.unwrap_or(colours::ORANGE)]
}

/// Reads some of `small-thin-fixed-center`, in that order. It also says whether the place is in
/// fixed point.
fn parse_style(text: &str, flags: Option<i32>) -> Result<(Style, bool)> {
    let mut words = text.split('-').filter(|_| text != "left").peekable();
    let mut has = |word| words.next_if_eq(&word).is_some();
    let scale = if has("small") { Fixed::HALF } else { Fixed::ONE };
    let font = if has("thin") { Font::Thin } else { Font::Normal };
    let is_fixed = has("fixed");
    let aligns = [("center", Align::Centre), ("right", Align::Right)];
    let align = aligns.into_iter().find(|(word, _)| has(word)).map_or(Align::Left, |it| it.1);
    let flags = flags.map_or(Flags::LOWER_CASE, Flags::from_bits_retain);
    match words.next() {
        None => Ok((Style { font, align, scale, flags }, is_fixed)),
        Some(_) => fail(format!("'{text}' is no font or alignment")),
    }
}
