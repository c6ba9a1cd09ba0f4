//! Running: how input becomes momentum.

use engine_core::level::Sector;
use engine_core::math::{Angle, Fixed, FixedVec2};
use engine_core::world::{Object, ObjectId, PlayerId, Status};

use super::pose::take_ground_pose;
use crate::state::{Conveyance, Player, PlayerFlags, Pose};
use crate::{Game, physics};

/// The share of its speed that a rolling player keeps each tic.
const ROLLING_FRICTION: Fixed = Fixed::from_raw(65_212);

/// The push of the automatic brake, as if a direction were held this far.
const BRAKE_INPUT: i32 = 20;

/// How hard and up to what speed a player can push.
struct Drive {
    /// Raw fixed point for each unit of input.
    force: i32,
    top_speed: Fixed,
}

impl Player {
    fn acceleration_at(&self, body: &Object, divisor: i32) -> i32 {
        let gained = (self.speed / body.scale)
            .to_int()
            .wrapping_mul(i32::from(self.stats.acceleration) / divisor);
        gained.wrapping_add(i32::from(self.stats.accel_start) / divisor)
    }

    fn drive(&self, body: &Object) -> Drive {
        let (mut factor, mut top_speed) =
            (i32::from(self.stats.thrust_factor), self.stats.normal_speed * body.scale);
        let mut acceleration = self.acceleration_at(body, 1);
        if self.powers.speed_shoes > 0 {
            (factor, top_speed) = (factor.wrapping_mul(2), top_speed * 5 / 3);
            acceleration = self.acceleration_at(body, 2);
        }
        if self.is_flying() {
            (factor, top_speed) = (factor.wrapping_mul(2), top_speed / 2);
        } else if body.status.intersects(Status::UNDERWATER | Status::GOO) {
            (acceleration, top_speed) = (acceleration.wrapping_mul(2) / 3, top_speed >> 1);
        }
        Drive { force: with_grip(acceleration, body).wrapping_mul(factor), top_speed }
    }

    /// The sum of the forward and sideways pushes.
    fn push(&self, body: &Object, drive: &Drive, grounded: bool) -> FixedVec2 {
        if self.is_in_pain() || self.climbing > 0 || self.is(PlayerFlags::GLIDING) {
            return FixedVec2::ZERO;
        }
        let (mut forward, mut side) = (i32::from(self.input.forward), i32::from(self.input.side));
        let (forward_shift, mut side_shift) = match (self.is_rolling(), grounded) {
            (false, true) => (0, 0),
            (false, false) => (2, 2),
            (true, true) => (4, 4),
            (true, false) => (3, 4),
        };
        if self.is_flying() && self.speed > drive.top_speed {
            side_shift += 2;
        }
        if self.is(PlayerFlags::SLIDING) || self.is_rolling() && !self.may_push_roll(body) {
            forward = 0;
        }
        if self.is_rolling() && self.is(PlayerFlags::CHARGING) && grounded {
            side = 0;
        }
        let push =
            |input: i32, shift| ((Fixed::from_raw(drive.force) * input) >> shift) * body.scale;
        FixedVec2::polar(body.angle, push(forward, forward_shift))
            + FixedVec2::polar(body.angle - Angle::DEG_90, push(side, side_shift))
    }

    /// A roll can be braked and steered, but not sped up.
    fn may_push_roll(&self, body: &Object) -> bool {
        let drift = self.own_momentum.angle() - body.angle;
        let drift = drift.min(-drift);
        let speeds_up = if self.input.forward > 0 {
            drift <= Angle::DEG_45
        } else {
            drift >= Angle::DEG_90 + Angle::DEG_45
        };
        !speeds_up && !self.is(PlayerFlags::CHARGING)
    }

    /// Drops the conveyed momentum unless its cause is still at work, and measures the rest.
    fn sample_speed(&mut self, body: &Object) {
        let is_conveyed = match self.conveyance {
            Conveyance::Polyobject => true,
            Conveyance::Pusher => {
                body.status.intersects(Status::UNDERWATER | Status::TOUCHING_WATER)
            }
            Conveyance::Belt => body.is_grounded(),
            Conveyance::None | Conveyance::PolyobjectLastTic => false,
        };
        if !is_conveyed {
            self.conveyed = FixedVec2::ZERO;
        }
        self.own_momentum = body.momentum.xy() - self.conveyed;
        self.speed = self.own_momentum.approx_length();
    }

    /// Slows the player's own movement to `limit`, if it is faster.
    pub(super) fn cap_speed(&self, body: &mut Object, limit: Fixed) {
        let own = body.momentum.xy() - self.conveyed;
        let speed = own.length();
        if speed > limit {
            let direction = FixedVec2::new(own.x / speed, own.y / speed);
            body.momentum.set_xy(direction * limit + self.conveyed);
        }
    }
}

/// Slippery or sticky ground gives less to push against.
fn with_grip(acceleration: i32, body: &Object) -> i32 {
    if body.move_factor == Fixed::ONE {
        acceleration
    } else {
        (Fixed::from_int(acceleration) * body.move_factor).to_int()
    }
}

pub(super) fn thrust(game: &mut Game, id: PlayerId, grounded: bool) {
    let (player, body) = game.parts(id);
    let coasts = grounded
        && player.is_rolling()
        && !player.is(PlayerFlags::CHARGING)
        && !player.own_momentum.is_zero();
    let old_speed = (body.momentum.xy() - player.conveyed).length();
    player.sample_speed(body);
    if grounded && player.pose == Pose::Pain && !player.is(PlayerFlags::SLIDING) {
        take_ground_pose(game, id);
    }

    let (player, body) = (&game[id], game.body(id));
    let drive = player.drive(body);
    let push = push_on_slope(game, player.object, player.push(body, &drive, grounded));
    let (player, body) = game.parts(id);
    body.momentum.set_xy(body.momentum.xy() + push);
    let limit = if coasts { old_speed * ROLLING_FRICTION } else { old_speed.max(drive.top_speed) };
    player.cap_speed(body, limit);
    body.friction = Sector::DEFAULT_FRICTION;
}

/// Pushing up a steep slope is harder than pushing along the level.
fn push_on_slope(game: &Game, body: ObjectId, push: FixedVec2) -> FixedVec2 {
    let steep = (physics::slope_under(game, body))
        .filter(|slope| slope.has_physics() && slope.gradient.abs() > Fixed::HALF);
    let Some(slope) = steep.filter(|_| !push.is_zero()) else { return push };
    let bearing = push.angle() - slope.heading;
    let is_uphill = if slope.gradient.is_negative() {
        bearing < Angle::DEG_90 || bearing > Angle::DEG_270
    } else {
        bearing > Angle::DEG_90 && bearing < Angle::DEG_270
    };
    let lean = game[body].upwards(Fixed::ONE) / 3;
    if is_uphill { slope.tilt(push.extend(lean)).xy() } else { push }
}

pub(super) fn auto_brake(game: &mut Game, id: PlayerId) {
    let (player, body) = game.parts(id);
    let is_swept = player.flags.intersects(PlayerFlags::SPINNING | PlayerFlags::SLIDING)
        || player.climbing > 0
        || player.carrier.is_some()
        || player.is_in_pain();
    if is_swept || body.is_grounded() || player.is_flying() {
        player.flags.set(PlayerFlags::BRAKE_ARMED, !is_swept);
    }
    if !player.is(PlayerFlags::AUTO_BRAKE | PlayerFlags::BRAKE_ARMED)
        || player.is(PlayerFlags::GLIDING)
        || player.input.steers()
        || player.own_momentum.is_zero()
    {
        return;
    }
    let acceleration = player.acceleration_at(body, 1) / if body.is_grounded() { 1 } else { 2 };
    let force = Fixed::from_raw(with_grip(acceleration, body))
        * i32::from(player.stats.thrust_factor)
        * BRAKE_INPUT;
    body.thrust(player.own_momentum.angle(), -(force * body.scale).min(player.speed));
}
