//! Ropes. One whose last waypoint has the flag for sliding ends there, and any other is a loop.

use engine_core::level::SectorId;
use engine_core::math::{Fixed, FixedVec2, FixedVec3};
use engine_core::world::{ObjectFlags, ObjectId, PlayerId};

use super::{ENDED_BY_ROUTE, head_along, let_go, may_join, route_speed};
use crate::definitions::{sounds, states};
use crate::player::answer_jump_button;
use crate::state::{Buttons, Carrier, PlayerFlags};
use crate::{Game, audio, objects, physics, specials};

/// The line special that names a rope's waypoints.
const ROPE_LINE: i16 = 11;

const ENDS_HERE: ObjectFlags = ObjectFlags::SLIDE;

/// A moving rope clicks once in this many tics.
const CLICK_PERIOD: u32 = 8;

/// A place on a rope, and the waypoint that comes after it.
struct Hold {
    position: FixedVec3,
    ahead: Option<ObjectId>,
}

fn can_catch(game: &Game, id: PlayerId) -> bool {
    let (player, body) = (&game[id], game.body(id));
    let is_knocked_back =
        !player.is(PlayerFlags::SLIDING) && body.state == game.type_of(player.object).pain_state;
    may_join(game, id, Carrier::Rope)
        && !body.momentum.z.is_positive()
        && !player.input.holds(Buttons::SPIN)
        && !is_knocked_back
        && player.exiting == 0
}

#[doc(alias = "P_ProcessRopeHang")]
pub(crate) fn catch_rope(game: &mut Game, id: PlayerId, sector: SectorId) {
    let line = physics::settings_line(game, sector, ROPE_LINE);
    let Some(line) = line.filter(|_| can_catch(game, id)) else { return };
    let [speed, sequence, ends, ..] = line.special.args;
    let (sequence, body) = (sequence.wrapping_abs(), game[id].object);
    let Some(nearest) = specials::closest_waypoint(game, sequence, body) else { return };
    let last = specials::last_waypoint(game, sequence).filter(|_| ends != 0);
    let hold = find_hold(game, game[body].position, nearest, last);
    if let Some(last) = last {
        game[last].flags.insert(ENDS_HERE);
    }

    objects::reset_player(game, id);
    let reach = FixedVec2::ZERO.extend(objects::standing_height(game, id));
    objects::move_to(game, game[id].object, hold.position - reach);
    let (player, object) = game.parts(id);
    (player.carrier, player.speed) = (Some(Carrier::Rope), route_speed(speed));
    (object.tracer, object.momentum) = (hold.ahead, FixedVec3::ZERO);
    player.flags.remove(ENDED_BY_ROUTE);
    audio::play_sound(game, sounds::S3K4A, Some(body));
    objects::set_player_state(game, id, states::PLAY_RIDE);
}

/// The nearer place on the two stretches that meet at a waypoint. A rope that ends at `last` has
/// no stretch from there back to its start.
fn find_hold(game: &Game, point: FixedVec3, waypoint: ObjectId, last: Option<ObjectId>) -> Hold {
    let towards = |other: Option<ObjectId>| {
        other.map_or(FixedVec3::ZERO, |it| {
            nearest_on(game[waypoint].position, game[it].position, point)
        })
    };
    let next = specials::next_waypoint(game, waypoint, true);
    let (before, after) =
        (towards(specials::previous_waypoint(game, waypoint, true)), towards(next));
    let is_before = match last {
        Some(_) if game[waypoint].health == 0 => false,
        Some(last) if last == waypoint => true,
        _ => (point - before).approx_length() < (point - after).approx_length(),
    };
    match is_before {
        true => Hold { position: before, ahead: Some(waypoint) },
        false => Hold { position: after, ahead: next },
    }
}

/// The point of the segment from `start` to `end` that is nearest to `point`.
#[doc(alias = "P_ClosestPointOnLine3D")]
fn nearest_on(start: FixedVec3, end: FixedVec3, point: FixedVec3) -> FixedVec3 {
    let length = (end - start).length();
    let direction = (end - start) / length;
    match direction.dot(point - start) {
        along if along <= Fixed::ZERO => start,
        along if along >= length => end,
        along => start + direction * along,
    }
}

#[doc(alias = "P_DoRopeHang")]
pub(super) fn slide(game: &mut Game, id: PlayerId, waypoint: ObjectId) {
    let (body, speed) = (game[id].object, game[id].speed.abs());
    if !game[id].steers_by_camera() {
        game[body].angle = game[id].input.heading();
    }
    game[body].height = objects::standing_height(game, id);
    if game.world.time.is_multiple_of(CLICK_PERIOD) && !speed.is_zero() {
        audio::play_sound(game, sounds::S3K55, Some(body));
    }
    let hands = game[body].xy().extend(game[body].top());
    let rest = head_along(game, id, game[waypoint].position - hands, speed);

    if game[id].input.holds(Buttons::SPIN) && !game[id].is(PlayerFlags::NO_STEERING) {
        game[id].flags.insert(PlayerFlags::SPIN_HELD);
        drop_off(game, id);
    } else {
        objects::set_pose(game, id, states::PLAY_RIDE);
        if let Some(rest) = rest.filter(|_| game.world.contains(waypoint)) {
            pass(game, id, waypoint, rest);
        }
    }
    answer_jump_button(game, id);
}

/// Takes a player to a waypoint, and sends it on at the speed that is left.
fn pass(game: &mut Game, id: PlayerId, waypoint: ObjectId, speed: Fixed) {
    let (here, ends) = (game[waypoint].position, game[waypoint].flags.contains(ENDS_HERE));
    objects::move_to(game, game[id].object, here - FixedVec2::ZERO.extend(game.body(id).height));
    let first = || specials::first_waypoint(game, game[waypoint].threshold).filter(|_| !ends);
    match specials::next_waypoint(game, waypoint, false).or_else(first) {
        Some(next) => {
            game.parts(id).1.tracer = Some(next);
            head_along(game, id, game[next].position - here, speed);
        }
        None if ends => drop_off(game, id),
        None => let_go(game, id),
    }
}

fn drop_off(game: &mut Game, id: PlayerId) {
    let flags = game[id].jump_flags();
    game[id].flags.insert(flags);
    objects::set_player_state(game, id, states::PLAY_JUMP);
    let_go(game, id);
}
