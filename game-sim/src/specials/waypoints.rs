//! The waypoints of tubes, ropes and polyobjects.
//!
//! A waypoint's `threshold` is the number of its sequence, and its health is its place in that.

use engine_core::level::Thing;
use engine_core::world::ObjectId;

use crate::definitions::types;
use crate::{Game, objects};

pub(crate) fn set_up_waypoint(game: &mut Game, id: ObjectId, thing: &Thing) {
    (game[id].threshold, game[id].health) = (thing.args[0] & 0xFF, thing.args[1] & 0xFF);
}

fn in_sequence(game: &Game, sequence: i32) -> impl Iterator<Item = ObjectId> {
    objects::of_type(game, types::TUBEWAYPOINT)
        .filter(move |&id| game[id].thing.is_some() && game[id].threshold == sequence & 0xFF)
}

/// The waypoints of a sequence, in order.
pub(crate) fn waypoints(game: &Game, sequence: i32) -> Vec<ObjectId> {
    let mut waypoints = Vec::from_iter(in_sequence(game, sequence));
    waypoints.sort_by_key(|&id| game[id].health);
    waypoints
}

/// Of two at one place, the later counts.
fn waypoint_at(game: &Game, sequence: i32, place: i32) -> Option<ObjectId> {
    in_sequence(game, sequence).filter(|&id| game[id].health == place).last()
}

#[doc(alias = "P_GetFirstWaypoint")]
pub(crate) fn first_waypoint(game: &Game, sequence: i32) -> Option<ObjectId> {
    waypoint_at(game, sequence, 0)
}

#[doc(alias = "P_GetLastWaypoint")]
pub(crate) fn last_waypoint(game: &Game, sequence: i32) -> Option<ObjectId> {
    in_sequence(game, sequence).max_by_key(|&id| game[id].health)
}

/// The waypoint at the next place. A gap in the places ends the way.
#[doc(alias = "P_GetNextWaypoint")]
pub(crate) fn next_waypoint(game: &Game, id: ObjectId, wraps: bool) -> Option<ObjectId> {
    let (sequence, place) = (game[id].threshold, game[id].health);
    match game[last_waypoint(game, sequence)?].health == place {
        true => first_waypoint(game, sequence).filter(|_| wraps),
        false => waypoint_at(game, sequence, place.wrapping_add(1)),
    }
}

#[doc(alias = "P_GetPreviousWaypoint")]
pub(crate) fn previous_waypoint(game: &Game, id: ObjectId, wraps: bool) -> Option<ObjectId> {
    match (game[id].threshold, game[id].health) {
        (sequence, 0) => last_waypoint(game, sequence).filter(|_| wraps),
        (sequence, place) => waypoint_at(game, sequence, place.wrapping_sub(1)),
    }
}

/// Of two that are as near, the later in the sequence.
#[doc(alias = "P_GetClosestWaypoint")]
pub(crate) fn closest_waypoint(game: &Game, sequence: i32, to: ObjectId) -> Option<ObjectId> {
    let distance = |&id: &ObjectId| objects::offset_to(game, id, to).approx_length();
    waypoints(game, sequence).into_iter().rev().min_by_key(distance)
}
