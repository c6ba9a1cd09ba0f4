//! How the ground slows what moves over it.

use engine_core::level::Sector;
use engine_core::math::{Fixed, FixedVec2};
use engine_core::world::{Modes, Object, ObjectFlags, ObjectId, PlayerId, Status};

use super::slopes::has_footing;
use crate::definitions::states;
use crate::state::{Carrier, PlayerFlags, Pose};
use crate::{Game, objects};

/// The share of its speed that a ball or a tumbleweed keeps each tic.
pub(crate) const ROLLING_FRICTION: Fixed = Fixed::from_raw(0xFF00);

/// The same for a player who rolls in 2D. Elsewhere a rolling player has no friction.
const TWO_D_ROLLING_FRICTION: Fixed = Fixed::from_raw(Sector::DEFAULT_FRICTION.raw() * 549 / 500);

#[doc(alias = "P_XYFriction")]
pub(super) fn apply_friction(game: &mut Game, id: ObjectId, start: FixedVec2) {
    let object = &game[id];
    if object.flags.intersects(ObjectFlags::MISSILE | ObjectFlags::NO_CLIP_HEIGHT)
        || object.modes.contains(Modes::SKULL_FLY)
        || !(game.behaviour(id).movement.has_friction)(game, id)
    {
        return;
    }
    match object.player {
        Some(player) => slow_player(game, player, start),
        None if object.reaches_ground() => slow_on_ground(game, id, start),
        None => {}
    }
}

/// Ice does not help an object that is stuck against something.
fn friction_since(object: &Object, start: FixedVec2) -> Fixed {
    if object.xy() == start { Sector::DEFAULT_FRICTION } else { object.friction }
}

pub(super) fn slow_on_ground(game: &mut Game, id: ObjectId, start: FixedVec2) {
    let rolls = game.behaviour(id).movement.rolls;
    let object = &mut game[id];
    let (momentum, crawl) = (object.momentum.xy(), Fixed::ratio(1, 32) * object.scale);
    if momentum.x.abs() < crawl && momentum.y.abs() < crawl {
        object.momentum.set_xy(FixedVec2::ZERO);
    } else {
        object.momentum.set_xy(momentum * friction_since(object, start));
        object.friction = if rolls { ROLLING_FRICTION } else { Sector::DEFAULT_FRICTION };
    }
}

fn slow_player(game: &mut Game, id: PlayerId, start: FixedVec2) {
    let (footing, is_two_d) = (has_footing(game, id), objects::is_two_d(game, id));
    let (player, body) = game.parts(id);
    if player.moves.homing != 0
        || player.is_carried_by(Carrier::Nights)
        || !body.reaches_ground() && !player.is(PlayerFlags::SLIDING)
    {
        return;
    }
    let (own, spins) = (player.own_momentum, player.is(PlayerFlags::SPINNING));
    let is_slow = own.x.abs() < body.scale && own.y.abs() < body.scale;
    let steers = player.input.side != 0 || player.input.forward != 0 && !is_two_d;
    if spins && !player.is(PlayerFlags::CHARGING) && !own.is_zero() {
        if is_two_d {
            body.momentum.set_xy(body.momentum.xy() * TWO_D_ROLLING_FRICTION);
        }
    } else if is_slow && !steers && !spins && footing {
        body.momentum.set_xy(player.conveyed);
        if player.pose == Pose::Walk {
            objects::set_state(game, game[id].object, states::PLAY_STND);
        }
    } else if !body.status.contains(Status::SPRUNG) {
        body.momentum.set_xy(body.momentum.xy() * friction_since(body, start));
    }
}
