//! Textures that are composed of patches: SRB2's `TEXTURES` and Doom's `TEXTURE1`.

use crate::archive::Lump;
use crate::graphics::parser::Parser;
use crate::graphics::{AssetError, BlendMode};
use crate::text::unpadded;

#[derive(Clone, Debug)]
pub(super) struct Definition {
    pub name: String,
    pub size: [i32; 2],
    pub layers: Vec<Layer>,
}

/// One patch of a texture.
#[derive(Clone, Debug, Default)]
pub(super) struct Layer {
    pub patch: String,
    pub position: [i32; 2],
    pub flip: [bool; 2],
    /// How it mixes with earlier layers, and how opaque it is. Without this it covers them.
    pub style: Option<(BlendMode, u8)>,
}

pub(super) fn parse_text(lump: Lump) -> Result<Vec<Definition>, AssetError> {
    let text = lump.read()?;
    let mut parser = Parser::new(lump, &text);
    let mut definitions = Vec::new();
    while !parser.is_finished() {
        parser.keyword(&["Texture", "WallTexture"])?;
        let (name, size) = name_and_pair(&mut parser, 0)?;
        parser.keyword(&["{"])?;
        let mut layers = Vec::new();
        while parser.keyword(&["Patch", "}"])? == "Patch" {
            layers.push(layer(&mut parser)?);
        }
        definitions.push(Definition { name, size, layers });
    }
    Ok(definitions)
}

fn name_and_pair(parser: &mut Parser, least: i32) -> Result<(String, [i32; 2]), AssetError> {
    let name = parser.name()?;
    let mut number = || parser.keyword(&[","]).and_then(|_| parser.integer(least..=i32::MAX));
    // SRB2 keeps them in 16 bits.
    Ok((name, [number()?, number()?].map(|number| (number as i16).into())))
}

fn layer(parser: &mut Parser) -> Result<Layer, AssetError> {
    let (patch, position) = name_and_pair(parser, i32::MIN)?;
    let (mut flip, mut mode, mut alpha) = ([false; 2], None, 1.0_f32);
    if parser.accept("{") {
        while !parser.accept("}") {
            match parser.word("an option or `}`")?.as_str() {
                "FLIPX" => flip[0] = true,
                "FLIPY" => flip[1] = true,
                "ALPHA" => alpha = parser.leading_number()? as f32,
                "STYLE" => mode = blend_mode(&parser.word("a style")?),
                _ => {}
            }
        }
    }
    Ok(Layer { patch, position, flip, style: mode.map(|mode| (mode, (255.0 * alpha) as u8)) })
}

fn blend_mode(style: &str) -> Option<BlendMode> {
    match style {
        "TRANSLUCENT" => Some(BlendMode::Translucent),
        "ADD" => Some(BlendMode::Add),
        "SUBTRACT" => Some(BlendMode::Subtract),
        "REVERSESUBTRACT" => Some(BlendMode::ReverseSubtract),
        "MODULATE" => Some(BlendMode::Modulate),
        _ => None,
    }
}

/// Reads `TEXTURE1` or `TEXTURE2`, whose patches are numbers in the list `PNAMES`.
pub(super) fn parse_doom(lump: Lump, patch_names: Lump) -> Result<Vec<Definition>, AssetError> {
    const HEADER_SIZE: usize = 22;
    const LAYER_SIZE: usize = 10;

    let (bytes, names) = (lump.read()?, patch_names.read()?);
    let names: &[[u8; 8]] = names.get(4..).unwrap_or_default().as_chunks().0;
    let part = |start: usize, length: usize| {
        let end = start.saturating_add(length);
        bytes.get(start..end).ok_or_else(|| AssetError::too_short(lump, bytes.len(), end))
    };
    let long = |at: usize| Ok::<_, AssetError>(little_endian(part(at, 4)?));
    let short = |record: &[u8], at: usize| i32::from(little_endian(&record[at..at + 2]) as i16);
    let layer = |record: &[u8]| Layer {
        patch: names.get(little_endian(&record[4..6])).map_or("?".into(), |name| name_in(name)),
        position: [short(record, 0), short(record, 2)],
        ..Layer::default()
    };

    // Records may not overlap, or a small lump could unfold into a huge list.
    let mut claimed = 0;
    let definition = |number: usize| {
        let start = long(4 + 4 * number)?;
        let header = part(start, HEADER_SIZE)?;
        let layers = part(start + HEADER_SIZE, LAYER_SIZE * little_endian(&header[20..]))?;
        claimed += HEADER_SIZE + layers.len();
        part(0, claimed)?;
        Ok(Definition {
            name: name_in(&header[..8]),
            size: [short(header, 12), short(header, 14)],
            layers: layers.chunks_exact(LAYER_SIZE).map(layer).collect(),
        })
    };
    (0..long(0)?).map(definition).collect()
}

fn little_endian(bytes: &[u8]) -> usize {
    bytes.iter().rev().fold(0, |number, &byte| number << 8 | usize::from(byte))
}

fn name_in(field: &[u8]) -> String {
    String::from_utf8_lossy(unpadded(field)).to_ascii_uppercase()
}
