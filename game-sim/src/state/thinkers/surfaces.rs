//! Thinkers that scroll, carry and push.

use std::hash::Hash;

use engine_core::level::{FofId, PlaneKind, SectorId, SideId};
use engine_core::math::{Fixed, FixedVec2, FixedVec3};

#[derive(Clone, Copy, Debug, Hash)]
pub(crate) struct Friction {
    /// The sector whose objects it acts on.
    pub sector: SectorId,
    /// The FOF whose top has the friction, if the floor does not.
    pub fof: Option<FofId>,
    pub friction: Fixed,
    /// The factor on a player's acceleration: ice gives little grip.
    pub grip: Fixed,
}

#[derive(Clone, Copy, Debug, Hash)]
pub(crate) struct Pusher {
    /// The sector whose line made it.
    pub sector: SectorId,
    /// The FOF that it acts inside, if not the whole sector.
    pub fof: Option<FofId>,
    pub force: FixedVec3,
    pub is_current: bool,
    /// Whether it sweeps a player off their feet.
    pub slides: bool,
    /// Whether it keeps other pushers and carriers off what it has pushed.
    pub is_exclusive: bool,
}

#[derive(Clone, Copy, Debug, Hash)]
pub(crate) enum ScrollTarget {
    Side(SideId),
    Flat(SectorId, PlaneKind),
    Belt { sector: SectorId, plane: PlaneKind, is_exclusive: bool },
}

/// Ties a scroller to the movement of a control sector's planes.
#[derive(Clone, Copy, Debug, Hash)]
pub(crate) struct ScrollDrive {
    pub control: SectorId,
    pub seen: Fixed,
    /// The speed that has built up, if movement speeds the scroller up instead of moving it.
    pub momentum: Option<FixedVec2>,
}

#[derive(Clone, Copy, Debug, Hash)]
pub(crate) struct Scroller {
    pub target: ScrollTarget,
    pub velocity: FixedVec2,
    pub drive: Option<ScrollDrive>,
}
