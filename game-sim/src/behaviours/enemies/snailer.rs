//! The Snailer, which slides up and down a wall to its prey's height and fires rockets.

use engine_core::math::{Angle, FixedVec2};
use engine_core::tick::TICS_PER_SECOND;
use engine_core::world::ObjectId;

use super::parts::{look_round, scaled_speed};
use crate::definitions::types;
use crate::game::Rules;
use crate::objects::{angle_to, distance_to};
use crate::{Game, actions, combat, objects};

const SHOT_INTERVAL: u32 = 2 * TICS_PER_SECOND;
/// It fires at prey up to this many units above or below it.
const MARGIN: i32 = 32;

pub(super) fn register(rules: &mut Rules) {
    rules.action("A_SnailerThink", think);
}

fn think(game: &mut Game, id: ObjectId, _: [i32; 2]) {
    if actions::prey_of(game, id).is_none() && !look_round(game, id) {
        return;
    }
    let Some(prey) = objects::target_of(game, id) else { return };
    let (snailer, margin) = (&game[id], game[id].scaled(MARGIN));
    let is_level = game[prey].top() > snailer.position.z - margin
        && game[prey].position.z < snailer.top() + margin;
    if is_level && game.world.time.is_multiple_of(SHOT_INTERVAL) {
        fire(game, id, prey);
    }
    let feet =
        |of: ObjectId| if game[id].is_flipped() { game[of].top() } else { game[of].position.z };
    let lift = scaled_speed(game, id) * feet(prey).cmp(&feet(id)) as i32;
    game[id].momentum.z = (game[id].momentum.z + lift) / 2;
}

/// Its gun turns an eighth of a circle either way. At prey behind it, it fires straight ahead.
fn fire(game: &mut Game, id: ObjectId, prey: ObjectId) {
    let (muzzle, facing) = (objects::middle(game, id), game[id].angle);
    let error = (angle_to(game, id, prey) - facing).signed();
    if error.unsigned_abs() <= Angle::DEG_45.raw() {
        combat::shoot(game, id, types::ROCKET, muzzle, game[prey].position);
        return;
    }
    let turn = match (error.unsigned_abs() <= Angle::DEG_90.raw(), error > 0) {
        (true, true) => Angle::DEG_45,
        (true, false) => -Angle::DEG_45,
        (false, _) => Angle::ZERO,
    };
    let aim = game[id].xy() + FixedVec2::polar(facing + turn, distance_to(game, id, prey));
    combat::shoot(game, id, types::ROCKET, muzzle, aim.extend(game[prey].position.z));
}
