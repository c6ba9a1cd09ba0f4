//! Steering a camera to where it wants to be, and turning it to its subject.

use engine_core::level::{Damage, Level, SectorId};
use engine_core::math::{Angle, Bounds, Fixed, FixedVec2, FixedVec3};
use engine_core::world::{ObjectFlags, Status};

use super::framing::{Framing, is_side_view};
use super::room::Probe;
use super::{Progress, eye_level};
use crate::state::{Life, PlayerFlags};
use crate::{Game, objects};

/// How far past its subject it looks, and its room from ceilings, in units.
const LOOK_AHEAD: i32 = 64;
const HEADROOM: i32 = 11;

/// It goes no lower than this over a pit that tilts the view.
const PIT_CLEARANCE: Fixed = Fixed::from_int(256);

impl Framing {
    fn subject(&self, game: &Game) -> FixedVec2 {
        game[self.sign.unwrap_or(game[self.id].object)].xy()
    }

    fn is_ghostly(&self, game: &Game) -> bool {
        let passes = ObjectFlags::NO_CLIP | ObjectFlags::NO_CLIP_HEIGHT;
        self.sign.is_some()
            || game[self.id].is_in_nights()
            || game[self.id].is(PlayerFlags::NO_CLIP)
            || game.body(self.id).flags.intersects(passes)
    }

    /// Sets the camera's momentum towards its place, and turns it to its subject.
    pub fn pursue(&self, game: &mut Game) -> Progress {
        let point = self.subject(game) - FixedVec2::polar(self.angle, self.distance);
        let Some(z) = self.keep_in_sight(game, point, self.free_height(game)) else {
            return Progress::Lost;
        };
        let (goal, is_ghostly) = (point.extend(z), self.is_ghostly(game));
        let camera = &mut game[self.id].camera;
        if !is_ghostly {
            camera.now.eye.z = camera.now.eye.z.max(camera.floor);
        }
        game[self.id].camera.momentum = self.momentum_towards(game, goal);
        let pitch = self.look(game);
        let now = game[self.id].camera.now;
        if now.eye == goal && now.pitch == pitch { Progress::Settled } else { Progress::Moving }
    }

    /// The height that the camera would have in the open.
    fn free_height(&self, game: &Game) -> Fixed {
        let (camera, body) = (&game[self.id].camera, game.body(self.id));
        let lift = eye_level(game, self.id) * body.scale + self.height;
        if let Some(sign) = self.sign.map(|sign| &game[sign]) {
            return if sign.is_flipped() { sign.ceiling - lift } else { sign.floor + lift };
        }
        // Behind a player who runs downhill, it rises with its own ground.
        let tuning = &game.scripts.console.camera;
        let follows_ground = tuning.follows_ground
            && !self.is_settling
            && !is_side_view(game, self.id)
            && body.is_grounded()
            && !body.status.contains(Status::JUST_HIT_FLOOR)
            && camera.ceiling - camera.floor >= objects::standing_height(game, self.id);
        let (feet, rise) = match body.is_flipped() {
            true => (body.top(), body.position.z - camera.ceiling),
            false => (body.position.z, camera.floor - body.top()),
        };
        let rise = if follows_ground { rise.max(Fixed::ZERO) } else { Fixed::ZERO };
        let dip = if tuning.orbits { self.distance * camera.look_pitch.sin() } else { Fixed::ZERO };
        feet + body.upwards(lift + rise) - dip
    }

    /// Ducks the height `z` under what is halfway to the player, unless that cuts the two apart.
    fn keep_in_sight(&self, game: &Game, goal: FixedVec2, mut z: Fixed) -> Option<Fixed> {
        let (camera, body, level) = (&game[self.id].camera, game.body(self.id), &game.world.level);
        let (eye, half) = (camera.now.eye, |a: Fixed, b: Fixed| (a.to_int() + b.to_int()) << 15);
        let [x, y] =
            [half(body.position.x, eye.x), half(body.position.y, eye.y)].map(Fixed::from_raw);
        let (halfway, beyond) = (FixedVec2::new(x, y), eye.z + (eye.z - body.position.z) / 2);
        let sector = sector_containing(level, halfway).unwrap_or_else(|| level.sector_at(eye.xy()));
        let probe = Probe::new(&game.world, camera, halfway, beyond);
        let own_box = Bounds::square(eye.xy(), camera.radius);
        let room = probe.less_polyobjects(probe.room_in(sector), own_box, goal);
        let is_ghostly = self.is_ghostly(game);
        if room.top <= room.bottom + camera.height && !self.is_settling && !is_ghostly {
            return None;
        }

        let under = |ceiling: Fixed| ceiling - camera.height - body.scaled(HEADROOM);
        if room.top != room.bottom && room.top - camera.height < z {
            z = under(room.top);
        }
        for block in probe.blocks_in(sector).filter(|_| !is_ghostly) {
            let is_player_below = body.position.z < block.bottom && body.top() < block.top;
            if body.position.z >= block.top && beyond < block.bottom
                || is_player_below && beyond >= block.top
            {
                return None;
            }
            if beyond < block.bottom && block.bottom - camera.height < z {
                z = under(block.bottom);
            } else if beyond > block.top && block.top + camera.height > z {
                z = block.top;
            }
        }
        Some(z)
    }

    /// The side view never lags. No camera follows a player who is dead, or falls into a pit.
    fn momentum_towards(&self, game: &Game, goal: FixedVec3) -> FixedVec3 {
        let (eye, level) = (game[self.id].camera.now.eye, &game.world.level);
        let mut momentum = goal - eye;
        if !objects::is_two_d(game, self.id) {
            momentum = momentum * self.speed + (self.shift * self.speed).extend(Fixed::ZERO);
            let sector = &level.sectors[level.sector_at(eye.xy())];
            if sector.damage == Some(Damage::DeathPitTilt)
                && eye.z < sector.floor.height + PIT_CLEARANCE
            {
                momentum.z = momentum.z.max(Fixed::ZERO);
            }
        }
        if game[self.id].life == Life::Dead && !self.is_settling {
            momentum.z = Fixed::ZERO;
        }
        momentum
    }

    /// Faces a point past the subject, and eases towards the pitch that it returns.
    fn look(&self, game: &mut Game) -> Angle {
        let (player, body) = (&game[self.id], game.body(self.id));
        let (camera, is_flipped, is_dead) =
            (&player.camera, body.is_flipped(), player.life == Life::Dead);
        let ahead = FixedVec2::polar(self.angle, body.scaled(LOOK_AHEAD));
        let sight = self.subject(game) + self.shift + ahead - camera.now.eye.xy();
        let (feet, lens) = match (self.sign.map(|sign| &game[sign]), is_flipped) {
            (Some(sign), true) => (sign.ceiling, camera.height),
            (Some(sign), false) => (sign.floor, Fixed::ZERO),
            (None, true) => (body.top(), camera.height),
            (None, false) => (body.position.z, Fixed::ZERO),
        };
        let head = feet + body.upwards(objects::standing_height(game, self.id));
        let is_steered = !is_dead && !player.is_in_nights() && self.sign.is_none();
        let extra = if is_steered { camera.look_pitch.signed() / 2 } else { 0 };
        let natural =
            FixedVec2::new(sight.hypot(), head - camera.now.eye.z - lens).angle().signed();
        let steepest = Angle::DEG_90.signed() - 1;
        let wanted = natural.wrapping_add(extra).clamp(-steepest, steepest);

        let now = &mut game[self.id].camera.now;
        let mut pitch =
            now.pitch.signed().wrapping_sub(now.pitch.signed().wrapping_sub(wanted) >> 3);
        if !self.is_settling {
            now.angle = sight.angle();
            // It does not look far down after a falling body.
            let limit = if is_dead { Angle::DEG_22_5.signed() } else { i32::MAX };
            pitch = if is_flipped { pitch.min(limit) } else { pitch.max(-limit) };
        }
        now.pitch = Angle::from_raw(pitch as u32);
        Angle::from_raw(wanted as u32)
    }
}

/// The sector at a point, unless the point is outside the level.
#[doc(alias = "R_PointInSubsectorOrNull")]
fn sector_containing(level: &Level, point: FixedVec2) -> Option<SectorId> {
    let subsector = &level.subsectors[level.subsector_at(point)];
    let is_inside = subsector
        .seg_ids()
        .map(|id| &level.segs[id])
        .all(|seg| seg.line.is_none_or(|line| level.face_towards(line, point) == seg.face));
    is_inside.then_some(subsector.sector)
}
