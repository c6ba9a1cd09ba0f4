//! Running when seen from the side: left and right turn and run, and up and down only climb.

use engine_core::level::{LevelType, Sector};
use engine_core::math::{Angle, Fixed};
use engine_core::world::{Object, PlayerId};

use super::abilities::climb;
use super::running::{Drive, apply_stasis, is_in_liquid};
use crate::state::{Player, PlayerFlags};
use crate::{Game, objects};

/// The factor on speeds in a level that is all in 2D.
const SPEED_FACTOR: Fixed = Fixed::ratio(2, 3);

/// How far a glider turns in a tic, by way of facing the camera.
const GLIDE_TURN: Angle = Angle::from_raw(1280 << 16);

/// The push on a roll is divided by this.
const ROLL_DIVISOR: i32 = 48;

/// A speed as it is in this level.
pub(super) fn in_level(game: &Game, speed: Fixed) -> Fixed {
    if game.level_is(LevelType::TWO_D) { speed * SPEED_FACTOR } else { speed }
}

#[doc(alias = "P_2dMovement")]
pub(super) fn run(game: &mut Game, id: PlayerId) {
    apply_stasis(game, id);
    let is_in_pain = objects::is_in_pain(game, id);
    let (player, body) = game.parts(id);
    player.sample_momentum(body);
    player.speed = player.own_momentum.x.abs();
    let side = player.input.side;
    let heading = if side > 0 { Angle::ZERO } else { Angle::DEG_180 };
    if player.is(PlayerFlags::GLIDING) {
        body.angle = glide_heading(body.angle, side);
    } else if side != 0 && player.climbing == 0 && !is_in_pain {
        body.angle = heading;
    }
    objects::turn_controls(game, id, game.body(id).angle);

    let drive = drive(game, &game[id], game.body(id));
    let (player, body) = game.parts(id);
    body.friction = Sector::DEFAULT_FRICTION;
    let speed_ahead = if side > 0 { player.own_momentum.x } else { -player.own_momentum.x };
    if player.climbing > 0 {
        climb::steer_on_wall_2d(player, body);
    } else if !player.is(PlayerFlags::GLIDING)
        && (!is_in_pain || player.on_ground)
        && speed_ahead < drive.top_speed
    {
        body.momentum.x += force(player, &drive) * body.scale * heading.cos();
    }
}

fn drive(game: &Game, player: &Player, body: &Object) -> Drive {
    let mut drive = player.usual_drive(body);
    let wades = is_in_liquid(body) && !player.is(PlayerFlags::SLIDING) && player.powers.flight == 0;
    let speed = in_level(game, drive.top_speed) * if player.is_boosted() { 2 } else { 1 };
    drive.top_speed = if wades || player.powers.flight > 0 { speed / 2 } else { speed };
    if wades {
        drive.acceleration = drive.acceleration * 2 / 3;
    }
    drive
}

fn force(player: &Player, drive: &Drive) -> Fixed {
    let force = drive.force(i32::from(player.input.side).abs()) >> u32::from(!player.on_ground);
    match (player.is_rolling(), player.is(PlayerFlags::CHARGING)) {
        (true, true) => Fixed::ZERO,
        (true, false) => force / ROLL_DIVISOR,
        (false, _) => force,
    }
}

/// A glider swings through the south towards the side that is held, or else the nearer one.
fn glide_heading(angle: Angle, side: i8) -> Angle {
    let (east, north, west) = (Angle::ZERO, Angle::DEG_90, Angle::DEG_180);
    let angle = match angle {
        _ if angle > north && angle < west => west,
        _ if angle < north => east,
        _ => angle,
    };
    let turns_east = if side == 0 { angle >= Angle::DEG_270 } else { side > 0 };
    if turns_east && angle >= west {
        angle + GLIDE_TURN
    } else if !turns_east && (angle > west || angle == east && side < 0) {
        angle - GLIDE_TURN
    } else {
        angle
    }
}
