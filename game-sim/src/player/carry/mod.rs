//! Things that take hold of a player. The object that has hold is the tracer of the player's own.

mod fan;
mod flier;
mod hanging;
mod rope;
mod tube;

use engine_core::math::{Fixed, FixedVec2, FixedVec3};
use engine_core::world::{ObjectId, PlayerId};

use crate::definitions::types;
use crate::game::{Ride, Rules};
use crate::state::{Carrier, PlayerFlags};
use crate::{Game, objects};

pub(crate) use self::fan::ride_sector_fan;
pub(crate) use self::flier::carry_player;
pub(crate) use self::rope::catch_rope;
pub(crate) use self::tube::enter_tube;

/// The moves that end when a player takes to a tube or a rope.
const ENDED_BY_ROUTE: PlayerFlags = PlayerFlags::ANY_JUMP
    .union(PlayerFlags::GLIDING)
    .union(PlayerFlags::BOUNCING)
    .union(PlayerFlags::SLIDING)
    .union(PlayerFlags::CAN_CARRY);

pub(crate) fn register(rules: &mut Rules) {
    let mut hold =
        |carrier, after_think| rules.rides.set(carrier, Ride { after_think, ..Ride::NONE });
    hold(Carrier::Generic, hanging::hang_from_handle);
    hold(Carrier::Chain, hanging::swing_on_chain);
    hold(Carrier::Player, flier::hang_from_flier);
    hold(Carrier::Fan, fan::ride_fan);
}

/// Lets whatever carries a player steer it, and says whether anything does.
pub(crate) fn ride(game: &mut Game, id: PlayerId) -> bool {
    if let Some(steer) = game.ride_of(id).steer {
        steer(game, id);
        return true;
    }
    match (game[id].carrier, next_waypoint(game, id)) {
        (Some(Carrier::Tube), Some(waypoint)) => tube::zoom(game, id, waypoint),
        (Some(Carrier::Rope), Some(waypoint)) => rope::slide(game, id, waypoint),
        _ => return false,
    }
    (game[id].own_momentum, game[id].kill_chain) = (FixedVec2::ZERO, 0);
    true
}

/// Keeps a player with what carries it, after everything has moved.
pub(crate) fn after_think(game: &mut Game, id: PlayerId) {
    // A handle that has been removed in this tic still has its rider to drop.
    let is_hanging = game[id].is_carried_by(Carrier::Generic);
    if let Some(carrier) = game.body(id).tracer.filter(|&it| is_hanging || game.world.contains(it))
    {
        (game.ride_of(id).after_think)(game, id, carrier);
    }
}

fn let_go(game: &mut Game, id: PlayerId) {
    let (player, body) = game.parts(id);
    (player.carrier, body.tracer) = (None, None);
}

fn next_waypoint(game: &Game, id: PlayerId) -> Option<ObjectId> {
    objects::tracer_of(game, game[id].object).filter(|&it| game[it].kind == types::TUBEWAYPOINT)
}

/// Whether a player may take to a tube or a rope: it is not on one of that kind already.
fn may_join(game: &Game, id: PlayerId, route: Carrier) -> bool {
    game[id].powers.can_latch()
        && !(game[id].is_carried_by(route) && next_waypoint(game, id).is_some())
}

/// The speed of a route, from its line's first argument, in eighths of a unit per tic.
fn route_speed(eighths: i32) -> Fixed {
    Fixed::from_raw(eighths.wrapping_abs() << 13)
}

/// Sends a player along `offset` at `speed`, and returns the speed left over if it gets there.
fn head_along(game: &mut Game, id: PlayerId, offset: FixedVec3, speed: Fixed) -> Option<Fixed> {
    let distance = offset.approx_length().max(Fixed::EPSILON);
    game.parts(id).1.momentum = offset / distance * speed;
    (speed > distance).then(|| speed - distance)
}
