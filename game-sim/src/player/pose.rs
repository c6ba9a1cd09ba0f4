//! Keeping a player's animation in step with its movement.

use engine_core::math::Fixed;
use engine_core::world::{Object, PlayerId, StateId};

use super::running_2d::in_level;
use crate::definitions::states;
use crate::state::{Player, PlayerFlags, Pose, SkinFlags};
use crate::{Game, objects};

/// A super player walks up to this much faster before it runs.
const SUPER_RUN_FACTOR: Fixed = Fixed::ratio(5, 3);

/// Names the state that a player should change to, if any, given the speed from which it runs.
type Review = fn(&Player, &Object, Fixed) -> Option<StateId>;

/// Each sees what the ones before it have done.
const REVIEWS: [Review; 6] = [speed_up, leave_dash, leave_run, leave_float, leave_air, stop];

/// The speed from which the running animation plays, on this ground.
pub(super) fn running_threshold(game: &Game, id: PlayerId) -> Fixed {
    let (player, body) = (&game[id], game.body(id));
    let factor = if player.is_super() { SUPER_RUN_FACTOR } else { Fixed::ONE };
    in_level(game, player.run_speed(body) * factor * body.move_factor)
}

/// Stands, walks or runs, as suits the player's speed.
pub(super) fn take_ground_pose(game: &mut Game, id: PlayerId) {
    let (player, body) = (&game[id], game.body(id));
    let momentum = if player.conveyed.is_zero() { body.momentum.xy() } else { player.own_momentum };
    let state = if player.is_in_dash_mode() {
        states::PLAY_DASH
    } else if player.speed >= running_threshold(game, id) {
        states::PLAY_RUN
    } else if momentum.is_zero() {
        states::PLAY_STND
    } else {
        states::PLAY_WALK
    };
    objects::set_player_state(game, id, state);
}

pub(super) fn review_pose(game: &mut Game, id: PlayerId, run_speed: Fixed) {
    for review in REVIEWS {
        if let Some(state) = review(&game[id], game.body(id), run_speed) {
            objects::set_player_state(game, id, state);
        }
    }
    // A jump that was cut short by a ceiling or a step ends without a landing.
    let (player, body) = game.parts(id);
    if player.on_ground
        && player.is(PlayerFlags::JUMPED)
        && !player.is(PlayerFlags::GLIDING)
        && body.rise().is_negative()
    {
        player.flags.remove(PlayerFlags::AIRBORNE);
        player.moves.second_jump = 0;
        objects::set_player_state(game, id, states::PLAY_STND);
    }
}

fn walks_on_air(player: &Player) -> bool {
    !player.on_ground && (player.is_floating() || player.is_super())
}

fn speed_up(player: &Player, _: &Object, run_speed: Fixed) -> Option<StateId> {
    if !player.input.steers() && (player.on_ground || !player.is_super()) {
        return None;
    }
    let strides = player.moves.skid_tics == 0 && (player.on_ground || walks_on_air(player));
    match player.pose {
        Pose::Run if strides && player.is_in_dash_mode() => Some(states::PLAY_DASH),
        Pose::Walk if strides && player.speed >= run_speed => {
            Some(if player.on_ground { states::PLAY_RUN } else { states::PLAY_FLOAT_RUN })
        }
        Pose::Idle if walks_on_air(player) => Some(states::PLAY_FLOAT),
        Pose::Idle if !player.own_momentum.is_zero() => Some(states::PLAY_WALK),
        _ => None,
    }
}

fn leave_dash(player: &Player, _: &Object, _: Fixed) -> Option<StateId> {
    let has_ended = player.stats.has(SkinFlags::DASH_MODE) && !player.is_in_dash_mode();
    (player.pose == Pose::Dash && has_ended).then_some(states::PLAY_RUN)
}

fn leave_run(player: &Player, _: &Object, run_speed: Fixed) -> Option<StateId> {
    let state = if walks_on_air(player) { states::PLAY_FLOAT } else { states::PLAY_WALK };
    (player.pose == Pose::Run && player.speed < run_speed).then_some(state)
}

fn leave_float(player: &Player, body: &Object, _: Fixed) -> Option<StateId> {
    match body.state {
        states::PLAY_FLOAT if player.on_ground => Some(states::PLAY_WALK),
        states::PLAY_FLOAT_RUN if player.on_ground => Some(states::PLAY_RUN),
        _ => None,
    }
}

fn leave_air(player: &Player, body: &Object, _: Fixed) -> Option<StateId> {
    let falls = body.rise().is_negative();
    let jumps_upright = player.stats.has(SkinFlags::NO_JUMP_SPIN) && player.is(PlayerFlags::JUMPED);
    match player.pose {
        Pose::Spring if falls => Some(states::PLAY_FALL),
        Pose::Jump if falls && jumps_upright => Some(states::PLAY_FALL),
        Pose::Spring | Pose::Fall | Pose::Ride | Pose::Jump => {
            (player.on_ground && body.momentum.z.is_zero()).then_some(states::PLAY_STND)
        }
        _ => None,
    }
}

fn stop(player: &Player, body: &Object, _: Fixed) -> Option<StateId> {
    (player.pose == Pose::Walk && body.momentum.is_zero()).then_some(states::PLAY_STND)
}
