//! The thinker that swings a mace or a chain.

use std::hash::Hash;

use engine_core::math::{Angle, Fixed};
use engine_core::world::ObjectId;

/// Where a piece is on the wheel.
#[derive(Clone, Copy, Debug, Hash)]
pub(crate) struct Seat {
    /// How far its spoke is ahead of the first.
    pub lead: Angle,
    /// Its distance along the spoke.
    pub out: Fixed,
    /// Its distance along the axle.
    pub aside: Fixed,
}

#[derive(Clone, Debug, Hash)]
pub(crate) struct Mace {
    pub pivot: ObjectId,
    pub pieces: Vec<(ObjectId, Seat)>,
    pub style: MaceStyle,
    pub speed: i32,
    pub phase: Angle,
    /// Leans the spokes towards the axle, so that they sweep a cone.
    pub pinch: Angle,
    /// Tilts the axle from the level.
    pub pitch: Angle,
    /// Turns the whole about the axle.
    pub roll: Angle,
    pub reach: Fixed,
}

bitflags::bitflags! {
    #[derive(Clone, Copy, Debug, Hash)]
    pub(crate) struct MaceStyle: i32 {
        const BIG = 1;
        const SILENT = 1 << 1;
        const SWINGS = 1 << 3;
        /// The links are of the same type as the end. A fire bar is packed closer instead.
        const ALL_ENDS = 1 << 4;
        const LINK_AT_PIVOT = 1 << 5;
        const STOPS_AT_PLANES = 1 << 6;
        const NEVER_RESTS = 1 << 7;
    }
}
