//! What a missile does to the objects, walls and planes that it meets.

use std::ops::ControlFlow::{self, Break, Continue};

use engine_core::level::{LineId, PlaneKind};
use engine_core::math::FixedVec3;
use engine_core::tick::Damage;
use engine_core::world::{ObjectFlags, ObjectId};

use super::collide::element_of;
use super::play_active_sound;
use crate::definitions::types;
use crate::game::CollisionResult::{self, Pass, Refuse};
use crate::{Game, objects};

pub(crate) const HORIZON_LINE: i16 = 41;

pub(super) fn collide_as_missile(
    game: &mut Game,
    id: ObjectId,
    other: ObjectId,
) -> CollisionResult {
    if !game[id].is_level_with(&game[other]) {
        return Pass;
    }
    if let Some(owner) = owner_of(game, id).filter(|&owner| game[owner].kind == game[other].kind) {
        if owner == other || game[other].player.is_some() && game[owner].player.is_some() {
            return Pass;
        }
        if game[other].kind != types::PLAYER {
            return Refuse;
        }
    }
    let answer = game.behaviour(other).movement.be_shot.and_then(|rule| rule(game, other, id));
    answer.unwrap_or_else(|| (game.behaviour(id).movement.strike)(game, id, other))
}

fn owner_of(game: &Game, missile: ObjectId) -> Option<ObjectId> {
    game[missile].target.filter(|&owner| game.world.contains(owner))
}

/// A missile damages what can be damaged, and is stopped by it.
pub(crate) fn strike(game: &mut Game, id: ObjectId, victim: ObjectId) -> CollisionResult {
    if !game[victim].flags.contains(ObjectFlags::SHOOTABLE) {
        return Pass;
    }
    // A missile that is itself an enemy has its prey for a target, and not its owner.
    let damage = match game[id].flags.contains(ObjectFlags::ENEMY) {
        true => Damage::by(id),
        false => {
            Damage { source: owner_of(game, id), kind: element_of(game, id), ..Damage::by(id) }
        }
    };
    objects::damage_object(game, victim, damage);
    Refuse
}

/// Whether the ceiling that blocked the latest move is a wall of sky or the horizon.
pub(crate) fn has_hit_sky(game: &Game, id: ObjectId) -> bool {
    game.probe.ceiling_line.is_some_and(|line| is_sky_wall(game, id, line))
}

#[doc(alias = "P_CheckSkyHit")]
pub(crate) fn is_sky_wall(game: &Game, id: ObjectId, line: LineId) -> bool {
    let (level, line) = (&game.world.level, &game.world.level.lines[line]);
    line.special.number == HORIZON_LINE
        || line.back_sector.is_some_and(|back| {
            let ceilings = [line.front_sector, back].map(|id| &level.sectors[id].ceiling);
            ceilings.iter().all(|ceiling| game.assets().is_sky(ceiling.texture))
                && ceilings.iter().any(|ceiling| game[id].position.z >= ceiling.height)
        })
}

/// A missile explodes on the ground. A grenade bounces, until it is too slow.
pub(crate) fn missile_hits_ground(
    game: &mut Game,
    id: ObjectId,
    momentum: &mut FixedVec3,
) -> ControlFlow<()> {
    let object = &game[id];
    if !is_live_missile(object.flags) {
        return Continue(());
    }
    if !object.flags.contains(ObjectFlags::GRENADE_BOUNCE) {
        return end_on_plane(game, id, !object.is_flipped());
    }
    if object.upwards(momentum.z).is_negative() {
        *momentum = match momentum.z.abs() < object.scale {
            true => FixedVec3::ZERO,
            false => momentum.xy().extend(-momentum.z / 2),
        };
        play_active_sound(game, id);
    }
    Continue(())
}

/// A missile explodes on the ceiling. A grenade bounces.
pub(crate) fn missile_hits_ceiling(game: &mut Game, id: ObjectId) -> ControlFlow<()> {
    let object = &mut game[id];
    if !is_live_missile(object.flags) {
        return Continue(());
    }
    if !object.flags.contains(ObjectFlags::GRENADE_BOUNCE) {
        let is_floor = object.is_flipped();
        return end_on_plane(game, id, is_floor);
    }
    if !object.rise().is_negative() {
        object.momentum.z = -object.momentum.z;
        play_active_sound(game, id);
    }
    Continue(())
}

fn is_live_missile(flags: ObjectFlags) -> bool {
    flags.contains(ObjectFlags::MISSILE) && !flags.contains(ObjectFlags::NO_CLIP)
}

fn end_on_plane(game: &mut Game, id: ObjectId, is_floor: bool) -> ControlFlow<()> {
    let object = &game[id];
    let (kind, limit) = if is_floor {
        (PlaneKind::Floor, object.floor)
    } else {
        (PlaneKind::Ceiling, object.ceiling)
    };
    let plane = game.world.level.sectors[object.sector()].plane(kind);
    end_missile(game, id, game.assets().is_sky(plane.texture) && plane.height == limit)
}

/// The sky swallows a missile, where anything else sets it off.
pub(super) fn end_missile(game: &mut Game, id: ObjectId, is_sky: bool) -> ControlFlow<()> {
    if is_sky {
        objects::remove_object(game, id);
    } else {
        objects::explode_missile(game, id);
    }
    Break(())
}
