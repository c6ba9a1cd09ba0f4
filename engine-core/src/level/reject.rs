//! The table of sectors that cannot see each other.

use std::sync::Arc;

use super::SectorId;
use crate::table::Id;

/// A bit for each viewer's sector and each target's, as in the `REJECT` lump.
#[derive(Clone, Debug, Default)]
pub(crate) struct Reject {
    bits: Arc<[u8]>,
    sectors: usize,
}

impl Reject {
    /// Whatever a short lump leaves out can be seen. Most node builders write only zeros.
    pub fn new(lump: &[u8], sectors: usize) -> Self {
        let used = lump.iter().rposition(|&byte| byte != 0).map_or(0, |last| last + 1);
        Self { bits: lump[..used].into(), sectors }
    }

    pub fn hides(&self, viewer: SectorId, target: SectorId) -> bool {
        let bit = viewer.index() * self.sectors + target.index();
        self.bits.get(bit / 8).is_some_and(|byte| byte >> (bit % 8) & 1 == 1)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn rows_are_viewers_and_are_not_padded() {
        let reject = Reject::new(&[0b0010_0000], 3);
        let hides = |viewer, target| reject.hides(SectorId(viewer), SectorId(target));
        assert_eq!([hides(1, 2), hides(2, 1), hides(2, 2)], [true, false, false]);
    }
}
