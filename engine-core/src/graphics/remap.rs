//! Tables that change each palette index into another.

use std::collections::HashMap;

use parking_lot::Mutex;

use super::RemapId;

/// The palette index that each index becomes.
pub type Remap = [u8; 256];

/// The table that changes nothing.
pub const IDENTITY: Remap = {
    let mut table = [0; 256];
    let mut index = 0;
    while index < 256 {
        table[index] = index as u8;
        index += 1;
    }
    table
};

/// A script can change a colour's ramp in every tic, and no table is ever dropped.
pub(super) const MAX_REMAPS: usize = 1 << 14;

/// The tables that have been asked for, each stored once.
#[derive(Debug, Default)]
pub(super) struct Remaps {
    tables: boxcar::Vec<Remap>,
    ids: Mutex<HashMap<Remap, RemapId>>,
}

impl Remaps {
    /// Gives nothing if the table is new and there is no room for it.
    pub fn id(&self, table: &Remap) -> Option<RemapId> {
        let mut ids = self.ids.lock();
        if !ids.contains_key(table) && ids.len() < MAX_REMAPS {
            ids.insert(*table, RemapId(self.tables.push(*table) as u32));
        }
        ids.get(table).copied()
    }

    #[inline]
    pub fn table(&self, id: RemapId) -> &Remap {
        self.tables.get(id.0 as usize).unwrap_or(&IDENTITY)
    }
}
