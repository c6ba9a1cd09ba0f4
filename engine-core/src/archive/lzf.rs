//! LibLZF, the packing used by ZWADs.

use super::ArchiveFault;

/// Control bytes below this count literals; the rest begin a copy of earlier output.
const FIRST_COPY: u8 = 32;
/// A copy with this length in its control byte adds the next byte to it.
const LONG_COPY: usize = 7;

pub(super) fn unpack(packed: &[u8], size: u64) -> Result<Vec<u8>, ArchiveFault> {
    try_unpack(packed, size as usize).ok_or(ArchiveFault::BadPacking(size))
}

fn try_unpack(mut packed: &[u8], size: usize) -> Option<Vec<u8>> {
    let mut output = Vec::new();
    while let Some(&control) = packed.split_off_first() {
        if control < FIRST_COPY {
            output.extend(packed.split_off(..=usize::from(control))?);
        } else {
            let mut length = usize::from(control / FIRST_COPY);
            if length == LONG_COPY {
                length += usize::from(*packed.split_off_first()?);
            }
            let distance = u16::from_be_bytes([control % FIRST_COPY, *packed.split_off_first()?]);
            let start = output.len().checked_sub(usize::from(distance) + 1)?;
            // One byte at a time, since a copy may overlap its own output.
            (start..start + length + 2).for_each(|at| output.push(output[at]));
        }
        if output.len() > size {
            return None;
        }
    }
    (output.len() == size).then_some(output)
}
