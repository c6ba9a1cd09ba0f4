//! Sprites in groups, so that a search can pass over those that are far from where it looks.

use std::ops::Deref;

use glam::DVec3;

use super::{Scene, Sprite};
use crate::graphics::Assets;

/// Objects that are neighbours in a list tend to be neighbours on the map.
const GROUP: usize = 16;

/// The lowest and the highest corner of a box.
type Corners = [DVec3; 2];

const NOWHERE: Corners = [DVec3::INFINITY, DVec3::NEG_INFINITY];

/// A list of sprites that a [`Scene`] can search quickly. A plain slice gives the same picture.
#[derive(Debug, Default)]
pub struct SpriteList {
    sprites: Vec<Sprite>,
    /// A box round each [`GROUP`] of them, and everywhere that they have been.
    boxes: Vec<Corners>,
}

impl SpriteList {
    /// Empties it, and keeps its memory.
    pub fn clear(&mut self) {
        self.sprites.clear();
        self.boxes.clear();
    }

    /// Adds a sprite whose pictures are in `assets`.
    #[inline]
    pub fn push(&mut self, sprite: Sprite, assets: &Assets) {
        if self.sprites.len().is_multiple_of(GROUP) {
            self.boxes.push(NOWHERE);
        }
        self.sprites.push(sprite);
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
        self.boxes.truncate(self.sprites.len().div_ceil(GROUP));
        let lasts = (GROUP - 1..self.sprites.len()).step_by(GROUP);
        lasts.filter(|&moved| moved >= index).for_each(|moved| self.enclose(moved, assets));
    }

    #[inline]
    fn enclose(&mut self, index: usize, assets: &Assets) {
        let (sprite, [low, high]) = (&self.sprites[index], &mut self.boxes[index / GROUP]);
        let glow = sprite.glow.map_or(0.0, |glow| {
            glow.radius.max(glow.corona_radius) + glow.offset.abs().element_sum()
        });
        let size = sprite.height.abs().max(2.0 * sprite.radius.abs());
        let reach = sprite.reach(assets).max(size + glow.max(size));
        (*low, *high) = (low.min(sprite.position - reach), high.max(sprite.position + reach));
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

    /// The sprites with their indices, in order, less some groups whose box is not `wanted`.
    ///
    /// A box is given by its lowest and highest corners. For each of its sprites it holds twice the
    /// object's size, the light that it carries and, seen from above, its picture and drop shadow.
    #[inline]
    pub fn sprites_where(
        &self,
        wanted: impl Fn(Corners) -> bool,
    ) -> impl Iterator<Item = (usize, &'a Sprite)> {
        // The field may have been given another slice since.
        let list = self.sprite_list.filter(|list| std::ptr::eq(&list[..], self.sprites));
        let groups = self.sprites.chunks(GROUP).enumerate();
        groups
            .filter(move |&(number, _)| list.is_none_or(|list| wanted(list.boxes[number])))
            .flat_map(|(number, group)| (number * GROUP..).zip(group))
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
                let around = |[low, high]: Corners| position.clamp(low, high) == position;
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
