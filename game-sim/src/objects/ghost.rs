//! After-images.

use engine_core::math::Fixed;
use engine_core::world::{Modes, Object, ObjectId, Status};

use super::spawn::{hide_from, spawn_scaled};
use super::targets::drawn_angle;
use crate::Game;
use crate::definitions::{Frame, types};

/// In tenths.
const TRANSPARENCY: u32 = 5;
const BALL_TRANSPARENCY: u32 = 7;

/// Leaves a see-through copy of how an object looks now, for a few tics. A player's follower gets
/// one too, and each is the other's tracer.
#[doc(alias = "P_SpawnGhostMobj")]
pub(crate) fn spawn_ghost(game: &mut Game, of: ObjectId) -> Option<ObjectId> {
    let ghost = copy(game, of)?;
    hide_from(game, ghost, of);
    let follower = game[of].player.and_then(|player| game[player].follower);
    if let Some(follower) = follower.filter(|&follower| game.world.contains(follower))
        && let Some(second) = copy(game, follower)
    {
        (game[second].tracer, game[ghost].tracer) = (Some(ghost), Some(second));
        hide_from(game, second, of);
        let linked = game[follower].modes & Modes::LINK_DRAW;
        game[second].modes |= linked;
    }
    Some(ghost)
}

/// Makes a thok's ball fainter, and has it fade out over its state.
pub(crate) fn make_trail_ball(ball: &mut Object) {
    ball.look.frame = Frame::empty().with_field(Frame::TRANSPARENCY, BALL_TRANSPARENCY).bits();
    ball.fuse = ball.tics;
}

fn copy(game: &mut Game, of: ObjectId) -> Option<ObjectId> {
    let id = spawn_scaled(game, types::GHOST, game[of].position, game[of].scale)?;
    let Object { height, modes, status, slope, .. } = game[of];
    let (angle, mut look) = (drawn_angle(game, of), game[of].look.clone());
    look.frame =
        Frame::from_bits_retain(look.frame).with_field(Frame::TRANSPARENCY, TRANSPARENCY).bits();
    (look.shadow_scale, look.priority, look.frame_timer) = (Fixed::ZERO, game[id].look.priority, 0);
    let fuse = game.type_of(id).damage;
    let ghost = &mut game[id];
    if status.contains(Status::FLIPPED) {
        ghost.status.insert(Status::FLIPPED);
        ghost.position.z += height - ghost.height;
    }
    ghost.modes |= modes & Modes::FLIP;
    (ghost.look, ghost.angle, ghost.slope) = (look, angle, slope);
    (ghost.tics, ghost.fuse, ghost.target) = (-1, fuse, Some(of));
    ghost.skip_interpolation();
    Some(id)
}
