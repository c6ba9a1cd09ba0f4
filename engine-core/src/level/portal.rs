//! Surfaces that show another place.

use super::{LineId, SectorId};
use crate::math::{Angle, FixedVec2, FixedVec3};

/// What a line or a plane shows in place of its texture.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Portal {
    /// The view out of the front of `exit`, placed as the eye is to `entry`.
    Window {
        /// The line that is looked into.
        entry: LineId,
        /// The line that is looked out of.
        exit: LineId,
    },
    /// The level, from an eye that is moved as if `from` were at `to`, and turned about it.
    Elsewhere {
        /// The point on this side.
        from: FixedVec3,
        /// The matching point on the other.
        to: FixedVec3,
        /// How far the view turns.
        turn: Angle,
    },
    /// The skybox, or the sky if there is none.
    Skybox,
    /// A sector's planes alone, out to the horizon. On a line, its front sector's FOFs too.
    Horizon(SectorId),
}

/// A place that a map offers for its skybox.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct SkyboxPoint {
    /// Where it is.
    pub position: FixedVec3,
    /// Which way it faces.
    pub angle: Angle,
}

impl SkyboxPoint {
    /// One at a place, facing a way.
    pub fn new(position: FixedVec3, angle: Angle) -> Self {
        Self { position, angle }
    }
}

/// A part of the level that is shown in place of the sky.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Skybox {
    /// Where it is seen from.
    pub viewpoint: SkyboxPoint,
    /// The point of the level that the viewpoint stands for. Without one it does not move sideways.
    pub centre: Option<FixedVec2>,
}
