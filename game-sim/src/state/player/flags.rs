//! What a player is doing.

use std::hash::Hash;

use bitflags::bitflags;

bitflags! {
    /// A player's flags (`PF_`), with SRB2's values. Bits without a name are kept for scripts.
    #[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
    pub struct PlayerFlags: u32 {
        /// The view turns over under reversed gravity.
        const FLIP_CAMERA = 1 << 0;
        /// Steers relative to the camera.
        const ANALOG = 1 << 1;
        /// Is drawn facing the way that it moves.
        const FACES_MOVEMENT = 1 << 2;
        /// Brakes when not steered.
        const AUTO_BRAKE = 1 << 3;
        /// Cannot be hurt.
        const GOD_MODE = 1 << 4;
        /// Passes through walls.
        const NO_CLIP = 1 << 5;
        /// Enemies do not notice it.
        const INVISIBLE = 1 << 6;
        /// Attack was held last tic.
        const ATTACK_HELD = 1 << 7;
        /// Spin was held last tic.
        const SPIN_HELD = 1 << 8;
        /// Jump was held last tic.
        const JUMP_HELD = 1 << 9;
        /// A weapon button was held last tic.
        const WEAPON_HELD = 1 << 10;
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
        /// Its jump hurts nothing.
        const NO_JUMP_DAMAGE = 1 << 16;
        /// Curled into a ball, other than by jumping.
        const SPINNING = 1 << 17;
        /// Charging a spin dash.
        const CHARGING = 1 << 18;
        /// Has used its ability since it left the ground.
        const THOKKED = 1 << 19;
        /// Is using its shield's move.
        const SHIELD_ABILITY = 1 << 20;
        /// Gliding.
        const GLIDING = 1 << 21;
        /// Bouncing on its tail.
        const BOUNCING = 1 << 22;
        /// Swept along by a water slide.
        const SLIDING = 1 << 23;
        /// Is to take up the nearest NiGHTS axis.
        const TRANSFER_TO_CLOSEST = 1 << 24;
        /// Drilling, in NiGHTS flight.
        const DRILLING = 1 << 25;
        /// Is out of time or out of the game.
        const GAME_TYPE_OVER = 1 << 26;
        /// Is "it" in a game of tag.
        const IS_IT = 1 << 27;
        /// Its turning keys move it sideways.
        const FORCE_STRAFE = 1 << 28;
        /// Can pick another player up.
        const CAN_CARRY = 1 << 29;
        /// Has reached an exit.
        const FINISHED = 1 << 30;
        /// The shield button was held last tic.
        const SHIELD_HELD = 1 << 31;

        /// Can neither steer nor jump.
        const STASIS = Self::NO_STEERING.bits() | Self::NO_JUMPING.bits();
        /// Either kind of jump.
        const ANY_JUMP = Self::JUMPED.bits() | Self::NO_JUMP_DAMAGE.bits();
        /// Rolling, or charging a spin dash.
        const ANY_SPIN = Self::SPINNING.bits() | Self::CHARGING.bits();
        /// What landing ends.
        const AIRBORNE = Self::ANY_JUMP.bits() | Self::RISING_JUMP.bits() | Self::THOKKED.bits()
            | Self::SHIELD_ABILITY.bits();
        /// What a reset ends.
        const MOVES = Self::AIRBORNE.bits() | Self::ANY_SPIN.bits() | Self::GLIDING.bits()
            | Self::CAN_CARRY.bits() | Self::BOUNCING.bits();

        const _ = !0;
    }
}
