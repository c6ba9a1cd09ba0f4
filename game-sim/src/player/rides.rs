//! Things that take hold of a player: fans, zoom tubes and ropes.

use engine_core::level::{SectorEffects, SectorId};
use engine_core::math::{Angle, Fixed, FixedVec2, FixedVec3};
use engine_core::world::{ObjectId, PlayerId};

use super::contact::Contact;
use super::{Buttons, PlayerFlags};
use crate::Game;
use crate::definitions::{sounds, states, types};

/// The line specials that name a route.
const TUBE_LINE: i16 = 3;
const ROPE_LINE: i16 = 11;

/// The speed of a jump from a rope, in units per tic.
const ROPE_JUMP_SPEED: Fixed = Fixed::from_int(12);

/// What has hold of a player.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Carrier {
    /// The air from a fan, or from a sector that blows.
    Fan(Option<ObjectId>),
    /// A zoom tube.
    Tube(Route),
    /// A rope.
    Rope(Route),
    /// The end of a chain.
    Chain(ObjectId),
}

impl Carrier {
    pub(super) fn has_route(self) -> bool {
        !matches!(self, Self::Fan(_))
    }
}

/// A way along a sequence of waypoints.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Route {
    sequence: i32,
    /// The place in the sequence of the waypoint that is being approached.
    next: usize,
    backwards: bool,
    /// Whether the last waypoint leads to the first.
    wraps: bool,
    speed: Fixed,
}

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

impl Game {
    /// The waypoints of a sequence, in order.
    pub(crate) fn waypoints(&self, sequence: i32) -> Vec<ObjectId> {
        let args = |id: ObjectId| self[id].thing.map(|thing| self.world.level.things[thing].args);
        let mut waypoints = self.objects_where(|game, id| {
            game[id].kind == types::TUBEWAYPOINT && args(id).is_some_and(|args| args[0] == sequence)
        });
        waypoints.sort_by_key(|&id| args(id).map(|args| args[1]));
        waypoints
    }

    fn route_points(&self, sequence: i32) -> Vec<FixedVec3> {
        self.waypoints(sequence).into_iter().map(|id| self[id].position).collect()
    }

    /// The route that a sector's line describes, and the line's third argument.
    fn route_from(&self, id: PlayerId, sector: SectorId, special: i16) -> Option<(Route, bool)> {
        let [speed, sequence, option, ..] = self.settings_line(sector, special)?.special.args;
        let speed = Fixed::from_int(speed).abs() / 8;
        let route = Route { sequence, next: 0, backwards: false, wraps: false, speed };
        (!self[id].carrier.is_some_and(Carrier::has_route)).then_some((route, option != 0))
    }

    pub(super) fn enter_tube(&mut self, id: PlayerId, sector: SectorId, backwards: bool) {
        let Some((route, from_any_side)) = self.route_from(id, sector, TUBE_LINE) else { return };
        let points = self.route_points(route.sequence);
        let next = if backwards { points.len().saturating_sub(1) } else { 0 };
        let Some(mouth) = points.get(next) else { return };
        let (player, body) = self.parts(id);
        let bearing = (mouth.xy() - body.xy()).angle() - body.angle;
        if from_any_side || bearing.min(-bearing) <= Angle::DEG_90 {
            player.reset();
            player.carrier = Some(Carrier::Tube(Route { next, backwards, ..route }));
            player.flags.insert(PlayerFlags::SPINNING);
            self.set_pose(id, states::PLAY_ROLL);
            self.play(sounds::SPIN, Some(self[id].object));
        }
    }

    pub(super) fn catch_rope(&mut self, id: PlayerId, contact: Contact) {
        let Some((route, ends)) = self.route_from(id, contact.sector, ROPE_LINE) else { return };
        let body = self.body(id);
        if !contact.touching || body.rise().is_positive() || self[id].input.holds(Buttons::SPIN) {
            return;
        }
        let (points, hands) = (self.route_points(route.sequence), body.xy().extend(body.top()));
        let holds = (1..points.len())
            .map(|next| (next, nearest_on_segment(points[next - 1], points[next], hands)));
        let Some((next, hold)) = holds.min_by_key(|&(_, hold)| length(hold - hands)) else {
            return;
        };

        let (player, body) = self.parts(id);
        player.reset();
        player.carrier = Some(Carrier::Rope(Route { next, wraps: !ends, ..route }));
        (body.position.z, body.momentum) = (hold.z - body.height, FixedVec3::ZERO);
        self.world.place(self[id].object, hold.xy());
        self.set_pose(id, states::PLAY_RIDE);
    }

    /// Sets the momentum that takes a player along a tube or a rope.
    pub(super) fn follow_route(&mut self, id: PlayerId) {
        let (Some(Carrier::Tube(mut route)) | Some(Carrier::Rope(mut route))) = self[id].carrier
        else {
            return;
        };
        let on_rope = matches!(self[id].carrier, Some(Carrier::Rope(_)));
        if on_rope && self.leave_rope(id) {
            return;
        }
        let points = self.route_points(route.sequence);
        let (player, body) = self.parts(id);
        let here = body.xy().extend(if on_rope { body.top() } else { body.position.z });
        let speed = route.speed * body.scale;
        let Some(offset) = points.get(route.next).map(|&goal| goal - here) else {
            player.carrier = None;
            if on_rope {
                self.set_pose(id, states::PLAY_FALL);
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
            self.turn_player(id, heading.angle());
        }
    }

    fn leave_rope(&mut self, id: PlayerId) -> bool {
        let player = &mut self[id];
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
        self.take_off(id, speed);
        true
    }

    /// A player in a fan's air cannot jump, until blown out of it.
    pub(super) fn ride_fan(&mut self, id: PlayerId) {
        let Some(Carrier::Fan(fan)) = self[id].carrier else { return };
        let is_blown = match fan {
            None => self.feels(self[id].object, SectorEffects::FAN),
            Some(fan_id) => self.world.get(fan_id).is_some_and(|fan| {
                let offset = self.body(id).xy() - fan.xy();
                offset.x.abs().max(offset.y.abs()) <= fan.radius && self.fan_reaches(fan_id, id)
            }),
        };
        if is_blown {
            self[id].flags.insert(PlayerFlags::NO_JUMPING);
        } else {
            self[id].carrier = None;
        }
    }
}
