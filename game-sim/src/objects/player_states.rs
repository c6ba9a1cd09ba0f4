//! What is special about the states of a player's object: which one stands in for another, and
//! how speed shortens them.

use engine_core::math::Fixed;
use engine_core::world::{Object, PlayerId, StateId};

use super::skin_frames::has_animation;
use crate::Game;
use crate::definitions::{animations, states};
use crate::state::{Ability, Player, Pose, SkinFlags};

/// The state that a player enters when it is asked for one, if any. Its pose follows that.
#[doc(alias = "P_SetPlayerMobjState")]
pub(crate) fn choose_player_state(
    game: &mut Game,
    id: PlayerId,
    asked: StateId,
) -> Option<StateId> {
    let mut state = variant_of(game, id, asked);
    let pain_state = game.type_of(game[id].object).pain_state;
    let flashing_tics = game.config().timers.flashing;
    let (player, body) = game.parts(id);
    if player.is_super() && player.stats.has(SkinFlags::NO_SUPER_SPIN) {
        match (body.state, state) {
            (states::PLAY_WALK, states::PLAY_JUMP) => state = states::PLAY_FLOAT,
            (_, states::PLAY_JUMP) | (states::PLAY_FLOAT, states::PLAY_STND) => return None,
            _ => {}
        }
    } else if body.state == pain_state
        && state != pain_state
        && player.powers.flashing == flashing_tics
    {
        // The timer is held at its top through the knock-back, and only now starts to run.
        player.powers.flashing = flashing_tics.wrapping_sub(1);
    }
    player.pose = Pose::of(state);
    Some(state)
}

/// Swimming stands in for flying and gliding under water, and falling for an uncurled jump.
fn variant_of(game: &Game, id: PlayerId, state: StateId) -> StateId {
    let (player, body) = (&game[id], game.body(id));
    let swims = body.is_underwater() && player.moves.skid_tics == 0;
    match state {
        states::PLAY_JUMP
            if player.stats.has(SkinFlags::NO_JUMP_SPIN) && body.rise().is_negative() =>
        {
            states::PLAY_FALL
        }
        states::PLAY_FLY if swims => states::PLAY_SWIM,
        states::PLAY_GLIDE if swims && has_animation(game, player.skin, animations::SWIM) => {
            states::PLAY_SWIM
        }
        states::PLAY_SWIM if !body.is_underwater() => match player.stats.ability {
            Ability::Glide => states::PLAY_GLIDE,
            _ => states::PLAY_FLY,
        },
        _ => state,
    }
}

/// Fits the duration of the state that a player has just entered to its skin and its speed.
pub(crate) fn time_player_state(game: &mut Game, id: PlayerId) {
    let is_fixed = game.config().has_fixed_animations;
    let (player, body) = game.parts(id);
    let has = |flag| player.stats.has(flag);
    if body.state == states::PLAY_WAIT && has(SkinFlags::FAST_WAIT) {
        body.tics = 5;
    } else if player.pose == Pose::Edge && has(SkinFlags::FAST_EDGE) {
        body.tics = 2;
    } else if !is_fixed && !has(SkinFlags::NO_SPEED_ADJUST) {
        body.tics = tics_at_speed(player, body).unwrap_or(body.tics);
    }
}

/// An animation is a tic quicker for each of its speeds that is passed.
fn tics_at_speed(player: &Player, body: &Object) -> Option<i32> {
    let pace = player.speed / (body.scale * body.move_factor);
    let passed = |speed: Fixed, marks: &[i32]| {
        marks.iter().filter(|&&mark| speed > Fixed::from_int(mark)).count() as i32
    };
    let strides = body.is_grounded() || player.is_floating() || player.is_super();
    Some(match player.pose {
        Pose::Fall => {
            4 - passed(body.momentum.z.abs() / body.scale + Fixed::EPSILON, &[10, 20, 30])
        }
        Pose::SpinAbility if player.stats.spins() => {
            let quarter = (player.stats.max_dash - player.stats.min_dash) / 4;
            let charge = player.charge - player.stats.min_dash;
            if charge > quarter * 3 { 1 } else { 3 - i32::from(charge > quarter) }
        }
        Pose::Roll | Pose::Jump => 2 - passed(pace, &[16]),
        Pose::Walk if strides => 4 - passed(pace, &[6, 12]),
        Pose::Run | Pose::Dash if strides => 2 - passed(pace, &[52]),
        _ => return None,
    })
}
