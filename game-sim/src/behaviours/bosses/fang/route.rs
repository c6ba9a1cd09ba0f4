//! Where Fang goes next. A waypoint whose thing has its first argument set is the arena's middle.
//! Any other rests after a visit, for as many choices as its `reaction_time` says.

use engine_core::math::Fixed;
use engine_core::world::ObjectId;

use crate::actions::call;
use crate::behaviours::bosses::arena::{boss_number, escape_point, waypoints};
use crate::behaviours::bosses::parts::living_players;
use crate::definitions::types;
use crate::game::Rules;
use crate::{Game, objects};

/// `A_Boss5FindWaypoint`'s first argument. Otherwise he goes anywhere.
const TO_MIDDLE: i32 = 1;
const TO_ESCAPE: i32 = 2;

/// He looks from this much higher than he stands.
const LOOKOUT: Fixed = Fixed::from_int(56);

/// A waypoint rests for one choice for each so many that he had.
const OPTIONS_PER_REST: i32 = 4;

pub(super) fn register(rules: &mut Rules) {
    rules.action("A_Boss5FindWaypoint", choose);
}

fn choose(game: &mut Game, id: ObjectId, args @ [way, _]: [i32; 2]) {
    let goal = match way {
        TO_ESCAPE => escape_point(game, id),
        TO_MIDDLE => stops(game, id).into_iter().find(|stop| stop.1).map(|stop| stop.0),
        _ => pick_at_random(game, id),
    };
    if goal.is_some() {
        game[id].tracer = goal;
        call(game, "A_FaceTracer", id, args);
    } else if way == TO_ESCAPE {
        game[id].tracer = None;
    } else if game[id].health != 0 {
        objects::destroy(game, id);
    } else {
        objects::remove_object(game, id);
    }
}

/// The waypoints, and whether each is the middle. That is left out at first, and one hit before the
/// pinch phase, which starts there.
fn stops(game: &Game, id: ObjectId) -> Vec<(ObjectId, bool)> {
    let avoids_middle = objects::tracer_of(game, id).is_none()
        || game[id].health == game.type_of(id).damage.wrapping_add(1);
    let all = waypoints(game, boss_number(game, id), types::FANGWAYPOINT);
    let all = all.map(|(stop, thing)| (stop, thing.args[0] != 0));
    all.filter(|&(_, is_middle)| !(is_middle && avoids_middle)).collect()
}

/// Any other waypoint that he can see; or, with bounces to spare, a player.
fn pick_at_random(game: &mut Game, id: ObjectId) -> Option<ObjectId> {
    let others = stops(game, id).into_iter().filter(|stop| Some(stop.0) != game[id].tracer);
    let (ready, resting): (Vec<_>, Vec<_>) =
        others.partition(|&(stop, is_middle)| is_middle || game[stop].reaction_time <= 0);
    let players = living_players(game).filter(|&body| is_worth_stomping(game, id, body));
    let options = Vec::from_iter(ready.into_iter().map(|stop| stop.0).chain(players));
    let options = in_sight(game, id, options);
    if options.is_empty() {
        return None;
    }
    resting.into_iter().for_each(|(stop, _)| game[stop].reaction_time -= 1);
    let count = options.len() as i32;
    let goal = options[game.world.random.below(count) as usize];
    if game[goal].kind == types::FANGWAYPOINT {
        game[goal].reaction_time = count / OPTIONS_PER_REST;
    }
    Some(goal)
}

fn is_worth_stomping(game: &Game, id: ObjectId, body: ObjectId) -> bool {
    game[id].extra[1] > 1
        && game[id].tracer != Some(body)
        && game[body].player.is_some_and(|player| game[player].powers.flashing == 0)
}

fn in_sight(game: &mut Game, id: ObjectId, mut options: Vec<ObjectId>) -> Vec<ObjectId> {
    let lookout = game[id].upwards(LOOKOUT);
    game[id].position.z += lookout;
    options.retain(|&option| game.world.can_see(id, option));
    game[id].position.z -= lookout;
    options
}
