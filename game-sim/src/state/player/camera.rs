//! Where a player's chase camera is.

use std::hash::Hash;

use engine_core::math::{Angle, Fixed, FixedVec3};

/// Where a view is taken from in one tic.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub(crate) struct Shot {
    pub(crate) eye: FixedVec3,
    pub(crate) angle: Angle,
    pub(crate) pitch: Angle,
}

/// A camera that follows a player from behind.
#[derive(Clone, Debug, Default, Hash)]
pub struct Camera {
    pub(crate) now: Shot,
    pub(crate) before: Shot,
    /// These are for scripts that move it themselves.
    pub(crate) is_first_person: bool,
    pub(crate) momentum: FixedVec3,
    /// Its radius and height, if they are not the usual ones.
    pub(crate) size: [Option<Fixed>; 2],
}

impl Camera {
    /// Where it is.
    pub fn position(&self) -> FixedVec3 {
        self.now.eye
    }
}
