//! A level with objects in it, and how they move and collide.
//!
//! Collision is not a pure query. A position check collects rings, fires springs and calls hooks,
//! and any of those may move or remove any object, or start another check. So the functions that
//! move things take the whole game, as a [`Host`], and an [`ObjectId`]. They hold no borrow across
//! a call to the host, and look their object up again afterwards. Whatever needs no host is a
//! method of [`World`].

mod flags;
mod geometry;
pub(crate) mod hooks;
mod host;
mod id;
mod links;
mod object;
mod opening;
mod piles;
mod probe;
mod random;
mod ray;
mod refit;
mod sideways;
mod sight;
mod slide;
mod slopes;
mod store;
mod stride;
mod vertical;
mod water;

use std::ops::{Index, IndexMut};

pub use flags::{Modes, ObjectFlags, Status};
pub use geometry::{Footprint, Slab};
pub use host::{Host, Meeting, Weight};
pub use id::ObjectId;
pub use links::Cells;
pub use object::{Look, Object, PlayerId, SpriteNumber, StateId, TypeId};
pub use opening::{Limit, Opening};
pub use probe::{Probe, check_in_place, check_position, refresh_opening};
pub use random::Random;
pub use refit::{Squeeze, refit, refit_sector};
pub(crate) use sideways::move_scenery_sideways;
pub use sideways::move_sideways;
pub use slide::{bounce, slide};
pub use stride::{Ledges, STEP_HEIGHT, teleport, try_move, try_move_by};
pub use vertical::{apply_gravity, gravity, refresh_flip};

use crate::level::{Level, PolyobjectId};
use crate::math::Fixed;
use links::{Grid, PolyobjectLinks};
use store::Store;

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
    /// What the latest position check found.
    pub probe: Probe,

    objects: Store,
    thinkers: Vec<ObjectId>,
    object_grid: Grid<ObjectId>,
    /// For each sector, the objects that touch it, in order of arrival.
    touching: Vec<Vec<ObjectId>>,
    polyobject_grid: Grid<PolyobjectId>,
    polyobject_links: Vec<PolyobjectLinks>,
    /// How many objects in piles this tic has looked at.
    piled: usize,
}

impl World {
    /// Starts afresh in `level`. The random numbers run on, and every old id goes stale.
    pub fn enter(&mut self, level: Level) {
        *self = Self {
            gravity: level.header.gravity,
            random: self.random.clone(),
            objects: self.objects.successor(),
            touching: vec![Vec::new(); level.sectors.len()],
            polyobject_links: vec![PolyobjectLinks::default(); level.polyobjects.len()],
            level,
            ..Self::default()
        };
        self.level.polyobjects.ids().for_each(|id| self.relink_polyobject(id));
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
