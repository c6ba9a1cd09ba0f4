//! Running: how input becomes momentum.

use engine_core::level::Sector;
use engine_core::math::{Angle, Fixed, FixedVec2};
use engine_core::world::{Object, ObjectId, PlayerId, Status};

use super::abilities::climb;
use crate::definitions::states;
use crate::state::{Conveyance, Player, PlayerFlags};
use crate::{Game, objects, physics};

/// The share of its speed that a rolling player keeps each tic.
const ROLLING_FRICTION: Fixed = Fixed::from_raw(65_212);

/// On a water slide every skin steers alike.
const SLIDE_TOP_SPEED: i32 = 36;
const SLIDE_THRUST_FACTOR: i32 = 5;
const SLIDE_ACCELERATION: [i32; 2] = [96, 40];

/// How hard and up to what speed a player can push.
pub(super) struct Drive {
    pub factor: i32,
    /// Raw fixed point, for each unit of input and of the factor.
    pub acceleration: i32,
    pub top_speed: Fixed,
}

impl Drive {
    /// The push for a direction held this far, at scale 1.
    pub fn force(&self, input: i32) -> Fixed {
        Fixed::from_raw(self.acceleration) * self.factor * input
    }
}

impl Player {
    /// Its speed in whole units at scale 1, from which its acceleration grows.
    fn pace(&self, body: &Object) -> i32 {
        (self.speed / body.scale).to_int()
    }

    pub(super) fn acceleration(&self, body: &Object, divisor: i32) -> i32 {
        let gained = self.pace(body) * i32::from(self.stats.acceleration);
        i32::from(self.stats.accel_start) / divisor + gained / divisor
    }

    /// Its skin's drive. A boost trades half of the acceleration for twice the factor.
    pub(super) fn usual_drive(&self, body: &Object) -> Drive {
        let boost = if self.is_boosted() { 2 } else { 1 };
        Drive {
            factor: i32::from(self.stats.thrust_factor) * boost,
            acceleration: self.acceleration(body, boost),
            top_speed: self.stats.normal_speed * body.scale,
        }
    }

    fn drive_in_medium(&self, body: &Object) -> Drive {
        if self.is(PlayerFlags::SLIDING) {
            let [start, gain] = SLIDE_ACCELERATION;
            let acceleration = start + self.pace(body) * gain;
            let top_speed = body.scaled(SLIDE_TOP_SPEED);
            return Drive { factor: SLIDE_THRUST_FACTOR, acceleration, top_speed };
        }
        let mut drive = self.usual_drive(body);
        if self.is_boosted() {
            drive.top_speed = drive.top_speed * 5 / 3;
        }
        if self.powers.flight > 0 || is_in_liquid(body) {
            drive.top_speed = drive.top_speed >> 1;
            drive.acceleration = drive.acceleration * 2 / 3;
        }
        drive
    }

    fn drive(&self, body: &Object) -> Drive {
        let (drive, own) = (self.drive_in_medium(body), i32::from(self.stats.thrust_factor));
        if self.powers.flight > 0 {
            return Drive { factor: own * 2, acceleration: self.acceleration(body, 1), ..drive };
        }
        let (factor, acceleration) = match (self.is(PlayerFlags::BOUNCING), body.state) {
            (true, states::PLAY_BOUNCE_LANDING) => (own * 8, self.acceleration(body, 8)),
            (true, _) => (own * 3 / 4, self.acceleration(body, 1)),
            (false, _) => (drive.factor, drive.acceleration),
        };
        Drive { factor, acceleration: with_grip(acceleration, body), ..drive }
    }

    /// What is left of a forward push. A roll can be braked, but not sped up.
    fn forward_share(&self, force: Fixed) -> Fixed {
        let drift = (self.own_momentum.angle() - self.input.heading()).abs();
        let speeds_up = self.input.forward > 0 && drift <= Angle::DEG_45
            || self.input.forward < 0 && drift >= Angle::DEG_90 + Angle::DEG_45;
        match (self.is_rolling(), self.on_ground) {
            (true, _) if speeds_up || self.is(PlayerFlags::CHARGING) => Fixed::ZERO,
            (true, true) => force >> 4,
            (true, false) => force >> 3,
            (false, true) => force,
            (false, false) => force >> 2,
        }
    }

    fn side_share(&self, force: Fixed, top_speed: Fixed) -> Fixed {
        match (self.is_rolling(), self.on_ground) {
            (true, true) if self.is(PlayerFlags::CHARGING) => Fixed::ZERO,
            (true, _) => force >> 4,
            (false, true) => force,
            (false, false) if self.powers.flight > 0 && self.speed > top_speed => force >> 4,
            (false, false) => force >> 2,
        }
    }

    /// The push that its input gives. One in pain can only push ahead, and only on the ground.
    fn push(&self, body: &Object, drive: &Drive, is_in_pain: bool) -> FixedVec2 {
        let ahead = if self.is(PlayerFlags::ANALOG) { self.input.heading() } else { body.angle };
        let (forward, side) = (i32::from(self.input.forward), i32::from(self.input.side));
        let along = |angle, force: Fixed, is_able: bool| {
            if is_able { FixedVec2::polar(angle, force * body.scale) } else { FixedVec2::ZERO }
        };
        if self.is(PlayerFlags::GLIDING) || self.exiting > 0 {
            FixedVec2::ZERO
        } else if self.steers_by_camera() {
            let tilt = FixedVec2::new(Fixed::from_raw(side), Fixed::from_raw(forward)).hypot();
            let force = self.forward_share(drive.force(tilt.raw()));
            along(ahead + self.input.direction(), force, !is_in_pain)
        } else {
            let forward = self.forward_share(drive.force(forward));
            let side = self.side_share(drive.force(side), drive.top_speed);
            along(ahead, forward, !is_in_pain || self.on_ground)
                + along(ahead - Angle::DEG_90, side, !is_in_pain)
        }
    }

    /// Drops the conveyed momentum unless its cause is still at work, and notes the rest.
    pub(super) fn sample_momentum(&mut self, body: &Object) {
        self.on_ground = self.stands(body);
        let is_conveyed = match self.conveyance {
            Conveyance::Polyobject => true,
            Conveyance::Pusher => {
                body.status.intersects(Status::UNDERWATER | Status::TOUCHING_WATER)
            }
            Conveyance::Belt => self.on_ground,
            Conveyance::None | Conveyance::PolyobjectLastTic => false,
        };
        if !is_conveyed {
            self.conveyed = FixedVec2::ZERO;
        }
        self.own_momentum = body.momentum.xy() - self.conveyed;
    }

    /// Slows the player's own movement to `limit`, if it is faster.
    pub(super) fn cap_speed(&self, body: &mut Object, limit: Fixed) {
        let own = body.momentum.xy() - self.conveyed;
        let speed = own.length();
        if speed > limit {
            body.momentum.set_xy(own / speed * limit + self.conveyed);
        }
    }
}

pub(super) fn is_in_liquid(body: &Object) -> bool {
    body.status.intersects(Status::UNDERWATER | Status::GOO)
}

/// Slippery or sticky ground gives less to push against.
pub(super) fn with_grip(acceleration: i32, body: &Object) -> i32 {
    if body.move_factor == Fixed::ONE {
        acceleration
    } else {
        (Fixed::from_int(acceleration) * body.move_factor).to_int()
    }
}

/// Takes the controls from a player who may not steer, and ends the moves that need them.
pub(super) fn apply_stasis(game: &mut Game, id: PlayerId) {
    let player = &mut game[id];
    let is_exiting = player.exiting > 0;
    if !is_exiting && !player.is(PlayerFlags::NO_STEERING) {
        return;
    }
    (player.input.forward, player.input.side) = (0, 0);
    player.flags.remove(PlayerFlags::BOUNCING);
    if !player.slides_on_belly() {
        player.flags.remove(PlayerFlags::GLIDING);
    } else if is_exiting {
        player.flags.remove(PlayerFlags::GLIDING);
        objects::set_player_state(game, id, states::PLAY_WALK);
        game[id].moves.skid_tics = 0;
    }
    if game[id].is(PlayerFlags::SPINNING) && !is_exiting {
        game[id].flags.remove(PlayerFlags::SPINNING);
        objects::set_player_state(game, id, states::PLAY_STND);
    }
}

#[doc(alias = "P_3dMovement")]
pub(super) fn run(game: &mut Game, id: PlayerId) {
    let (player, body) = game.parts(id);
    let coasts = player.stands(body)
        && player.is_rolling()
        && !player.is(PlayerFlags::CHARGING)
        && !player.own_momentum.is_zero();
    let old_speed = (body.momentum.xy() - player.conveyed).length();
    apply_stasis(game, id);

    let (player, body) = game.parts(id);
    player.sample_momentum(body);
    player.speed = player.own_momentum.approx_length();
    if player.is(PlayerFlags::SLIDING) {
        player.input.forward = 0;
    } else if player.on_ground && body.state == states::PLAY_PAIN {
        objects::set_player_state(game, id, states::PLAY_WALK);
    }

    let (player, body) = (&game[id], game.body(id));
    let drive = player.drive(body);
    if player.climbing > 0 {
        climb::steer_on_wall(game, id);
    } else {
        let push = player.push(body, &drive, objects::is_in_pain(game, id));
        let momentum = body.momentum.xy() + push_on_slope(game, player.object, push);
        game.parts(id).1.momentum.set_xy(momentum);
    }
    let (player, body) = game.parts(id);
    let limit = if coasts { old_speed * ROLLING_FRICTION } else { old_speed.max(drive.top_speed) };
    player.cap_speed(body, limit);
    body.friction = Sector::DEFAULT_FRICTION;
}

/// Pushing up a steep slope is harder than pushing along the level.
fn push_on_slope(game: &Game, body: ObjectId, push: FixedVec2) -> FixedVec2 {
    let steep = (physics::slope_under(game, body))
        .filter(|slope| slope.has_physics() && slope.gradient.abs() > Fixed::HALF);
    let Some(slope) = steep.filter(|_| !push.is_zero()) else { return push };
    let bearing = (push.angle() - slope.heading).abs();
    let is_uphill = if slope.gradient.is_negative() {
        bearing < Angle::DEG_90
    } else {
        bearing > Angle::DEG_90
    };
    let lean = game[body].upwards(Fixed::ONE) / 3;
    if is_uphill { slope.tilt(push.extend(lean)).xy() } else { push }
}
