//! Objects behind ids that go stale.

use std::hash::{Hash, Hasher};

use super::{Object, ObjectId};

/// The id is checked before each use, so it is next to the object's most used fields.
#[derive(Clone, Debug, Hash)]
#[repr(C)]
struct Slot {
    id: ObjectId,
    removed: bool,
    object: Object,
}

/// A removed object keeps its slot until the next sweep, so code that is part-way through a move
/// can still read it.
#[derive(Clone, Debug, Default)]
pub(super) struct Store {
    slots: Vec<Slot>,
    removed: Vec<u32>,
    free: Vec<u32>,
    spawned: u32,
    /// Counts every chance that there has been to change an object.
    pub(super) edits: u64,
}

impl Store {
    /// An empty store in which this one's ids are stale.
    pub(super) fn successor(&self) -> Self {
        Self { spawned: self.spawned, edits: self.edits + 1, ..Self::default() }
    }

    pub(super) fn restore(&mut self, saved: &Self) {
        let Self { slots, removed, free, spawned, edits: _ } = saved;
        self.slots.clone_from(slots);
        self.removed.clone_from(removed);
        self.free.clone_from(free);
        (self.spawned, self.edits) = (*spawned, self.edits + 1);
    }

    pub(super) fn bytes(&self) -> usize {
        size_of_val(&*self.slots) + size_of_val(&*self.free)
    }

    pub(super) fn insert(&mut self, object: Object) -> ObjectId {
        self.edits += 1;
        self.spawned = self.spawned.wrapping_add(1);
        let slot = self.free.pop().unwrap_or(self.slots.len() as u32);
        let id = ObjectId { serial: self.spawned, slot };
        let entry = Slot { id, removed: false, object };
        match self.slots.get_mut(slot as usize) {
            Some(old) => *old = entry,
            None => self.slots.push(entry),
        }
        id
    }

    pub(super) fn remove(&mut self, id: ObjectId) {
        self.edits += 1;
        self.slots[id.slot as usize].removed = true;
        self.removed.push(id.slot);
    }

    /// Frees the slots of removed objects, and says whether there were any.
    pub(super) fn sweep(&mut self) -> bool {
        let any = !self.removed.is_empty();
        self.free.append(&mut self.removed);
        any
    }

    #[inline]
    pub(super) fn contains(&self, id: ObjectId) -> bool {
        self.slots.get(id.slot as usize).is_some_and(|slot| slot.id == id && !slot.removed)
    }

    #[inline]
    pub(super) fn at(&self, id: ObjectId) -> &Object {
        let slot = &self.slots[id.slot as usize];
        debug_assert_eq!(slot.id, id, "an id kept from an earlier tic needs `World::get`");
        &slot.object
    }

    #[inline]
    pub(super) fn at_mut(&mut self, id: ObjectId) -> &mut Object {
        self.edits += 1;
        let slot = &mut self.slots[id.slot as usize];
        debug_assert_eq!(slot.id, id, "an id kept from an earlier tic needs `World::get`");
        &mut slot.object
    }

    pub(super) fn len(&self) -> usize {
        self.slots.len() - self.free.len()
    }

    pub(super) fn iter(&self) -> impl Iterator<Item = (ObjectId, &Object)> {
        self.slots.iter().filter(|slot| !slot.removed).map(|slot| (slot.id, &slot.object))
    }

    pub(super) fn iter_mut(&mut self) -> impl Iterator<Item = &mut Object> {
        self.edits += 1;
        self.slots.iter_mut().map(|slot| &mut slot.object)
    }
}

impl Hash for Store {
    fn hash<H: Hasher>(&self, state: &mut H) {
        let Self { slots, removed, free, spawned, edits: _ } = self;
        (slots, removed, free, spawned).hash(state);
    }
}
