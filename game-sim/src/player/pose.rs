//! Which animation a player shows, and the little that movement takes from it.

use engine_core::math::{Angle, Fixed, FixedVec2, FixedVec3};
use engine_core::world::{PlayerId, StateId};

use crate::definitions::{sounds, states, types};
use crate::state::{FLASHING_TICS, PlayerFlags, Pose};
use crate::{Game, audio, objects};

/// The speed from which pushing against one's momentum is a skid, in units per tic.
const SKID_SPEED: i32 = 14;

const SKID_TICS: i32 = 12;

/// Notes the state that a player's object is about to enter.
#[doc(alias = "P_SetPlayerMobjState")]
pub(crate) fn set_player_state(game: &mut Game, id: PlayerId, state: StateId) {
    let player = &mut game[id];
    let was_in_pain = player.pose == Pose::Pain;
    player.pose = Pose::of(state);
    // The timer is held at its top through the knock-back, and only now starts to run.
    if was_in_pain && player.pose != Pose::Pain && player.powers.flashing == FLASHING_TICS {
        player.powers.flashing -= 1;
    }
}

/// Stands, walks or runs, as suits the player's speed.
pub(crate) fn take_ground_pose(game: &mut Game, id: PlayerId) {
    let (player, body) = game.parts(id);
    let state = if player.speed >= player.stats.run_speed * body.scale {
        states::PLAY_RUN
    } else if !player.own_momentum.is_zero() || player.input.steers() {
        states::PLAY_WALK
    } else if player.pose == Pose::Idle {
        return;
    } else {
        states::PLAY_STND
    };
    objects::set_pose(game, id, state);
}

/// Keeps the animation in step with the movement. Nothing here changes the movement.
pub(super) fn refine_pose(game: &mut Game, id: PlayerId, grounded: bool) {
    let (player, body) = game.parts(id);
    if !matches!(player.pose, Pose::Idle | Pose::Walk | Pose::Run) || !grounded {
        return;
    }
    let body_id = player.object;
    let push = FixedVec2::from_int(player.input.forward.into(), -i32::from(player.input.side));
    let against = body.angle + push.angle() - player.own_momentum.angle();
    let skids = !push.is_zero()
        && against.min(-against) > Angle::DEG_90 + Angle::DEG_45
        && player.speed >= body.scaled(SKID_SPEED)
        && !player.is(PlayerFlags::SPINNING);

    if body.state == states::PLAY_SKID {
        if body.tics % 3 == 0 {
            objects::spawn_from(game, body_id, FixedVec3::ZERO, types::SPINDUST);
        }
    } else if skids {
        objects::set_pose(game, id, states::PLAY_SKID);
        game[body_id].tics = SKID_TICS;
        audio::play_sound(game, sounds::SKID, Some(body_id));
    } else {
        if player.pose == Pose::Walk && player.speed > body.scaled(6) {
            let brisk = player.speed > Fixed::from_int(12) * body.scale;
            body.tics = body.tics.min(if brisk { 2 } else { 3 });
        }
        take_ground_pose(game, id);
    }
}
