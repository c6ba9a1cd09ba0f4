//! PNGs, with the offsets that Doom editors keep in a `grAb` chunk.

use std::io::Cursor;

use png::{BitDepth, ColorType, Info, Transformations};

use super::{Damage, Decoder, from_rows};
use crate::graphics::{Palette, Picture};

const SIGNATURE: &[u8] = b"\x89PNG\r\n\x1A\n";

pub(super) fn is_png(bytes: &[u8]) -> bool {
    bytes.starts_with(SIGNATURE)
}

pub(super) fn size(bytes: &[u8], decoder: Decoder) -> Result<(u16, u16), Damage> {
    let (width, height) = png::Decoder::new(Cursor::new(bytes)).read_header_info()?.size();
    decoder.size(width, height)
}

pub(super) fn decode(bytes: &[u8], decoder: Decoder) -> Result<Picture, Damage> {
    let size = size(bytes, decoder)?;
    let header = open(bytes, Transformations::IDENTITY)?;
    let keeps_indices = has_palette(header.info(), decoder.colours.palette(0));
    let mut reader =
        if keeps_indices { header } else { open(bytes, Transformations::normalize_to_color8())? };

    let channels = reader.output_color_type().0.samples();
    let mut rows = vec![0; usize::from(size.0) * usize::from(size.1) * channels];
    reader.next_frame(&mut rows)?;
    let picture = from_rows(size, &rows, channels, |pixel| {
        if keeps_indices { decoder.index(pixel[0]) } else { decoder.pixel(pixel) }
    });
    let [left, top] = offsets(bytes).unwrap_or_default();
    Ok(picture.with_origin(left, top))
}

fn open(bytes: &[u8], changes: Transformations) -> Result<png::Reader<Cursor<&[u8]>>, Damage> {
    let mut decoder = png::Decoder::new(Cursor::new(bytes));
    decoder.set_transformations(changes);
    decoder.set_ignore_text_chunk(true);
    decoder.set_ignore_iccp_chunk(true);
    Ok(decoder.read_info()?)
}

fn has_palette(info: &Info, palette: &Palette) -> bool {
    (info.color_type, info.bit_depth) == (ColorType::Indexed, BitDepth::Eight)
        && info.palette.as_deref() == Some(palette.as_flattened())
        && info.trns.as_deref().unwrap_or_default().iter().all(|&alpha| alpha == u8::MAX)
}

fn offsets(bytes: &[u8]) -> Option<[i16; 2]> {
    let mut rest = &bytes[SIGNATURE.len()..];
    loop {
        let &[length, kind, left, top, ..] = rest.as_chunks().0 else { return None };
        if &kind == b"grAb" {
            return Some([left, top].map(|offset| i32::from_be_bytes(offset) as i16));
        }
        // A chunk is its length, kind, data and checksum.
        rest = rest.get(12..)?.get(u32::from_be_bytes(length) as usize..)?;
    }
}
