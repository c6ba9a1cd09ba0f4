//! The Jet Jaw, a fish that swims to and fro until it sees a player, and then bites.

use engine_core::math::{Angle, Fixed};
use engine_core::world::ObjectId;

use super::parts::{self, enter, launch_ahead};
use crate::behaviours::{PLAIN, PLAIN_MOVEMENT};
use crate::definitions::types;
use crate::game::{Behaviour, Movement, Rules};
use crate::{Game, actions, objects, physics};

/// How far it sees, in its own radii.
const SIGHT: i32 = 16;

const JET_JAW: Behaviour =
    Behaviour { movement: Movement { float: stay_submerged, ..PLAIN_MOVEMENT }, ..PLAIN };

pub(super) fn register(rules: &mut Rules) {
    rules.behaviour(&[types::JETJAW], &JET_JAW);
    rules.action("A_JetJawRoam", roam);
    rules.action("A_JetJawChomp", chomp);
}

/// It follows its prey up and down, but not out of the water.
fn stay_submerged(game: &mut Game, id: ObjectId) {
    if physics::float_towards_target(game, id) && game[id].top() > game[id].water_top {
        game[id].position.z = game[id].water_top - game[id].height;
    }
}

/// The reaction time counts down to the next turn about.
fn roam(game: &mut Game, id: ObjectId, _: [i32; 2]) {
    let speed = Fixed::from(game.type_of(id).speed) / 4;
    if game[id].reaction_time == 0 {
        game[id].angle += Angle::DEG_180;
        parts::reset_reaction(game, id);
    } else {
        parts::count_down(&mut game[id].reaction_time);
        launch_ahead(game, id, speed * game[id].scale);
    }
    if actions::target_player(game, id, game[id].radius * SIGHT, false) {
        enter(game, id, |kind| kind.see_state);
    }
}

fn chomp(game: &mut Game, id: ObjectId, _: [i32; 2]) {
    actions::turn_to_walk(game, id);
    let is_in_sight = |prey: ObjectId| game[prey].is_alive() && game.world.can_see(id, prey);
    if actions::prey_of(game, id).is_some_and(is_in_sight) {
        actions::walk_on(game, id);
    } else {
        objects::set_state_silently(game, id, game.type_of(id).spawn_state);
    }
}
