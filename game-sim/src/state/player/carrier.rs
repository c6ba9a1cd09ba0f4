//! What can take hold of a player.

use std::hash::Hash;

use engine_core::math::Fixed;
use engine_core::world::ObjectId;

/// What has hold of a player.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Carrier {
    /// The air from a fan, or from a sector that blows.
    Fan(Option<ObjectId>),
    /// A zoom tube.
    Tube(Route),
    /// A rope.
    Rope(Route),
    /// The end of a chain.
    Chain(ObjectId),
}

impl Carrier {
    pub(crate) fn has_route(self) -> bool {
        !matches!(self, Self::Fan(_))
    }
}

/// A way along a sequence of waypoints.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Route {
    pub(crate) sequence: i32,
    /// The place in the sequence of the waypoint that is being approached.
    pub(crate) next: usize,
    pub(crate) backwards: bool,
    /// Whether the last waypoint leads to the first.
    pub(crate) wraps: bool,
    pub(crate) speed: Fixed,
}

/// What has been moving the ground or the air around a player.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub(crate) enum Conveyance {
    /// Nothing.
    #[default]
    None,
    /// A polyobject, in this tic.
    Polyobject,
    /// Wind or a current.
    Pusher,
    /// A polyobject, in the tic before.
    PolyobjectLastTic,
    /// A conveyor belt.
    Belt,
}
