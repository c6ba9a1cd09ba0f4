//! The air drill: an arc that starts upwards and steepens, sooner if spin is held.
//!
//! The tics that are left are kept as the NiGHTS flying angle, and the tics of spin as the count
//! of extra jumps.

use engine_core::math::Fixed;
use engine_core::world::{Object, PlayerId};

use crate::definitions::sounds;
use crate::player::{sound, trail};
use crate::state::{Ability, Buttons, Player, PlayerFlags};
use crate::{Game, physics};

/// The arc is level when this many tics are left.
const APEX_TICS: i32 = 24;

const MAX_DIVE_TICS: u8 = 42;

pub(super) fn start(game: &mut Game, id: PlayerId) {
    let player = &mut game[id];
    player.nights.fly_angle = 56 + (60 - player.stats.action_speed.to_int()) / 3;
    player.use_ability(PlayerFlags::SPINNING);
    sound(game, id, sounds::SPNDSH);
}

pub(in crate::player) fn drill(game: &mut Game, id: PlayerId) {
    let (player, body) = game.parts(id);
    if player.stats.ability != Ability::AirDrill || !player.is(PlayerFlags::JUMPED) {
        return;
    }
    if player.input.holds(Buttons::SPIN) && player.moves.second_jump < MAX_DIVE_TICS {
        player.moves.second_jump += 1;
    }
    if player.nights.fly_angle <= 0 || !player.is(PlayerFlags::THOKKED) {
        return;
    }
    player.nights.fly_angle -= 1;
    let climb = player.nights.fly_angle - APEX_TICS - 3 * i32::from(player.moves.second_jump);
    body.set_rise(Fixed::from_int(climb) * (player.stats.action_speed.to_int() / 12 + 1) / 7);
    trail::leave_thok_trail(game, id);

    let (player, body) = game.parts(id);
    player.draw_angle = body.angle;
    let (object, angle, speed) = (player.object, body.angle, forward_speed(player, body));
    physics::launch(game, object, angle, speed);
}

/// Under water the drill starts slowly and gathers speed.
fn forward_speed(player: &Player, body: &Object) -> Fixed {
    let stats = &player.stats;
    if body.is_underwater() {
        let eightieths =
            (80 - stats.action_speed.to_int() / 2).wrapping_sub(player.nights.fly_angle);
        stats.normal_speed * body.scale * eightieths / 80
    } else {
        (stats.normal_speed - stats.action_speed / 4) * body.scale * 2 / 3
    }
}
