//! Walking on air, or falling slowly, while jump is held.

use engine_core::math::Fixed;
use engine_core::world::{Object, PlayerId, StateId};

use crate::definitions::states;
use crate::state::{Ability, Moves, Player, PlayerFlags, Pose};
use crate::{Game, objects};

/// Speeds in units per tic: a floating player sinks below the first, and a super one drops below
/// the second.
const LEVEL_SPEED: i32 = 10;
const SUPER_HOVER_SPEED: i32 = 5;

/// A slow fall is as fast as this many tics of gravity.
const SLOW_FALL_TICS: i32 = 4;

fn floating_state(player: &Player, body: &Object) -> StateId {
    if player.speed >= player.run_speed(body) { states::PLAY_FLOAT_RUN } else { states::PLAY_FLOAT }
}

pub(super) fn start(game: &mut Game, id: PlayerId) {
    let player = &game[id];
    let usual = floating_state(player, game.body(id));
    let state = if player.is_in_dash_mode() { states::PLAY_DASH } else { usual };
    objects::set_player_state(game, id, state);
    game[id].use_ability(PlayerFlags::ANY_JUMP | PlayerFlags::SPINNING);
    game[id].moves.second_jump = Moves::FLOATING;
}

/// A super player whose ability is the thok keeps its height while spin is held.
pub(super) fn hover_while_super(game: &mut Game, id: PlayerId) {
    let (player, body) = (&game[id], game.body(id));
    if player.speed <= body.scaled(SUPER_HOVER_SPEED) || body.rise().is_positive() {
        return;
    }
    if !matches!(player.pose, Pose::Run | Pose::Walk) {
        objects::set_player_state(game, id, floating_state(player, body));
    }
    let (player, body) = game.parts(id);
    body.momentum.z = Fixed::ZERO;
    player.flags.remove(PlayerFlags::RISING_JUMP | PlayerFlags::SPINNING);
    player.moves.second_jump = Moves::FLOATING;
}

/// Scripts start a float with any ability that does not count its jumps in the same field.
fn is_afloat(player: &Player) -> bool {
    player.moves.second_jump == Moves::FLOATING
        && !matches!(player.stats.ability, Ability::DoubleJump | Ability::Thok)
}

/// Limits the speed of the fall.
pub(in crate::player) fn hold_up(game: &mut Game, id: PlayerId) {
    let gravity = game.world.gravity;
    let (player, body) = game.parts(id);
    if !is_afloat(player) || player.exiting > 0 {
        return;
    }
    let least = match player.stats.ability {
        Ability::SlowFall => gravity * body.scaled(-SLOW_FALL_TICS),
        _ => (player.speed - body.scaled(LEVEL_SPEED)).min(Fixed::ZERO) / 5,
    };
    body.momentum.z = body.upwards(body.rise().max(least));
    player.flags.remove(PlayerFlags::SPINNING);
}

pub(in crate::player) fn stop(game: &mut Game, id: PlayerId) {
    let player = &mut game[id];
    if !is_afloat(player) || player.stats.ability == Ability::AirDrill {
        return;
    }
    if player.repeats_ability() {
        player.flags.insert(PlayerFlags::ANY_JUMP);
        player.moves.second_jump = 0;
    } else {
        player.moves.second_jump = Moves::HAS_FLOATED;
    }
    objects::set_player_state(game, id, states::PLAY_FALL);
}
