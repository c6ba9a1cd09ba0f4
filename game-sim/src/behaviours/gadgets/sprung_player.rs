//! What a spring does to a player's controls, moves and pose.

use engine_core::tick::TICS_PER_SECOND;
use engine_core::world::{Modes, ObjectFlags, ObjectId, PlayerId, StateId};

use super::springs::{Launch, Style};
use crate::definitions::{sounds, states};
use crate::state::{Ability, Buttons, PlayerFlags, Powers, SpinAbility};
use crate::{Game, audio, objects};

/// How long a player keeps the facing that a spring gives.
const FACING_TICS: u16 = 5;

/// The moves that can outlast a spring.
const LASTING_MOVES: PlayerFlags = PlayerFlags::RISING_JUMP
    .union(PlayerFlags::ANY_JUMP)
    .union(PlayerFlags::SPINNING)
    .union(PlayerFlags::BOUNCING);

/// The faster the spring, the longer the brake stays off: a second for 72 units per tic.
pub(super) fn suspend_brake(game: &mut Game, id: PlayerId, spring: ObjectId, launch: Launch) {
    let is_same_way_up = game.body(id).is_flipped() == game[spring].is_flipped();
    let player = &mut game[id];
    player.flags.remove(PlayerFlags::BRAKE_ARMED);
    player.powers.just_sprung = FACING_TICS;
    if !launch.horizontal.is_zero() {
        let tics = ((launch.horizontal * TICS_PER_SECOND as i32).to_int() >> 3) / 9;
        player.powers.no_auto_brake = tics as u16;
    } else if is_same_way_up {
        player.powers.just_sprung |= Powers::TWIRLS;
    }
}

pub(super) fn send_off(game: &mut Game, id: PlayerId, spring: ObjectId, launch: Launch) {
    if game[spring].flags.contains(ObjectFlags::ENEMY) {
        game[spring].target = Some(game[id].object);
    }
    if !launch.horizontal.is_zero() {
        game[id].draw_angle = game[spring].angle;
        objects::turn_player(game, id, game[spring].angle);
    }
    end_glide(game, id);
    let moves = match launch.style {
        Style::Booster => roll_off_booster(game, id, spring),
        _ => lasting_moves(game, id),
    };
    let second_jump = game[id].moves.second_jump;
    objects::reset_player(game, id);

    let is_along_ground = launch.vertical.is_zero();
    let kept = if launch.style == Style::Jump {
        game[id].flags = game[id].flags | game[id].jump_flags();
        return objects::set_player_state(game, id, states::PLAY_JUMP);
    } else if launch.style == Style::Balloon || moves.contains(PlayerFlags::BOUNCING) {
        moves - PlayerFlags::RISING_JUMP
    } else if is_along_ground && moves.intersects(PlayerFlags::JUMPED | PlayerFlags::SPINNING) {
        moves
    } else {
        return objects::set_player_state(game, id, thrown_state(game, id, launch));
    };
    game[id].flags |= kept;
    game[id].moves.second_jump = second_jump;
}

pub(super) fn end_glide(game: &mut Game, id: PlayerId) {
    if game[id].is(PlayerFlags::GLIDING) {
        objects::set_player_state(game, id, states::PLAY_FALL);
    }
}

/// A booster curls up a player who holds spin, or any player if it is set to.
fn roll_off_booster(game: &mut Game, id: PlayerId, booster: ObjectId) -> PlayerFlags {
    let player = &game[id];
    let was_spinning = player.is(PlayerFlags::SPINNING);
    let spins = game[booster].modes.contains(Modes::AMBUSH)
        || player.stats.spin_ability == SpinAbility::SpinDash
            && player.input.buttons.contains(Buttons::SPIN);
    objects::set_player_state(game, id, states::PLAY_ROLL);
    if spins && !was_spinning {
        audio::play_sound(game, sounds::SPIN, Some(game[id].object));
    }
    if spins || was_spinning { PlayerFlags::SPINNING } else { PlayerFlags::empty() }
}

/// A spin dash's charge becomes a roll, and the skid at the end of a glide is no jump.
fn lasting_moves(game: &mut Game, id: PlayerId) -> PlayerFlags {
    let mut moves = game[id].flags & LASTING_MOVES;
    if game[id].charge.is_positive() && game[id].stats.spin_ability == SpinAbility::SpinDash {
        objects::set_player_state(game, id, states::PLAY_ROLL);
    }
    let player = &mut game[id];
    if player.stats.ability == Ability::Glide
        && player.moves.skid_tics != 0
        && moves.contains(PlayerFlags::JUMPED)
    {
        player.moves.skid_tics = 0;
        moves.remove(PlayerFlags::JUMPED);
    }
    moves
}

fn thrown_state(game: &Game, id: PlayerId, launch: Launch) -> StateId {
    let (player, body) = (&game[id], game.body(id));
    let in_air = |is_rising| if is_rising { states::PLAY_SPRING } else { states::PLAY_FALL };
    if !launch.vertical.is_zero() {
        in_air(body.upwards(launch.vertical).is_positive())
    } else if player.is_in_dash_mode() {
        states::PLAY_DASH
    } else if !body.is_grounded() {
        in_air(body.momentum.z.is_positive())
    } else if launch.horizontal >= player.stats.run_speed * body.scale {
        states::PLAY_RUN
    } else {
        states::PLAY_WALK
    }
}
