//! Sprites in groups, so that a search can pass over those that are far from where it looks.

use std::ops::Deref;

use glam::DVec3;

use super::sprite::Extent;
use super::{Scene, Sprite};
use crate::graphics::Assets;

/// Objects that are neighbours in a list tend to be neighbours on the map.
const GROUP: usize = 16;

/// What is known of some neighbours in a [`SpriteList`], and of all that they have been.
///
/// For each of them its box holds twice the object's size, the light that it carries and, seen
/// from above, its picture and drop shadow.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct SpriteGroup {
    /// The lowest corner of the box.
    pub low: DVec3,
    /// The highest corner.
    pub high: DVec3,
    /// Heights that hold the pictures and drop shadows. The lower may be infinite.
    pub heights: [f64; 2],
    /// The greatest height or width of an object.
    pub largest: f64,
    /// Whether any carries a light.
    pub glows: bool,
}

impl SpriteGroup {
    const EMPTY: Self = Self {
        low: DVec3::INFINITY,
        high: DVec3::NEG_INFINITY,
        heights: [f64::INFINITY, f64::NEG_INFINITY],
        largest: 0.0,
        glows: false,
    };
}

/// A list of sprites that a [`Scene`] can search quickly. A plain slice gives the same picture.
#[derive(Debug, Default)]
pub struct SpriteList {
    sprites: Vec<Sprite>,
    /// One for each [`GROUP`] of them.
    groups: Vec<SpriteGroup>,
    /// One for each. A search that reads only these stays in the cache.
    extents: Vec<Extent>,
}

impl SpriteList {
    /// Empties it, and keeps its memory.
    pub fn clear(&mut self) {
        self.sprites.clear();
        self.groups.clear();
        self.extents.clear();
    }

    /// Adds a sprite whose pictures are in `assets`.
    #[inline]
    pub fn push(&mut self, sprite: Sprite, assets: &Assets) {
        if self.sprites.len().is_multiple_of(GROUP) {
            self.groups.push(SpriteGroup::EMPTY);
        }
        self.sprites.push(sprite);
        self.extents.push(Extent::default());
        self.enclose(self.sprites.len() - 1, assets);
    }

    /// Changes the sprite at `index`.
    #[inline]
    pub fn edit(&mut self, index: usize, assets: &Assets, edit: impl FnOnce(&mut Sprite)) {
        edit(&mut self.sprites[index]);
        self.enclose(index, assets);
    }

    /// Takes out the sprite at `index`. Those after it move down.
    pub fn remove(&mut self, index: usize, assets: &Assets) {
        self.sprites.remove(index);
        self.extents.remove(index);
        self.groups.truncate(self.sprites.len().div_ceil(GROUP));
        let lasts = (GROUP - 1..self.sprites.len()).step_by(GROUP);
        lasts.filter(|&moved| moved >= index).for_each(|moved| self.enclose(moved, assets));
    }

    #[inline]
    fn enclose(&mut self, index: usize, assets: &Assets) {
        let (sprite, group) = (&self.sprites[index], &mut self.groups[index / GROUP]);
        let glow = sprite.glow.map_or(0.0, |glow| {
            glow.radius.max(glow.corona_radius) + glow.offset.abs().element_sum()
        });
        let size = sprite.height.abs().max(2.0 * sprite.radius.abs());
        let extent = sprite.extent(assets);
        let reach = extent.circle.radius.max(size + glow.max(size));
        let [bottom, top] = extent.heights;
        self.extents[index] = extent;
        *group = SpriteGroup {
            low: group.low.min(sprite.position - reach),
            high: group.high.max(sprite.position + reach),
            heights: [group.heights[0].min(bottom), group.heights[1].max(top)],
            largest: group.largest.max(size),
            glows: group.glows || sprite.glow.is_some(),
        };
    }
}

impl Deref for SpriteList {
    type Target = [Sprite];

    fn deref(&self) -> &[Sprite] {
        &self.sprites
    }
}

impl<'a> Scene<'a> {
    /// Makes `list` the scene's sprites.
    pub fn set_sprites(&mut self, list: &'a SpriteList) {
        (self.sprites, self.sprite_list) = (list, Some(list));
    }

    /// The sprites with their indices, in order, less some groups that are not `wanted`.
    #[inline]
    pub fn sprites_where(
        &self,
        wanted: impl Fn(&SpriteGroup) -> bool,
    ) -> impl Iterator<Item = (usize, &'a Sprite)> {
        let (list, groups) = (self.list(), self.sprites.chunks(GROUP).enumerate());
        groups
            .filter(move |&(number, _)| list.is_none_or(|list| wanted(&list.groups[number])))
            .flat_map(|(number, group)| (number * GROUP..).zip(group))
    }

    #[inline]
    pub(super) fn sprite_extent(&self, index: usize) -> Extent {
        self.list().map_or_else(|| self.sprites[index].extent(self.assets), |it| it.extents[index])
    }

    /// The field of sprites may have been given another slice since the list was set.
    #[inline]
    fn list(&self) -> Option<&'a SpriteList> {
        self.sprite_list.filter(|list| std::ptr::eq(&list[..], self.sprites))
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;
    use proptest::test_runner::{Config, RngSeed, TestRunner};

    use super::*;
    use crate::load::MapBuilder;

    #[test]
    fn a_search_finds_every_sprite_after_moves_and_removals() {
        let (assets, level) = MapBuilder::room(512).build();
        let tree = assets.sprite_or_stand_in("TREE");
        let changes = prop::collection::vec((any::<usize>(), any::<Option<i16>>()), 0..20);

        let config = Config { rng_seed: RngSeed::Fixed(1), ..Config::default() };
        let outcome = TestRunner::new(config).run(&(21..90, changes), |(count, changes)| {
            let mut list = SpriteList::default();
            for x in (0..count).map(|index| 1000.0 * f64::from(index)) {
                list.push(Sprite::new(DVec3::X * x, MapBuilder::ROOM, tree, 0), &assets);
            }
            for (index, y) in changes {
                match (index % list.len(), y) {
                    (index, Some(y)) => list.edit(index, &assets, |it| it.position.y = y.into()),
                    (index, None) => list.remove(index, &assets),
                }
            }
            let mut scene = Scene::new(&level, &assets);
            scene.set_sprites(&list);

            for (index, &Sprite { position, .. }) in list.iter().enumerate() {
                let around = |it: &SpriteGroup| position.clamp(it.low, it.high) == position;
                prop_assert!(scene.sprites_where(around).any(|(found, _)| found == index));
            }
            prop_assert_eq!(scene.sprites_where(|_| false).count(), 0);
            scene.sprites = &list[1..];
            prop_assert_eq!(scene.sprites_where(|_| false).count(), list.len() - 1);
            Ok(())
        });
        outcome.unwrap();
    }
}
