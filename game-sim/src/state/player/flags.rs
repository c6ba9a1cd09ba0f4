//! What a player is doing.

use std::hash::Hash;

use bitflags::bitflags;

bitflags! {
    /// A player's flags (`PF_`), with SRB2's values. Bits without a name are kept for scripts.
    #[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
    pub struct PlayerFlags: u32 {
        /// Brakes when not steered.
        const AUTO_BRAKE = 1 << 3;
        /// Cannot be hurt.
        const GOD_MODE = 1 << 4;
        /// Spin was held last tic.
        const SPIN_HELD = 1 << 8;
        /// Jump was held last tic.
        const JUMP_HELD = 1 << 9;
        /// Cannot steer in this tic.
        const NO_STEERING = 1 << 11;
        /// Cannot jump in this tic.
        const NO_JUMPING = 1 << 12;
        /// Moves under its own power, so that the brake may act.
        const BRAKE_ARMED = 1 << 13;
        /// Letting go of jump still cuts the jump short.
        const RISING_JUMP = 1 << 14;
        /// In the air from a jump.
        const JUMPED = 1 << 15;
        /// Curled into a ball, other than by jumping.
        const SPINNING = 1 << 17;
        /// Charging a spin dash.
        const CHARGING = 1 << 18;
        /// Has used its ability since it left the ground.
        const THOKKED = 1 << 19;
        /// Gliding.
        const GLIDING = 1 << 21;
        /// Swept along by a water slide.
        const SLIDING = 1 << 23;
        /// Has reached an exit.
        const FINISHED = 1 << 30;

        /// What landing ends.
        const AIRBORNE = Self::JUMPED.bits() | Self::RISING_JUMP.bits() | Self::THOKKED.bits();
        /// What a reset ends.
        const MOVES = Self::AIRBORNE.bits() | Self::SPINNING.bits() | Self::CHARGING.bits()
            | Self::GLIDING.bits();

        const _ = !0;
    }
}
