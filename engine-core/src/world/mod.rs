//! A level with objects in it, and the questions of geometry that movement asks.
//!
//! Nothing here is a rule of the game: an object goes where it is put.

mod flags;
mod geometry;
mod id;
mod links;
mod locator;
mod object;
mod opening;
mod piles;
mod random;
mod ray;
mod sight;
mod snapshot;
mod store;
mod tilt;

use std::ops::{Index, IndexMut};
use std::sync::Arc;

use links::LinkIndex;
use store::Store;

use self::locator::Locator;
use crate::level::{Level, LevelChanges};
use crate::math::Fixed;

pub use flags::{Modes, ObjectFlags, Status};
pub use geometry::{Footprint, Slab};
pub use id::ObjectId;
pub use links::Cells;
pub use object::{Look, Object, PlayerId, SpriteNumber, StateId, TypeId};
pub use opening::{Limit, Opening};
pub use random::Random;
pub use ray::Hit;
pub use snapshot::WorldSnapshot;

/// A level and its objects.
///
/// Indexing is for ids found in the present tic: a removed object can still be read and written
/// that way until the tic ends. An id kept for longer goes through [`World::get`].
#[derive(Debug, Default)]
#[non_exhaustive]
pub struct World {
    /// The level.
    pub level: Level,
    /// Tics since the level began (`leveltime`).
    pub time: u32,
    /// Speed gained per tic of falling.
    pub gravity: Fixed,
    /// The only source of chance in the simulation.
    pub random: Random,

    as_loaded: Arc<Level>,
    objects: Store,
    thinkers: Vec<ObjectId>,
    links: LinkIndex,
    /// How many objects in piles this tic has looked at.
    piled: usize,
    locator: Locator,
}

impl World {
    /// Starts afresh in `level`. The random numbers run on, and every old id goes stale.
    pub fn enter(&mut self, level: Arc<Level>) {
        self.set_level(&level, &LevelChanges::none(&level));
        (self.time, self.gravity, self.piled) = (0, level.header.gravity, 0);
        (self.objects, self.links) = (self.objects.successor(), LinkIndex::new(&level));
        self.thinkers.clear();
        level.polyobjects.ids().for_each(|id| self.relink_polyobject(id));
    }

    /// The level as it was before anything in it moved.
    pub fn level_as_loaded(&self) -> &Arc<Level> {
        &self.as_loaded
    }

    /// The same level is changed in place, so that a renderer need not load it again.
    fn set_level(&mut self, as_loaded: &Arc<Level>, changes: &LevelChanges) {
        if !Arc::ptr_eq(&self.as_loaded, as_loaded) {
            (self.level, self.as_loaded) = (Level::clone(as_loaded), as_loaded.clone());
            self.locator = Locator::default();
        }
        self.level.restore(as_loaded, changes);
    }

    /// The level to read, and an object to change.
    #[inline]
    pub fn level_and(&mut self, id: ObjectId) -> (&Level, &mut Object) {
        (&self.level, self.objects.at_mut(id))
    }

    /// Adds an object, giving it the floor and ceiling of the bare sector at its centre.
    pub fn insert(&mut self, object: Object) -> ObjectId {
        let thinks = !object.flags.contains(ObjectFlags::NO_THINK);
        let id = self.objects.insert(object);
        if thinks {
            self.thinkers.push(id);
        }
        self.relink(id);
        let object = self.objects.at_mut(id);
        object.floor = self.level.floor_at(object.sector(), object.xy());
        object.ceiling = self.level.ceiling_at(object.sector(), object.xy());
        id
    }

    /// Takes an object out, if it is still there. No hook is called.
    pub fn remove(&mut self, id: ObjectId) {
        if self.contains(id) {
            self.unlink(id);
            self.objects.remove(id);
        }
    }

    /// Whether an object is still there.
    #[inline]
    pub fn contains(&self, id: ObjectId) -> bool {
        self.objects.contains(id)
    }

    /// An object, if it is still there.
    #[inline]
    pub fn get(&self, id: ObjectId) -> Option<&Object> {
        self.contains(id).then(|| self.objects.at(id))
    }

    /// An object to change, if it is still there.
    #[inline]
    pub fn get_mut(&mut self, id: ObjectId) -> Option<&mut Object> {
        self.contains(id).then(|| self.objects.at_mut(id))
    }

    /// Every object, in an order that means nothing but is the same on every run.
    pub fn objects(&self) -> impl Iterator<Item = (ObjectId, &Object)> {
        self.objects.iter()
    }

    /// A number that changes whenever an object may have.
    pub fn object_edits(&self) -> u64 {
        self.objects.edits
    }

    /// How many objects there are, with those removed in this tic.
    pub fn object_count(&self) -> usize {
        self.objects.len()
    }

    /// The objects that take turns, oldest first. Those removed in this tic are still listed.
    pub fn thinkers(&self) -> &[ObjectId] {
        &self.thinkers
    }

    /// Forgets the objects removed in the last tic, and notes where the others start this one.
    pub(crate) fn begin_tic(&mut self) {
        self.piled = 0;
        if self.objects.sweep() {
            self.thinkers.retain(|&id| self.objects.contains(id));
        }
        self.objects.iter_mut().for_each(Object::skip_interpolation);
    }
}

impl Index<ObjectId> for World {
    type Output = Object;

    #[inline]
    fn index(&self, id: ObjectId) -> &Object {
        self.objects.at(id)
    }
}

impl IndexMut<ObjectId> for World {
    #[inline]
    fn index_mut(&mut self, id: ObjectId) -> &mut Object {
        self.objects.at_mut(id)
    }
}
