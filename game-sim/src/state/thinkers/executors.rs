//! Thinkers that wait to run an executor.

use std::hash::Hash;

use engine_core::level::{LineId, SectorId, Tag};
use engine_core::world::ObjectId;

/// What set a special off.
#[derive(Clone, Copy, Debug, Default, Hash)]
pub(crate) struct Cause {
    pub object: Option<ObjectId>,
    pub sector: Option<SectorId>,
}

/// Fires a trigger when a player comes into reach of a sector that holds its tag.
#[derive(Clone, Debug, Hash)]
pub(crate) struct CrossingWatch {
    pub line: LineId,
    pub both_ways: bool,
    /// Where each player who is inside was last seen.
    pub inside: Vec<Option<SectorId>>,
}

/// Fires a trigger once no enemy is alive between the heights of the tagged sectors.
#[derive(Clone, Debug, Hash)]
pub(crate) struct EnemyWatch {
    pub line: LineId,
    pub tag: Tag,
}

#[derive(Clone, Debug, Hash)]
pub(crate) struct Delayed {
    pub line: LineId,
    pub cause: Cause,
    pub tics: i32,
}
