//! Saving, restoring and hashing the state.

use std::hash::{Hash, Hasher};
use std::rc::Rc;
use std::sync::Arc;

use engine_core::graphics::{Assets, TextureId};
use engine_core::level::Level;
use engine_core::tick::Hooks;
use engine_core::world::{World, WorldSnapshot};
use fnv::FnvHasher;

use super::Game;
use super::events::Event;
use super::tables::ParsedSpecials;
use crate::motion::Motion;
use crate::state::{Camera, GameState, ScriptState};

/// A game as it was between two tics. It can be restored only in the game that it came from.
pub struct Snapshot {
    world: WorldSnapshot,
    /// With an empty world.
    rest: GameState,
    specials: ParsedSpecials,
    hooks: Option<Rc<dyn Hooks<Game>>>,
}

impl Snapshot {
    /// About how much memory it takes, without its [level](Snapshot::level_as_loaded).
    pub fn bytes(&self) -> usize {
        self.world.bytes() + self.rest.bytes()
    }

    /// The level that it keeps in memory, which it shares with the game and other snapshots.
    pub fn level_as_loaded(&self) -> &Arc<Level> {
        self.world.level_as_loaded()
    }
}

impl Game {
    /// Saves the whole state, with the scripts'. Call it between tics.
    pub fn snapshot(&self) -> Snapshot {
        Snapshot {
            world: self.world.snapshot(),
            rest: self.state.with_parts(World::default(), self.scripts.clone()),
            specials: self.content.specials.clone(),
            hooks: self.hooks.clone(),
        }
    }

    /// Goes back, or forward, to a snapshot. Within one level, a renderer sees only what differs.
    pub fn restore(&mut self, snapshot: &Snapshot) {
        // A line of Lua at the console may have been the game's first.
        if self.scripts.is_installed() != snapshot.rest.scripts.is_installed() {
            self.hooks.clone_from(&snapshot.hooks);
        }
        let mut world = std::mem::take(&mut self.state.world);
        world.restore(&snapshot.world);
        self.state = snapshot.rest.with_parts(world, snapshot.rest.scripts.clone());
        self.content.specials = snapshot.specials.clone();
        self.scratch.motion = Motion::default();
        self.scratch.drawn.clear();
        self.scratch.reset_counts();
        self.scratch.events = vec![Event::Restored];
    }

    /// A number that two games share only if their whole states agree, scripts included. It is the
    /// same in every build of one version, on every 64-bit little-endian platform.
    pub fn hash(&self) -> u64 {
        digest(self.assets(), &self.state)
    }

    /// The same for all that HUD and `PlayerCmd` hooks cannot change. That leaves out the scripts'
    /// own state, the cameras, and sound.
    pub fn hash_of_play(&self) -> u64 {
        let mut rest = self.state.with_parts(World::default(), ScriptState::default());
        (rest.music, rest.music_stack, rest.sounding) = Default::default();
        rest.players.iter_mut().for_each(|player| player.camera = Camera::default());
        digest(self.assets(), &(&self.world, rest))
    }
}

fn digest(assets: &Assets, state: &impl Hash) -> u64 {
    let mut hasher = StateHasher(FnvHasher::default(), assets);
    state.hash(&mut hasher);
    hasher.finish()
}

/// Hashes each texture by its name. A stand-in's id depends on which others were made before it,
/// perhaps in tics that have been rewound.
struct StateHasher<'a>(FnvHasher, &'a Assets);

impl Hasher for StateHasher<'_> {
    fn write(&mut self, bytes: &[u8]) {
        self.0.write(bytes);
    }

    /// Only a [`TextureId`] is hashed at this width.
    fn write_u128(&mut self, id: u128) {
        self.1.texture_name(TextureId(id as u32)).hash(&mut self.0);
    }

    fn finish(&self) -> u64 {
        self.0.finish()
    }
}
