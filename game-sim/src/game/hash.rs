//! A fingerprint of the simulation, for checking that two runs agree.

use std::hash::{Hash, Hasher};

use super::Game;

impl Game {
    /// A number that two games share only if their objects, players, planes, polyobjects and
    /// random numbers agree. It is the same in every build and on every little-endian platform.
    pub fn hash(&self) -> u64 {
        let hasher = &mut fnv::FnvHasher::default();
        let (world, level) = (&self.world, &self.world.level);
        (world.time, &world.random).hash(hasher);
        for (_, object) in world.objects() {
            (object.kind, object.state, object.tics, object.health, object.fuse).hash(hasher);
            (object.position, object.momentum, object.angle, object.scale).hash(hasher);
            (object.flags, object.modes, object.status).hash(hasher);
        }
        for player in &self.players {
            (player.flags, player.rings, player.lives, player.score).hash(hasher);
        }
        for sector in level.sectors.iter() {
            (sector.floor.height, sector.ceiling.height, sector.light).hash(hasher);
        }
        level.fofs.iter().for_each(|fof| (fof.flags.bits(), fof.alpha).hash(hasher));
        level.polyobjects.iter().for_each(|moved| (moved.pivot, moved.angle).hash(hasher));
        hasher.finish()
    }
}
