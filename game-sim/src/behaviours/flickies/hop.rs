//! Flickies on the ground: hopping, and noticing when a hop is over.

use engine_core::math::{Angle, Fixed};
use engine_core::world::{ObjectFlags, ObjectId};

use super::home::{HOPS, STATIONARY, home_of};
use super::leap_speed;
use super::steer::update_bubble;
use crate::definitions::states;
use crate::game::Rules;
use crate::{Game, actions, objects, physics};

/// A stranded fish jumps up to this many steps of two degrees off its course.
const FLOUNDER_SPREAD: i32 = 4;

pub(super) fn register(rules: &mut Rules) {
    rules.action("A_FlickyHop", |game, id, speeds| {
        hop(game, id, speeds.map(Fixed::from_raw), Angle::ZERO);
    });
    rules.action("A_FlickyFlounder", |game, id, speeds| {
        let random = &mut game.world.random;
        let speeds = speeds.map(|speed| Fixed::from_raw(speed) * random.between(1, 2));
        let turn = Angle::degrees(2) * random.between(-FLOUNDER_SPREAD, FLOUNDER_SPREAD);
        hop(game, id, speeds, turn);
    });
    rules.action("A_FlickyCheck", |game, id, args| check(game, id, after_hop(game, id, args)));
    rules.action("A_FlickyHeightCheck", |game, id, [state, height]| {
        let is_due = state != 0 && has_sunk(game, id, Fixed::from_raw(height));
        check(game, id, is_due.then_some(state));
    });
}

fn hop(game: &mut Game, id: ObjectId, [rise, speed]: [Fixed; 2], turn: Angle) {
    let flicky = &mut game[id];
    if flicky.reaches_ground() {
        if !rise.is_zero() {
            flicky.set_rise(leap_speed(rise, flicky.is_underwater()));
        }
        physics::launch(game, id, game[id].angle + turn, speed * game[id].scale);
    }
}

/// Enters the state that is due, unless the flicky's home wants it to stand still.
fn check(game: &mut Game, id: ObjectId, due: Option<i32>) {
    match (home_of(game, id).map(|home| home.flags), due) {
        (Some(options), _) if options.contains(STATIONARY) => {
            settle(game, id, options.contains(HOPS))
        }
        (_, Some(state)) => actions::go_to(game, id, state),
        _ => {}
    }
    update_bubble(game, id);
}

fn settle(game: &mut Game, id: ObjectId, hops: bool) {
    let flicky = &mut game[id];
    if !hops {
        flicky.momentum.z = Fixed::ZERO;
        flicky.flags.insert(ObjectFlags::NO_GRAVITY);
    }
    let flags =
        flicky.flags | ObjectFlags::NO_CLIP | ObjectFlags::NO_BLOCKMAP | ObjectFlags::SCENERY;
    objects::set_flags(game, id, flags);
    objects::set_state(game, id, game.type_of(id).see_state);
}

/// The state for falling, for landing or for swimming, if the flicky has one and it applies.
fn after_hop(game: &Game, id: ObjectId, [landed, falling]: [i32; 2]) -> Option<i32> {
    let (flicky, swimming) = (&game[id], game.type_of(id).melee_state);
    let choices = [
        (falling, !flicky.rise().is_positive()),
        (landed, flicky.reaches_ground()),
        (swimming.0 as i32, flicky.is_underwater()),
    ];
    let is_due = |&(state, applies): &(i32, bool)| applies && state != states::NULL.0 as i32;
    choices.into_iter().find(is_due).map(|(state, _)| state)
}

/// Whether a falling flicky is less than `height` above its target, or near a floor or ceiling.
fn has_sunk(game: &Game, id: ObjectId, height: Fixed) -> bool {
    let flicky = &game[id];
    objects::target_of(game, id).is_some_and(|target| {
        let lead = objects::middle(game, id).z - objects::middle(game, target).z;
        let is_cramped = flicky.position.z - flicky.height < flicky.floor
            || flicky.top() + flicky.height > flicky.ceiling;
        !flicky.rise().is_positive() && (flicky.upwards(lead) < height || is_cramped)
    })
}
