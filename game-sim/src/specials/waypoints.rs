//! The waypoints of tubes, ropes and polyobjects.

use engine_core::world::ObjectId;

use crate::Game;
use crate::definitions::types;

/// The waypoints of a sequence, in order.
pub(crate) fn waypoints(game: &Game, sequence: i32) -> Vec<ObjectId> {
    let args = |id: ObjectId| game[id].thing.map(|thing| game.world.level.things[thing].args);
    let mut waypoints = game.objects_where(|game, id| {
        game[id].kind == types::TUBEWAYPOINT && args(id).is_some_and(|args| args[0] == sequence)
    });
    waypoints.sort_by_key(|&id| args(id).map(|args| args[1]));
    waypoints
}
