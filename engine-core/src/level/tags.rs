//! The numbers by which specials name sectors, lines and things.

use super::{Level, LineId, SectorId, ThingId};

/// A tag. 0 is a tag like any other, and searching for -1 finds everything.
pub type Tag = i16;

const ANY: Tag = -1;

/// The tags of one sector, line or thing. There is always a first; untagged means tag 0.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Tags {
    /// The main tag.
    pub first: Tag,
    more: Vec<Tag>,
}

impl Tags {
    /// Every tag, the main one first.
    pub fn iter(&self) -> impl Iterator<Item = Tag> {
        [self.first].into_iter().chain(self.more.iter().copied())
    }

    /// Whether `tag` is in the list.
    pub fn contains(&self, tag: Tag) -> bool {
        self.first == tag || self.more.contains(&tag)
    }

    /// Whether a search for `tag` finds the owner.
    pub fn matches(&self, tag: Tag) -> bool {
        tag == ANY || self.contains(tag)
    }

    /// Adds a tag, unless it is there already.
    pub fn add(&mut self, tag: Tag) {
        if !self.contains(tag) {
            self.more.push(tag);
        }
    }

    /// Takes a tag out. The next one becomes the first, or 0 if none is left.
    pub fn remove(&mut self, tag: Tag) {
        self.more.retain(|&other| other != tag);
        if self.first == tag {
            self.first = if self.more.is_empty() { 0 } else { self.more.remove(0) };
        }
    }
}

impl From<Tag> for Tags {
    fn from(first: Tag) -> Self {
        Self { first, more: Vec::new() }
    }
}

impl Level {
    /// The sectors that `tag` names, in index order.
    pub fn tagged_sectors(&self, tag: Tag) -> impl Iterator<Item = SectorId> {
        self.sectors.ids().filter(move |&id| self.sectors[id].tags.matches(tag))
    }

    /// The lines that `tag` names, in index order.
    pub fn tagged_lines(&self, tag: Tag) -> impl Iterator<Item = LineId> {
        self.lines.ids().filter(move |&id| self.lines[id].tags.matches(tag))
    }

    /// The things that `tag` names, in index order.
    pub fn tagged_things(&self, tag: Tag) -> impl Iterator<Item = ThingId> {
        self.things.ids().filter(move |&id| self.things[id].tags.matches(tag))
    }
}
