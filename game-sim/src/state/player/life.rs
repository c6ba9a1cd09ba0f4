//! Life, death and star posts.

use std::hash::Hash;

use engine_core::math::{Angle, Fixed, FixedVec3};

/// Whether a player is alive.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Life {
    /// Alive.
    #[default]
    Alive,
    /// Dead, and falling out of view.
    Dead,
    /// About to respawn, at the start of the next tic.
    Reborn,
}

/// Where a player respawns.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Default)]
#[non_exhaustive]
pub struct Checkpoint {
    /// The star post's number, from 1.
    pub number: i32,
    /// The place.
    pub position: FixedVec3,
    /// The facing.
    pub angle: Angle,
    /// The level's clock when the post was touched.
    pub time: u32,
    /// The player's scale, which is negative if it was upside down.
    pub(crate) scale: Fixed,
}
