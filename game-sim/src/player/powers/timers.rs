//! Powers that run out, and how they show.

use engine_core::level::{LevelFlags, LevelType};
use engine_core::world::{Modes, PlayerId};

use super::{restore_colour, spawn_shield_orb};
use crate::definitions::{Frame, colours, states, types};
use crate::state::{Ability, Carrier, Life, Player, Powers, Strong};
use crate::{Game, audio, objects};

/// An invincible player leaves a sparkle once in this many tics.
const SPARKLE_PERIOD: u32 = 5;

/// A fast player leaves afterimages above this speed, in units per tic.
const AFTERIMAGE_SPEED: i32 = 20;
const AFTERIMAGE_TICS: i32 = 2;

/// Every other afterimage has this transparency, in tenths.
const FAINT: u32 = 7;

/// Counts a timer down. Scripts give a power for good by setting its timer to the top.
fn tick(timer: &mut u16) {
    if *timer != u16::MAX {
        *timer = timer.saturating_sub(1);
    }
}

/// Counts down a timer that has an option bit, which goes when the time is up.
fn tick_with_option(timer: &mut u16) {
    let is_running = *timer & !Powers::OPTION != 0 && *timer != u16::MAX;
    *timer = if is_running { *timer - 1 } else { 0 };
}

pub(super) fn end_jingles(game: &mut Game, id: PlayerId) {
    if game[id].powers.extra_life == 1 || game[id].powers.speed_shoes == 1 {
        audio::restore_music(game, id);
    }
}

/// An invincible player sparkles, or by Mario rules goes through the colours.
pub(super) fn sparkle(game: &mut Game, id: PlayerId) {
    if game[id].powers.invincibility == 0 {
        return;
    }
    let time = game.world.time;
    let is_rainbow = game.level_is(LevelType::MARIO) && !game[id].is_super();
    if is_rainbow {
        let saturated = u32::from(colours::SUPERSILVER1 - colours::RUBY);
        game.parts(id).1.look.colour = colours::RUBY + (time % saturated) as u16;
    } else if time.is_multiple_of(SPARKLE_PERIOD) {
        let body = game.body(id);
        objects::spawn_scaled(game, types::IVSP, body.position, body.scale);
    }

    if game[id].powers.invincibility == 1 {
        if is_rainbow {
            restore_colour(game, id);
        }
        if !game[id].is_super() {
            spawn_shield_orb(game, id);
        }
        if !game[id].is_super() || game.world.level.header.flags.contains(LevelFlags::NO_SS_MUSIC) {
            audio::restore_music(game, id);
        }
    }
}

pub(super) fn leave_afterimage(game: &mut Game, id: PlayerId) {
    let (player, body) = (&game[id], game.body(id));
    if !player.is_boosted() || player.speed + body.momentum.z.abs() <= body.scaled(AFTERIMAGE_SPEED)
    {
        return;
    }
    let Some(ghost) = objects::spawn_ghost(game, player.object) else { return };
    let is_faint = game.world.time % 2 == 1;
    for image in [Some(ghost), objects::tracer_of(game, ghost)].into_iter().flatten() {
        let image = &mut game[image];
        image.fuse = AFTERIMAGE_TICS;
        if is_faint {
            let frame = Frame::from_bits_retain(image.look.frame);
            image.look.frame = frame.with_field(Frame::TRANSPARENCY, FAINT).bits();
        }
    }
}

pub(super) fn run_down(game: &mut Game, id: PlayerId) {
    let is_odd_tic = game.world.time % 2 == 1;
    let flashing_tics = game.config().timers.flashing;
    let (player, body) = game.parts(id);
    run_down_timers(player, flashing_tics);
    run_down_weapons(player);
    end_strength_with_pose(player);
    let transformation = states::PLAY_SUPER_TRANS1..=states::PLAY_SUPER_TRANS6;
    if player.is_super() && !transformation.contains(&body.state) {
        player.powers.super_form = player.powers.super_form.wrapping_add(1);
    }

    let flashing = player.powers.flashing;
    if player.loss_time != 0 && flashing == 0 {
        player.loss_time = player.loss_time.wrapping_sub(1);
    }
    let blinks = (1..flashing_tics).contains(&flashing) && player.life == Life::Alive;
    body.modes.set(Modes::HIDDEN, blinks && is_odd_tic);
    if player.is_carried_by(Carrier::Goop) {
        stand_in_goop(game, id);
    }
}

fn run_down_timers(player: &mut Player, flashing_tics: u16) {
    // After a hit, the flashing timer waits at its start until the player has landed.
    if player.powers.flashing < flashing_tics || player.is_in_nights() {
        tick(&mut player.powers.flashing);
    }
    let powers = &mut player.powers;
    if player.stats.ability != Ability::Swim {
        tick(&mut powers.flight);
    }
    let plain = [
        &mut powers.speed_shoes,
        &mut powers.invincibility,
        &mut powers.pushing,
        &mut powers.no_auto_brake,
        &mut powers.gravity_boots,
        &mut powers.extra_life,
        &mut powers.link_freeze,
        &mut powers.super_loop,
        &mut powers.helper,
    ];
    plain.into_iter().for_each(tick);
    let with_options = [&mut powers.just_sprung, &mut powers.no_control, &mut powers.ignore_latch];
    with_options.into_iter().for_each(tick_with_option);
}

fn run_down_weapons(player: &mut Player) {
    let weapons = &mut player.weapons;
    for delay in [&mut weapons.delay, &mut weapons.toss_delay] {
        *delay = delay.wrapping_sub((*delay != 0).into());
    }
    if weapons.ammo_removed_tics == 1 {
        weapons.ammo_removed = 0;
    }
    weapons.ammo_removed_tics = weapons.ammo_removed_tics.saturating_sub(1);
}

fn end_strength_with_pose(player: &mut Player) {
    let (powers, pose) = (&mut player.powers, player.pose.number());
    if !powers.strong.contains(Strong::ANIMATION) {
        powers.strong_pose = 0;
    } else if powers.strong_pose == 0 {
        powers.strong_pose = pose;
    } else if powers.strong_pose != pose {
        powers.strong = Strong::empty();
    }
}

/// Goop holds a player until it is hurt, or the goop is gone.
fn stand_in_goop(game: &mut Game, id: PlayerId) {
    let (player, body) = game.parts(id);
    if player.powers.flashing != 0 {
        body.tracer = None;
    } else if body.state == states::PLAY_STND {
        body.tics = 2;
    } else {
        objects::set_player_state(game, id, states::PLAY_STND);
    }
    if game.body(id).tracer.is_none() {
        game[id].carrier = None;
    }
}
