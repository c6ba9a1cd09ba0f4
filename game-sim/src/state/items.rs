//! What a level's things add up to, and what the players have found among them.

use engine_core::level::{FofFlags, Level};
use engine_core::world::ObjectId;

/// It starts afresh each time that a level loads.
#[derive(Clone, Debug, Default, Hash)]
pub(crate) struct Census {
    /// The seconds that the players have; 0 is no limit.
    pub time_limit: u32,
    /// The rings in the level, loose or in monitors. Negative if there is no end to them.
    pub rings: i32,
    /// The tokens that the map has, found or not.
    pub tokens: u32,
    /// The shards of an emerald hunt that are still to be found.
    pub shards: [Option<ObjectId>; 3],
    /// One bit for each boss that an executor has stopped, by its thing's first argument.
    pub disabled_bosses: u32,
    /// The time that a special stage on foot allows. It is 0 once that has been won or lost.
    pub stage_tics: u32,
    /// The spheres that win it.
    pub spheres_wanted: i32,
    /// How often `A_ModuloToState` has been called.
    pub modulo_count: i32,
    /// Whether any sector has been seen to reverse gravity.
    pub has_reversed_gravity: bool,
    pub has_bustable_blocks: bool,
    pub has_bouncy_blocks: bool,
}

impl Census {
    /// That of a level with no things yet.
    pub fn new(level: &Level) -> Self {
        let header = &level.header;
        Self {
            time_limit: header.time_limit.max(0) as u32,
            rings: header.starting_rings.into(),
            has_bustable_blocks: level
                .fofs
                .iter()
                .any(|it| it.spawn_flags.contains(FofFlags::BUSTABLE)),
            has_bouncy_blocks: level.fofs.iter().any(|it| it.bounce.is_some()),
            ..Self::default()
        }
    }

    pub fn count_rings(&mut self, rings: i32) {
        if self.rings >= 0 {
            self.rings = self.rings.saturating_add(rings);
        }
    }
}
