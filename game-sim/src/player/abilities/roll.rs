//! Rolling and the spin dash.

use engine_core::level::SectorEffects;
use engine_core::math::{Angle, Fixed, FixedVec3};
use engine_core::world::{PlayerId, Status};

use crate::definitions::{sounds, states, types};
use crate::player::skid::{shrink_dust, suit_dust};
use crate::player::{sound, trail};
use crate::state::{Buttons, Carrier, PlayerFlags, SkinFlags, Stats};
use crate::{Game, objects, physics};

/// A roll needs more speed than this and a spin dash less, in units per tic.
pub(in crate::player) const ROLL_SPEED: i32 = 5;

/// The speed given to a roll that is not allowed to end, in units per tic.
const FORCED_ROLL_SPEED: i32 = 10;

/// In 2D, holding down further than this rolls too.
const CROUCH_INPUT: i8 = -20;

/// A spin dash is heard this many times as it charges.
const REVS: i32 = 6;

/// A charging player leaves its rev item once in this many tics.
const REV_ITEM_PERIOD: u32 = 5;

/// Dust is thrown back up to this many degrees to either side.
const DUST_SPREAD: i32 = 30;

pub(super) fn answer_spin_button(game: &mut Game, id: PlayerId, has_footing: bool) {
    let (player, body) = (&game[id], game.body(id));
    let (is_held, threshold) = (player.input.holds(Buttons::SPIN), body.scaled(ROLL_SPEED));
    let crouches = player.input.forward < CROUCH_INPUT && objects::is_two_d(game, id);
    let is_ready = player.on_ground
        && body.momentum.z.is_zero()
        && !player.flags.intersects(PlayerFlags::SPIN_HELD | PlayerFlags::SPINNING);
    let is_still = player.speed < threshold || body.state == states::PLAY_GLIDE_LANDING;
    let is_moving = player.speed > threshold || !has_footing;

    if is_held && is_ready && is_still && has_footing {
        start_charging(game, id);
    } else if is_held && player.is(PlayerFlags::CHARGING) {
        if player.speed < threshold {
            charge(game, id);
        } else {
            game[id].flags.remove(PlayerFlags::CHARGING);
            start_rolling(game, id);
        }
    } else if (is_held || crouches) && is_ready && is_moving && player.climbing == 0 {
        game[id].flags.insert(PlayerFlags::SPIN_HELD | PlayerFlags::SPINNING);
        start_rolling(game, id);
    } else if player.on_ground
        && player.is(PlayerFlags::ANY_SPIN)
        && !player.is(PlayerFlags::SPIN_HELD)
    {
        release(game, id);
    }
}

fn start_rolling(game: &mut Game, id: PlayerId) {
    objects::set_player_state(game, id, states::PLAY_ROLL);
    sound(game, id, sounds::SPIN);
}

fn start_charging(game: &mut Game, id: PlayerId) {
    let (player, body) = game.parts(id);
    body.momentum.set_xy(player.conveyed);
    player.flags.insert(PlayerFlags::SPIN_HELD | PlayerFlags::ANY_SPIN);
    player.charge = player.stats.min_dash;
    objects::set_player_state(game, id, states::PLAY_SPINDASH);
    sound(game, id, sounds::SPNDSH);
}

fn charge(game: &mut Game, id: PlayerId) {
    let player = &mut game[id];
    let Stats { min_dash, max_dash, rev_item, .. } = player.stats;
    let before = player.charge.max(min_dash).min(max_dash);
    player.charge = if before < max_dash { before + Fixed::ONE } else { before };
    let rev =
        |charge: Fixed| ((charge - min_dash) * REVS).raw().checked_div((max_dash - min_dash).raw());
    if rev(before) != rev(player.charge) {
        sound(game, id, sounds::SPNDSH);
    }
    if game.world.time.is_multiple_of(REV_ITEM_PERIOD) {
        trail::leave_trail(game, id, rev_item);
    }
}

fn release(game: &mut Game, id: PlayerId) {
    let player = &mut game[id];
    player.flags.remove(PlayerFlags::CHARGING);
    let charge = std::mem::take(&mut player.charge);
    if charge.is_zero() || player.is_carried_by(Carrier::Goop) {
        player.flags.remove(PlayerFlags::SPINNING);
        objects::set_player_state(game, id, states::PLAY_STND);
    } else {
        objects::set_player_state(game, id, states::PLAY_ROLL);
        game[id].speed = charge * game.body(id).scale;
        physics::launch(game, game[id].object, game.body(id).angle, game[id].speed);
    }
    sound(game, id, sounds::ZOOM);
}

/// On the ground, a slow roll ends if it may, and a spin dash throws up dust.
pub(super) fn keep_rolling(game: &mut Game, id: PlayerId, has_footing: bool) {
    let (player, body) = (&game[id], game.body(id));
    if player.is(PlayerFlags::CHARGING) {
        if !player.stats.has(SkinFlags::NO_SPIN_DASH_DUST) && !body.status.contains(Status::GOO) {
            throw_spin_dust(game, id);
        }
    } else if player.is(PlayerFlags::SPINNING)
        && player.speed < body.scaled(ROLL_SPEED)
        && has_footing
    {
        end_roll(game, id);
    }
}

fn end_roll(game: &mut Game, id: PlayerId) {
    let body = game.body(id);
    if game.world.level.sectors[body.sector()].effects.contains(SectorEffects::FORCE_SPIN)
        || body.ceiling - body.floor < objects::standing_height(game, id)
    {
        return push_roll_on(game, id);
    }
    game[id].moves.skid_tics = 0;
    game[id].flags.remove(PlayerFlags::SPINNING);
    objects::set_player_state(game, id, states::PLAY_STND);
    let (player, body) = game.parts(id);
    body.momentum.set_xy(player.conveyed);
}

fn push_roll_on(game: &mut Game, id: PlayerId) {
    let body = game.body(id);
    physics::launch(game, game[id].object, body.angle, body.scaled(FORCED_ROLL_SPEED));
}

/// Makes a player roll, if it does not already.
pub(in crate::player) fn force_roll(game: &mut Game, id: PlayerId) {
    if game[id].is(PlayerFlags::SPINNING) {
        return;
    }
    game[id].flags.insert(PlayerFlags::SPINNING);
    start_rolling(game, id);
    let own = game[id].own_momentum;
    if own.x.abs().max(own.y.abs()) < game.body(id).scaled(ROLL_SPEED) {
        push_roll_on(game, id);
    }
}

/// Throws one to four puffs backwards, the harder the more the player has charged.
#[doc(alias = "P_DoSpinDashDust")]
pub(crate) fn throw_spin_dust(game: &mut Game, id: PlayerId) {
    let body = game[id].object;
    for _ in 0..=game.world.time % 7 / 2 {
        let dust = objects::spawn_from(game, body, FixedVec3::ZERO, types::SPINDUST);
        let Some(dust) = dust.filter(|&dust| suit_dust(game, id, dust)) else { return };
        game[dust].target = Some(body);
        shrink_dust(game, id, dust);
        if game[body].is_flipped() {
            game[dust].position.z = game[body].top() - game[dust].height;
        }
        let (charge, facing) = (game[id].charge, game[id].draw_angle);
        let random = &mut game.world.random;
        let rise = charge / 50 + random.fraction() * 4;
        let heading = facing + Angle::degrees(1) * random.between(-DUST_SPREAD, DUST_SPREAD);
        let speed = charge / 12 + Fixed::ONE + random.fraction() * 8;
        game[dust].set_rise(rise);
        physics::launch(game, dust, heading, -(speed * game[body].scale));
        physics::try_move_by(game, dust, game[dust].momentum.xy());
    }
}
