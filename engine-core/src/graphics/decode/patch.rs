//! Doom's patch format: each column is a list of posts, which are runs of painted pixels.

use super::{Damage, Decoder, checked_size, split_header};
use crate::graphics::{HOLE, Picture};

const END_OF_COLUMN: u8 = 255;

pub(super) fn decode(bytes: &[u8], decoder: Decoder) -> Result<Picture, Damage> {
    let ([width, height, left, top], rest) = split_header(bytes).ok_or(Damage::TooShort)?;
    let offsets = rest.as_chunks().0.get(..checked_size(width, height)?.0.into());
    let offsets = offsets.ok_or(Damage::TooShort)?;
    let (width, height) = decoder.size(width, height)?;

    let mut pixels = vec![HOLE; usize::from(width) * usize::from(height)];
    for (x, column) in pixels.chunks_exact_mut(height.into()).enumerate() {
        let posts = bytes.get(u32::from_le_bytes(offsets[x]) as usize..);
        posts.and_then(|posts| paint_column(posts, column, decoder)).ok_or(Damage::Column(x))?;
    }
    Ok(Picture::from_columns(width, height, pixels).with_origin(left, top))
}

fn paint_column(mut posts: &[u8], column: &mut [u8], decoder: Decoder) -> Option<()> {
    let mut previous_top = None;
    // No editor writes this much. It bounds the work on a lump that paints the same rows over and over.
    let mut steps_left = 4 * column.len() + 512;
    while steps_left > 0 {
        let (top, length) = match *posts {
            [END_OF_COLUMN, ..] => break,
            [top, length, ..] => (usize::from(top), usize::from(length)),
            _ => return None,
        };
        // A top is one byte, so tall patches count from the post before once they are past it.
        let top = top + previous_top.filter(|&previous| top <= previous).unwrap_or(0);
        previous_top = Some(top);
        steps_left = steps_left.saturating_sub(1 + length);
        // The pixels have a byte of padding on each side.
        let post = &posts.split_off(..length + 4)?[3..][..length];
        for (pixel, &index) in column.iter_mut().skip(top).zip(post) {
            *pixel = decoder.index(index);
        }
    }
    Some(())
}
