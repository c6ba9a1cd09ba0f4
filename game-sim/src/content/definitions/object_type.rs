//! What all objects of one type share.

use std::hash::{Hash, Hasher};

use engine_core::math::Fixed;
use engine_core::render::Glow;
use engine_core::world::{ObjectFlags, StateId};

use super::ids::SoundId;

/// An object type. Several numbers mean different things to different types.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
#[doc(alias = "mobjinfo_t")]
pub struct ObjectType {
    /// The editor number of the things that spawn it.
    pub thing: Option<u16>,
    /// Half its width.
    pub radius: Fixed,
    /// The height of its box, at scale 1.
    pub height: Fixed,
    /// The flags that an object of this type starts with.
    pub flags: ObjectFlags,
    /// The health that an object of this type starts with.
    pub health: i32,
    /// Tics before it reacts, or the size of a monitor's reward.
    pub reaction_time: i32,
    /// A range or a chance for its actions.
    pub pain_chance: i32,
    /// Its speed: whole units for a walker, and raw fixed point for most others.
    pub speed: i32,
    /// A spring's vertical speed, or the element of its damage.
    pub mass: i32,
    /// A spring's horizontal speed, or the type of a monitor's icon.
    pub damage: i32,
    /// Of sprites at one depth, the higher priority is drawn in front.
    pub draw_priority: i32,

    /// The state that a new object starts in.
    pub spawn_state: StateId,
    /// Its state once it has seen a player.
    pub see_state: StateId,
    /// The state that an object enters when it is hurt.
    pub pain_state: StateId,
    /// Its state for a close attack.
    pub melee_state: StateId,
    /// Its state for a distant attack.
    pub missile_state: StateId,
    /// Its state when killed or collected.
    pub death_state: StateId,
    /// Its state when its fuse runs out.
    pub expiry_state: StateId,
    /// A spring's state on firing.
    pub raise_state: StateId,

    /// Played on seeing a player.
    pub see_sound: SoundId,
    /// Played on attacking.
    pub attack_sound: SoundId,
    /// Played when it is hurt, or when a spring fires.
    pub pain_sound: SoundId,
    /// Played when it is killed or collected.
    pub death_sound: SoundId,
    /// Played now and then.
    pub active_sound: SoundId,

    /// The light that it gives in baked lighting.
    pub(crate) glow: Option<Glow>,
}

/// Its glow is only drawn.
impl Hash for ObjectType {
    fn hash<H: Hasher>(&self, state: &mut H) {
        let Self { thing, radius, height, flags, health, reaction_time, pain_chance, .. } = self;
        (thing, radius, height, flags, health, reaction_time, pain_chance).hash(state);
        (self.speed, self.mass, self.damage, self.draw_priority).hash(state);
        (self.spawn_state, self.see_state, self.pain_state, self.melee_state).hash(state);
        (self.missile_state, self.death_state, self.expiry_state).hash(state);
        (self.raise_state, self.see_sound, self.attack_sound).hash(state);
        (self.pain_sound, self.death_sound, self.active_sound).hash(state);
    }
}
