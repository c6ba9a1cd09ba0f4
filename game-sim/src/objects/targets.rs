//! The objects that an object points at, and where they are from it.

use engine_core::math::{Angle, Fixed, FixedVec3};
use engine_core::world::{ObjectId, PlayerId};

use crate::Game;

/// An object's target, if that is still there.
pub(crate) fn target_of(game: &Game, id: ObjectId) -> Option<ObjectId> {
    present(game, game[id].target)
}

/// An object's tracer, if that is still there.
pub(crate) fn tracer_of(game: &Game, id: ObjectId) -> Option<ObjectId> {
    present(game, game[id].tracer)
}

/// An object's tracer or else its target, if that is still there.
pub(crate) fn linked(game: &Game, id: ObjectId, tracer: bool) -> Option<ObjectId> {
    if tracer { tracer_of(game, id) } else { target_of(game, id) }
}

/// The player that an object has as its target.
pub(crate) fn target_player(game: &Game, id: ObjectId) -> Option<PlayerId> {
    game[target_of(game, id)?].player
}

#[doc(alias = "hnext")]
pub(crate) fn next_in_chain(game: &Game, id: ObjectId) -> Option<ObjectId> {
    present(game, game[id].chain[0])
}

#[doc(alias = "hprev")]
pub(crate) fn previous_in_chain(game: &Game, id: ObjectId) -> Option<ObjectId> {
    present(game, game[id].chain[1])
}

/// Makes `next` follow `previous` in a chain, both ways.
pub(crate) fn join_chain(game: &mut Game, previous: ObjectId, next: ObjectId) {
    (game[previous].chain[0], game[next].chain[1]) = (Some(next), Some(previous));
}

/// Joins an object's neighbours to each other.
pub(crate) fn bypass_in_chain(game: &mut Game, id: ObjectId) {
    let (next, previous) = (next_in_chain(game, id), previous_in_chain(game, id));
    if let Some(next) = next {
        game[next].chain[1] = previous;
    }
    if let Some(previous) = previous {
        game[previous].chain[0] = next;
    }
}

/// The objects after `start` along one kind of link, such as [`tracer_of`] or [`next_in_chain`].
/// It ends even if the links go round in a circle, and does not borrow the game.
pub(crate) fn follow_links(
    game: &Game,
    start: ObjectId,
    link: fn(&Game, ObjectId) -> Option<ObjectId>,
) -> impl Iterator<Item = ObjectId> + use<> {
    let links = std::iter::successors(link(game, start), |&id| link(game, id));
    let links = links.take_while(|&id| id != start).take(game.world.object_count());
    smallvec::SmallVec::<[ObjectId; 32]>::from_iter(links).into_iter()
}

fn present(game: &Game, link: Option<ObjectId>) -> Option<ObjectId> {
    link.filter(|&other| game.world.contains(other))
}

/// From one object's underside to another's.
pub(crate) fn offset_to(game: &Game, id: ObjectId, other: ObjectId) -> FixedVec3 {
    game[other].position - game[id].position
}

#[doc(alias = "R_PointToAngle2")]
pub(crate) fn angle_to(game: &Game, id: ObjectId, other: ObjectId) -> Angle {
    offset_to(game, id, other).xy().angle()
}

/// The rough distance between two objects on the map.
#[doc(alias = "P_AproxDistance")]
pub(crate) fn distance_to(game: &Game, id: ObjectId, other: ObjectId) -> Fixed {
    offset_to(game, id, other).xy().approx_length()
}

pub(crate) fn face(game: &mut Game, id: ObjectId, other: ObjectId) {
    game[id].angle = angle_to(game, id, other);
}

pub(crate) fn middle(game: &Game, id: ObjectId) -> FixedVec3 {
    game[id].xy().extend(game[id].position.z + game[id].height / 2)
}

/// The way that an object is seen to face. A player may be steering another way.
pub(crate) fn drawn_angle(game: &Game, id: ObjectId) -> Angle {
    game[id].player.map_or(game[id].angle, |player| game[player].draw_angle)
}
