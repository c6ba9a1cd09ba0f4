//! Actions that choose a target or a tracer.

use engine_core::math::Fixed;
use engine_core::world::{ObjectFlags, ObjectId, StateId, TypeId};

use super::{prey_of, target_player};
use crate::game::Rules;
use crate::state::PlayerFlags;
use crate::{Game, objects};

pub(super) fn register(rules: &mut Rules) {
    rules.action("A_FindTarget", |game, id, args| {
        game[id].target = find_living(game, id, args).or(game[id].target);
    });
    rules.action("A_FindTracer", |game, id, args| {
        game[id].tracer = find_living(game, id, args).or(game[id].tracer);
    });
    rules.action("A_SetTargetsTarget", follow_link);
    rules.action("A_SearchForPlayers", |game, id, [stays, state]| {
        if prey_of(game, id).is_none() && !target_player(game, id, Fixed::ZERO, true) && stays == 0
        {
            objects::set_state_silently(game, id, StateId(state as u32));
        }
    });
}

fn find_living(game: &Game, id: ObjectId, [kind, furthest]: [i32; 2]) -> Option<ObjectId> {
    find(game, id, TypeId(kind as u32), furthest != 0, |other| {
        let object = &game[other];
        match object.player {
            Some(player) => {
                let is_hidden = game[player].flags.contains(PlayerFlags::INVISIBLE);
                object.is_alive() && !object.is_spectator && !is_hidden
            }
            None => object.is_alive() || !object.flags.contains(ObjectFlags::ENEMY),
        }
    })
}

/// The nearest or furthest object of a type that passes a test, and of equals the oldest.
pub(super) fn find(
    game: &Game,
    id: ObjectId,
    kind: TypeId,
    furthest: bool,
    test: impl Fn(ObjectId) -> bool,
) -> Option<ObjectId> {
    objects::of_type(game, kind).filter(|&other| test(other)).min_by_key(|&other| {
        let distance = i64::from((game[other].xy() - game[id].xy()).length().raw());
        if furthest { -distance } else { distance }
    })
}

/// Replaces the target, or the tracer, with that object's own target or tracer.
fn follow_link(game: &mut Game, id: ObjectId, [own, theirs]: [i32; 2]) {
    let other = objects::linked(game, id, own != 0);
    if let Some(next) = other.and_then(|other| objects::linked(game, other, theirs != 0)) {
        let object = &mut game[id];
        *if own != 0 { &mut object.tracer } else { &mut object.target } = Some(next);
    }
}
