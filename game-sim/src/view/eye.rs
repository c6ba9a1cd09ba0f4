//! Where a view is taken from, and how it bobs and shakes.

use std::f64::consts::TAU;

use engine_core::math::{Angle, Fixed, trig};
use engine_core::render::View;
use engine_core::world::PlayerId;
use glam::DVec3;

use super::{Viewpoint, point_between, pose_between};
use crate::motion::angle_between;
use crate::state::{PlayerFlags, Quake};
use crate::{Game, camera};

/// How far above a cut-away's object the eye is.
const CUT_AWAY_EYE_HEIGHT: f64 = 20.0;

/// The tics of one rise and fall of a running player's eye.
const BOB_PERIOD: f64 = 20.0;
/// A bobbing eye keeps this far from the floor and the ceiling, in units.
const BOB_CLEARANCE: i32 = 4;

/// A script can switch the chase camera off, which leaves the player's own eyes.
pub(super) fn in_force(game: &Game, viewpoint: Viewpoint) -> Viewpoint {
    match viewpoint {
        Viewpoint::Chase(id) if game[id].camera.is_first_person => Viewpoint::FirstPerson(id),
        other => other,
    }
}

pub(crate) fn view_from(game: &Game, viewpoint: Viewpoint, fraction: f64) -> View {
    let viewpoint = in_force(game, viewpoint);
    let id = match viewpoint {
        Viewpoint::Free(view) | Viewpoint::Eye(view) => return view,
        Viewpoint::Chase(id) | Viewpoint::FirstPerson(id) => id,
    };
    let player = &game[id];
    let cut_away = player.cut_away.eye().and_then(|object| game.world.get(object));
    let (eye, angle, pitch) = if let Some(object) = cut_away {
        let (position, angle) = pose_between(object, fraction);
        (position + DVec3::Z * CUT_AWAY_EYE_HEIGHT, angle, player.cut_away.pitch)
    } else if viewpoint == Viewpoint::FirstPerson(id) {
        let (position, angle) = pose_between(game.body(id), fraction);
        let set = player.view_z.map(|z| z - game.body(id).position.z);
        let height = set.unwrap_or_else(|| bobbing_height(game, id, fraction));
        let pitch = player.input.pitch;
        let pitch = if is_upside_down(game, viewpoint) { -pitch } else { pitch };
        (position + DVec3::Z * height.to_f64(), angle, pitch)
    } else {
        let (before, now) = (player.camera.before, player.camera.now);
        (
            point_between(before.eye, now.eye, fraction)
                + DVec3::Z * player.camera.height.to_f64() / 2.0,
            angle_between(before.angle, now.angle, fraction),
            angle_between(before.pitch, now.pitch, fraction),
        )
    };
    let signed_degrees = (pitch + Angle::DEG_180).to_degrees() - 180.0;
    let eye = eye + tremor(game.quake, eye);
    View::new(eye, angle.to_degrees()).with_pitch(signed_degrees)
}

/// A player's own eyes turn over with it. The chase camera does only if it is asked to.
pub(super) fn is_upside_down(game: &Game, viewpoint: Viewpoint) -> bool {
    match viewpoint {
        Viewpoint::FirstPerson(id) => game.body(id).is_flipped(),
        Viewpoint::Chase(id) => {
            game.body(id).is_flipped()
                && game[id].is(PlayerFlags::FLIP_CAMERA)
                && !game[id].is_in_nights()
        }
        Viewpoint::Free(_) | Viewpoint::Eye(_) => false,
    }
}

/// The height of a player's eye above the underside of its object.
fn bobbing_height(game: &Game, id: PlayerId, fraction: f64) -> Fixed {
    let (body, steady) = (game.body(id), camera::eye_height(game, id));
    let size = game[id].view.bob;
    if size.is_zero() || !body.is_grounded() {
        return steady;
    }
    let turns = (f64::from(game.world.time) + fraction) / BOB_PERIOD;
    let lift = body.upwards(size * Fixed::from_f64(trig::sin(TAU * turns) / 2.0));
    let (z, clearance) = (body.position.z, body.scaled(BOB_CLEARANCE));
    (steady + lift).min(body.ceiling - clearance - z).max(body.floor + clearance - z)
}

/// How far a quake moves the eye. It goes by the clock, so that it takes no random number.
fn tremor(quake: Quake, eye: DVec3) -> DVec3 {
    let share = quake.epicentre.map_or(1.0, |(centre, range)| {
        (1.0 - centre.to_f64().distance(eye) / range.to_f64().abs()).max(0.0)
    });
    // Steps that are unrelated shares of a turn, so that the axes do not shake together.
    let offsets = [0xC13F_A9A9, 0x91E1_0DA5, 0x6180_3398_u32].map(|step| {
        (Angle::from_raw(quake.tics.wrapping_mul(step)).sin() * quake.strength).to_f64()
    });
    DVec3::from(offsets) * share / 2.0
}
