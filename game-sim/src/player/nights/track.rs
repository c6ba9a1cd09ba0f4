//! Finding the parts of a track: circles round axes, joined at transfers.
//!
//! A part's `threshold` is its mare, and its health is its number in that mare.

use engine_core::math::{Fixed, FixedVec2};
use engine_core::world::{Modes, Object, ObjectId, TypeId};

use crate::definitions::types;
use crate::{Game, objects};

/// The parts of one mare. They are spawned before anything else.
pub(super) fn parts(game: &Game, mare: i32) -> impl Iterator<Item = (ObjectId, &Object)> {
    let all = objects::thinkers(game).take_while(|(_, part)| part.modes.contains(Modes::AXIS));
    all.filter(move |(_, part)| part.threshold == mare)
}

pub(super) fn find(game: &Game, kind: TypeId, mare: i32, number: i32) -> Option<ObjectId> {
    let is_wanted = |part: &Object| part.kind == kind && part.health == number;
    parts(game, mare).find(|(_, part)| is_wanted(part)).map(|(id, _)| id)
}

/// How far a point is outside an axis's circle.
fn gap(axis: &Object, point: FixedVec2) -> Fixed {
    (axis.xy() - point).length() - axis.radius
}

/// Of the axes that pass a test, the one whose circle a point is least far outside.
#[doc(alias = "P_GetClosestAxis")]
pub(crate) fn nearest_axis(
    game: &Game,
    point: FixedVec2,
    test: impl Fn(&Object) -> bool,
) -> Option<ObjectId> {
    let axes = objects::of_type(game, types::AXIS).filter(|&id| test(&game[id]));
    axes.min_by_key(|&id| gap(&game[id], point))
}

/// Where a mare is entered: its first axis in the map, unless a later one is both nearer and lower
/// in number.
pub(super) fn opening_axis(game: &Game, point: FixedVec2, mare: u8) -> Option<ObjectId> {
    let axes = objects::of_type(game, types::AXIS).filter(|&id| game[id].threshold == mare.into());
    axes.reduce(|best, other| {
        let is_nearer = gap(&game[other], point) < gap(&game[best], point);
        if is_nearer && game[other].health < game[best].health { other } else { best }
    })
}

/// Whether an axis's circle is flown clockwise.
pub(super) fn is_inverted(axis: &Object) -> bool {
    axis.modes.contains(Modes::AMBUSH)
}
