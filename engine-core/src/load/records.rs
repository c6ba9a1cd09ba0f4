//! Little-endian fields.

use crate::math::{Fixed, FixedVec2};

/// Reads fields from the front of a record. Callers check its size: past the end all is zero.
pub(super) struct Fields<'a>(pub &'a [u8]);

/// The whole records of `size` bytes in a lump.
pub(super) fn records(lump: &[u8], size: usize) -> impl ExactSizeIterator<Item = Fields<'_>> {
    lump.chunks_exact(size).map(Fields)
}

impl Fields<'_> {
    #[inline]
    pub fn bytes<const N: usize>(&mut self) -> [u8; N] {
        let (field, rest) = self.0.split_first_chunk().unwrap_or((&[0; N], &[]));
        self.0 = rest;
        *field
    }

    pub fn u16(&mut self) -> u16 {
        u16::from_le_bytes(self.bytes())
    }

    pub fn i16(&mut self) -> i16 {
        self.u16() as i16
    }

    pub fn u32(&mut self) -> u32 {
        u32::from_le_bytes(self.bytes())
    }

    /// A length in whole units.
    pub fn units(&mut self) -> Fixed {
        Fixed::from_int(self.i16().into())
    }

    /// A point in whole units.
    pub fn point(&mut self) -> FixedVec2 {
        FixedVec2::new(self.units(), self.units())
    }

    /// A point in 16.16.
    pub fn exact_point(&mut self) -> FixedVec2 {
        FixedVec2::new(Fixed::from_raw(self.u32() as i32), Fixed::from_raw(self.u32() as i32))
    }
}
