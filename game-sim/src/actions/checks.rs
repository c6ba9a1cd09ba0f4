//! Actions that enter the state in their second argument if a condition holds.

use engine_core::math::{Angle, Fixed, FixedVec3};
use engine_core::world::{ObjectId, TypeId};

use super::{go_to, is_within, scaled_units, unsigned_halves};
use crate::game::Rules;
use crate::{Game, objects};

/// An object is behind another that faces less than this far from straight away from it.
const AMBUSH_ANGLE: Angle = Angle::from_raw(5 << 28);

/// Registers each condition, which is given the first argument, as an action.
macro_rules! checks {
    ($rules:ident: $($name:literal => $condition:expr,)+) => {$(
        $rules.action($name, |game, id, [value, state]| {
            let condition: fn(&mut Game, ObjectId, i32) -> bool = $condition;
            if condition(game, id, value) {
                go_to(game, id, state);
            }
        });
    )+};
}

pub(super) fn register(rules: &mut Rules) {
    checks! { rules:
        "A_CheckHealth" => |game, id, most| game[id].health <= most,
        "A_CheckFlags2" => |game, id, mask| game[id].modes.bits() & mask as u32 != 0,
        "A_CheckCustomValue" => |game, id, least| game[id].custom_values[0] >= least,
        "A_CheckCusValMemo" => |game, id, least| game[id].custom_values[1] >= least,
        "A_CheckRange" => |game, id, arg| is_near(game, id, arg, |gap| gap.xy().approx_length()),
        "A_CheckHeight" => |game, id, arg| is_near(game, id, arg, |gap| gap.z.abs()),
        "A_CheckTrueRange" => |game, id, arg| is_near(game, id, arg, FixedVec3::approx_length),
        "A_CheckAmbush" => is_behind,
        "A_CheckRandom" => is_lucky,
        "A_CheckTargetRings" => target_has_rings,
        "A_CheckRings" => |game, _, least| {
            game.players.iter().map(|player| i64::from(player.rings)).sum::<i64>() >= least.into()
        },
        "A_CheckTotalRings" => |game, _, least| {
            game.players.iter().map(|it| i32::from(it.records.total_rings)).sum::<i32>() >= least
        },
    }
    rules.action("A_CheckThingCount", count_objects);
    rules.action("A_ModuloToState", every_nth_call);
}

/// The argument's high half picks the tracer over the target, and its low half is the range.
fn is_near(game: &Game, id: ObjectId, arg: i32, measure: fn(FixedVec3) -> Fixed) -> bool {
    let (tracer, range) = unsigned_halves(arg);
    objects::linked(game, id, tracer != 0).is_some_and(|other| {
        measure(game[other].position - game[id].position) <= scaled_units(game, id, range)
    })
}

fn is_behind(game: &mut Game, id: ObjectId, tracer: i32) -> bool {
    objects::linked(game, id, tracer != 0).is_some_and(|other| {
        let turn = objects::angle_to(game, id, other) - game[other].angle;
        turn.abs() < AMBUSH_ANGLE
    })
}

/// The chance is the argument's high half, or else 1, in its low half.
fn is_lucky(game: &mut Game, _: ObjectId, odds: i32) -> bool {
    let (wins, out_of) = unsigned_halves(odds);
    let wins = Fixed::from_int(if wins == 0 { 1 } else { wins });
    out_of != 0 && game.world.random.chance(wins / out_of)
}

fn target_has_rings(game: &mut Game, id: ObjectId, least: i32) -> bool {
    objects::target_player(game, id).is_some_and(|player| game[player].rings >= least)
}

/// The arguments' halves are a type and how many there must be, and a range and the state.
fn count_objects(game: &mut Game, id: ObjectId, [wanted, outcome]: [i32; 2]) {
    let ((kind, least), (range, state)) = (unsigned_halves(wanted), unsigned_halves(outcome));
    let kind = TypeId(u32::from(kind as u16));
    let found = objects::of_type(game, kind).filter(|&other| is_within(game, id, other, range));
    if found.count() >= least as usize {
        go_to(game, id, state);
    }
}

/// All the objects of a level share one count of calls.
fn every_nth_call(game: &mut Game, id: ObjectId, [period, state]: [i32; 2]) {
    if game.census.modulo_count.checked_rem(period) == Some(0) {
        go_to(game, id, state);
    }
    game.census.modulo_count = game.census.modulo_count.wrapping_add(1);
}
