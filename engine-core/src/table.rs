//! Flat vectors behind typed ids.

use std::hash::{Hash, Hasher};
use std::marker::PhantomData;
use std::ops::{Deref, Index, IndexMut};
use std::sync::atomic::{AtomicU64, Ordering};

/// The position of an entry in a [`Table`].
pub trait Id: Copy {
    /// The id of the entry at `index`.
    fn from_index(index: usize) -> Self;

    /// The entry's position, from 0.
    fn index(self) -> usize;
}

macro_rules! plain_ids {
    ($($integer:ty),+) => {$(
        impl Id for $integer {
            fn from_index(index: usize) -> Self {
                index as Self
            }

            fn index(self) -> usize {
                self as usize
            }
        }
    )+};
}

plain_ids!(u8, u16, u32);

/// Declares id types.
#[macro_export]
#[doc(hidden)]
macro_rules! ids {
    ($($(#[$doc:meta])* $name:ident $(hashed as $wide:ty)?;)+) => {$(
        $(#[$doc])*
        #[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
        pub struct $name(pub u32);

        impl std::hash::Hash for $name {
            #[inline]
            fn hash<H: std::hash::Hasher>(&self, state: &mut H) {
                std::hash::Hash::hash(&(self.0 $(as $wide)?), state);
            }
        }

        impl $crate::table::Id for $name {
            #[inline]
            fn from_index(index: usize) -> Self {
                Self(index as u32)
            }

            #[inline]
            fn index(self) -> usize {
                self.0 as usize
            }
        }

        impl std::fmt::Display for $name {
            fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
                self.0.fmt(f)
            }
        }
    )+};
}
pub(crate) use ids;

/// Entries per block of change stamps. A search for changes skips untouched blocks whole.
const BLOCK: usize = 64;

/// A vector indexed by `I`, which remembers when each entry was last borrowed mutably.
///
/// That is how renderers follow a moving level: whatever changes a sector, it is found by
/// [`Table::changed_since`] and nobody has to announce it. The table derefs to a slice for reading.
#[derive(Debug)]
pub struct Table<I, T> {
    entries: Vec<T>,
    entry_stamps: Vec<u64>,
    block_stamps: Vec<u64>,
    revision: Revision,
    id: PhantomData<I>,
}

/// A moment in the life of one table. The default is before every table's beginning.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Revision {
    table: u64,
    stamp: u64,
}

impl Revision {
    fn of_new_table() -> Self {
        static TABLES: AtomicU64 = AtomicU64::new(1);
        Self { table: TABLES.fetch_add(1, Ordering::Relaxed), stamp: 1 }
    }

    /// Whether both revisions come from one table. A clone counts as another table.
    pub fn same_table(self, other: Self) -> bool {
        self.table == other.table
    }
}

impl<I: Id, T> Table<I, T> {
    /// Appends an entry.
    pub fn push(&mut self, entry: T) -> I {
        let index = self.entries.len();
        self.entries.push(entry);
        self.entry_stamps.push(0);
        self.block_stamps.resize(index / BLOCK + 1, 0);
        self.stamp(index);
        I::from_index(index)
    }

    /// The id for `index`, if there is such an entry.
    pub fn id(&self, index: usize) -> Option<I> {
        (index < self.len()).then(|| I::from_index(index))
    }

    /// Every id, in order. The iterator does not borrow the table.
    pub fn ids(&self) -> impl DoubleEndedIterator<Item = I> + ExactSizeIterator + use<I, T> {
        (0..self.len()).map(I::from_index)
    }

    /// Every entry with its id.
    pub fn entries(&self) -> impl DoubleEndedIterator<Item = (I, &T)> {
        self.ids().zip(&self.entries)
    }

    /// The present moment, to pass to [`Table::changed_since`] later.
    pub fn revision(&self) -> Revision {
        self.revision
    }

    /// The entries added or borrowed mutably after `then`: all of them if it is another table's.
    pub fn changed_since(&self, then: Revision) -> impl Iterator<Item = I> {
        let stamp = if then.same_table(self.revision) { then.stamp } else { 0 };
        (0..self.block_stamps.len())
            .filter(move |&block| self.block_stamps[block] > stamp)
            .flat_map(|block| block * BLOCK..self.len().min((block + 1) * BLOCK))
            .filter(move |&index| self.entry_stamps[index] > stamp)
            .map(I::from_index)
    }

    #[inline]
    fn stamp(&mut self, index: usize) {
        self.revision.stamp += 1;
        self.entry_stamps[index] = self.revision.stamp;
        self.block_stamps[index / BLOCK] = self.revision.stamp;
    }
}

/// The entries of a table that may differ from those of the one that it was cloned from.
#[derive(Clone, Debug)]
pub(crate) struct Changes<T> {
    len: usize,
    /// In order of index.
    entries: Vec<(usize, T)>,
}

impl<T> Changes<T> {
    pub fn none(original: &[T]) -> Self {
        Self { len: original.len(), entries: Vec::new() }
    }

    pub fn bytes(&self) -> usize {
        size_of_val(&*self.entries)
    }
}

impl<I: Id, T: Clone + Hash> Table<I, T> {
    /// The entries that have been added or borrowed mutably since the table was made.
    fn touched(&self) -> impl Iterator<Item = usize> {
        self.changed_since(Revision { stamp: 1, ..self.revision }).map(I::index)
    }

    pub(crate) fn changes(&self) -> Changes<T> {
        let entries = self.touched().map(|index| (index, self.entries[index].clone()));
        Changes { len: self.len(), entries: entries.collect() }
    }

    /// Becomes `original`, of which it is a clone, with `changes`.
    pub(crate) fn restore(&mut self, original: &Self, changes: &Changes<T>) {
        self.entries.truncate(changes.len);
        self.entry_stamps.truncate(changes.len);
        self.block_stamps.truncate(changes.len.div_ceil(BLOCK));
        let is_saved = |index| changes.entries.binary_search_by_key(&index, |it| it.0).is_ok();
        let unsaved = Vec::from_iter(self.touched().filter(|&index| !is_saved(index)));
        let unsaved = unsaved.into_iter().map(|index| (index, &original.entries[index]));
        for (index, entry) in unsaved.chain(changes.entries.iter().map(|(index, it)| (*index, it)))
        {
            if index < self.len() {
                self[I::from_index(index)].clone_from(entry);
            } else {
                self.push(entry.clone());
            }
        }
    }

    /// Hashes the entries that differ from `original`, of which it is a clone.
    pub(crate) fn hash_changes(&self, original: &Self, state: &mut impl Hasher) {
        let digest = |entry: &T| {
            let mut hasher = fnv::FnvHasher::default();
            entry.hash(&mut hasher);
            hasher.finish()
        };
        for index in self.touched() {
            let now = &self.entries[index];
            if original.get(index).map(digest) != Some(digest(now)) {
                (index, now).hash(state);
            }
        }
        self.len().hash(state);
    }
}

impl<I, T> From<Vec<T>> for Table<I, T> {
    fn from(entries: Vec<T>) -> Self {
        let revision = Revision::of_new_table();
        Self {
            entry_stamps: vec![revision.stamp; entries.len()],
            block_stamps: vec![revision.stamp; entries.len().div_ceil(BLOCK)],
            entries,
            revision,
            id: PhantomData,
        }
    }
}

impl<I, T> FromIterator<T> for Table<I, T> {
    fn from_iter<E: IntoIterator<Item = T>>(entries: E) -> Self {
        Vec::from_iter(entries).into()
    }
}

impl<I, T> Default for Table<I, T> {
    fn default() -> Self {
        Vec::new().into()
    }
}

impl<I, T: Clone> Clone for Table<I, T> {
    fn clone(&self) -> Self {
        self.entries.clone().into()
    }
}

impl<I, T> Deref for Table<I, T> {
    type Target = [T];

    fn deref(&self) -> &[T] {
        &self.entries
    }
}

impl<I: Id, T> Index<I> for Table<I, T> {
    type Output = T;

    #[inline]
    fn index(&self, id: I) -> &T {
        &self.entries[id.index()]
    }
}

impl<I: Id, T> IndexMut<I> for Table<I, T> {
    #[inline]
    fn index_mut(&mut self, id: I) -> &mut T {
        self.stamp(id.index());
        &mut self.entries[id.index()]
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    ids! { Row; }

    #[test]
    fn only_written_and_added_entries_count_as_changed() {
        let mut table: Table<Row, u32> = (0..200).collect();
        let then = table.revision();

        table[Row(130)] = table[Row(5)];
        table.push(0);

        assert_eq!(Vec::from_iter(table.changed_since(then)), [Row(130), Row(200)]);
        assert_eq!(table.changed_since(table.revision()).count(), 0);
    }

    #[test]
    fn a_clone_is_new_to_those_who_watched_the_original() {
        let table: Table<Row, u32> = (0..3).collect();
        assert_eq!(table.clone().changed_since(table.revision()).count(), 3);
    }
}
