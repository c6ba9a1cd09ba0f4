//! The name of an object, which goes stale when the object is removed.

/// An object in a [`super::World`]. No id is used twice, even in a later level.
/// The default names no object.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct ObjectId {
    pub(super) serial: u32,
    pub(super) slot: u32,
}

impl ObjectId {
    /// Counts up with every object spawned.
    pub fn serial(self) -> u32 {
        self.serial
    }

    /// The number that [`ObjectId::from_parts`] needs beside the serial. It is used again.
    pub fn slot(self) -> u32 {
        self.slot
    }

    /// The id with this serial and this slot.
    pub fn from_parts(serial: u32, slot: u32) -> Self {
        Self { serial, slot }
    }
}
