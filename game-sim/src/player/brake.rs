//! The brake that slows a player who has let go of the controls.

use engine_core::math::Fixed;
use engine_core::world::PlayerId;

use super::running::with_grip;
use super::skid::{can_skid, start_skid};
use crate::state::{PlayerFlags, Pose};
use crate::{Game, physics};

/// The push of the brake, as if a direction were held this far.
const BRAKE_INPUT: i32 = 20;

pub(super) fn auto_brake(game: &mut Game, id: PlayerId) {
    let stands = game[id].stands(game.body(id));
    if is_braking(game, id) {
        brake(game, id, stands);
    }
    // Momentum that the player was thrown with is left alone until it has its feet again.
    let (player, body) = game.parts(id);
    let is_swept = player.flags.intersects(PlayerFlags::SPINNING | PlayerFlags::SLIDING)
        || matches!(player.pose, Pose::Spring | Pose::Pain)
        || player.carrier.is_some()
        || player.climbing > 0
        || player.nights.bumper_tics > 0
        || body.health == 0;
    if is_swept || !player.is(PlayerFlags::AUTO_BRAKE) {
        player.flags.remove(PlayerFlags::BRAKE_ARMED);
    } else if stands || player.powers.flight > 0 {
        player.flags.insert(PlayerFlags::BRAKE_ARMED);
    }
}

fn is_braking(game: &Game, id: PlayerId) -> bool {
    let player = &game[id];
    let capsule = player.nights.capsule.and_then(|capsule| game.world.get(capsule));
    player.is(PlayerFlags::AUTO_BRAKE | PlayerFlags::BRAKE_ARMED)
        && !player.is(PlayerFlags::NO_STEERING)
        && player.powers.no_auto_brake == 0
        && player.powers.no_control == 0
        && player.carrier.is_none()
        && !player.input.steers()
        && !player.own_momentum.is_zero()
        && capsule.is_none_or(|capsule| capsule.reaction_time != id.0 as i32 + 1)
}

fn brake(game: &mut Game, id: PlayerId, stands: bool) {
    let (player, body) = (&game[id], game.body(id));
    let factor = i32::from(player.stats.thrust_factor) * BRAKE_INPUT;
    let force = player.acceleration(body, 1).wrapping_mul(factor) / if stands { 1 } else { 2 };
    let force = -Fixed::from_raw(with_grip(force, body)) * body.scale;
    let (object, heading) = (player.object, player.own_momentum.angle());
    if stands
        && player.moves.skid_tics == 0
        && can_skid(player, body)
        && body.momentum.xy().approx_length() >= player.run_speed(body)
    {
        start_skid(game, id);
    }
    physics::thrust(game, object, heading, force);
}
