//! Counting laps at the drone, and putting a course's items back for a bonus lap.
//!
//! The drone's extra values are the heading of the last flier to pass, and the time after which
//! the next may count.

use engine_core::level::ThingId;
use engine_core::tick::TICS_PER_SECOND;
use engine_core::world::{Modes, ObjectId};

use super::hoop;
use crate::definitions::types;
use crate::game::CollisionResult;
use crate::player::nights;
use crate::specials::FlightEvent;
use crate::{Game, objects, specials};

const PATTERNS: std::ops::RangeInclusive<u16> = 600..=611;

/// A lap counts if the flier comes in the way that it last left.
pub(super) fn count(game: &mut Game, drone: ObjectId, other: ObjectId) -> Option<CollisionResult> {
    let (id, time) = (game[other].player?, game.world.time);
    let ([left_with, ready_at], heading) = (game[drone].extra, game[id].nights.fly_angle);
    let is_backwards = |degrees| (91..270).contains(&degrees);
    let goes_on = is_backwards(heading) == is_backwards(left_with);
    if game[id].is_in_nights() && time as i32 > ready_at && goes_on {
        let flight = &mut game[id].nights;
        let is_bonus = flight.is_bonus_time;
        for tally in [&mut flight.mare, &mut flight.total] {
            tally.lap = tally.lap.wrapping_add(1);
            tally.bonus_lap = tally.bonus_lap.wrapping_add(is_bonus.into());
        }
        (flight.lap_began_at, flight.lap_starting_tics) = (time, flight.tics_left);
        if is_bonus {
            restock(game);
        }
        specials::run_flight_triggers(game, id, FlightEvent::Lap);
    }
    game[drone].extra = [heading, time.wrapping_add(TICS_PER_SECOND) as i32];
    None
}

#[doc(alias = "P_ReloadRings")]
fn restock(game: &mut Game) {
    let stale = objects::thinkers(game).filter(|(_, item)| {
        hoop::is_spent(item)
            || nights::is_loop_item(item.kind) && !item.modes.contains(Modes::NIGHTS_PULL)
    });
    let stale = Vec::from_iter(stale.map(|(id, _)| id));
    let spent = stale.iter().filter(|&&id| hoop::is_spent(&game[id]));
    let hoops = Vec::from_iter(spent.filter_map(|&id| game[id].thing));
    stale.into_iter().for_each(|id| objects::remove_object(game, id));
    for thing in game.world.level.things.ids() {
        for item in respawn(game, thing) {
            if matches!(game[item].kind, types::BLUESPHERE | types::NIGHTSCHIP) {
                objects::set_state(game, item, game.type_of(item).raise_state);
            }
        }
    }
    hoops.into_iter().for_each(|thing| hoop::spawn(game, thing));
}

fn respawn(game: &mut Game, thing: ThingId) -> Vec<ObjectId> {
    use types::{BLUESPHERE, BLUETEAMRING, BOMBSPHERE, COIN, REDTEAMRING, RING};
    let number = game.world.level.things[thing].kind;
    let items = [RING, COIN, REDTEAMRING, BLUETEAMRING, BLUESPHERE, BOMBSPHERE];
    if items.iter().any(|&kind| game.definitions.types[kind].thing == Some(number)) {
        Vec::from_iter(objects::spawn_map_thing(game, thing))
    } else if PATTERNS.contains(&number) {
        objects::spawn_pattern(game, thing)
    } else {
        Vec::new()
    }
}
