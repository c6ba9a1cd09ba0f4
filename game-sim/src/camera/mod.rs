//! The chase camera. All that it changes in the level is whether its player is see-through.

mod collision;
mod framing;
mod heading;
mod lock_on;
mod movement;
mod pursuit;
mod room;

use engine_core::math::{Angle, Fixed, FixedVec2};
use engine_core::world::{Modes, PlayerId};

use self::framing::Framing;
use crate::state::{Life, Player};
use crate::{Game, objects};

pub(crate) use self::collision::{teleport, try_move};
pub(crate) use self::heading::steer_camera;
pub(crate) use self::lock_on::strafing_turns;

/// The camera's box, in units at the player's scale.
const RADIUS: i32 = 20;
const HEIGHT: i32 = 16;

/// A reset runs the camera for at most this many tics at once.
const SETTLING_TICS: u32 = 70;

/// A player turns see-through when the view is this near, in units.
const TOO_NEAR: i32 = 48;

/// The most that a running player's eye bobs from its lowest to its highest, in units.
const MAX_BOB: i32 = 16;

/// How one tic of the camera ends.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Progress {
    Moving,
    /// It is where it wants to be, or is to stay where it is.
    Settled,
    /// It cannot get to its player, and must start again from there.
    Lost,
}

/// The height of a player's eye above its feet, at scale 1.
pub(crate) fn eye_level(game: &Game, id: PlayerId) -> Fixed {
    game[id].stats.height * 41 / 48
}

/// The height of a player's eye above the underside of its object.
pub(crate) fn eye_height(game: &Game, id: PlayerId) -> Fixed {
    let body = game.body(id);
    let height = eye_level(game, id) * body.scale;
    let height = height.min(body.ceiling - body.floor - body.scaled(4)).max(Fixed::ZERO);
    if body.is_flipped() { body.height - height } else { height }
}

/// Runs down a player's flash, and its view from another object. A time of -1 never ends.
pub(crate) fn count_down_views(game: &mut Game, id: PlayerId) {
    let is_gone = game[id].cut_away.object.is_some_and(|object| !game.world.contains(object));
    let Player { cut_away, flash, .. } = &mut game[id];
    flash.1 = flash.1.saturating_sub(1);
    if is_gone {
        (cut_away.object, cut_away.tics) = (None, 1);
    }
    if !matches!(cut_away.tics, 0 | -1) {
        cut_away.tics = cut_away.tics.wrapping_sub(1);
        if cut_away.tics == 0 {
            reset_camera(game, id);
        }
    }
}

/// Moves a player's camera for one tic.
#[doc(alias = "P_MoveChaseCamera")]
pub(crate) fn move_camera(game: &mut Game, id: PlayerId) {
    let height = eye_level(game, id) * game.body(id).scale;
    let (player, body) = game.parts(id);
    let FixedVec2 { x, y } = player.own_momentum;
    player.view.bob = ((x * x + y * y) >> 2).min(body.scaled(MAX_BOB));
    (player.view.height, player.view.height_change) = (height, Fixed::ZERO);
    player.camera.before = player.camera.now;
    if !player.is_bot() && !player.camera.is_first_person && step(game, id, false) == Progress::Lost
    {
        reset_camera(game, id);
    }
}

/// Starts the camera again from its player's eye, and lets it settle at once.
#[doc(alias = "P_ResetCamera")]
pub(crate) fn reset_camera(game: &mut Game, id: PlayerId) {
    let (player, body) = (&game[id], game.body(id));
    if !body.is_alive() || player.is_bot() {
        return;
    }
    let (radius, height) = (Fixed::from_int(RADIUS), Fixed::from_int(HEIGHT));
    let z = match body.is_flipped() {
        true => body.top() - eye_level(game, id) - height,
        false => body.position.z + eye_level(game, id),
    };
    let eye = (body.xy() - FixedVec2::polar(player.camera.now.angle, body.radius)).extend(z);
    let (angle, pitch) = if player.steers_by_camera() {
        (player.camera.now.angle, player.camera.now.pitch)
    } else if heading::is_automatic(game, id) {
        (player.camera.heading, player.camera.look_pitch)
    } else {
        (body.angle, Angle::ZERO)
    };
    let camera = &mut game[id].camera;
    (camera.now.eye, camera.now.angle, camera.now.pitch) = (eye, angle, pitch);
    (camera.radius, camera.height) = (radius, height);
    for _ in 0..SETTLING_TICS {
        if step(game, id, true) != Progress::Moving {
            break;
        }
    }
    game[id].camera.before = game[id].camera.now;
}

/// Puts the camera in its player, which is where it starts while a level warms up.
#[doc(alias = "P_SetupCamera")]
pub(crate) fn set_up_camera(game: &mut Game, id: PlayerId) {
    lock_on::release(game, id);
    let (player, body) = game.parts(id);
    (player.camera.now.eye, player.camera.now.angle) = (body.position, body.angle);
}

/// The camera moves by its momentum, and then sets that for the next tic.
fn step(game: &mut Game, id: PlayerId, is_settling: bool) -> Progress {
    if game[id].life == Life::Reborn || framing::holds_still(game, id) {
        return Progress::Settled;
    }
    let (player, body) = game.parts(id);
    (player.camera.radius, player.camera.height) = (body.scaled(RADIUS), body.scaled(HEIGHT));
    if movement::advance(game, id, is_settling).is_break() {
        return Progress::Lost;
    }
    let progress = Framing::new(game, id, is_settling).pursue(game);
    if progress != Progress::Lost {
        fade_player(game, id);
    }
    progress
}

fn fade_player(game: &mut Game, id: PlayerId) {
    let (camera, body) = (&game[id].camera, game[id].object);
    let view = match game[id].cut_away.eye().filter(|&eye| game.world.contains(eye)) {
        Some(eye) => objects::middle(game, eye),
        None => camera.now.eye + FixedVec2::ZERO.extend(camera.height / 2),
    };
    let is_near =
        (view - objects::middle(game, body)).approx_length() < game[body].scaled(TOO_NEAR);
    game[body].modes.set(Modes::SHADOW, is_near);
}
