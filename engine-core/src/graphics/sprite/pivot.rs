//! `SPRTINFO`: the points that sprite frames roll about.

use super::name::frame_number;
use crate::archive::Lump;
use crate::graphics::AssetError;
use crate::graphics::parser::Parser;

/// The pivots of one sprite, or of one animation of some skins.
#[derive(Default)]
pub(super) struct Pivots {
    pub sprite: String,
    pub skins: Vec<String>,
    pub frames: Vec<(u8, [i16; 2])>,
}

pub(super) fn parse(lump: Lump) -> Result<Vec<Pivots>, AssetError> {
    let text = lump.read()?;
    let mut parser = Parser::new(lump, &text);
    let mut blocks = Vec::new();
    while !parser.is_finished() {
        parser.keyword(&["Sprite", "Sprite2"])?;
        let mut block = Pivots { sprite: parser.word("a sprite's name")?, ..Pivots::default() };
        parser.keyword(&["{"])?;
        loop {
            match parser.keyword(&["Skin", "Frame", "}"])? {
                "Skin" => block.skins.push(parser.word("a skin's name")?),
                "Frame" => block.frames.extend(frame(&mut parser)?),
                _ => break,
            }
        }
        blocks.push(block);
    }
    Ok(blocks)
}

/// A frame that no sprite can have, or that has no braces, gives nothing.
fn frame(parser: &mut Parser) -> Result<Option<(u8, [i16; 2])>, AssetError> {
    let number = parser.expect("a frame's letter", |token| match *token.bytes {
        [letter] => Some(frame_number(letter)),
        _ => token.parse().map(Some),
    })?;
    if parser.word("`{`")? != "{" {
        return Ok(None);
    }
    let mut pivot = [0; 2];
    loop {
        let axis = match parser.word("`XPivot`, `YPivot` or `}`")?.as_str() {
            "XPIVOT" => 0,
            "YPIVOT" => 1,
            "}" => return Ok(number.map(|number| (number, pivot))),
            _ => continue,
        };
        pivot[axis] = parser.leading_number()? as i32 as i16;
    }
}
