//! Where a player's chase camera is.

use std::hash::Hash;

use engine_core::math::{Angle, Fixed, FixedVec3};

/// Where a view is taken from in one tic.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub(crate) struct Shot {
    /// The middle of the underside of the camera's box.
    pub(crate) eye: FixedVec3,
    pub(crate) angle: Angle,
    pub(crate) pitch: Angle,
}

/// How a chase camera frames its player. These are the cameras of SRB2's play styles.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum CameraStyle {
    /// Far back and high. It leans to the side that the player faces, and comes round behind.
    #[default]
    Automatic,
    /// Closer, and straight behind.
    Manual,
}

/// A camera that follows a player from behind. It is a small box, which slides along walls.
#[derive(Clone, Debug, Default, Hash)]
pub struct Camera {
    /// How it frames its player.
    pub style: CameraStyle,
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
    /// The facing in the last input.
    pub(crate) last_input: Angle,
}

impl Camera {
    /// The middle of its underside.
    pub fn position(&self) -> FixedVec3 {
        self.now.eye
    }
}
