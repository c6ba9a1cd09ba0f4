//! How the Sea Egg and its decoys move between pipes.
//!
//! Each keeps the number of its pipe in `threshold`, the waypoints' tag in `custom_values[0]`, and
//! in `move_factor` the height that it makes for, from the pipe's mouth.

use engine_core::math::{Fixed, FixedVec2, FixedVec3};
use engine_core::world::ObjectId;

use crate::behaviours::bosses::arena::waypoints;
use crate::behaviours::bosses::parts::speed_of;
use crate::definitions::types;
use crate::{Game, objects};

const COUNT: i32 = 8;

/// The bottom of a pipe, from its mouth.
pub(super) const DEPTH: Fixed = Fixed::from_int(-512);

/// A random pipe other than those taken.
pub(super) fn pick(game: &mut Game, taken: &[i32]) -> i32 {
    let draw = game.world.random.below(COUNT - taken.len() as i32);
    taken.iter().enumerate().fold(draw, |pipe, (index, &other)| match pipe < other {
        true => pipe,
        false => pipe + 1 + i32::from(taken[..index].contains(&(pipe + 1))),
    })
}

pub(super) fn mouth(game: &Game, id: ObjectId) -> Option<ObjectId> {
    let mut mouths = waypoints(game, game[id].custom_values[0], types::BOSS3WAYPOINT);
    mouths.find(|(_, thing)| thing.args[0] == game[id].threshold).map(|(mouth, _)| mouth)
}

/// Moves up or down a pipe, or changes to it in no time. Says whether it has arrived.
pub(super) fn approach(game: &mut Game, id: ObjectId, mouth: ObjectId, hurries: bool) -> bool {
    let speed = speed_of(game, id) * if hurries { 2 } else { 1 };
    let goal = game[mouth].xy().extend(game[mouth].position.z + game[id].move_factor);
    let way = goal - game[id].position;
    let distance = way.z.abs().max(Fixed::EPSILON);
    if way.xy().is_zero() && distance > speed {
        game[id].momentum = FixedVec2::ZERO.extend(way.z / distance * speed);
        return false;
    }
    objects::move_to(game, id, goal);
    game[id].momentum = FixedVec3::ZERO;
    true
}
