//! How momentum turns on to a slope and off it.

use engine_core::level::{Sector, Slope, SlopeId};
use engine_core::math::{Angle, Fixed};
use engine_core::world::{ObjectFlags, ObjectId, PlayerId};

use super::gravity::gravity;
use crate::Game;
use crate::state::PlayerFlags;

/// The least share of a slope's pull that a rolling player feels, going straight across it.
const ROLLING_PULL: Fixed = Fixed::from_raw(43_690);

/// The slope that an object stands on.
pub(crate) fn slope_under(game: &Game, id: ObjectId) -> Option<&Slope> {
    game[id].slope.map(|slope| &game.world.level.slopes[slope])
}

/// Launches an object from the slope that it stands on, if any. Half of the upward speed is
/// lost, which keeps ramps from outdoing springs.
#[doc(alias = "P_SlopeLaunch")]
pub(crate) fn leave_slope(game: &mut Game, id: ObjectId) {
    let (level, object) = game.world.level_and(id);
    let slope = object.slope.take().map(|slope| &level.slopes[slope]);
    if let Some(slope) = slope.filter(|slope| !slope.is_inert()) {
        let tilted = slope.tilt(object.momentum.xy().extend(object.momentum.z * 2));
        object.momentum = tilted.xy().extend(tilted.z / 2);
        if let Some(player) = object.player {
            game[player].powers.just_launched = 1;
        }
    }
}

/// Lands an object on a slope if it is moving into it, turning its fall into speed downhill.
#[doc(alias = "P_HandleSlopeLanding")]
pub(crate) fn land_on_slope(game: &mut Game, id: ObjectId, slope_id: SlopeId) {
    let is_bouncing = game[id].player.is_some_and(|player| game[player].is(PlayerFlags::BOUNCING));
    let (level, object) = game.world.level_and(id);
    let slope = &level.slopes[slope_id];
    let mut momentum = object.momentum;
    if !slope.is_inert() {
        momentum = slope.untilt(momentum.xy().extend(momentum.z * 2));
    }
    if object.upwards(momentum.z).is_negative() {
        let speed = if is_bouncing { object.momentum.z } else { object.upwards(-Fixed::EPSILON) };
        object.momentum = momentum.xy().extend(speed);
        object.slope = Some(slope_id);
    }
}

/// Whether the ground is level enough to stand still on.
pub(crate) fn has_footing(game: &Game, id: PlayerId) -> bool {
    (slope_under(game, game[id].object))
        .is_none_or(|slope| !slope.has_physics() || slope.gradient.abs() < Fixed::HALF)
}

/// Lets gravity pull a player or a spilled ring down the slope that it stands on.
#[doc(alias = "P_ButteredSlope")]
pub(crate) fn pull_downhill(game: &mut Game, id: ObjectId) {
    let Some(slope) = slope_under(game, id).filter(|slope| slope.has_physics()) else {
        return;
    };
    if game[id].flags.intersects(ObjectFlags::NO_CLIP_HEIGHT | ObjectFlags::NO_GRAVITY) {
        return;
    }
    let (object, player) = (&game[id], game[id].player.map(|player| &game[player]));
    let spins = player.is_some_and(|player| player.is(PlayerFlags::SPINNING));
    let steepness = slope.gradient.abs();
    if player.is_some_and(|player| {
        steepness < Fixed::ONE / 4 && !spins
            || steepness < Fixed::HALF && player.own_momentum.is_zero()
    }) {
        return;
    }

    let (momentum, heading) = (object.momentum.xy(), slope.heading);
    let mut pull = -object.upwards(slope.pitch.sin() * 3 / 2);
    if spins {
        let mut bearing = momentum.angle() - heading;
        if object.upwards(slope.gradient).is_negative() {
            bearing += Angle::DEG_180;
        }
        let downhill = if momentum.is_zero() { Fixed::ZERO } else { bearing.cos() };
        pull = pull * (ROLLING_PULL + downhill / 8);
    }
    pull = pull * (Fixed::ONE + momentum.approx_length() / 16);
    pull = pull * gravity(game, id).abs();
    super::thrust(game, id, heading, pull * (game[id].friction / Sector::DEFAULT_FRICTION));
}
