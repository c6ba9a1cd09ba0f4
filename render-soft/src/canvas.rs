//! The picture in palette indices, stored column by column.

use std::ops::Range;

use engine_core::render::Size;

use crate::kernels::BLOCK;

pub const CACHE_LINE: usize = 64;

/// Columns in a strip: one for each bit of the masks that track them.
pub const STRIP_WIDTH: usize = u128::BITS as usize;

/// A picture whose columns are contiguous, and padded so that a block may start in any row.
#[derive(Default)]
pub struct Canvas {
    width: usize,
    height: usize,
    stride: usize,
    /// The pixels, after the few bytes that bring them to the start of a cache line.
    memory: Vec<u8>,
    start: usize,
}

impl Canvas {
    /// Sets the size. The pixels are then undefined.
    pub fn resize(&mut self, size: Size) {
        (self.width, self.height) = (size.width() as usize, size.height() as usize);
        // An odd number of lines, so that neighbouring columns fall in different cache sets.
        self.stride = ((self.height + BLOCK).div_ceil(CACHE_LINE) | 1) * CACHE_LINE;
        self.memory.resize(self.width * self.stride + CACHE_LINE, 0);
        self.start = self.memory.as_ptr().addr().wrapping_neg() % CACHE_LINE;
    }

    pub fn size(&self) -> Size {
        Size::new(self.width as u32, self.height as u32)
    }

    pub fn is_empty(&self) -> bool {
        self.memory.is_empty()
    }

    pub fn memory_bytes(&self) -> usize {
        self.memory.capacity()
    }

    /// Column `x`, with its padding.
    #[inline]
    pub fn column(&self, x: usize) -> &[u8] {
        &self.memory[self.start + x * self.stride..][..self.stride]
    }

    /// The memory from pixel (`x`, `y`) on, and the distance from one column to the next.
    #[inline]
    pub fn pixels_from(&self, x: usize, y: usize) -> (&[u8], usize) {
        (&self.memory[self.start + x * self.stride + y..], self.stride)
    }

    pub fn strips(&mut self) -> impl Iterator<Item = Strip<'_>> + Send {
        let (height, stride) = (self.height, self.stride);
        let pixels = &mut self.memory[self.start..][..self.width * stride];
        let strips = pixels.chunks_mut(STRIP_WIDTH * stride).enumerate();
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

    /// Column `x` from row `y` down, and at least [`BLOCK`] bytes of padding.
    #[inline]
    pub fn column_from(&mut self, x: usize, y: usize) -> &mut [u8] {
        &mut self.pixels[x * self.stride + y..]
    }

    /// The block that starts in row `y` of each of `columns`.
    #[inline]
    pub fn blocks(
        &mut self,
        columns: Range<usize>,
        y: usize,
    ) -> impl Iterator<Item = &mut [u8; BLOCK]> {
        let pixels = &mut self.pixels[columns.start * self.stride..columns.end * self.stride];
        pixels
            .chunks_exact_mut(self.stride)
            .map(move |it| it[y..].first_chunk_mut().expect("it is padded"))
    }
}
