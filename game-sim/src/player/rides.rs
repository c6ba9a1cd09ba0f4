//! Things that take hold of a player: fans, zoom tubes and ropes.

use engine_core::level::{SectorEffects, SectorId};
use engine_core::math::{Angle, Fixed, FixedVec2, FixedVec3};
use engine_core::world::{ObjectId, PlayerId};

use super::jump::take_off;
use crate::definitions::{sounds, states, types};
use crate::physics::Contact;
use crate::state::{Buttons, Carrier, PlayerFlags, Route};
use crate::{Game, audio, objects, physics, specials};

/// The line specials that name a route.
const TUBE_LINE: i16 = 3;
const ROPE_LINE: i16 = 11;

/// The speed of a jump from a rope, in units per tic.
const ROPE_JUMP_SPEED: Fixed = Fixed::from_int(12);

fn length(vector: FixedVec3) -> Fixed {
    FixedVec2::new(vector.xy().hypot(), vector.z).hypot()
}

/// The point of the segment from `start` to `end` that is nearest to `point`.
fn nearest_on_segment(start: FixedVec3, end: FixedVec3, point: FixedVec3) -> FixedVec3 {
    let (span, offset) = (end - start, point - start);
    let size = length(span).max(Fixed::ONE);
    let unit = FixedVec3::new(span.x / size, span.y / size, span.z / size);
    start + unit * (unit.xy().dot(offset.xy()) + unit.z * offset.z).clamp(Fixed::ZERO, size)
}

fn route_points(game: &Game, sequence: i32) -> Vec<FixedVec3> {
    specials::waypoints(game, sequence).into_iter().map(|id| game[id].position).collect()
}

/// The route that a sector's line describes, and the line's third argument.
fn route_from(game: &Game, id: PlayerId, sector: SectorId, special: i16) -> Option<(Route, bool)> {
    let [speed, sequence, option, ..] = physics::settings_line(game, sector, special)?.special.args;
    let speed = Fixed::from_int(speed).abs() / 8;
    let route = Route { sequence, next: 0, backwards: false, wraps: false, speed };
    (!game[id].carrier.is_some_and(Carrier::has_route)).then_some((route, option != 0))
}

pub(super) fn enter_tube(game: &mut Game, id: PlayerId, sector: SectorId, backwards: bool) {
    let Some((route, from_any_side)) = route_from(game, id, sector, TUBE_LINE) else { return };
    let points = route_points(game, route.sequence);
    let next = if backwards { points.len().saturating_sub(1) } else { 0 };
    let Some(mouth) = points.get(next) else { return };
    let (player, body) = game.parts(id);
    let bearing = (mouth.xy() - body.xy()).angle() - body.angle;
    if from_any_side || bearing.min(-bearing) <= Angle::DEG_90 {
        player.reset();
        player.carrier = Some(Carrier::Tube(Route { next, backwards, ..route }));
        player.flags.insert(PlayerFlags::SPINNING);
        objects::set_pose(game, id, states::PLAY_ROLL);
        audio::play_sound(game, sounds::SPIN, Some(game[id].object));
    }
}

pub(super) fn catch_rope(game: &mut Game, id: PlayerId, contact: Contact) {
    let Some((route, ends)) = route_from(game, id, contact.sector, ROPE_LINE) else { return };
    let body = game.body(id);
    if !contact.touching || body.rise().is_positive() || game[id].input.holds(Buttons::SPIN) {
        return;
    }
    let (points, hands) = (route_points(game, route.sequence), body.xy().extend(body.top()));
    let holds = (1..points.len())
        .map(|next| (next, nearest_on_segment(points[next - 1], points[next], hands)));
    let Some((next, hold)) = holds.min_by_key(|&(_, hold)| length(hold - hands)) else {
        return;
    };

    let (player, body) = game.parts(id);
    player.reset();
    player.carrier = Some(Carrier::Rope(Route { next, wraps: !ends, ..route }));
    (body.position.z, body.momentum) = (hold.z - body.height, FixedVec3::ZERO);
    let object = game[id].object;
    game.world.place(object, hold.xy());
    objects::set_pose(game, id, states::PLAY_RIDE);
}

/// Sets the momentum that takes a player along a tube or a rope.
pub(super) fn follow_route(game: &mut Game, id: PlayerId) {
    let (Some(Carrier::Tube(mut route)) | Some(Carrier::Rope(mut route))) = game[id].carrier else {
        return;
    };
    let on_rope = matches!(game[id].carrier, Some(Carrier::Rope(_)));
    if on_rope && leave_rope(game, id) {
        return;
    }
    let points = route_points(game, route.sequence);
    let (player, body) = game.parts(id);
    let here = body.xy().extend(if on_rope { body.top() } else { body.position.z });
    let speed = route.speed * body.scale;
    let Some(offset) = points.get(route.next).map(|&goal| goal - here) else {
        player.carrier = None;
        if on_rope {
            objects::set_pose(game, id, states::PLAY_FALL);
        }
        return;
    };

    let distance = length(offset);
    let along = |part: Fixed| part / distance * speed;
    if distance > speed {
        body.momentum = FixedVec3::new(along(offset.x), along(offset.y), along(offset.z));
    } else {
        route.next = route.next.wrapping_add_signed(if route.backwards { -1 } else { 1 });
        if route.wraps {
            route.next %= points.len();
        }
        // At the last waypoint the player keeps its speed, to fly out of the end.
        if route.next < points.len() {
            body.momentum = offset;
        }
    }
    player.speed = speed;
    player.carrier = Some(if on_rope { Carrier::Rope(route) } else { Carrier::Tube(route) });
    let heading = body.momentum.xy();
    if !on_rope && !heading.is_zero() {
        objects::turn_player(game, id, heading.angle());
    }
}

fn leave_rope(game: &mut Game, id: PlayerId) -> bool {
    let player = &mut game[id];
    let (input, was_held) = (player.input, player.is(PlayerFlags::JUMP_HELD));
    player.flags.set(PlayerFlags::JUMP_HELD, input.holds(Buttons::JUMP));
    let speed = if input.holds(Buttons::JUMP) && !was_held {
        ROPE_JUMP_SPEED
    } else if input.holds(Buttons::SPIN) {
        Fixed::ZERO
    } else {
        return false;
    };
    player.carrier = None;
    take_off(game, id, speed);
    true
}

/// A player in a fan's air cannot jump, until blown out of it.
pub(super) fn ride_fan(game: &mut Game, id: PlayerId) {
    let Some(Carrier::Fan(fan)) = game[id].carrier else { return };
    let is_blown = match fan {
        None => physics::feels(game, game[id].object, SectorEffects::FAN),
        Some(fan_id) => game.world.get(fan_id).is_some_and(|fan| {
            let offset = game.body(id).xy() - fan.xy();
            offset.x.abs().max(offset.y.abs()) <= fan.radius && fan_reaches(game, fan_id, id)
        }),
    };
    if is_blown {
        game[id].flags.insert(PlayerFlags::NO_JUMPING);
    } else {
        game[id].carrier = None;
    }
}

pub(crate) fn fan_reaches(game: &Game, fan: ObjectId, player: PlayerId) -> bool {
    let (body, fan) = (game.body(player), &game[fan]);
    let distance =
        if fan.is_flipped() { fan.top() - body.top() } else { body.position.z - fan.position.z };
    distance <= Fixed::from_int(fan.health)
}

/// Gives a player one gust from a fan, or from a sector that blows.
pub(crate) fn blow_upwards(game: &mut Game, id: PlayerId, fan: Option<ObjectId>) {
    let kind = fan.map_or(types::FAN, |fan| game[fan].kind);
    let top_speed = Fixed::from_raw(game.definitions.types[kind].mass);
    let sign = if fan.is_some_and(|fan| game[fan].is_flipped()) { -1 } else { 1 };
    let (player, body) = game.parts(id);
    body.momentum.z = (body.momentum.z * sign + top_speed / 4).min(top_speed) * sign;
    if player.carrier.is_none() {
        player.reset();
        player.carrier = Some(Carrier::Fan(fan));
        objects::set_pose(game, id, states::PLAY_FALL);
    }
}
