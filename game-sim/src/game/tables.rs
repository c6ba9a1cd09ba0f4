//! The tables by which a rule calls one that is built on it. With the hooks, they are the only
//! way back up.

use std::collections::HashMap;
use std::fmt::Debug;
use std::ops::ControlFlow;
use std::rc::Rc;

use engine_core::level::{LineId, Thing};
use engine_core::math::Fixed;
use engine_core::tick::Damage;
use engine_core::world::{ObjectId, PlayerId, StateId};

use super::Game;
use crate::definitions::CallbackId;
use crate::state::thinkers::executors::Cause;

/// What an action does to an object, given its state's two arguments.
pub(crate) type ActionFn = fn(&mut Game, ObjectId, [i32; 2]);

pub(crate) struct Tables {
    /// By [`BehaviourId`](crate::definitions::BehaviourId).
    pub behaviours: Vec<&'static Behaviour>,
    pub built_in_actions: Vec<ActionFn>,
    pub script_action: fn(&mut Game, CallbackId, ObjectId, [i32; 2]),
}

/// All that one kind of object does beyond its states' actions.
pub(crate) struct Behaviour {
    /// It has just been made, and no `MobjSpawn` hook has taken over.
    pub spawn: fn(&mut Game, ObjectId),
    /// It reads the arguments of the thing that placed it.
    pub set_up: fn(&mut Game, ObjectId, &Thing),
    /// Its part of its turn, before it moves. Breaking ends the turn.
    pub think: fn(&mut Game, ObjectId) -> ControlFlow<()>,
    /// It is about to show a state.
    pub enter_state: fn(&mut Game, ObjectId, StateId),
    /// A player runs into it. With no result, it blocks if it is solid.
    pub collide: fn(&mut Game, ObjectId, PlayerId) -> Option<CollisionResult>,
    /// A player touches it while it is special: as a pickup, or else as an enemy or a boss.
    pub touch: fn(&mut Game, ObjectId, PlayerId),
    pub touch_enemy: fn(&mut Game, ObjectId, PlayerId),
    /// It has met the ground: from the air, or else by being lifted where it stood.
    pub land: fn(&mut Game, ObjectId, bool),
    /// It is about to slide along a line. Returning `true` holds it there instead.
    pub catch_wall: fn(&mut Game, ObjectId, LineId) -> bool,
    /// It has moved, and is not scenery.
    pub after_move: fn(&mut Game, ObjectId),
    /// Its fuse has run out.
    pub fuse: fn(&mut Game, ObjectId),
    /// It takes damage that no hook has refused.
    pub pain: fn(&mut Game, ObjectId, Damage),
    /// Its health is gone.
    pub death: fn(&mut Game, ObjectId, Damage),

    /// Its vertical speed after it hits the ground, from that before.
    pub rebound: Option<fn(Fixed) -> Fixed>,
    /// Whether gravity leaves it alone once it is still.
    pub comes_to_rest: bool,
    pub takes_steps: bool,
    /// The size of its drop shadow, if its flags do not decide that.
    pub shadow: Option<Fixed>,
    /// It floats above where a map puts it, unless the thing has this argument.
    pub floats_unless: Option<usize>,
    /// Whether a single-player game spawns it from a map.
    pub is_placed: bool,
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

/// What a line does, with its arguments understood.
pub(crate) trait Special: Debug {
    fn run(&self, game: &mut Game, cause: Cause);
}

/// What each line of a level does. It is parsed as the level starts, and after that only for a
/// line whose arguments an executor edits.
pub(crate) type ParsedSpecials = Rc<HashMap<LineId, Rc<dyn Special>>>;
