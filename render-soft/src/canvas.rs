//! The picture in palette indices, stored column by column.

use engine_core::render::Size;

/// Columns in a strip: one for each bit of the masks that track them.
pub const STRIP_WIDTH: usize = u128::BITS as usize;

/// A picture whose columns are contiguous, and padded to whole blocks for transposing.
#[derive(Default)]
pub struct Canvas {
    width: usize,
    height: usize,
    stride: usize,
    pixels: Vec<u8>,
}

impl Canvas {
    /// Sets the size. The pixels are then anything.
    pub fn resize(&mut self, size: Size) {
        const CACHE_LINE: usize = 64;
        (self.width, self.height) = (size.width() as usize, size.height() as usize);
        // An odd number of lines, so that neighbouring columns fall in different cache sets.
        self.stride = (self.height.div_ceil(CACHE_LINE) | 1) * CACHE_LINE;
        self.pixels.resize(self.width * self.stride, 0);
    }

    pub fn size(&self) -> Size {
        Size::new(self.width as u32, self.height as u32)
    }

    pub fn is_empty(&self) -> bool {
        self.pixels.is_empty()
    }

    /// Column `x`, with its padding.
    #[inline]
    pub fn column(&self, x: usize) -> &[u8] {
        &self.pixels[x * self.stride..][..self.stride]
    }

    pub fn strips(&mut self) -> impl Iterator<Item = Strip<'_>> + Send {
        let (height, stride) = (self.height, self.stride);
        let strips = self.pixels.chunks_mut(STRIP_WIDTH * stride).enumerate();
        strips.map(move |(index, pixels)| Strip {
            left: index * STRIP_WIDTH,
            height,
            stride,
            pixels,
        })
    }
}

/// Neighbouring columns of a canvas, which one thread draws.
pub struct Strip<'a> {
    /// The canvas column of the strip's first.
    pub left: usize,
    pub height: usize,
    stride: usize,
    pixels: &'a mut [u8],
}

impl Strip<'_> {
    pub fn width(&self) -> usize {
        self.pixels.len() / self.stride
    }

    /// Column `x` of the strip.
    #[inline]
    pub fn column(&mut self, x: usize) -> &mut [u8] {
        &mut self.pixels[x * self.stride..][..self.height]
    }
}
