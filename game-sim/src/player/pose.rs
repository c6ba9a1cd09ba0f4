//! Which animation a player shows, and the little that movement takes from it.

use engine_core::math::{Angle, Fixed, FixedVec2, FixedVec3};
use engine_core::world::{PlayerId, StateId};

use super::PlayerFlags;
use super::powers::FLASHING_TICS;
use crate::Game;
use crate::definitions::{sounds, states, types};

/// A class of animations, with SRB2's numbers (`PA_`).
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Pose {
    /// None of the others.
    #[default]
    Other = 0,
    /// Standing.
    Idle = 1,
    /// Walking or skidding.
    Walk = 3,
    /// Running.
    Run = 4,
    /// Charging a spin dash.
    Dash = 5,
    /// Knocked back.
    Pain = 6,
    /// Rolling.
    Roll = 7,
    /// Jumping.
    Jump = 8,
    /// Rising from a spring.
    Spring = 9,
    /// Falling.
    Fall = 10,
    /// Flying or gliding.
    Ability = 11,
    /// Hanging.
    Ride = 13,
}

impl Pose {
    pub(crate) fn from_number(number: i32) -> Self {
        use Pose::*;
        let all = [Idle, Walk, Run, Dash, Pain, Roll, Jump, Spring, Fall, Ability, Ride];
        all.into_iter().find(|&pose| pose as i32 == number).unwrap_or_default()
    }

    fn of(state: StateId) -> Self {
        match state {
            states::PLAY_STND | states::PLAY_WAIT | states::PLAY_EDGE => Self::Idle,
            states::PLAY_WALK | states::PLAY_SKID => Self::Walk,
            states::PLAY_RUN => Self::Run,
            states::PLAY_SPINDASH => Self::Dash,
            states::PLAY_PAIN => Self::Pain,
            states::PLAY_ROLL => Self::Roll,
            states::PLAY_JUMP => Self::Jump,
            states::PLAY_SPRING => Self::Spring,
            states::PLAY_FALL => Self::Fall,
            states::PLAY_FLY | states::PLAY_SWIM | states::PLAY_FLY_TIRED | states::PLAY_GLIDE => {
                Self::Ability
            }
            states::PLAY_RIDE => Self::Ride,
            _ => Self::Other,
        }
    }
}

/// The speed from which pushing against one's momentum is a skid, in units per tic.
const SKID_SPEED: i32 = 14;

const SKID_TICS: i32 = 12;

impl Game {
    /// Puts a player's object in a state, unless it is in it already or is dead.
    pub(crate) fn set_pose(&mut self, player: PlayerId, state: StateId) {
        if self.body(player).state != state && self.body(player).is_alive() {
            self.set_state(self[player].object, state);
        }
    }

    /// Notes the state that a player's object is about to enter.
    pub(crate) fn strike_pose(&mut self, id: PlayerId, state: StateId) {
        let player = &mut self[id];
        let was_in_pain = player.pose == Pose::Pain;
        player.pose = Pose::of(state);
        // The timer is held at its top through the knock-back, and only now starts to run.
        if was_in_pain && player.pose != Pose::Pain && player.powers.flashing == FLASHING_TICS {
            player.powers.flashing -= 1;
        }
    }

    /// Stands, walks or runs, as suits the player's speed.
    pub(crate) fn take_ground_pose(&mut self, id: PlayerId) {
        let (player, body) = self.parts(id);
        let state = if player.speed >= player.stats.run_speed * body.scale {
            states::PLAY_RUN
        } else if !player.own_momentum.is_zero() || player.input.steers() {
            states::PLAY_WALK
        } else if player.pose == Pose::Idle {
            return;
        } else {
            states::PLAY_STND
        };
        self.set_pose(id, state);
    }

    /// Keeps the animation in step with the movement. Nothing here changes the movement.
    pub(super) fn refine_pose(&mut self, id: PlayerId, grounded: bool) {
        let (player, body) = self.parts(id);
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
                self.spawn_from(body_id, FixedVec3::ZERO, types::SPINDUST);
            }
        } else if skids {
            self.set_pose(id, states::PLAY_SKID);
            self[body_id].tics = SKID_TICS;
            self.play(sounds::SKID, Some(body_id));
        } else {
            if player.pose == Pose::Walk && player.speed > body.scaled(6) {
                let brisk = player.speed > Fixed::from_int(12) * body.scale;
                body.tics = body.tics.min(if brisk { 2 } else { 3 });
            }
            self.take_ground_pose(id);
        }
    }
}
