//! All that one kind of object does beyond its states' actions.
//!
//! A row starts from `PLAIN`. A function that replaces one of `PLAIN`'s calls that one too, if it
//! only adds to it: `(PLAIN.think)(game, id)`.

use std::ops::ControlFlow;

use engine_core::level::Thing;
use engine_core::math::Fixed;
use engine_core::tick::Damage;
use engine_core::world::{ObjectId, PlayerId, TypeId};

use super::{Game, Movement};

/// A part of a turn. Breaking ends the turn: the object does not move, and its state stands still.
pub(crate) type Think = fn(&mut Game, ObjectId) -> ControlFlow<()>;

pub(crate) struct Behaviour {
    // Placing it from a map.
    /// The type that a thing of this type spawns, if any.
    pub place: fn(&mut Game, TypeId, &Thing) -> Option<TypeId>,
    /// Its height over the floor, in units, if the thing gives none.
    pub default_height: i32,
    /// It floats above where a map puts it, unless the thing has this argument.
    pub floats_unless: Option<usize>,
    /// By how many units it does.
    pub float_height: i32,
    /// Whether the thing's arguments make sense. If not, the object stays as it was spawned.
    pub can_set_up: fn(&Game, &Thing) -> bool,
    /// It reads the thing's arguments. It has the thing's scale, but not yet its angle or its flip.
    pub set_up: fn(&mut Game, ObjectId, &Thing),
    /// Whether it keeps the angle that `set_up` gives it, in place of the thing's.
    pub keeps_angle: bool,
    /// The options that its flags give it, whatever its type. They come after `set_up`.
    pub set_up_by_flags: fn(&mut Game, ObjectId, &Thing),

    // Spawning.
    /// The size of its drop shadow, if its flags do not decide that.
    pub shadow: Option<Fixed>,
    /// It has just been made, and no `MobjSpawn` hook has taken over.
    pub spawn: fn(&mut Game, ObjectId),
    /// It has been spawned in a level where gravity may point upwards.
    pub find_gravity: fn(&mut Game, ObjectId),

    // Its turn. The first of these five that fits its flags and its health runs, before it moves.
    /// As scenery. The plain one burns the fuse, and nothing else does for scenery.
    pub scenery_think: Think,
    /// As a pushable.
    pub pushable_think: Think,
    /// As a boss, unless a `BossThinker` hook takes over.
    pub boss_think: Think,
    /// With no health.
    pub dead_think: Think,
    /// Otherwise. The plain one looks for water, which puts fire out.
    pub think: Think,
    /// After `boss_think`, or the hook that replaced it.
    pub after_boss_think: Think,
    /// Its fuse has run out, and it is neither scenery nor a monitor.
    pub fuse: Think,
    /// Whether it blinks while that fuse burns.
    pub blinks_on_fuse: bool,
    /// Whether it fades as any fuse burns.
    pub fades_on_fuse: bool,
    /// Whether slopes pull it downhill after each move.
    pub rolls_downhill: bool,
    /// Whether a low ceiling kills it, although it is no enemy.
    pub is_crushable: bool,

    // Being touched, while it is special.
    /// By a player or a pushable, before the two below. Breaking ends the touch.
    pub touched_by: fn(&mut Game, ObjectId, ObjectId) -> ControlFlow<()>,
    /// By a player, as an enemy or a boss.
    pub touch_enemy: fn(&mut Game, ObjectId, PlayerId),
    /// By a player, as anything else but fire. A pickup ends with `objects::collect`.
    pub touch: fn(&mut Game, ObjectId, PlayerId),

    // Damage and death.
    /// Whether it ignores damage that no hook forces on it.
    pub is_immune: fn(&Game, ObjectId, Damage) -> bool,
    /// It takes damage, forced by a hook or not, and says whether that had any effect. The plain
    /// one is `objects::lose_health`.
    pub take_damage: fn(&mut Game, ObjectId, Damage, bool) -> bool,
    /// It has lost health and lives. The plain one enters the pain state.
    pub pain: fn(&mut Game, ObjectId),
    /// A player has killed it, and scores.
    pub reward: fn(&mut Game, ObjectId, PlayerId),
    /// Its health is gone, and no `MobjDeath` hook has taken over.
    pub death: fn(&mut Game, ObjectId, Damage),
    /// The last step of dying.
    pub enter_death_state: fn(&mut Game, ObjectId, Damage),
    /// As a missile, it has stopped and is about to show its explosion.
    pub explode: fn(&mut Game, ObjectId),

    pub movement: Movement,
}
