//! The numbers by which specials name sectors, lines and things.

use std::sync::Arc;

use std::collections::BTreeSet;

use super::{Level, LineId, SectorId, ThingId};
use crate::table::{Id, Table};

/// A tag. 0 is a tag like any other, and searching for -1 finds everything.
pub type Tag = i16;

const ANY: Tag = -1;

/// The tags of one sector, line or thing. There is always a first; untagged means tag 0.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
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

/// [`Tags::add`] for each, but quick however many there are.
impl Extend<Tag> for Tags {
    fn extend<I: IntoIterator<Item = Tag>>(&mut self, tags: I) {
        let mut known = BTreeSet::from_iter(self.iter());
        self.more.extend(tags.into_iter().filter(|&tag| known.insert(tag)));
    }
}

impl From<Tag> for Tags {
    fn from(first: Tag) -> Self {
        Self { first, more: Vec::new() }
    }
}

/// Every pair of a tag and its owner, sorted.
#[derive(Clone, Debug, Default)]
pub(super) struct TagIndex<I>(Arc<Vec<(Tag, I)>>);

impl<I: Id + Ord> TagIndex<I> {
    fn new<T>(table: &Table<I, T>, tags_of: impl Fn(&T) -> &Tags) -> Self {
        let mut pairs = Vec::from_iter(table.ids().map(|id| (ANY, id)));
        for (id, owner) in table.entries() {
            pairs.extend(tags_of(owner).iter().filter(|&tag| tag != ANY).map(|tag| (tag, id)));
        }
        pairs.sort();
        pairs.dedup();
        Self(pairs.into())
    }

    fn find(&self, tag: Tag) -> impl Iterator<Item = I> + Clone {
        let start = self.0.partition_point(|pair| pair.0 < tag);
        self.0[start..].iter().take_while(move |pair| pair.0 == tag).map(|pair| pair.1)
    }

    fn replace(&mut self, id: I, old: &Tags, new: &Tags) {
        for tag in old.iter().filter(|&tag| tag != ANY) {
            if let Ok(position) = self.0.binary_search(&(tag, id)) {
                Arc::make_mut(&mut self.0).remove(position);
            }
        }
        for tag in new.iter() {
            if let Err(position) = self.0.binary_search(&(tag, id)) {
                Arc::make_mut(&mut self.0).insert(position, (tag, id));
            }
        }
    }
}

impl Level {
    /// The sectors that `tag` names, in index order.
    pub fn tagged_sectors(&self, tag: Tag) -> impl Iterator<Item = SectorId> + Clone {
        self.sector_tags.find(tag)
    }

    /// The same, for the specials in which tag 0 means the front sector of their own line.
    pub fn tagged_or_front_sector(&self, line: LineId, tag: Tag) -> Vec<SectorId> {
        if tag == 0 {
            vec![self.lines[line].front_sector]
        } else {
            self.tagged_sectors(tag).collect()
        }
    }

    /// The lines that `tag` names, in index order.
    pub fn tagged_lines(&self, tag: Tag) -> impl Iterator<Item = LineId> + Clone {
        self.line_tags.find(tag)
    }

    /// The things that `tag` names, in index order.
    pub fn tagged_things(&self, tag: Tag) -> impl Iterator<Item = ThingId> + Clone {
        self.thing_tags.find(tag)
    }

    /// The lines that `tag` names and that have the special `number`, in index order.
    pub fn tagged_specials(&self, tag: Tag, number: i16) -> impl Iterator<Item = LineId> {
        self.tagged_lines(tag).filter(move |&id| self.lines[id].special.number == number)
    }

    /// Changes a sector's tags. Searches do not notice a change made in any other way.
    pub fn retag_sector(&mut self, sector: SectorId, change: impl FnOnce(&mut Tags)) {
        let tags = &mut self.sectors[sector].tags;
        let old = tags.clone();
        change(tags);
        self.sector_tags.replace(sector, &old, tags);
    }

    /// Replaces a sector's first tag. In a binary map that is also the tag that the sector triggers.
    #[doc(alias = "Tag_SectorFSet")]
    pub fn set_first_tag(&mut self, id: SectorId, tag: Tag) {
        let sector = &mut self.sectors[id];
        if self.binary && sector.tags.first != tag && (1..=7).contains(&sector.binary_section(2)) {
            sector.trigger_tag = tag;
        }
        self.retag_sector(id, |tags| tags.first = tag);
    }

    /// Prepares the searches above.
    pub(crate) fn index_tags(&mut self) {
        self.sector_tags = TagIndex::new(&self.sectors, |sector| &sector.tags);
        self.line_tags = TagIndex::new(&self.lines, |line| &line.tags);
        self.thing_tags = TagIndex::new(&self.things, |thing| &thing.tags);
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::level::Sector;

    fn level_with_sectors_tagged(tags: &[Tag]) -> Level {
        let sectors = tags.iter().map(|&tag| Sector { tags: tag.into(), ..Sector::default() });
        let mut level = Level { sectors: sectors.collect(), ..Level::default() };
        level.index_tags();
        level
    }

    fn found(level: &Level, tag: Tag) -> Vec<u32> {
        level.tagged_sectors(tag).map(|id| id.0).collect()
    }

    #[test]
    fn zero_is_an_ordinary_tag_and_minus_one_finds_everything() {
        let level = level_with_sectors_tagged(&[0, 7, -1, 0]);
        assert_eq!(found(&level, 0), [0, 3]);
        assert_eq!(found(&level, -1), [0, 1, 2, 3]);
    }

    #[test]
    fn a_retagged_sector_is_found_in_index_order() {
        let mut level = level_with_sectors_tagged(&[5, 7, 7]);

        level.retag_sector(SectorId(0), |tags| tags.first = 7);

        assert_eq!(found(&level, 5), [0; 0]);
        assert_eq!(found(&level, 7), [0, 1, 2]);
    }
}
