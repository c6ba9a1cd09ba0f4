//! A player's part of a tic: before the objects move, and after.

use engine_core::math::{Fixed, FixedVec2};
use engine_core::world::{Modes, ObjectFlags, PlayerId};

use super::abilities::dash_mode;
use super::steering::steer;
use super::{bot, brake, carry, exit, facing, follow, life, nights, powers, sectors, weapons};
use crate::state::{Buttons, Conveyance, Life, PlayerFlags};
use crate::{Game, camera, objects, physics};

#[doc(alias = "P_PlayerThink")]
pub(crate) fn player_think(game: &mut Game, id: PlayerId) {
    let (player, body) = game.parts(id);
    player.session.is_blocked = false;
    if !body.is_alive() && player.life == Life::Alive {
        player.life = Life::Dead;
    }
    if bot::think(game, id) {
        return;
    }
    camera::count_down_views(game, id);
    let (player, body) = game.parts(id);
    body.flags.set(ObjectFlags::NO_CLIP, player.is(PlayerFlags::NO_CLIP));
    super::demo::stir_random(game, id);
    exit::count_down_exit(game, id);
    physics::check_water(game, game[id].object);
    if game[id].life == Life::Dead {
        game.parts(id).1.modes.remove(Modes::SHADOW);
        return life::death_think(game, id);
    }
    if game[id].exiting == 0
        && !game[id].is(PlayerFlags::FINISHED)
        && !game.specials.is_clock_stopped
    {
        game[id].time = game.world.time;
    }

    nights::think(game, id);
    let (_, body) = game.parts(id);
    if body.reaction_time != 0 {
        body.reaction_time = body.reaction_time.wrapping_sub(1);
    } else if !carry::ride(game, id) {
        nights::centre_on_bumper(game, id);
        steer(game, id);
    }
    facing::turn_figure(game, id);
    brake::auto_brake(game, id);
    end_steering(game, id);
    powers::think(game, id);
    run_down_moves(game, id);
    nights::count_down_notice(game, id);
    dash_mode::update(game, id);
}

/// Forgets what the level has imposed for this tic. It has to do so again for the next.
fn end_steering(game: &mut Game, id: PlayerId) {
    let (player, body) = game.parts(id);
    body.move_factor = Fixed::ONE;
    player.flags.remove(PlayerFlags::STASIS);
    match player.conveyance {
        Conveyance::Polyobject => player.conveyance = Conveyance::PolyobjectLastTic,
        Conveyance::PolyobjectLastTic => player.conveyed = FixedVec2::ZERO,
        _ => {}
    }
}

fn run_down_moves(game: &mut Game, id: PlayerId) {
    let player = &mut game[id];
    if !player.is_in_nights() {
        player.flags.set(PlayerFlags::SPIN_HELD, player.input.holds(Buttons::SPIN));
    }
    player.flags.remove(PlayerFlags::SLIDING);
    player.nights.bumper_tics = player.nights.bumper_tics.saturating_sub(1);
    player.moves.skid_tics = player.moves.skid_tics.saturating_sub(1);
    player.moves.homing = player.moves.homing.saturating_sub(1);
}

#[doc(alias = "P_PlayerAfterThink")]
pub(crate) fn finish_player(game: &mut Game, id: PlayerId) {
    let (player, body) = game.parts(id);
    if player.conveyance != Conveyance::Polyobject || !player.stands(body) {
        player.conveyance = Conveyance::None;
    }
    sectors::apply_sectors(game, id);
    if game[id].life != Life::Dead {
        let player = &mut game[id];
        if player.is_in_nights() {
            player.powers.gravity_boots = 0;
        }
        weapons::choose_weapon(game, id);
        if game[id].is(PlayerFlags::SLIDING) && !game[id].jump_hurts() {
            objects::set_player_state(game, id, game.type_of(game[id].object).pain_state);
        }
        carry::after_think(game, id);
    }
    camera::move_camera(game, id);
    follow::after_think(game, id);
}
