//! Pictures that are plain rows of pixels.

use super::{Damage, Decoder, checked_size, from_rows, split_header};
use crate::graphics::Picture;

/// The sides that a flat's length can tell. SRB2 takes any other flat to be 64 by 64.
const FLAT_SIDES: [u16; 11] = [1, 2, 4, 8, 16, 32, 128, 256, 512, 1024, 2048];
const USUAL_FLAT_SIDE: u16 = 64;

/// A flat: palette indices with no header. One that is cut short repeats.
pub(super) fn square(bytes: &[u8], decoder: Decoder) -> Result<Picture, Damage> {
    if bytes.is_empty() {
        return Err(Damage::TooShort);
    }
    let side = FLAT_SIDES.into_iter().find(|&side| usize::from(side).pow(2) == bytes.len());
    let side = side.unwrap_or(USUAL_FLAT_SIDE);
    decoder.size(side, side)?;
    Ok(Picture::from_fn(side, side, |x, y| {
        decoder.index(bytes[(usize::from(y) * usize::from(side) + usize::from(x)) % bytes.len()])
    }))
}

/// SRB2's `pic_t`: width, a zero byte, a mode byte, height, a spare word, then the rows. Mode 0 is
/// palette indices; 1 to 4 are grey, grey with alpha, RGB and RGBA, with that many channels.
pub(super) fn with_header(bytes: &[u8], decoder: Decoder) -> Option<Result<Picture, Damage>> {
    let ([width, format, height, _], rows) = split_header(bytes)?;
    let [0, mode @ 0..=4] = format.to_le_bytes() else { return None };
    let (size, channels) = (checked_size(width, height).ok()?, usize::from(mode.max(1)));
    let pixel = |pixel: &[u8]| match mode {
        0 => decoder.index(pixel[0]),
        _ => decoder.pixel(pixel),
    };
    (rows.len() == usize::from(size.0) * usize::from(size.1) * channels)
        .then(|| Ok(from_rows(decoder.size(width, height)?, rows, channels, pixel)))
}
