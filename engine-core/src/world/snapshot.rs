//! Saving, restoring and hashing a world.

use std::hash::{Hash, Hasher};
use std::sync::Arc;

use super::links::LinkIndex;
use super::store::Store;
use super::{ObjectId, Random, World};
use crate::level::{Level, LevelChanges};
use crate::math::Fixed;

/// A world as it was between two tics. Of its level, it has only what had changed.
#[derive(Clone, Debug)]
pub struct WorldSnapshot {
    as_loaded: Arc<Level>,
    level: LevelChanges,
    time: u32,
    gravity: Fixed,
    random: Random,
    objects: Store,
    thinkers: Vec<ObjectId>,
    links: LinkIndex,
    piled: usize,
}

impl WorldSnapshot {
    /// The level that it keeps in memory, as that was loaded.
    pub fn level_as_loaded(&self) -> &Arc<Level> {
        &self.as_loaded
    }

    /// About how much memory it takes, without that level.
    pub fn bytes(&self) -> usize {
        self.level.bytes()
            + self.objects.bytes()
            + size_of_val(&*self.thinkers)
            + self.links.bytes()
    }
}

impl World {
    /// A copy to [restore](World::restore).
    pub fn snapshot(&self) -> WorldSnapshot {
        let Self {
            level,
            time,
            gravity,
            random,
            as_loaded,
            objects,
            thinkers,
            links,
            piled,
            locator: _,
        } = self;
        WorldSnapshot {
            as_loaded: as_loaded.clone(),
            level: level.changes(),
            time: *time,
            gravity: *gravity,
            random: random.clone(),
            objects: objects.clone(),
            thinkers: thinkers.clone(),
            links: links.clone(),
            piled: *piled,
        }
    }

    /// Becomes what it was.
    pub fn restore(&mut self, snapshot: &WorldSnapshot) {
        let WorldSnapshot {
            as_loaded,
            level,
            time,
            gravity,
            random,
            objects,
            thinkers,
            links,
            piled,
        } = snapshot;
        self.set_level(as_loaded, level);
        (self.time, self.gravity, self.random) = (*time, *gravity, random.clone());
        self.objects.restore(objects);
        self.thinkers.clone_from(thinkers);
        self.links.restore(links);
        self.piled = *piled;
    }
}

impl Hash for World {
    fn hash<H: Hasher>(&self, state: &mut H) {
        let Self {
            level,
            time,
            gravity,
            random,
            as_loaded,
            objects,
            thinkers,
            links,
            piled,
            locator: _,
        } = self;
        level.hash_changes(as_loaded, state);
        (time, gravity, random, objects, thinkers, links, piled).hash(state);
    }
}
