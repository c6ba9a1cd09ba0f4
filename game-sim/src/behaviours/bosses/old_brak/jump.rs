//! The old Brak's jumps between platforms. A waypoint's second argument is its platform's number:
//! 0 for the middle, and from 1 for those round it.

use engine_core::math::{Angle, Fixed, FixedVec2};
use engine_core::world::ObjectId;

use super::hurt;
use crate::behaviours::bosses::arena::{boss_number, waypoints};
use crate::behaviours::bosses::parts::{SECOND, enter, is_in_pinch, living_players};
use crate::definitions::{sounds, types};
use crate::state::Carrier;
use crate::{Game, audio, objects};

const MIDDLE: i32 = 0;
const OUTER_PLATFORMS: i32 = 4;

/// Any higher, and he takes himself to be on an outer platform.
pub(super) const OUTER_PLATFORM_HEIGHT: Fixed = Fixed::from_int(1056);

const FLIGHT_TICS: i32 = 5 * SECOND;

/// His landing hurts within so many of his radii, and between these heights from his feet.
const SHOCK_RADII: i32 = 4;
const SHOCK_BELOW: Fixed = Fixed::from_int(-64);
const SHOCK_ABOVE: Fixed = Fixed::from_int(128);

const DUST_RADIUS: Fixed = Fixed::from_int(64);
const DUST_SPEED: Fixed = Fixed::from_int(16);
/// Each ring goes round twice.
const PUFFS_PER_RING: i32 = 32;
const RING_HEIGHTS: [i32; 2] = [0, -32];

/// Each waypoint, with its number.
fn platforms(game: &Game, id: ObjectId) -> impl Iterator<Item = (ObjectId, i32)> {
    let tag = boss_number(game, id) & 0xFF;
    waypoints(game, tag, types::BOSS3WAYPOINT).map(|(platform, thing)| (platform, thing.args[1]))
}

pub(super) fn take_off(game: &mut Game, id: ObjectId) {
    let number = choose_platform(game, id);
    let Some((goal, _)) = platforms(game, id).find(|platform| platform.1 == number) else {
        enter(game, id, |kind| kind.spawn_state);
        return;
    };
    let (way, rise) =
        (objects::offset_to(game, id, goal).xy(), game.world.gravity * FLIGHT_TICS / 2);
    let brak = &mut game[id];
    (brak.tracer, brak.angle) = (Some(goal), way.angle());
    brak.momentum = FixedVec2::polar(brak.angle, way.approx_length() / FLIGHT_TICS).extend(rise);
}

/// He goes for a player who is stuck in goop, and otherwise between the middle and the outside.
/// In the pinch phase the middle is gone. He never jumps on the spot.
fn choose_platform(game: &mut Game, id: ObjectId) -> i32 {
    let avoids_middle = is_in_pinch(game, id);
    let wanted = match platform_of_stuck_player(game, id) {
        Some(number) => number,
        None if avoids_middle || game[id].position.z <= OUTER_PLATFORM_HEIGHT => {
            1 + game.world.random.below(OUTER_PLATFORMS)
        }
        None => MIDDLE,
    };
    let here = objects::tracer_of(game, id).filter(|&it| game[it].kind == types::BOSS3WAYPOINT);
    if here.and_then(|here| objects::thing_arg(game, here, 1)) != Some(wanted) {
        return wanted;
    }
    let next = wanted.wrapping_add(if game.world.random.chance(Fixed::HALF) { 1 } else { -1 });
    if avoids_middle {
        1 + next.wrapping_sub(1).rem_euclid(OUTER_PLATFORMS)
    } else {
        next.rem_euclid(OUTER_PLATFORMS + 1)
    }
}

fn platform_of_stuck_player(game: &Game, id: ObjectId) -> Option<i32> {
    let stuck = living_players(game).find(|&body| {
        game[body].player.is_some_and(|player| game[player].is_carried_by(Carrier::Goop))
    })?;
    let usable = platforms(game, id).filter(|it| it.1 != MIDDLE || !is_in_pinch(game, id));
    usable.min_by_key(|it| objects::distance_to(game, stuck, it.0)).map(|nearest| nearest.1)
}

pub(super) fn land(game: &mut Game, id: ObjectId) {
    audio::play_sound(game, sounds::BEFALL, None);
    for height in RING_HEIGHTS {
        raise_dust(game, id, game[id].floor + Fixed::from_int(height));
    }
    for body in living_players(game) {
        let way = objects::offset_to(game, id, body);
        if way.xy().approx_length() <= game[id].radius * SHOCK_RADII
            && (SHOCK_BELOW..=SHOCK_ABOVE).contains(&way.z)
        {
            hurt(game, id, body);
        }
    }
    enter(game, id, |kind| kind.spawn_state);
}

fn raise_dust(game: &mut Game, id: ObjectId, z: Fixed) {
    for index in 0..PUFFS_PER_RING {
        // Clockwise from north.
        let bearing = Angle::DEG_22_5 * index;
        let outwards = FixedVec2::new(bearing.sin(), bearing.cos());
        let start = (game[id].xy() + outwards * DUST_RADIUS).extend(z);
        if let Some(puff) = objects::spawn(game, types::EXPLODE, start) {
            game[puff].momentum.set_xy(outwards * DUST_SPEED);
        }
    }
}
