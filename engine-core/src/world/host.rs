//! What movement asks of the game.

use std::rc::Rc;

use super::hooks::Hooks;
use super::{ObjectId, PlayerId, World};
use crate::graphics::TextureId;
use crate::level::LineId;
use crate::math::{Fixed, FixedVec2};

/// What comes of one object moving into another.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Meeting {
    /// The mover passes through.
    Pass,
    /// The position is refused.
    Refuse,
    /// The other object is a floor or a ceiling for the mover.
    Solid,
}

/// How an object's own condition changes gravity for it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Weight {
    /// What gravity is divided by, or `None` if it has no effect.
    pub divisor: Option<i32>,
    /// Whether it falls the other way.
    pub inverted: bool,
}

/// The game that owns a [`World`].
///
/// Every method that takes `&mut self` may do anything to the world, so callers hold no borrow
/// across one and ask [`World::contains`] afterwards.
pub trait Host: Sized {
    /// The world.
    fn world(&self) -> &World;

    /// The world, to change.
    fn world_mut(&mut self) -> &mut World;

    /// Whoever listens to the hook points.
    fn hooks(&self) -> Option<Rc<dyn Hooks<Self>>>;

    /// Calls a hook point, handing it the whole game. With no listener the result is the default.
    #[inline]
    fn hook<R: Default>(&mut self, call: impl FnOnce(&dyn Hooks<Self>, &mut Self) -> R) -> R {
        self.hooks().map_or_else(R::default, |hooks| call(&*hooks, self))
    }

    /// How many units tall a wall texture is.
    fn texture_height(&self, texture: TextureId) -> Fixed;

    /// The height of an object's type, before scaling.
    fn type_height(&self, id: ObjectId) -> Fixed;

    /// The lowest gap that an object may enter.
    fn headroom(&self, id: ObjectId) -> Fixed;

    /// The highest step that an object takes on its way to `goal`.
    fn step_height(&self, id: ObjectId, goal: FixedVec2) -> Fixed;

    /// How gravity acts on an object.
    fn weight(&self, id: ObjectId) -> Weight;

    /// Whether an object has jumped, so that a platform gives it no more speed.
    fn is_jumping(&self, id: ObjectId) -> bool;

    /// `mover` overlaps `other` when seen from above. Their heights have not been compared.
    fn meet(&mut self, mover: ObjectId, other: ObjectId) -> Meeting;

    /// An object has met the ground, having come `from_air` or been lifted where it stood.
    fn land(&mut self, id: ObjectId, from_air: bool);

    /// An object is about to slide along `line`. Returning `true` holds it there instead.
    fn catch_wall(&mut self, id: ObjectId, line: LineId) -> bool;

    /// A ramp has thrown an object up a wall.
    fn ran_up_wall(&mut self, id: ObjectId);

    /// Applies this `friction`, or none, to a player who has just moved sideways.
    fn slow_player(&mut self, player: PlayerId, friction: Fixed);

    /// A missile has hit something.
    fn explode(&mut self, id: ObjectId);

    /// A moving plane has left an object too little room, which kills it if `fatal`.
    fn crush(&mut self, id: ObjectId, fatal: bool);
}
