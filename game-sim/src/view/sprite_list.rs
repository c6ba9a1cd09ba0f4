//! The sprites of a scene. Between two tics, only those of moving objects are updated.

use engine_core::graphics::Blend;
use engine_core::render::{Sprite, SpriteList, SpriteShape};
use engine_core::table::Revision;
use engine_core::world::{Object, ObjectId, PlayerId};
use glam::DVec3;

use super::Viewpoint;
use super::sprites::{SpriteCache, placement};
use crate::Game;
use crate::state::RenderOverrides;

/// A player fades away as the eye comes from the second of these distances to the first.
const CROWDING: [f64; 2] = [32.0, 72.0];

#[derive(Debug, Default)]
pub(super) struct SceneSprites {
    pub(super) sprites: SpriteList,
    /// The sprites that change from frame to frame, and their objects.
    changing: Vec<(usize, ObjectId)>,
    /// The state of the objects and the level, and the objects left out, when the list was made.
    made_for: Option<(u64, Revision, Absent)>,
    sprite_cache: SpriteCache,
}

/// The objects that a viewpoint leaves out.
#[derive(Clone, Copy, Debug, PartialEq)]
enum Absent {
    Players,
    /// The first is the object that the view is from.
    These([Option<ObjectId>; 2]),
    /// The view is a cut-away to this object, which is drawn itself.
    HiddenFrom(ObjectId),
}

impl Absent {
    fn from(viewpoint: Viewpoint, game: &Game) -> Self {
        match viewpoint {
            Viewpoint::FirstPerson(player) if game[player].cut_away.eye().is_none() => {
                let player = &game[player];
                Self::These([Some(player.object), player.follower])
            }
            Viewpoint::Eye(_) => Self::Players,
            Viewpoint::FirstPerson(player) | Viewpoint::Chase(player) => {
                game[player].cut_away.eye().map_or(Self::These([None; 2]), Self::HiddenFrom)
            }
            Viewpoint::Free(_) => Self::These([None; 2]),
        }
    }

    fn includes(self, game: &Game, id: ObjectId, object: &Object) -> bool {
        let hides_from =
            |eye| game.overrides.get(&id).is_some_and(|it| it.hidden_from == Some(eye));
        // The view is always that of the first player.
        let is_for_another =
            |it: &RenderOverrides| it.only_for.is_some_and(|player| player != PlayerId(0));
        game.overrides.get(&id).is_some_and(is_for_another)
            || match self {
                Self::Players => object.player.is_some(),
                Self::These(ids) => ids.contains(&Some(id)) || ids[0].is_some_and(hides_from),
                Self::HiddenFrom(eye) => hides_from(eye),
            }
    }
}

fn is_visible(sprite: &Sprite) -> bool {
    sprite.blend.level < Blend::INVISIBLE
}

impl SceneSprites {
    pub(super) fn follow(&mut self, game: &Game, viewpoint: Viewpoint, eye: DVec3, fraction: f64) {
        let absent = Absent::from(viewpoint, game);
        let state = (game.world.object_edits(), game.world.level.sectors.revision(), absent);
        if self.made_for.replace(state) != Some(state) {
            self.list(game, absent);
        }
        for &(index, id) in self.changing.iter().rev() {
            // Only a player's look and a floor sprite's tilt depend on where they are.
            let (object, assets) = (&game[id], game.assets());
            if object.player.is_none() && self.sprites[index].shape != SpriteShape::Floor {
                self.sprites.edit(index, assets, |it| {
                    (it.position, it.sector, it.angle) = placement(game, object, fraction);
                });
                continue;
            }
            let Some(mut sprite) = self.sprite_cache.sprite_of(game, id, fraction) else {
                continue;
            };
            if game[id].player.is_some() {
                let ([near, far], middle) = (CROWDING, DVec3::Z * sprite.height / 2.0);
                let crowding = (far - eye.distance(sprite.position + middle)) / (far - near);
                sprite.blend.level = sprite.blend.level.max((crowding * 10.0) as u8);
            }
            if is_visible(&sprite) {
                self.sprites.edit(index, assets, |old| *old = sprite);
            } else {
                // The next frame may want it back, and so needs a new list.
                self.sprites.remove(index, assets);
                self.made_for = None;
            }
        }
    }

    fn list(&mut self, game: &Game, absent: Absent) {
        self.sprites.clear();
        self.changing.clear();
        for (id, object) in game.world.objects().filter(|&(id, it)| !absent.includes(game, id, it))
        {
            let Some(sprite) = self.sprite_cache.sprite_of(game, id, 1.0).filter(is_visible) else {
                continue;
            };
            if object.player.is_some() || object.previous != (object.position, object.angle) {
                self.changing.push((self.sprites.len(), id));
            }
            self.sprites.push(sprite, game.assets());
        }
    }
}
