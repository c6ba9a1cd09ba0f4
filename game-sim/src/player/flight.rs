//! Flying and gliding.

use engine_core::math::{Angle, Fixed};
use engine_core::world::PlayerId;

use crate::definitions::states;
use crate::state::{Buttons, PlayerFlags, Powers};
use crate::{Game, objects};

/// How long a flight lasts.
const FLIGHT_TICS: u16 = 281;

/// How long one flap lifts for.
const FLAP_TICS: u8 = 20;

/// A glider's top speed grows by this much a tic.
const GLIDE_GAIN: Fixed = Fixed::from_raw(1500);

/// A glide shorter than this many tics goes on along the ground.
const SHORT_GLIDE: i32 = 15;

/// Tics without steering after a belly slide.
const GETTING_UP_TICS: u16 = 7;

const LEAVES_JUMP: PlayerFlags = (PlayerFlags::JUMPED.union(PlayerFlags::RISING_JUMP))
    .union(PlayerFlags::SPINNING)
    .union(PlayerFlags::CHARGING);

pub(super) fn start_flying(game: &mut Game, id: PlayerId) {
    let player = &mut game[id];
    player.flags = (player.flags - LEAVES_JUMP) | PlayerFlags::THOKKED;
    player.powers.flight = FLIGHT_TICS;
    objects::set_pose(game, id, states::PLAY_FLY);
}

pub(super) fn flap(game: &mut Game, id: PlayerId) {
    let (player, body) = game.parts(id);
    if player.powers.flight == 0 {
        return;
    }
    player.lift = FLAP_TICS;
    let cruising_speed = body.scaled(8).max(player.stats.normal_speed * body.scale / 2);
    if player.speed > cruising_speed {
        body.thrust(body.momentum.xy().angle(), body.scaled(-4));
    }
}

pub(super) fn fly(game: &mut Game, id: PlayerId) {
    let (player, body) = game.parts(id);
    if !player.is_flying() {
        (player.powers.flight, player.lift) = (0, 0);
        return;
    }
    if player.powers.flight == 0 {
        return objects::set_pose(game, id, states::PLAY_FLY_TIRED);
    }
    let power = player.stats.action_speed / 100 * body.scale;
    if player.input.holds(Buttons::SPIN) {
        player.lift = player.lift.min(2);
        if body.rise() > -power * 5 {
            body.momentum.z -= body.upwards(power / 2);
        }
    }
    if player.lift > 0 && body.rise() < power * 5 {
        body.momentum.z += body.upwards(power / 2);
    }
    player.lift = player.lift.saturating_sub(1);
    let state = if body.is_underwater() { states::PLAY_SWIM } else { states::PLAY_FLY };
    objects::set_pose(game, id, state);
}

pub(super) fn start_gliding(game: &mut Game, id: PlayerId) {
    let (player, body) = game.parts(id);
    player.flags = (player.flags - LEAVES_JUMP) | PlayerFlags::THOKKED | PlayerFlags::GLIDING;
    player.tics_gliding = 0;
    let shortfall = player.stats.action_speed * body.scale - player.speed;
    body.thrust(body.angle, shortfall.max(Fixed::ZERO));
    objects::set_pose(game, id, states::PLAY_GLIDE);
}

pub(super) fn glide(game: &mut Game, id: PlayerId, grounded: bool) {
    let (player, body) = game.parts(id);
    if !player.is(PlayerFlags::GLIDING) {
        return;
    }
    if !player.input.holds(Buttons::JUMP) || grounded && player.tics_gliding > SHORT_GLIDE {
        return stop_gliding(game, id, grounded);
    }
    player.tics_gliding += 1;
    if body.rise() < body.scaled(-2) {
        body.momentum.z += body.upwards(body.scale * 3 / 4);
    }

    let water = if body.is_underwater() { 2 } else { 1 };
    let heading = body.angle - Angle::from_degrees(Fixed::from_int(player.input.side.into()));
    let (momentum, scale) = (body.momentum.xy(), body.scale / water);
    // The push is strongest against the direction of travel, which makes turns tight.
    let push = Fixed::from_int(4) - (heading - momentum.angle()).cos() * 3;
    body.thrust(heading, push * scale);
    let top_speed = (player.stats.action_speed + GLIDE_GAIN * player.tics_gliding) * scale;
    player.cap_speed(body, top_speed.max((momentum - player.conveyed).length()));
}

fn stop_gliding(game: &mut Game, id: PlayerId, grounded: bool) {
    let (player, body) = game.parts(id);
    player.flags.remove(PlayerFlags::GLIDING);
    (body.momentum.x, body.momentum.y) = (body.momentum.x >> 1, body.momentum.y >> 1);
    if grounded {
        player.flags.remove(PlayerFlags::THOKKED);
        player.powers.no_control = GETTING_UP_TICS | Powers::MAY_JUMP;
    }
    objects::set_pose(
        game,
        id,
        if grounded { states::PLAY_GLIDE_LANDING } else { states::PLAY_FALL },
    );
}
