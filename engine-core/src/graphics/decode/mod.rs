//! Turns the bytes of a lump into a [`Picture`]. The content tells the format, never the name.

mod patch;
mod png;
mod raw;

use super::budget::{PixelBudget, Spent};
use super::{Colours, HOLE, MAX_PICTURE_AREA, MAX_PICTURE_SIDE, Picture};
use crate::frame::Frame;

/// Why a lump is not a picture.
#[derive(Debug, thiserror::Error)]
pub(super) enum Damage {
    #[error(
        "it is {0} by {1} pixels, but a picture has from 1 to {MAX_PICTURE_SIDE} on each side \
         and at most {MAX_PICTURE_AREA} in all"
    )]
    Size(i64, i64),
    #[error("{0} is not supported; save it as PNG")]
    Unsupported(&'static str),
    #[error("it is too short to be a picture")]
    TooShort,
    #[error("it is neither a PNG nor a patch, whose column {0} would lie outside the lump")]
    Column(usize),
    #[error("the PNG is damaged: {0}")]
    Png(#[from] ::png::DecodingError),
    #[error(transparent)]
    Unreadable(#[from] std::io::Error),
    #[error(transparent)]
    Spent(#[from] Spent),
}

/// The colours that pictures are decoded into.
#[derive(Clone, Copy)]
pub(super) struct Decoder<'a> {
    colours: &'a Colours,
    budget: &'a PixelBudget,
    /// What a painted pixel of index 255 becomes.
    painted_hole: u8,
}

impl<'a> Decoder<'a> {
    /// In Doom's palette 255 is a colour like any other, so there it gives way to the nearest.
    pub fn new(colours: &'a Colours, budget: &'a PixelBudget, is_doom: bool) -> Self {
        let last = colours.palette(0)[usize::from(HOLE)];
        Self {
            colours,
            budget,
            painted_hole: if is_doom { colours.nearest_solid(last) } else { HOLE },
        }
    }

    /// A PNG, a Doom patch or a raw picture with a header.
    pub fn patch(self, bytes: &[u8]) -> Result<Picture, Damage> {
        if png::is_png(bytes) {
            return png::decode(bytes, self);
        }
        // A raw picture's exact length gives it away. One that starts with zeros is a valid patch too.
        let picture = raw::with_header(bytes, self).unwrap_or_else(|| patch::decode(bytes, self));
        picture.map_err(|damage| unsupported_format(bytes).unwrap_or(damage))
    }

    /// A PNG or a raw square.
    pub fn flat(self, bytes: &[u8]) -> Result<Picture, Damage> {
        if png::is_png(bytes) {
            return png::decode(bytes, self);
        }
        // A raw flat may begin with any bytes, but its length is that of a square.
        let is_square = bytes.len().is_power_of_two() && bytes.len().ilog2().is_multiple_of(2);
        unsupported_format(bytes)
            .filter(|_| !is_square)
            .map_or_else(|| raw::square(bytes, self), Err)
    }

    /// A PNG in its own colours.
    pub fn true_colour(self, bytes: &[u8]) -> Result<Frame, Damage> {
        unsupported_format(bytes).map_or_else(|| png::size(bytes, self), Err)?;
        Ok(Frame::decode(std::io::Cursor::new(bytes))?)
    }

    /// The size of a picture that is about to be made, if it is within the limits.
    pub fn size(self, width: impl Into<i64>, height: impl Into<i64>) -> Result<(u16, u16), Damage> {
        let (width, height) = checked_size(width, height)?;
        self.budget.spend(usize::from(width) * usize::from(height))?;
        Ok((width, height))
    }

    #[inline]
    fn index(self, index: u8) -> u8 {
        if index == HOLE { self.painted_hole } else { index }
    }

    /// A pixel of 1 to 4 channels: grey, grey and alpha, RGB or RGBA. Only alpha 0 is a hole.
    fn pixel(self, channels: &[u8]) -> u8 {
        match *channels {
            [grey] | [grey, 1..=255] => self.index(self.colours.nearest([grey; 3])),
            [r, g, b] | [r, g, b, 1..=255] => self.index(self.colours.nearest([r, g, b])),
            _ => HOLE,
        }
    }
}

/// The fault of a picture that is in a well-known format which SRB2 cannot read either.
fn unsupported_format(bytes: &[u8]) -> Option<Damage> {
    Some(Damage::Unsupported(match bytes {
        [0xFF, 0xD8, 0xFF, ..] => "JPEG",
        [b'G', b'I', b'F', b'8', ..] => "GIF",
        [b'B', b'M', _, _, _, _, 0, 0, 0, 0, ..] => "BMP",
        [b'I', b'I', b'*', 0, ..] | [b'M', b'M', 0, b'*', ..] => "TIFF",
        [b'8', b'B', b'P', b'S', ..] => "PSD",
        [b'R', b'I', b'F', b'F', _, _, _, _, b'W', b'E', b'B', b'P', ..] => "WebP",
        _ => return None,
    }))
}

fn checked_size(width: impl Into<i64>, height: impl Into<i64>) -> Result<(u16, u16), Damage> {
    let (width, height) = (width.into(), height.into());
    let sides = 1..=i64::from(MAX_PICTURE_SIDE);
    if sides.contains(&width)
        && sides.contains(&height)
        && width * height <= MAX_PICTURE_AREA.into()
    {
        Ok((width as u16, height as u16))
    } else {
        Err(Damage::Size(width, height))
    }
}

/// A picture from rows of pixels that are `channels` bytes each.
fn from_rows(
    (width, height): (u16, u16),
    bytes: &[u8],
    channels: usize,
    pixel: impl Fn(&[u8]) -> u8,
) -> Picture {
    Picture::from_fn(width, height, |x, y| {
        let at = usize::from(y) * usize::from(width) + usize::from(x);
        pixel(&bytes[at * channels..][..channels])
    })
}

/// The four 16-bit numbers that start a patch or a raw picture, and the rest.
fn split_header(bytes: &[u8]) -> Option<([i16; 4], &[u8])> {
    let (header, rest) = bytes.split_first_chunk::<8>()?;
    Some(([0, 2, 4, 6].map(|at| i16::from_le_bytes([header[at], header[at + 1]])), rest))
}
