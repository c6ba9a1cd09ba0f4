//! How a bunny, a chicken and a mouse get about. Some enemies hop as the bunny does.

use engine_core::math::{Angle, Fixed, FixedVec3};
use engine_core::world::ObjectId;

use super::parts::{self, enter, launch_ahead, scaled_speed};
use crate::game::Rules;
use crate::{Game, actions};

/// The calls from one of a mouse's turns to the next.
const DASH_LENGTH: i32 = 7;

pub(super) fn register(rules: &mut Rules) {
    rules.action("A_BunnyHop", hop);
    rules.action("A_ChickenCheck", land);
    rules.action("A_MouseThink", scurry);
}

/// The arguments are its speeds up and forwards, in units.
fn hop(game: &mut Game, id: ObjectId, args: [i32; 2]) {
    let [rise, speed] = args.map(Fixed::from);
    if game[id].reaches_ground() {
        game[id].set_rise(rise);
        launch_ahead(game, id, speed * game[id].scale);
    }
}

/// The ground slows a chicken, and once it is still it walks again.
fn land(game: &mut Game, id: ObjectId, args: [i32; 2]) {
    if !game[id].reaches_ground() {
        return;
    }
    if game[id].momentum == FixedVec3::ZERO
        && game[id].state > game.type_of(id).see_state
        && actions::call(game, "A_Chase", id, args)
    {
        enter(game, id, |kind| kind.see_state);
    }
    let momentum = &mut game[id].momentum;
    (momentum.x, momentum.y) = (momentum.x >> 2, momentum.y >> 2);
}

fn scurry(game: &mut Game, id: ObjectId, _: [i32; 2]) {
    parts::count_down(&mut game[id].reaction_time);
    if game[id].reaction_time != 0 || !game[id].altitude().is_zero() {
        return;
    }
    let turn = match (actions::is_in_two_d(game, id), game.world.random.chance(Fixed::HALF)) {
        (true, true) => Angle::DEG_180,
        (true, false) => Angle::ZERO,
        (false, true) => Angle::DEG_90,
        (false, false) => Angle::DEG_270,
    };
    game[id].angle += turn;
    launch_ahead(game, id, scaled_speed(game, id));
    game[id].reaction_time = DASH_LENGTH;
}
