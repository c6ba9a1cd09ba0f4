//! Jumping, and what the buttons do in mid-air.

use engine_core::level::SectorEffects;
use engine_core::math::{Fixed, FixedVec3};
use engine_core::world::{Modes, PlayerId, Status};

use super::blocks::is_in_quicksand;
use super::climb::leap_from_wall;
use super::flight::{flap, start_flying, start_gliding};
use super::shield_moves::use_shield;
use crate::definitions::{sounds, states, types};
use crate::state::{Ability, Buttons, PlayerFlags};
use crate::{Game, audio, objects, physics};

/// Take-off speeds, in units per tic.
const JUMP_SPEED: Fixed = Fixed::from_f64(9.75);
const GOO_JUMP_SPEED: Fixed = Fixed::from_int(7);
const QUICKSAND_JUMP_LIMIT: Fixed = Fixed::from_int(6);

/// The factor on a jump made underwater, where gravity is weaker too.
const WATER_JUMP_FACTOR: Fixed = Fixed::from_raw(38_338);

pub(super) fn jump(game: &mut Game, id: PlayerId, grounded: bool) {
    let player = &game[id];
    if player.is(PlayerFlags::NO_JUMPING) {
        return;
    }
    let (input, is_free) = (player.input, player.exiting == 0 && !player.is_in_pain());
    if is_free
        && !grounded
        && input.holds(Buttons::SPIN)
        && player.is(PlayerFlags::JUMPED)
        && !use_shield(game, id)
    {
        game.hook(|hooks, game| hooks.jump_spin_special(game, id));
    }
    let held = input.holds(Buttons::JUMP);
    if is_free
        && held
        && !game.hook(|hooks, game| hooks.jump_special(game, id))
        && !game[id].is(PlayerFlags::JUMP_HELD)
    {
        answer_jump_button(game, id, grounded);
    }

    let (player, body) = game.parts(id);
    player.flags.set(PlayerFlags::JUMP_HELD, held);
    if !held
        && player.is(PlayerFlags::JUMPED | PlayerFlags::RISING_JUMP)
        && body.rise().is_positive()
    {
        body.momentum.z = body.momentum.z >> 1;
        player.flags.remove(PlayerFlags::RISING_JUMP);
    }
}

fn answer_jump_button(game: &mut Game, id: PlayerId, grounded: bool) {
    if game[id].climbing > 0 {
        leap_from_wall(game, id);
    } else if is_in_quicksand(game, id) {
        let speed = game.body(id).rise() + JUMP_SPEED / 2;
        let speed = if speed.is_negative() { JUMP_SPEED / 2 } else { speed };
        take_off(game, id, speed.min(QUICKSAND_JUMP_LIMIT));
    } else if grounded {
        jump_from_ground(game, id);
    } else if (game[id].is(PlayerFlags::JUMPED) || game[id].is_flying())
        && !game[id].is(PlayerFlags::SLIDING)
        && !game.hook(|hooks, game| hooks.ability_special(game, id))
    {
        use_ability(game, id);
    }
}

/// Jumps as from the ground, wherever the player is.
#[doc(alias = "P_DoJump")]
pub(crate) fn jump_from_ground(game: &mut Game, id: PlayerId) {
    let (player, body) = game.parts(id);
    let mut speed = if body.status.contains(Status::GOO) { GOO_JUMP_SPEED } else { JUMP_SPEED };
    if body.is_underwater() {
        speed = speed * WATER_JUMP_FACTOR;
    }
    if player.is(PlayerFlags::JUMPED) {
        speed = body.rise() / body.scale;
    } else {
        player.flags.insert(PlayerFlags::RISING_JUMP);
    }
    take_off(game, id, speed);
}

pub(super) fn take_off(game: &mut Game, id: PlayerId, speed: Fixed) {
    let flips = physics::feels(game, game[id].object, SectorEffects::JUMP_FLIP);
    let (player, body) = game.parts(id);
    player.flags.remove(PlayerFlags::THOKKED);
    if body.ceiling - body.floor < body.height {
        return;
    }
    body.set_rise(player.stats.jump_factor * speed);
    body.position.z += body.upwards(Fixed::EPSILON);
    let boost = std::mem::take(&mut body.platform_speed);
    if body.upwards(boost).is_positive() {
        body.momentum.z += boost;
    }
    body.status.remove(Status::CARRIED_UP);
    if flips {
        body.modes.toggle(Modes::FLIP);
    }
    player.flags.insert(PlayerFlags::JUMPED);
    player.flags.remove(PlayerFlags::GLIDING);
    objects::set_pose(game, id, states::PLAY_JUMP);
    audio::play_sound(game, sounds::JUMP, Some(game[id].object));
}

fn use_ability(game: &mut Game, id: PlayerId) {
    let player = &game[id];
    match player.stats.ability {
        Ability::Fly if player.is_flying() => flap(game, id),
        _ if player.is(PlayerFlags::THOKKED) => {}
        Ability::Thok => thok(game, id),
        Ability::Fly => start_flying(game, id),
        Ability::Glide => start_gliding(game, id),
        Ability::DoubleJump => jump_again(game, id),
        _ => {}
    }
}

pub(super) fn jump_again(game: &mut Game, id: PlayerId) {
    game[id].flags.remove(PlayerFlags::JUMPED | PlayerFlags::SPINNING);
    jump_from_ground(game, id);
    game[id].flags.insert(PlayerFlags::THOKKED);
}

fn thok(game: &mut Game, id: PlayerId) {
    let (player, body) = game.parts(id);
    let speed = player.stats.action_speed * body.scale;
    body.launch(body.angle, if body.is_underwater() { speed >> 1 } else { speed });
    player.flags.remove(PlayerFlags::SPINNING | PlayerFlags::CHARGING);
    player.flags.insert(PlayerFlags::THOKKED);
    leave_trail(game, id);
    audio::play_sound(game, sounds::THOK, Some(game[id].object));
}

/// Leaves a fading ball of the player's colour.
#[doc(alias = "P_SpawnThokMobj")]
pub(crate) fn leave_trail(game: &mut Game, id: PlayerId) {
    if let Some(trail) = objects::spawn_from(game, game[id].object, FixedVec3::ZERO, types::THOK) {
        game[trail].look.colour = game[id].colour;
    }
}
