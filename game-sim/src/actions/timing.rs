//! Actions that choose the next state, or say how long something lasts.

use engine_core::world::ObjectId;

use super::{go_to, unsigned_halves};
use crate::game::Rules;
use crate::{Game, objects};
use engine_core::math::Fixed;

/// `A_SetFuse`'s options. Any other replaces the fuse.
const LIGHT_IF_UNLIT: i32 = 0;
const LEAVE_FUSE: i32 = 2;

pub(super) fn register(rules: &mut Rules) {
    rules.action("A_SetTics", set_tics);
    rules.action("A_SetRandomTics", |game, id, [least, most]| {
        game[id].tics = game.world.random.between(least, most);
    });
    rules.action("A_SetReactionTime", |game, id, [is_given, tics]| {
        game[id].reaction_time = if is_given != 0 { tics } else { game.type_of(id).reaction_time };
    });
    rules.action("A_SetFuse", set_fuse);
    rules.action("A_PrepareRepeat", |game, id, [count, _]| game[id].extra[1] = count);
    rules.action("A_Repeat", repeat);
    rules.action("A_InfoState", enter_type_state);
    rules.action("A_RandomState", |game, id, [first, second]| {
        let state = if game.world.random.chance(Fixed::HALF) { first } else { second };
        go_to(game, id, state);
    });
    rules.action("A_RandomStateRange", |game, id, [first, last]| {
        let state = game.world.random.between(first, last);
        go_to(game, id, state);
    });
    rules.action("A_StateRangeByAngle", choose_by_angle);
    rules.action("A_StateRangeByParameter", choose_by_parameter);
}

fn set_tics(game: &mut Game, id: ObjectId, [tics, from_threshold]: [i32; 2]) {
    let object = &mut game[id];
    match (tics, from_threshold) {
        (0, 0) => {}
        (0, _) => object.tics = object.threshold,
        _ => object.tics = tics,
    }
}

/// The second argument's halves are an option, and a state to enter in place of expiring.
fn set_fuse(game: &mut Game, id: ObjectId, [tics, options]: [i32; 2]) {
    let (option, state) = unsigned_halves(options);
    let fuse = &mut game[id].fuse;
    match option {
        LEAVE_FUSE => {}
        LIGHT_IF_UNLIT if *fuse != 0 => {}
        _ => *fuse = tics,
    }
    if *fuse == 1 && state != 0 {
        *fuse = 0;
        go_to(game, id, state);
    }
}

/// The second extra value counts the passes that are left.
fn repeat(game: &mut Game, id: ObjectId, [count, state]: [i32; 2]) {
    let left = &mut game[id].extra[1];
    let starts = count != 0 && (*left == 0 || *left > count);
    *left = if starts { count } else { *left }.wrapping_sub(1);
    if *left > 0 {
        go_to(game, id, state);
    }
}

fn enter_type_state(game: &mut Game, id: ObjectId, [which, _]: [i32; 2]) {
    let kind = game.type_of(id);
    let states = [
        kind.spawn_state,
        kind.see_state,
        kind.melee_state,
        kind.missile_state,
        kind.death_state,
        kind.expiry_state,
        kind.raise_state,
    ];
    if let Some(&state) = states.get(which as usize).filter(|&&state| state != game[id].state) {
        objects::set_state(game, id, state);
    }
}

fn length_of([first, last]: [i32; 2]) -> Option<i32> {
    last.checked_sub(first)?.checked_add(1).filter(|&length| length > 0)
}

/// As in SRB2, the angle is not reduced to the range. The range's length picks how many of the
/// angle's 16 fractional bits are dropped, so only one of over 16 states counts whole degrees.
fn choose_by_angle(game: &mut Game, id: ObjectId, range: [i32; 2]) {
    if let Some(length) = length_of(range) {
        let offset = game[id].angle.to_fixed_degrees().raw() >> (16 % length);
        go_to(game, id, range[0].wrapping_add(offset));
    }
}

fn choose_by_parameter(game: &mut Game, id: ObjectId, range: [i32; 2]) {
    let parameter = objects::thing_of(game, id).map_or(0, |thing| thing.parameter);
    if let Some(length) = length_of(range) {
        go_to(game, id, range[0] + i32::from(parameter) % length);
    }
}
