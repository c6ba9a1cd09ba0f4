//! The player: input, movement, abilities, health and progress.

mod blocks;
mod body;
mod camera;
mod chains;
mod climb;
mod contact;
mod control;
mod effects;
mod flags;
mod flight;
mod hurt;
mod input;
mod jump;
mod life;
mod pose;
mod powers;
mod rides;
mod shield_moves;
mod spin;
mod stats;
mod thrust;

use engine_core::graphics::Assets;
use engine_core::level::LineId;
use engine_core::math::{Angle, Fixed, FixedVec2};
use engine_core::world::{ObjectId, TypeId, Weight};

pub use camera::Camera;
pub use flags::PlayerFlags;
pub use input::{Buttons, Input};
pub use life::{Checkpoint, Life};
pub use pose::Pose;
pub use powers::{Powers, Shield};
pub use rides::{Carrier, Route};
pub(crate) use stats::unsupported_abilities;
pub use stats::{Ability, Stats};

use crate::definitions::Definitions;

const STARTING_LIVES: i32 = 3;

/// What has been moving the ground or the air around a player.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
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

/// One player. Where the player is and how fast it moves are in its object.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Player {
    /// The object that it controls.
    pub object: ObjectId,
    /// This tic's input.
    pub input: Input,
    /// How it runs and jumps, from its skin.
    pub stats: Stats,
    /// Its skin's place among the assets' skins.
    pub skin: u8,
    /// Its colour.
    pub colour: u16,

    /// What it is doing.
    pub flags: PlayerFlags,
    /// The class of its animation, which is all that movement knows of it.
    pub pose: Pose,
    /// Whether it is alive.
    pub life: Life,
    /// Its timers.
    pub powers: Powers,
    /// Its shield.
    pub shield: Shield,
    /// What has hold of it.
    pub carrier: Option<Carrier>,

    /// The part of its momentum that it owes to conveyors, wind and polyobjects.
    pub(crate) conveyed: FixedVec2,
    /// Which of those is at work.
    pub(crate) conveyance: Conveyance,
    /// The rest of its momentum, as it was before this tic's thrust.
    pub(crate) own_momentum: FixedVec2,
    /// The rough length of that.
    pub speed: Fixed,
    /// The speed that its spin dash has built up.
    pub charge: Fixed,

    /// Rings held.
    pub rings: i32,
    /// Blue spheres held.
    pub spheres: i32,
    /// Special stage tokens found.
    pub tokens: u32,
    /// Lives left, this one included.
    pub lives: i32,
    /// Points.
    pub score: u32,
    /// Tics spent in the level, up to the exit.
    pub time: u32,
    /// The last star post touched.
    pub checkpoint: Option<Checkpoint>,
    /// Tics until the level ends, once it has reached an exit.
    pub exiting: u32,

    /// The chase camera.
    pub camera: Camera,
    /// The type of an object that follows it about.
    pub follower_type: Option<TypeId>,
    /// That object.
    pub(crate) follower: Option<ObjectId>,

    /// Enemies beaten since it last stood on the ground.
    pub(crate) kill_chain: u32,
    /// Grows with each loss of rings, and makes the next spill fly further.
    pub(crate) loss_time: i32,
    /// Extra lives that rings have given since it spawned.
    pub(crate) ring_bonuses: i32,
    pub(crate) tics_dead: u32,
    /// Tics of lift left from the last flap.
    pub(crate) lift: u8,
    pub(crate) tics_gliding: i32,
    /// While it is on a wall: 1, plus the tics for which it is still pressed in.
    pub(crate) climbing: u8,
    /// The wall that it last caught hold of.
    pub(crate) wall: Option<LineId>,
    pub(crate) shield_orb: Option<ObjectId>,
    /// The shield that the orb was last chosen for.
    pub(crate) shown_shield: Shield,
    /// Whether a script shows that shield in its own way.
    pub(crate) has_own_orb: bool,
    /// The facing that a script has it drawn with in this tic.
    pub(crate) draw_angle: Option<Angle>,
    /// A palette that is shown in place of the usual one, and for how many more tics.
    pub(crate) flash: (u8, u8),
    /// An object that it sees from for a time, and for how many more tics.
    pub(crate) cut_away: Option<(ObjectId, u32)>,
    /// How far up it looks from there.
    pub(crate) cut_away_pitch: Angle,
    /// What a script has said about whether it fits low gaps.
    gap_ruling: Option<bool>,
}

impl Player {
    pub(crate) fn new(assets: &Assets, stock: &Definitions, skin: usize, auto_brake: bool) -> Self {
        let fallback = Default::default();
        let look = assets.skins().get(skin).unwrap_or(&fallback);
        Self {
            stats: Stats::of(look),
            skin: skin as u8,
            colour: stock.colour(&look.preferred_colour).unwrap_or_default(),
            flags: if auto_brake { PlayerFlags::AUTO_BRAKE } else { PlayerFlags::empty() },
            lives: STARTING_LIVES,
            ..Self::default()
        }
    }

    /// Whether it has all of `flags`.
    pub fn is(&self, flags: PlayerFlags) -> bool {
        self.flags.contains(flags)
    }

    /// Whether it is being shown the view from another object.
    pub fn is_watching_cut_away(&self) -> bool {
        self.cut_away.is_some()
    }

    /// Ends any jump, spin, ability or ride.
    pub(crate) fn reset(&mut self) {
        self.flags.remove(PlayerFlags::MOVES);
        (self.carrier, self.conveyance) = (None, Conveyance::None);
        (self.powers.flight, self.lift, self.tics_gliding, self.climbing) = (0, 0, 0, 0);
    }

    /// Whether running into an enemy or a monitor breaks it.
    pub(crate) fn is_attacking(&self) -> bool {
        self.flags.intersects(PlayerFlags::JUMPED | PlayerFlags::SPINNING | PlayerFlags::GLIDING)
    }

    /// Whether it is being knocked back.
    pub fn is_in_pain(&self) -> bool {
        self.pose == Pose::Pain && self.powers.flashing > 0 && !self.is(PlayerFlags::SLIDING)
    }

    /// Spinning under its own momentum, and not thrown.
    pub(crate) fn is_rolling(&self) -> bool {
        self.is(PlayerFlags::SPINNING) && !self.is(PlayerFlags::THOKKED)
    }

    pub(crate) fn is_flying(&self) -> bool {
        self.pose == Pose::Ability && self.stats.ability == Ability::Fly
    }

    pub(crate) fn fits_spin_gaps(&self) -> bool {
        let low = PlayerFlags::SPINNING | PlayerFlags::SLIDING | PlayerFlags::GLIDING;
        let is_curled =
            self.is(PlayerFlags::JUMPED) && matches!(self.pose, Pose::Jump | Pose::Roll);
        self.gap_ruling.unwrap_or(self.flags.intersects(low) || is_curled)
    }

    pub(crate) fn weight(&self) -> Weight {
        let is_light = self.is_flying() || self.is(PlayerFlags::GLIDING);
        Weight {
            divisor: (self.climbing == 0).then_some(if is_light { 3 } else { 1 }),
            inverted: self.powers.gravity_boots > 0,
        }
    }

    /// Forgets all that does not outlast a life or a level.
    fn renew(&mut self, object: ObjectId, facing: Angle) {
        let Self { skin, colour, lives, score, tokens, checkpoint, follower_type, .. } = *self;
        *self = Self {
            object,
            input: Input::facing(facing),
            stats: self.stats.clone(),
            flags: self.flags & PlayerFlags::AUTO_BRAKE,
            ..Self {
                skin,
                colour,
                lives,
                score,
                tokens,
                checkpoint,
                follower_type,
                ..Self::default()
            }
        };
    }

    pub(crate) fn start_new_game(&mut self) {
        (self.lives, self.score, self.checkpoint) = (STARTING_LIVES, 0, None);
    }
}
