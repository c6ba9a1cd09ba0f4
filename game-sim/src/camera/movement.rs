//! Moving a camera by its momentum. Each part breaks if the camera has lost its player.

use std::ops::ControlFlow::{self, Break, Continue};

use engine_core::math::Fixed;
use engine_core::world::{PlayerId, Slab};

use super::collision::{check_position, slide, travel};
use super::reset_camera;
use crate::state::{GameState, PlayerFlags};
use crate::{Game, objects};

/// A camera that a floor holds this far over its player's head is lost, in units.
const LOST_OVERHEAD: i32 = 16;

#[doc(alias = "P_CameraThinker")]
pub(super) fn advance(game: &mut Game, id: PlayerId, is_settling: bool) -> ControlFlow<()> {
    let is_two_d = objects::is_two_d(game, id);
    let is_ghostly = is_two_d || game[id].is(PlayerFlags::NO_CLIP) || game[id].is_in_nights();
    let camera = &mut game[id].camera;
    if is_ghostly {
        camera.now.eye.set_xy(camera.now.eye.xy() + camera.momentum.xy());
    } else if !camera.momentum.xy().is_zero() {
        move_across(game, id, is_settling)?;
    }
    if !is_two_d {
        let camera = &game[id].camera;
        let (Ok(room) | Err(room)) = check_position(&game.world, camera, camera.now.eye.xy());
        (game[id].camera.floor, game[id].camera.ceiling) = (room.bottom, room.top);
    }

    let (player, body) = game.parts(id);
    let camera = &mut player.camera;
    let is_level = camera.momentum.z.is_zero() && body.platform_speed.is_zero();
    camera.now.eye.z += camera.momentum.z + body.platform_speed;
    if !is_ghostly && !is_level {
        keep_between_planes(game, id)?;
    }
    let camera = &mut game[id].camera;
    let z = camera.now.eye.z;
    if is_two_d || (z..z + camera.height).contains(&camera.ceiling) {
        (camera.floor, camera.ceiling) = (z, z + camera.height);
    }
    Continue(())
}

/// A blocked camera slides along the wall for as long as it can see its player.
fn move_across(game: &mut Game, id: PlayerId, is_settling: bool) -> ControlFlow<()> {
    let GameState { world, players, .. } = &mut game.state;
    let (body, camera) = (players[id.0 as usize].object, &mut players[id.0 as usize].camera);
    let (eye, speed) = (camera.now.eye, camera.momentum.xy().approx_length());
    let Err(blocked_at) = travel(world, camera, eye.xy() + camera.momentum.xy()) else {
        return Continue(());
    };
    let own = Slab { bottom: eye.z, top: eye.z + camera.height };
    if !is_settling && !world.can_see_from(eye.xy(), own, body) {
        reset_camera(game, id);
        return Continue(());
    }
    slide(world, camera, blocked_at);
    let is_stuck = camera.momentum.xy().approx_length() == speed;
    if is_settling || is_stuck { Break(()) } else { Continue(()) }
}

fn keep_between_planes(game: &mut Game, id: PlayerId) -> ControlFlow<()> {
    let (player, body) = game.parts(id);
    let camera = &mut player.camera;
    if camera.now.eye.z <= camera.floor {
        camera.now.eye.z = camera.floor;
        if camera.floor > body.top() + body.scaled(LOST_OVERHEAD) {
            return Break(());
        }
    }
    if camera.now.eye.z + camera.height > camera.ceiling {
        camera.momentum.z = camera.momentum.z.min(Fixed::ZERO);
        camera.now.eye.z = camera.ceiling - camera.height;
        if camera.ceiling < body.position.z - body.height {
            return Break(());
        }
    }
    Continue(())
}
