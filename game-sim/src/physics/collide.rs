//! What happens when one object moves into another.

use engine_core::math::{Fixed, FixedVec2};
use engine_core::tick::{Damage, DamageType};
use engine_core::world::{Modes, ObjectFlags, ObjectId, PlayerId, Status};

use super::springs::fire_spring;
use super::touch::touch;
use crate::definitions::damage_types;
use crate::game::CollisionResult;
use crate::{Game, objects};

/// The fastest that a player pushes something, in units per tic on each axis.
const PUSH_SPEED: i32 = 4;

pub(crate) fn collide(game: &mut Game, mover: ObjectId, other: ObjectId) -> CollisionResult {
    let has = |id: ObjectId, flag| game[id].flags.contains(flag);
    let result = match (game[mover].player, game[other].player) {
        (Some(_), Some(_)) => Some(CollisionResult::Pass),
        _ if has(mover, ObjectFlags::MISSILE) => Some(missile_meets(game, mover, other)),
        (Some(player), None) => {
            brush(game, player, other).or_else(|| player_meets(game, player, other))
        }
        (None, Some(player)) => brush(game, player, mover),
        (None, None) => objects_meet(game, mover, other),
    };
    result.unwrap_or_else(|| {
        let solid = [mover, other].map(|id| game[id].flags).iter().all(|flags| {
            flags.contains(ObjectFlags::SOLID) && !flags.contains(ObjectFlags::NO_CLIP)
        });
        if solid { CollisionResult::Solid } else { CollisionResult::Pass }
    })
}

/// The meetings that are the same whichever of the two is moving.
fn brush(game: &mut Game, player: PlayerId, other: ObjectId) -> Option<CollisionResult> {
    let (body, flags) = (game[player].object, game[other].flags);
    if flags.contains(ObjectFlags::PAIN) {
        if game[body].is_level_with(&game[other]) && game[other].is_alive() {
            objects::damage_object(
                game,
                body,
                Damage { kind: element_of(game, other), ..Damage::by(other) },
            );
        }
    } else if flags.contains(ObjectFlags::SPECIAL) {
        touch(game, player, other);
    } else {
        return None;
    }
    Some(CollisionResult::Pass)
}

/// A harmful type keeps its element in its mass.
fn element_of(game: &Game, id: ObjectId) -> DamageType {
    match u8::try_from(game.type_of(id).mass).map(DamageType) {
        Ok(
            damage_type @ (damage_types::WATER
            | damage_types::FIRE
            | damage_types::ELECTRIC
            | damage_types::SPIKE),
        ) => damage_type,
        _ if game[id].flags.contains(ObjectFlags::FIRE) => damage_types::FIRE,
        _ => damage_types::PLAIN,
    }
}

fn player_meets(game: &mut Game, player: PlayerId, other: ObjectId) -> Option<CollisionResult> {
    let (body, flags) = (game[player].object, game[other].flags);
    if flags.contains(ObjectFlags::PUSHABLE) && game[body].overlaps_in_height(&game[other]) {
        push(game, body, other);
    }
    (game.behaviour(other).movement.collide)(game, other, player)
}

fn objects_meet(game: &mut Game, mover: ObjectId, other: ObjectId) -> Option<CollisionResult> {
    let [mover_flags, other_flags] = [mover, other].map(|id| game[id].flags);
    if mover_flags.contains(ObjectFlags::PUSHABLE) && other_flags.contains(ObjectFlags::SPRING) {
        return Some(collide_with_spring(game, mover, other));
    }
    ((mover_flags & other_flags).contains(ObjectFlags::ENEMY)
        && game[mover].is_level_with(&game[other]))
    .then_some(CollisionResult::Refuse)
}

fn missile_meets(game: &mut Game, missile: ObjectId, other: ObjectId) -> CollisionResult {
    let (shot, victim) = (&game[missile], &game[other]);
    let owner = shot.target.filter(|&owner| game.world.contains(owner));
    // A missile that is itself an enemy has its prey for a target, and not its owner.
    let owner = owner.filter(|_| !shot.flags.contains(ObjectFlags::ENEMY));
    if !shot.is_level_with(victim) || owner.is_some_and(|id| game[id].kind == victim.kind) {
        return CollisionResult::Pass;
    }
    if victim.flags.contains(ObjectFlags::SHOOTABLE) {
        let damage_type = element_of(game, missile);
        objects::damage_object(
            game,
            other,
            Damage { source: owner, kind: damage_type, ..Damage::by(missile) },
        );
    } else if !victim.flags.contains(ObjectFlags::SOLID) {
        return CollisionResult::Pass;
    }
    CollisionResult::Refuse
}

fn push(game: &mut Game, body: ObjectId, pushable: ObjectId) {
    let limit = game[pushable].scaled(PUSH_SPEED).max(Fixed::ZERO);
    let FixedVec2 { x, y } = game[body].momentum.xy();
    let mut push = FixedVec2::new(x.clamp(-limit, limit), y.clamp(-limit, limit));
    game[body].momentum.set_xy(push);
    if game[pushable].modes.intersects(Modes::CLASSIC_PUSH | Modes::SLIDE_PUSH) {
        let weaker = if x.abs() < y.abs() { &mut push.x } else { &mut push.y };
        *weaker = Fixed::ZERO;
    }
    if game[pushable].modes.contains(Modes::SLIDE_PUSH) && !push.is_zero() {
        push = FixedVec2::polar(push.angle(), Fixed::from_raw(game.type_of(pushable).speed));
    }
    game[pushable].momentum.set_xy(push);
    game[pushable].target = Some(body);
}

pub(crate) fn collide_with_spring(
    game: &mut Game,
    id: ObjectId,
    spring: ObjectId,
) -> CollisionResult {
    if !game[id].is_level_with(&game[spring]) || game[id].status.contains(Status::SPRUNG) {
        return CollisionResult::Pass;
    }
    fire_spring(game, spring, id);
    CollisionResult::Refuse
}
