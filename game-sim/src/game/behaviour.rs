//! All that one kind of object does beyond its states' actions.

use std::ops::ControlFlow;

use engine_core::level::Thing;
use engine_core::math::Fixed;
use engine_core::tick::Damage;
use engine_core::world::{ObjectId, PlayerId, StateId};

use super::{Game, Movement};

pub(crate) struct Behaviour {
    /// It has just been made, and no `MobjSpawn` hook has taken over.
    pub spawn: fn(&mut Game, ObjectId),
    /// It reads the arguments of the thing that placed it.
    pub set_up: fn(&mut Game, ObjectId, &Thing),
    /// Its part of its turn, before it moves. Breaking ends the turn.
    pub think: fn(&mut Game, ObjectId) -> ControlFlow<()>,
    /// It is about to show a state.
    pub enter_state: fn(&mut Game, ObjectId, StateId),
    /// A player touches it while it is special: as a pickup, or else as an enemy or a boss.
    pub touch: fn(&mut Game, ObjectId, PlayerId),
    pub touch_enemy: fn(&mut Game, ObjectId, PlayerId),
    /// It has moved, and is not scenery.
    pub after_move: fn(&mut Game, ObjectId),
    /// Its fuse has run out.
    pub fuse: fn(&mut Game, ObjectId),
    /// It takes damage that no hook has refused.
    pub pain: fn(&mut Game, ObjectId, Damage),
    /// Its health is gone.
    pub death: fn(&mut Game, ObjectId, Damage),

    /// The size of its drop shadow, if its flags do not decide that.
    pub shadow: Option<Fixed>,
    /// It floats above where a map puts it, unless the thing has this argument.
    pub floats_unless: Option<usize>,
    /// Whether a single-player game spawns it from a map.
    pub is_placed: bool,

    pub movement: Movement,
}
