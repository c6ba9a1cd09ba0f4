//! The classes of a player's animations.

use std::hash::Hash;

use engine_core::world::StateId;

use crate::definitions::states;

/// A class of animations, with SRB2's numbers (`PA_`).
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Pose {
    /// None of the others.
    #[default]
    Other,
    /// Standing.
    Idle,
    /// Walking or skidding.
    Walk,
    /// Running.
    Run,
    /// Charging a spin dash.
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
    /// Flying or gliding.
    Ability,
    /// Hanging.
    Ride,
    /// One that only a script gives, by its `PA_` number.
    Numbered(i32),
}

impl Pose {
    #[rustfmt::skip]
    const NUMBERS: [(Self, i32); 12] = [
        (Self::Other, 0), (Self::Idle, 1), (Self::Walk, 3), (Self::Run, 4), (Self::Dash, 5),
        (Self::Pain, 6), (Self::Roll, 7), (Self::Jump, 8), (Self::Spring, 9), (Self::Fall, 10),
        (Self::Ability, 11), (Self::Ride, 13),
    ];

    pub(crate) fn from_number(number: i32) -> Self {
        Self::NUMBERS.iter().find(|row| row.1 == number).map_or(Self::Numbered(number), |row| row.0)
    }

    pub(crate) fn number(self) -> i32 {
        match self {
            Self::Numbered(number) => number,
            _ => Self::NUMBERS.iter().find(|row| row.0 == self).map_or(0, |row| row.1),
        }
    }

    pub(crate) fn of(state: StateId) -> Self {
        match state {
            states::PLAY_STND | states::PLAY_WAIT | states::PLAY_EDGE => Self::Idle,
            states::PLAY_WALK | states::PLAY_SKID => Self::Walk,
            states::PLAY_RUN => Self::Run,
            states::PLAY_SPINDASH => Self::Dash,
            states::PLAY_PAIN => Self::Pain,
            states::PLAY_ROLL => Self::Roll,
            states::PLAY_JUMP => Self::Jump,
            states::PLAY_SPRING => Self::Spring,
            states::PLAY_FALL => Self::Fall,
            states::PLAY_FLY | states::PLAY_SWIM | states::PLAY_FLY_TIRED | states::PLAY_GLIDE => {
                Self::Ability
            }
            states::PLAY_RIDE => Self::Ride,
            _ => Self::Other,
        }
    }
}
