//! The classes of a player's animations.

use std::hash::Hash;

use engine_core::world::StateId;

use super::stats::numbered;
use crate::definitions::states::*;

numbered! {
    /// A class of animations (`PA_`).
    enum Pose {
        /// None of the others.
        #[default]
        Other,
        /// Standing.
        Idle,
        /// Teetering on an edge.
        Edge,
        /// Walking or skidding.
        Walk,
        /// Running.
        Run,
        /// Running in dash mode.
        Dash,
        /// Knocked back.
        Pain,
        /// Rolling.
        Roll,
        /// Jumping.
        Jump,
        /// Rising from a spring.
        Spring,
        /// Falling.
        Fall,
        /// Using the jump ability: flying, gliding, bouncing or swinging a hammer.
        Ability,
        /// Using the spin ability: charging a spin dash, shooting or striking.
        SpinAbility,
        /// Hanging.
        Ride,
    }
}

impl Pose {
    pub(crate) fn of(state: StateId) -> Self {
        match state {
            PLAY_STND | PLAY_WAIT | PLAY_NIGHTS_STAND => Self::Idle,
            PLAY_EDGE => Self::Edge,
            PLAY_WALK | PLAY_SKID | PLAY_FLOAT => Self::Walk,
            PLAY_RUN | PLAY_FLOAT_RUN => Self::Run,
            PLAY_DASH => Self::Dash,
            PLAY_PAIN | PLAY_STUN => Self::Pain,
            PLAY_ROLL | PLAY_NIGHTS_ATTACK => Self::Roll,
            PLAY_JUMP => Self::Jump,
            PLAY_SPRING => Self::Spring,
            PLAY_FALL | PLAY_NIGHTS_FLOAT => Self::Fall,
            PLAY_FLY | PLAY_FLY_TIRED | PLAY_SWIM | PLAY_GLIDE | PLAY_BOUNCE
            | PLAY_BOUNCE_LANDING | PLAY_TWINSPIN => Self::Ability,
            PLAY_SPINDASH | PLAY_FIRE | PLAY_FIRE_FINISH | PLAY_MELEE | PLAY_MELEE_FINISH
            | PLAY_MELEE_LANDING => Self::SpinAbility,
            PLAY_RIDE => Self::Ride,
            _ => Self::Other,
        }
    }
}
