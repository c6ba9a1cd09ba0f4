//! Where a player's chase camera is.

use std::hash::Hash;

use engine_core::math::{Angle, Fixed, FixedVec3};
use engine_core::world::ObjectId;

use super::flags::PlayerFlags;
use crate::state::CentreButton;

/// Where a view is taken from in one tic.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub(crate) struct Shot {
    /// The middle of the underside of the camera's box.
    pub(crate) eye: FixedVec3,
    pub(crate) angle: Angle,
    pub(crate) pitch: Angle,
}

/// One of SRB2's ways to steer, each with its own camera.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum ControlStyle {
    /// The player always faces where the camera looks, which is close behind.
    Strafe,
    /// The player turns to where it runs, but its abilities go where the camera looks.
    Manual,
    /// Abilities go where the player runs. The camera stands far back, and comes round by itself.
    #[default]
    Automatic,
    /// The camera is towed behind the player, and turning swings it round.
    Analog,
}

impl ControlStyle {
    pub(crate) fn flags(self) -> PlayerFlags {
        match self {
            Self::Strafe => PlayerFlags::empty(),
            Self::Manual => PlayerFlags::FACES_MOVEMENT,
            Self::Automatic => PlayerFlags::FACES_MOVEMENT | PlayerFlags::ANALOG,
            Self::Analog => PlayerFlags::ANALOG,
        }
    }
}

/// A camera that follows a player from behind. It is a small box, which slides along walls.
#[derive(Clone, Debug, Default, Hash)]
pub struct Camera {
    /// How it frames its player.
    pub style: ControlStyle,
    pub(crate) now: Shot,
    pub(crate) before: Shot,
    /// A script has turned it off.
    pub(crate) is_first_person: bool,
    pub(crate) momentum: FixedVec3,
    pub(crate) radius: Fixed,
    pub(crate) height: Fixed,
    pub(crate) floor: Fixed,
    pub(crate) ceiling: Fixed,
    /// How far it leans to the left, as a share of its distance.
    pub(crate) lean: Fixed,
    /// Where the controls look, whatever a script makes of the input.
    pub(crate) heading: Angle,
    pub(crate) look_pitch: Angle,
    /// How far a turn by hand holds back its own swing, from 0 to 1.
    pub(crate) restraint: Fixed,
    /// The facing in the last input.
    pub(crate) last_input: Angle,
    pub(crate) lock: Lock,
}

/// The button that centres the view, and what it has locked the camera on to.
#[derive(Clone, Debug, Default, Hash)]
pub(crate) struct Lock {
    pub is_pressed: bool,
    was_pressed: bool,
    is_toggled: bool,
    pub is_on: bool,
    pub target: Option<ObjectId>,
    /// Whether the turn that picked the target is still going on.
    pub is_flicking: bool,
}

impl Lock {
    /// Whether the view is to be centred in this tic.
    pub fn read_button(&mut self, mode: CentreButton) -> bool {
        self.is_toggled ^=
            !std::mem::replace(&mut self.was_pressed, self.is_pressed) && self.is_pressed;
        self.is_toggled &= match mode {
            CentreButton::Hold => false,
            CentreButton::Toggle => true,
            CentreButton::StickyHold => self.is_pressed || self.target.is_some(),
        };
        if mode == CentreButton::Hold { self.is_pressed } else { self.is_toggled }
    }
}

impl Camera {
    /// Whether the button that centres the view is down.
    pub fn is_centre_button_down(&self) -> bool {
        self.lock.is_pressed
    }

    /// Presses that button, or lets go of it. It is no part of a tic's input, as in SRB2.
    pub fn set_centre_button(&mut self, is_down: bool) {
        self.lock.is_pressed = is_down;
    }

    /// The middle of its underside.
    pub fn position(&self) -> FixedVec3 {
        self.now.eye
    }
}
