//! The capsule that holds a mare's Ideya. Its `threshold` is that mare, and its health the spheres
//! that open it. `player::nights` has what happens once it holds a player.

use std::ops::ControlFlow::{self, Continue};

use engine_core::level::Thing;
use engine_core::math::Fixed;
use engine_core::world::{ObjectId, PlayerId};

use super::axis::LAST_MARE;
use crate::behaviours::PLAIN;
use crate::definitions::types;
use crate::game::{Behaviour, Rules};
use crate::player::nights;
use crate::{Game, objects};

const USUAL_SPHERES: i32 = 20;
/// It watches a player with spheres who is this near.
const WATCH_RANGE: Fixed = Fixed::from_int(1024);

const CAPSULE: Behaviour = Behaviour {
    spawn: |game, id| nights::reset_capsule(&mut game[id]),
    set_up,
    think: watch,
    dead_think: vanish_on_landing,
    touch,
    ..PLAIN
};

pub(super) fn register(rules: &mut Rules) {
    rules.behaviour(&[types::EGGCAPSULE], &CAPSULE);
}

fn set_up(game: &mut Game, id: ObjectId, thing: &Thing) {
    let [mare, spheres, ..] = thing.args;
    game[id].threshold = mare.min(LAST_MARE);
    game[id].health = if spheres > 0 { spheres } else { USUAL_SPHERES };
}

fn is_due(game: &Game, id: ObjectId, player: PlayerId) -> bool {
    i32::from(game[player].nights.mare.number) == game[id].threshold
}

fn watch(game: &mut Game, id: ObjectId) -> ControlFlow<()> {
    if game[id].reaction_time == 0 {
        let distance = |&body: &ObjectId| objects::offset_to(game, id, body).xy().approx_length();
        let payers = game.player_ids().filter(|&it| is_due(game, id, it) && game[it].spheres > 0);
        let nearest = payers.map(|player| game[player].object).min_by_key(distance);
        game[id].target = nearest.filter(|body| distance(body) < WATCH_RANGE);
    }
    Continue(())
}

fn vanish_on_landing(game: &mut Game, id: ObjectId) -> ControlFlow<()> {
    if game[id].position.z <= game[id].floor {
        objects::remove_object(game, id);
    }
    game.remains(id)
}

fn touch(game: &mut Game, id: ObjectId, player: PlayerId) {
    let body = game[player].object;
    let is_off_track = game[player].is_in_nights() && objects::target_of(game, body).is_none();
    let has_prize = objects::tracer_of(game, body).is_some_and(|prize| game[prize].is_alive());
    let is_busy = game[id].reaction_time > 0 || game[player].exiting > 0;
    if game[player].is_sidekick() || is_off_track || has_prize || is_busy {
        return;
    }
    if is_due(game, id, player) {
        nights::pool_spheres(game, player);
        if game[player].spheres > 0 {
            (game[player].nights.capsule, game[player].nights.text_tics) = (Some(id), 0);
            (game[id].reaction_time, game[id].target) = (player.0 as i32 + 1, None);
        }
    }
}
