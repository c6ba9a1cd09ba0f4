//! Thinkers that move and fade polyobjects.

use std::hash::Hash;

use engine_core::level::{PolyobjectId, SectorId};
use engine_core::math::{Angle, Fixed, FixedVec2};
use engine_core::world::ObjectId;

/// Whose facing turns with a polyobject that they ride.
#[derive(Clone, Copy, Debug, Default, Hash)]
pub(crate) struct Turns {
    pub players: bool,
    pub others: bool,
}

/// What happens after the last waypoint.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Ending {
    Stop,
    GoToFirst,
    ComeBack,
}

#[derive(Clone, Copy, Debug, Hash)]
pub(crate) struct Tour {
    pub speed: Fixed,
    pub sequence: i32,
    pub ending: Ending,
    pub backwards: bool,
    pub repeats: bool,
}

#[derive(Clone, Debug, Hash)]
pub(crate) struct WaypointMover {
    pub plan: Tour,
    /// The polyobject, and the children that it drags along.
    pub party: Vec<PolyobjectId>,
    pub route: Vec<ObjectId>,
    pub next: usize,
}

#[derive(Clone, Copy, Debug, Hash)]
pub(crate) enum Gearing {
    /// How far it slides per unit that the control sector moves.
    Slide(FixedVec2),
    /// How many degrees it turns.
    Turn(Fixed, Turns),
}

/// Moves a polyobject whenever a control sector's planes move.
#[derive(Clone, Copy, Debug, Hash)]
pub(crate) struct Displace {
    pub control: SectorId,
    pub gearing: Gearing,
}

#[derive(Clone, Debug, Hash)]
pub(crate) struct Displacer {
    pub plan: Displace,
    pub polyobject: PolyobjectId,
    pub seen: Fixed,
}

/// Ripples a polyobject like a flag in the wind.
#[derive(Clone, Copy, Debug, Hash)]
pub(crate) struct Wave {
    /// How far the phase moves on from one vertex to the next, and from one tic to the next.
    pub pitch: Angle,
    pub swing: FixedVec2,
}

#[derive(Clone, Debug, Hash)]
pub(crate) struct Flag {
    pub plan: Wave,
    pub polyobject: PolyobjectId,
    /// Each vertex's offset at rest.
    pub shape: Vec<FixedVec2>,
    pub phase: Angle,
}

#[derive(Clone, Copy, Debug, Hash)]
pub(crate) struct PolyobjectFade {
    /// Tenths of transparency.
    pub goal: i32,
    pub relative: bool,
    /// Steps of alpha per tic, or the number of tics. None changes it at once.
    pub pace: Option<i32>,
    pub pace_is_tics: bool,
    pub changes_collision: bool,
    pub is_ghost: bool,
}

#[derive(Clone, Debug, Hash)]
pub(crate) struct PolyobjectFader {
    pub plan: PolyobjectFade,
    pub polyobject: PolyobjectId,
    pub from: i32,
    pub to: i32,
    pub tics: i32,
    pub age: i32,
}

#[derive(Clone, Copy, Debug, Hash)]
pub(crate) enum TravelKind {
    Slide(Angle),
    Turn(Turns),
}

/// Speeds and distances are the bits of a length for a slide, and of an angle for a turn.
#[derive(Clone, Copy, Debug, Hash)]
pub(crate) struct Travel {
    pub motion: TravelKind,
    pub speed: i32,
    /// None is for ever.
    pub distance: Option<i32>,
    pub thrust: Fixed,
    /// How long a door stays open.
    pub door_wait: Option<i32>,
}

#[derive(Clone, Debug, Hash)]
pub(crate) struct PolyobjectMover {
    pub plan: Travel,
    pub polyobject: PolyobjectId,
    pub speed: i32,
    pub left: Option<i32>,
    pub is_closing: bool,
    pub wait: i32,
}
