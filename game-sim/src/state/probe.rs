//! The record of the latest position check.

use std::hash::Hash;

use engine_core::level::LineId;
use engine_core::math::{Bounds, FixedVec2};
use engine_core::world::{Limit, Object, ObjectId, Opening};

/// What the latest position check found.
///
/// There is one record for the whole game. Later rules read whatever is in it, even if the check
/// was refused or ran inside another, and the game's feel depends on that.
#[derive(Clone, Debug, Default, Hash)]
pub(crate) struct PositionCheck {
    /// The object that was asked about. There is none between tics.
    #[doc(alias = "tmthing")]
    pub mover: Option<ObjectId>,
    /// The position that was asked about.
    pub point: FixedVec2,
    /// The object's box there.
    pub bounds: Bounds,
    /// The floor and ceiling there.
    pub opening: Opening,
    /// The object whose top is that floor.
    pub floor_object: Option<ObjectId>,
    /// The object to slide along if the move fails.
    pub(crate) hit_object: Option<ObjectId>,
    /// The last line that the box crossed.
    pub last_line: Option<LineId>,
    /// The line that gave the lowest ceiling.
    pub ceiling_line: Option<LineId>,
    /// Whether the latest try had room, at some height, for at least one of its steps.
    #[doc(alias = "floatok")]
    pub has_room: bool,
}

impl PositionCheck {
    /// Starts a check, which has met nothing yet. Its opening is still the last one's.
    #[inline]
    pub fn begin(&mut self, mover: ObjectId, point: FixedVec2, bounds: Bounds) {
        (self.mover, self.point, self.bounds) = (Some(mover), point, bounds);
        (self.floor_object, self.hit_object) = (None, None);
        (self.last_line, self.ceiling_line) = (None, None);
    }

    /// The plane that is the ground for `object`, whichever way up it is.
    pub fn ground(&self, object: &Object) -> Limit {
        if object.is_flipped() { self.opening.ceiling } else { self.opening.floor }
    }

    pub fn reaches(&self, mover: &Object, other: &Object) -> bool {
        let (offset, reach) = (other.xy() - self.point, mover.radius + other.radius);
        offset.x.abs() < reach && offset.y.abs() < reach
    }
}
