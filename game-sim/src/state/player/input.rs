//! What a player asks for in one tic.

use std::hash::Hash;

use bitflags::bitflags;
use engine_core::math::{Angle, FixedVec2};

bitflags! {
    /// The buttons held, with SRB2's values. Bits without a name here are kept for scripts.
    #[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
    pub struct Buttons: u16 {
        /// The number of a weapon ring to choose, from 1.
        const WEAPON_SLOT = 0xF;
        /// Chooses the next weapon ring.
        const NEXT_WEAPON = 1 << 4;
        /// Chooses the one before.
        const PREVIOUS_WEAPON = 1 << 5;
        /// Throws a fireball.
        const ATTACK = 1 << 6;
        /// Rolls, or charges a spin dash.
        const SPIN = 1 << 7;
        /// Swings the camera of analog control to the left.
        const CAMERA_LEFT = 1 << 8;
        /// Swings it to the right.
        const CAMERA_RIGHT = 1 << 9;
        /// Throws a flag. Only scripts read it.
        const TOSS_FLAG = 1 << 10;
        /// Jumps, or uses the skin's ability.
        const JUMP = 1 << 11;
        /// Throws a fireball, as attack does.
        const FIRE_NORMAL = 1 << 12;
        /// The first of three that only scripts read.
        const CUSTOM1 = 1 << 13;
        /// The second.
        const CUSTOM2 = 1 << 14;
        /// The third.
        const CUSTOM3 = 1 << 15;

        const _ = !0;
    }
}

/// One tic of input.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[doc(alias = "ticcmd_t")]
pub struct Input {
    /// Forwards, up to [`Input::FULL`]; negative is backwards.
    pub forward: i8,
    /// Rightwards, likewise.
    pub side: i8,
    /// The facing itself, and not a change to it. Only the top 16 bits count.
    pub angle: Angle,
    /// How far the view looks up. It has no effect on movement.
    pub pitch: Angle,
    /// The buttons held.
    pub buttons: Buttons,
}

impl Input {
    /// A direction held all the way.
    pub const FULL: i8 = 50;

    /// Nothing held.
    pub fn facing(angle: Angle) -> Self {
        Self { angle, ..Self::default() }
    }

    /// The facing, as far as it counts.
    pub(crate) fn heading(&self) -> Angle {
        Angle::from_raw(self.angle.raw() & 0xFFFF_0000)
    }

    /// The direction that is held, from straight ahead.
    pub(crate) fn direction(&self) -> Angle {
        FixedVec2::from_int(self.forward.into(), -i32::from(self.side)).angle()
    }

    pub(crate) fn holds(&self, button: Buttons) -> bool {
        self.buttons.contains(button)
    }

    pub(crate) fn steers(&self) -> bool {
        self.forward != 0 || self.side != 0
    }
}
