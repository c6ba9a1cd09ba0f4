//! Numbered slots for one kind of heap object.

/// A free slot holds the default value, so even a stale id is safe to look up.
#[derive(Clone, Default, Hash)]
pub(super) struct Arena<T> {
    pub slots: Vec<T>,
    /// The lowest is last.
    free: Vec<u32>,
}

impl<T: Default> Arena<T> {
    #[inline]
    pub fn add(&mut self, object: T) -> u32 {
        if let Some(id) = self.free.pop() {
            self.slots[id as usize] = object;
            return id;
        }
        self.slots.push(object);
        self.slots.len() as u32 - 1
    }

    /// What its free slots take, which a copy has too.
    pub fn unused_bytes(&self) -> usize {
        self.free.len() * (size_of::<T>() + size_of::<u32>())
    }

    /// Frees each slot that is not marked, and hands over what was in it.
    pub fn sweep(&mut self, marks: &[bool], mut freed: impl FnMut(T)) {
        self.free.clear();
        for (id, slot) in self.slots.iter_mut().enumerate().rev().filter(|&(id, _)| !marks[id]) {
            freed(std::mem::take(slot));
            self.free.push(id as u32);
        }
    }
}
