//! Decoded pictures.

/// The palette index that is see-through wherever holes are drawn.
pub const HOLE: u8 = 255;

/// The greatest width or height of a picture in a file.
pub const MAX_PICTURE_SIDE: u32 = i16::MAX as u32;
/// The most pixels of a picture in a file.
pub const MAX_PICTURE_AREA: u32 = 8192 * 8192;

/// A paletted picture, stored column by column. It is never empty.
///
/// Textures, flats, patches and sprites all decode to this.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Picture {
    width: u16,
    height: u16,
    origin: [i16; 2],
    has_holes: bool,
    pixels: Box<[u8]>,
}

impl Picture {
    /// A picture whose pixel at each x, y comes from `pixel`. A size of 0 counts as 1.
    pub fn from_fn(width: u16, height: u16, mut pixel: impl FnMut(u16, u16) -> u8) -> Self {
        let (width, height) = (width.max(1), height.max(1));
        let mut pixels = Vec::with_capacity(usize::from(width) * usize::from(height));
        for x in 0..width {
            pixels.extend((0..height).map(|y| pixel(x, y)));
        }
        Self::from_columns(width, height, pixels)
    }

    pub(super) fn from_columns(width: u16, height: u16, pixels: Vec<u8>) -> Self {
        debug_assert_eq!(pixels.len(), usize::from(width) * usize::from(height));
        let has_holes = pixels.contains(&HOLE);
        Self { width, height, origin: [0, 0], has_holes, pixels: pixels.into() }
    }

    /// The same picture, anchored `left` pixels from its left edge and `top` from its top.
    pub(crate) fn with_origin(self, left: i16, top: i16) -> Self {
        Self { origin: [left, top], ..self }
    }

    /// The number of columns.
    #[inline]
    pub fn width(&self) -> u16 {
        self.width
    }

    /// The number of rows.
    #[inline]
    pub fn height(&self) -> u16 {
        self.height
    }

    /// The anchor of a sprite or graphic: pixels from the left edge, and from the top.
    pub fn origin(&self) -> [i16; 2] {
        self.origin
    }

    /// Whether any pixel is [`HOLE`].
    #[inline]
    pub fn has_holes(&self) -> bool {
        self.has_holes
    }

    /// Every pixel: the first column from the top down, then the second.
    #[inline]
    pub fn pixels(&self) -> &[u8] {
        &self.pixels
    }

    /// Column `x`, from the top down.
    #[inline]
    pub fn column(&self, x: u16) -> &[u8] {
        let height = usize::from(self.height);
        &self.pixels[usize::from(x) * height..][..height]
    }
}
