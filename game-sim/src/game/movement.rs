//! How one kind of object moves and collides, where its flags do not decide that.

use engine_core::level::LineId;
use engine_core::math::Fixed;
use engine_core::world::{ObjectId, PlayerId};

use super::Game;

pub(crate) struct Movement {
    /// A player runs into it. With no result, it blocks if it is solid.
    pub collide: fn(&mut Game, ObjectId, PlayerId) -> Option<CollisionResult>,
    /// It has met the ground: from the air, or else by being lifted where it stood.
    pub land: fn(&mut Game, ObjectId, bool),
    /// It is about to slide along a line. Returning `true` holds it there instead.
    pub catch_wall: fn(&mut Game, ObjectId, LineId) -> bool,
    /// Its vertical speed after it hits the ground, from that before.
    pub rebound: Option<fn(Fixed) -> Fixed>,
    /// Whether gravity leaves it alone once it is still.
    pub comes_to_rest: bool,
    pub takes_steps: bool,
}

/// What comes of one object moving into another.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum CollisionResult {
    /// The mover passes through.
    Pass,
    /// The position is refused.
    Refuse,
    /// The other object is a floor or a ceiling for the mover.
    Solid,
}
