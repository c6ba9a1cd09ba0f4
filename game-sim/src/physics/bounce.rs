//! A blocked object rebounds from what it hit.

use engine_core::math::{Fixed, FixedVec2};
use engine_core::world::{Hit, ObjectId};

use super::try_move::try_move_by;
use super::walls::{approach_wall, nearest_wall};
use crate::Game;

/// The share of its speed that a bouncing object keeps.
pub(crate) const BOUNCE_DAMPING: Fixed = Fixed::ratio(5, 8);

/// Sends a blocked object off the wall that it hit, more slowly, or else back the way it came.
#[doc(alias = "P_BounceMove")]
pub(crate) fn bounce(game: &mut Game, id: ObjectId) {
    let mut movement = FixedVec2::ZERO;
    for _ in 0..2 {
        let object = &game[id];
        movement = object.player.map_or(object.momentum.xy(), |player| game[player].own_momentum);
        let Some(Hit { fraction, line }) = nearest_wall(game, id, movement) else { break };
        if !approach_wall(game, id, movement, fraction) {
            break;
        }
        let kept = (game.behaviour(id).movement.wall_bounce)(movement);
        let mirrored = mirror(kept, game.world.level.lines[line].delta);
        game[id].momentum.set_xy(mirrored);
        if let Some(player) = game[id].player {
            game[player].conveyed = mirrored;
        }
        if try_move_by(game, id, mirrored) {
            return;
        }
    }
    reverse(game, id, movement);
}

fn mirror(movement: FixedVec2, wall: FixedVec2) -> FixedVec2 {
    if wall.x.is_zero() {
        FixedVec2::new(-movement.x, movement.y)
    } else if wall.y.is_zero() {
        FixedVec2::new(movement.x, -movement.y)
    } else {
        FixedVec2::polar(wall.angle() * 2 - movement.angle(), movement.approx_length())
    }
}

fn reverse(game: &mut Game, id: ObjectId, movement: FixedVec2) {
    if !try_move_by(game, id, -movement) {
        return;
    }
    let momentum = &mut game[id].momentum;
    momentum.set_xy(-momentum.xy() * BOUNCE_DAMPING);
    if let Some(player) = game[id].player {
        game[player].conveyed = -game[player].conveyed * BOUNCE_DAMPING;
    }
}
