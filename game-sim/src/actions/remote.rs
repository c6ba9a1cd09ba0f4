//! Actions that work on other objects, or set off other actions and executors.

use engine_core::math::Fixed;
use engine_core::tick::{Damage, DamageType};
use engine_core::world::{ObjectId, StateId, TypeId};

use super::links::find;
use super::{go_to, is_within, self_or_link, unsigned_halves};
use crate::definitions::damage_types;
use crate::game::Rules;
use crate::{Game, objects, physics, specials};

/// In place of a type, `A_RemoteAction` takes this for the tracer, and other negative numbers for
/// the target.
const TRACER: i32 = -2;

/// What `A_RemoteDamage` does, if not damage.
const KILL: i32 = 1;
const REMOVE: i32 = 2;

pub(super) fn register(rules: &mut Rules) {
    rules.action("A_DualAction", |game, id, states| {
        for state in states {
            if game.world.contains(id) {
                objects::run_state_action(game, id, StateId(state as u32));
            }
        }
    });
    rules.action("A_RemoteAction", act_remotely);
    rules.action("A_SetObjectState", |game, id, [state, tracer]| {
        if let Some(other) = objects::linked(game, id, tracer != 0) {
            set_state_if_alive(game, other, state);
        }
    });
    rules.action("A_SetObjectTypeState", set_state_of_type);
    rules.action("A_RemoteDamage", harm);
    rules.action("A_Explode", explode);
    rules.action("A_LinedefExecute", execute);
}

/// Runs a state's action on the nearest object of a type, which is the target for that long.
fn act_remotely(game: &mut Game, id: ObjectId, [kind, state]: [i32; 2]) {
    let other = match kind {
        0.. => find(game, id, TypeId(kind as u32), false, |_| true),
        _ => objects::linked(game, id, kind == TRACER),
    };
    let Some(other) = other else { return };
    let target = game[id].target.replace(other);
    objects::run_state_action(game, other, StateId(state as u32));
    if let Some(object) = game.world.get_mut(id) {
        object.target = target;
    }
}

fn set_state_if_alive(game: &mut Game, id: ObjectId, state: i32) {
    if game[id].is_alive() {
        go_to(game, id, state);
    }
}

/// The second argument's halves are a range and the type.
fn set_state_of_type(game: &mut Game, id: ObjectId, [state, which]: [i32; 2]) {
    let (range, kind) = unsigned_halves(which);
    objects::for_each_of_type(game, TypeId(kind as u32), |game, other| {
        if game.world.contains(id) && is_within(game, id, other, range) {
            set_state_if_alive(game, other, state);
        }
    });
}

fn harm(game: &mut Game, id: ObjectId, [whom, how]: [i32; 2]) {
    let Some(victim) = self_or_link(game, id, whom) else { return };
    let damage =
        if matches!(whom, 1 | 2) { Damage::by(id) } else { Damage::of(damage_types::PLAIN) };
    match (how, game[victim].player) {
        (KILL, Some(_)) => {
            let fatal = Damage { kind: damage_types::INSTANT_DEATH, ..damage };
            objects::damage_object(game, victim, fatal);
        }
        (KILL, None) => objects::kill_object(game, victim, damage),
        (REMOVE, Some(_)) => {}
        (REMOVE, None) => objects::remove_object(game, victim),
        _ => _ = objects::damage_object(game, victim, damage),
    }
}

/// The type's damage is the blast's range, and the target is to blame.
fn explode(game: &mut Game, id: ObjectId, [kind, _]: [i32; 2]) {
    let (source, kind) = (objects::target_of(game, id), DamageType(kind as u8));
    let range = Fixed::from_raw(game.type_of(id).damage);
    physics::radius_attack(game, id, source, range, kind, true);
}

/// The second argument is added to the tag for each degree of the object's angle.
fn execute(game: &mut Game, id: ObjectId, [tag, per_degree]: [i32; 2]) {
    let degrees = game[id].angle.to_fixed_degrees().to_int();
    let tag = tag.wrapping_add(per_degree.wrapping_mul(degrees));
    specials::run_executor(game, tag as _, Some(id), Some(game[id].sector()));
}
