//! Numbered entries with names.

use std::collections::HashMap;
use std::hash::{Hash, Hasher};
use std::ops::{Index, IndexMut};
use std::rc::Rc;

use engine_core::table::Id;

/// A list whose entries are found by number or by name, in any letter case.
///
/// A number past the end reads as a blank entry, since scripts can store any number anywhere.
/// Clones share their entries until one of them is changed, which few tics do.
#[derive(Clone)]
pub struct Registry<I, T> {
    entries: Rc<Vec<T>>,
    names: Rc<Names<I>>,
    blank: T,
}

#[derive(Clone)]
struct Names<I> {
    by_number: Vec<Box<str>>,
    ids: HashMap<String, I>,
}

impl<I, T: Default> Default for Registry<I, T> {
    fn default() -> Self {
        let names = Names { by_number: Vec::new(), ids: HashMap::new() };
        Self { entries: Rc::default(), names: names.into(), blank: T::default() }
    }
}

impl<I, T: Hash> Hash for Registry<I, T> {
    fn hash<H: Hasher>(&self, state: &mut H) {
        (&self.entries, &self.names.by_number).hash(state);
    }
}

impl<I: Id, T: Clone + Default> Registry<I, T> {
    /// Names the next entry. A name that is in use goes on meaning its first entry.
    pub fn add(&mut self, name: &str) -> I {
        let id = I::from_index(self.named_count());
        self.slot(id);
        let names = Rc::make_mut(&mut self.names);
        names.by_number.push(name.into());
        names.ids.entry(name.to_ascii_uppercase()).or_insert(id);
        id
    }

    /// Makes an entry's name mean it, though an earlier entry has the same.
    pub(crate) fn give_name_to(&mut self, id: I) {
        let name = self.name(id).to_ascii_uppercase();
        Rc::make_mut(&mut self.names).ids.insert(name, id);
    }

    /// An entry to change, which need not have been named yet. The caller limits its number.
    pub(crate) fn slot(&mut self, id: I) -> &mut T {
        let entries = Rc::make_mut(&mut self.entries);
        entries.resize_with(entries.len().max(id.index() + 1), T::default);
        &mut entries[id.index()]
    }

    /// Keeps the names, but takes the entries of another, and `blank` for the rest.
    pub(crate) fn reset_to(&mut self, other: &Self, blank: T) {
        let count = std::mem::replace(&mut self.entries, other.entries.clone()).len();
        Rc::make_mut(&mut self.entries).resize(count, blank);
    }

    /// How many entries have names. Any after those are free slots that a mod has written to.
    pub fn named_count(&self) -> usize {
        self.names.by_number.len()
    }

    /// The entry called `name`.
    pub fn find(&self, name: &str) -> Option<I> {
        self.names.ids.get(&name.to_ascii_uppercase()).copied()
    }

    /// The entry called `name`, which is added if there is none.
    pub(crate) fn find_or_add(&mut self, name: &str) -> I {
        self.find(name).unwrap_or_else(|| self.add(name))
    }

    /// An entry's name; empty if there is no such entry.
    pub fn name(&self, id: I) -> &str {
        self.names.by_number.get(id.index()).map_or("", |name| name)
    }

    /// Every entry, by number.
    pub fn entries(&self) -> &[T] {
        &self.entries
    }
}

impl<I: Id, T> Index<I> for Registry<I, T> {
    type Output = T;

    #[inline]
    fn index(&self, id: I) -> &T {
        self.entries.get(id.index()).unwrap_or(&self.blank)
    }
}

/// Panics if there is no such entry.
impl<I: Id, T: Clone> IndexMut<I> for Registry<I, T> {
    fn index_mut(&mut self, id: I) -> &mut T {
        &mut Rc::make_mut(&mut self.entries)[id.index()]
    }
}
