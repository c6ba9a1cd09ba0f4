//! Arithmetic on an object's custom value, and on the one that it remembers.

use engine_core::world::{ObjectId, StateId};

use super::unsigned_halves;
use crate::game::Rules;
use crate::{Game, objects};

pub(super) fn register(rules: &mut Rules) {
    rules.action("A_SetCustomValue", |game, id, [operand, operation]| {
        apply(&mut game[id].custom_values[0], operation, operand);
    });
    rules.action("A_UseCusValMemo", |game, id, [memorises, operation]| {
        let [value, memory] = &mut game[id].custom_values;
        let (result, operand) = if memorises == 1 { (memory, *value) } else { (value, *memory) };
        apply(result, operation, operand);
    });
    rules.action("A_RelayCustomValue", relay);
    rules.action("A_CusValAction", pass_to_action);
}

/// Division by zero changes nothing.
fn apply(value: &mut i32, operation: i32, operand: i32) {
    *value = match operation {
        1 => value.wrapping_sub(operand),
        2 => value.wrapping_add(operand),
        3 => value.checked_rem(operand).unwrap_or(*value),
        4 => value.checked_div(operand).unwrap_or(*value),
        5 => value.wrapping_mul(operand),
        _ => operand,
    };
}

/// Changes the target's or the tracer's value, by a given number or else by the object's own.
fn relay(game: &mut Game, id: ObjectId, [arg, operation]: [i32; 2]) {
    let (tracer, given) = unsigned_halves(arg);
    let operand = if given == 0 { game[id].custom_values[0] } else { given };
    if let Some(other) = objects::linked(game, id, tracer != 0) {
        apply(&mut game[other].custom_values[0], operation, operand);
    }
}

/// Runs a state's action with one or both of the values in place of its arguments.
fn pass_to_action(game: &mut Game, id: ObjectId, [state, places]: [i32; 2]) {
    let state = StateId(state as u32);
    let ([first, second], [value, memory]) =
        (game.definitions.states[state].args, game[id].custom_values);
    let args = match places {
        1 => [first, value],
        2 => [value, memory],
        3 => [memory, value],
        4 => [memory, second],
        5 => [first, memory],
        _ => [value, second],
    };
    objects::run_state_action_with(game, id, state, args);
}
