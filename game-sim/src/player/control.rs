//! The steps by which a tic's input steers a player, before anything moves.

use engine_core::math::{Angle, Fixed, FixedVec2};
use engine_core::tick::Damage;
use engine_core::world::PlayerId;

use super::blocks::{bounce_off_blocks, bust_blocks, sink_in_quicksand};
use super::body::check_player_water;
use super::chains::hang_from_chain;
use super::climb::climb;
use super::flight::{fly, glide};
use super::jump::jump;
use super::life::wait_to_respawn;
use super::pose::{refine_pose, take_ground_pose};
use super::powers::run_down_powers;
use super::rides::follow_route;
use super::spin::spin;
use super::thrust::{auto_brake, thrust};
use crate::definitions::{damage_types, states};
use crate::state::{Buttons, Carrier, Conveyance, Life, PlayerFlags, Pose};
use crate::{Game, objects, progress};

#[doc(alias = "P_PlayerThink")]
pub(crate) fn player_think(game: &mut Game, id: PlayerId) {
    progress::count_down_exit(game, id);
    check_player_water(game, id);
    if game[id].life != Life::Alive {
        return wait_to_respawn(game, id);
    }
    restrict_input(game, id);

    let (player, body) = game.parts(id);
    if body.reaction_time > 0 {
        body.reaction_time -= 1;
    } else if let (Some(Carrier::Chain), Some(handle)) = (player.carrier, body.tracer) {
        hang_from_chain(game, id, handle);
    } else if player.carrier.is_some_and(|carrier| carrier.has_route()) {
        follow_route(game, id);
    } else {
        steer(game, id);
    }
    end_control(game, id);
}

fn restrict_input(game: &mut Game, id: PlayerId) {
    let two_d = objects::is_two_d(game, id);
    let (player, body) = game.parts(id);
    let input = &mut player.input;
    if player.exiting > 0 || player.flags.contains(PlayerFlags::NO_STEERING) {
        (input.forward, input.side) = (0, 0);
    }
    if two_d {
        // Left and right turn the player and run; up and down only climb.
        let west = if input.side == 0 || player.climbing > 0 {
            body.angle.cos().is_negative()
        } else {
            input.side < 0
        };
        input.angle = if west { Angle::DEG_180 } else { Angle::ZERO };
        if player.climbing == 0 {
            input.forward = input.side.saturating_abs();
        }
        (input.side, body.momentum.y) = (0, Fixed::ZERO);
    }
}

fn steer(game: &mut Game, id: PlayerId) {
    let (player, body) = game.parts(id);
    if player.climbing == 0 {
        body.angle = Angle::from_raw(player.input.angle.raw() & 0xFFFF_0000);
    }
    // These steps all go by where the player was before the first of them.
    let grounded = body.is_grounded();
    thrust(game, id, grounded);
    review_pose(game, id, grounded);
    glide(game, id, grounded);
    spin(game, id, grounded);
    jump(game, id, grounded);
    fly(game, id);
    climb(game, id);
    if !game[id].is(PlayerFlags::SPINNING) {
        game[id].flags.remove(PlayerFlags::CHARGING);
    }
    fit_height(game, id);

    bust_blocks(game, id);
    bounce_off_blocks(game, id);
    sink_in_quicksand(game, id);
    let (_, body) = game.parts(id);
    if body.is_grounded() {
        body.platform_speed = Fixed::ZERO;
    }
}

fn review_pose(game: &mut Game, id: PlayerId, grounded: bool) {
    let (player, body) = game.parts(id);
    let (falling, level) = (body.rise().is_negative(), body.momentum.z.is_zero());
    if !grounded {
        player.flags.remove(PlayerFlags::CHARGING);
        player.charge = Fixed::ZERO;
    } else if !player.is_rolling() {
        player.kill_chain = 0;
    }

    if grounded && falling && player.is(PlayerFlags::JUMPED) {
        player.flags.remove(PlayerFlags::AIRBORNE);
        take_ground_pose(game, id);
    } else if falling && player.pose == Pose::Spring {
        objects::set_pose(game, id, states::PLAY_FALL);
    } else if grounded && level && matches!(player.pose, Pose::Spring | Pose::Fall | Pose::Jump) {
        take_ground_pose(game, id);
    }
    refine_pose(game, id, grounded);
}

/// Curls or uncurls the player's box. One that no longer fits rolls, or is crushed.
fn fit_height(game: &mut Game, id: PlayerId) {
    let height = game.hook(|hooks, game| hooks.player_height(game, id));
    game[id].gap_ruling = game.hook(|hooks, game| hooks.can_enter_spin_gaps(game, id));
    let (player, body) = game.parts(id);
    let is_low = player.fits_spin_gaps()
        || player.is_flying()
        || matches!(player.pose, Pose::Roll | Pose::Pain);
    let top = body.top();
    let usual = if is_low { player.stats.spin_height } else { player.stats.height };
    body.height = height.unwrap_or(usual * body.scale);
    if body.is_flipped() {
        body.position.z = top - body.height;
    }

    if body.ceiling - body.floor >= body.height || !body.is_alive() {
        return;
    }
    if is_low {
        objects::damage_object(game, game[id].object, Damage::of(damage_types::CRUSHED));
    } else {
        player.flags.insert(PlayerFlags::SPINNING);
        objects::set_pose(game, id, states::PLAY_ROLL);
    }
}

fn end_control(game: &mut Game, id: PlayerId) {
    auto_brake(game, id);
    let (player, body) = game.parts(id);
    body.move_factor = Fixed::ONE;
    player.flags.remove(PlayerFlags::NO_JUMPING | PlayerFlags::NO_STEERING | PlayerFlags::SLIDING);
    player.flags.set(PlayerFlags::SPIN_HELD, player.input.holds(Buttons::SPIN));
    match player.conveyance {
        Conveyance::PolyobjectLastTic => player.conveyed = FixedVec2::ZERO,
        Conveyance::Polyobject => player.conveyance = Conveyance::PolyobjectLastTic,
        _ => {}
    }
    run_down_powers(game, id);
}
