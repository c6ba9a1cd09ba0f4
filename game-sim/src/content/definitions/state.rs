//! The steps of an animation.

use std::hash::Hash;

use bitflags::bitflags;
use engine_core::world::{SpriteNumber, StateId};

use super::ids::ActionId;

/// One step of an object's life: a picture, a time and an action.
#[derive(Clone, Debug, Default, Hash)]
#[non_exhaustive]
#[doc(alias = "state_t")]
pub struct State {
    /// The sprite.
    pub sprite: SpriteNumber,
    /// The frame and how to draw it. For the player's sprite the number picks an animation.
    pub frame: Frame,
    /// How long it lasts: 0 passes straight on, and -1 is for ever.
    pub tics: i32,
    /// What happens on entering it.
    pub action: Option<ActionId>,
    /// The action's arguments. With [`Frame::ANIMATE`], the further frames and tics per frame.
    pub args: [i32; 2],
    /// The state that follows.
    pub next: StateId,
}

bitflags! {
    /// A frame number and its options, packed as SRB2 packs them (`FF_`).
    #[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
    pub struct Frame: u32 {
        /// The frame's number.
        const NUMBER = 0xFF;
        /// A skin's animation ends in the state named by the first argument.
        const END_STATE = 1 << 8;
        /// A skin's animation may start half-way.
        const MID_START = 1 << 9;
        /// The skin's super form is shown.
        const SUPER = 1 << 10;
        /// The blend mode's number.
        const BLEND = 7 << 12;
        /// The blend mode that brightens the background.
        const ADD = 1 << 12;
        /// Tenths of transparency.
        const TRANSPARENCY = 0xF << 16;
        /// Always bright.
        const BRIGHT = 1 << 20;
        /// Always dark.
        const DARK = 1 << 21;
        /// At least half bright.
        const SEMI_BRIGHT = 3 << 20;
        /// A vertical sheet.
        const PAPER = 1 << 22;
        /// Lies level.
        const FLOOR = 1 << 23;
        /// Upside down.
        const FLIP_Y = 1 << 24;
        /// Mirrored.
        const FLIP_X = 1 << 25;
        /// Steps through further frames by itself.
        const ANIMATE = 1 << 28;
        /// That animation follows the level's clock, so that all such objects agree.
        const IN_STEP = 1 << 29;
        /// That animation starts anywhere.
        const RANDOM_START = 1 << 30;

        const _ = !0;
    }
}

impl Frame {
    /// The value of one of the fields that are several bits wide.
    pub fn field(self, mask: Self) -> u8 {
        ((self & mask).bits() >> mask.bits().trailing_zeros()) as u8
    }

    /// The same frame with one of those fields changed.
    pub(crate) fn with_field(self, mask: Self, value: u32) -> Self {
        (self - mask) | (Self::from_bits_retain(value << mask.bits().trailing_zeros()) & mask)
    }
}
