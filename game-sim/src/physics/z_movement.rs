//! How objects rise, fall and land.

use std::ops::ControlFlow::{self, Break, Continue};

use engine_core::level::{Damage as SectorDamage, SectorFlags};
use engine_core::math::{Fixed, FixedVec2, FixedVec3};
use engine_core::tick::Damage;
use engine_core::world::{Footprint, Modes, ObjectFlags, ObjectId, Status};

use super::check_position::check_in_place;
use super::gravity::apply_gravity;
use super::opening::{Mover, close_in_fofs, close_in_polyobjects};
use super::slopes::leave_slope;
use super::while_present;
use crate::definitions::damage_types;
use crate::state::PlayerFlags;
use crate::{Game, objects};

/// How fast a floating enemy changes height, in units per tic.
const FLOAT_SPEED: i32 = 4;

/// Breaks if the object is gone, or has exploded.
#[doc(alias = "P_ZMovement")]
pub(crate) fn z_movement(game: &mut Game, id: ObjectId) -> ControlFlow<()> {
    let movement = &game.behaviour(id).movement;
    advance_vertically(game, id);
    if game[id].flags.contains(ObjectFlags::NO_CLIP_HEIGHT) {
        game[id].slope = None;
    } else if !game[id].is_grounded() {
        leave_slope(game, id);
    }
    if is_lost_to_pit(game, id) && (movement.fall_in_pit)(game, id).is_break()
        || (movement.z_moved)(game, id).is_break()
        || movement.comes_to_rest && game[id].momentum.is_zero()
    {
        return while_present(game, id);
    }

    let object = &mut game[id];
    if object.rise().is_negative() && object.modes.contains(Modes::CLASSIC_PUSH) {
        object.momentum.set_xy(FixedVec2::ZERO);
    }
    if object.flags.contains(ObjectFlags::FLOAT) && object.health != 0 {
        (movement.float)(game, id);
    }
    if meet_ground_or_fall(game, id) {
        if game[id].slope.is_some() && !game[id].flags.contains(ObjectFlags::MISSILE) {
            game[id].momentum.z = Fixed::ZERO;
            return Continue(());
        }
        hit_ground(game, id)?;
    }
    if keep_under_ceiling(game, id) {
        (movement.hit_ceiling)(game, id)?;
        let object = &mut game[id];
        if object.rise().is_positive() {
            let is_charging = object.modes.contains(Modes::SKULL_FLY);
            object.momentum.z = if is_charging { -object.momentum.z } else { Fixed::ZERO };
        }
    }
    Continue(())
}

/// The plainer move of scenery, which ignores slopes. Breaks if the object is gone.
#[doc(alias = "P_SceneryZMovement")]
pub(crate) fn scenery_z_movement(game: &mut Game, id: ObjectId) -> ControlFlow<()> {
    advance(game, id, Mover::Scenery);
    if is_lost_to_pit(game, id) {
        objects::remove_object(game, id);
        return Break(());
    }
    if (game.behaviour(id).movement.scenery_z_moved)(game, id).is_break() {
        return while_present(game, id);
    }
    if meet_ground_or_fall(game, id) && game[id].rise().is_negative() {
        game[id].status.insert(Status::JUST_HIT_FLOOR);
        game[id].momentum.z = floor_object_speed(game).unwrap_or_default();
    }
    bump_head(game, id);
    Continue(())
}

/// The plainest move, with no gravity.
#[doc(alias = "P_RingZMovement")]
pub(crate) fn ring_z_movement(game: &mut Game, id: ObjectId) {
    advance(game, id, Mover::Ring);
    let ring = &mut game[id];
    if ring.flags.contains(ObjectFlags::NO_CLIP_HEIGHT) {
        return;
    }
    if ring.position.z <= ring.floor {
        (ring.position.z, ring.momentum.z) = (ring.floor, Fixed::ZERO);
    } else if ring.top() > ring.ceiling {
        (ring.position.z, ring.momentum.z) = (ring.ceiling - ring.height, Fixed::ZERO);
    }
}

/// Moves an object by its vertical momentum, which may take it into its floor or ceiling.
pub(crate) fn advance_vertically(game: &mut Game, id: ObjectId) {
    advance(game, id, Mover::Ordinary);
}

fn advance(game: &mut Game, id: ObjectId, mover: Mover) {
    close_in_fofs(game, id, mover);
    close_in_polyobjects(game, id);
    let object = &mut game[id];
    if object.status.contains(Status::CARRIED_UP) && !object.is_grounded() {
        object.momentum.z += std::mem::take(&mut object.platform_speed);
        object.status.remove(Status::CARRIED_UP);
    }
    object.position.z += object.momentum.z;
}

/// Puts an object that has reached the ground on it, and says so. Any other feels gravity.
fn meet_ground_or_fall(game: &mut Game, id: ObjectId) -> bool {
    let object = &mut game[id];
    let is_down = object.reaches_ground() && !object.flags.contains(ObjectFlags::NO_CLIP_HEIGHT);
    if is_down {
        object.snap_to_ground();
    } else if !object.flags.contains(ObjectFlags::NO_GRAVITY) {
        object.status.remove(Status::JUST_HIT_FLOOR);
        apply_gravity(game, id);
    }
    is_down
}

/// A floater closes in height once its living target is steeply above or below it. Returns
/// whether it was free to.
pub(crate) fn float_towards_target(game: &mut Game, id: ObjectId) -> bool {
    let target = game[id].target.and_then(|target| game.world.get(target));
    let Some(goal) = target.filter(|target| target.is_alive()).map(|target| target.position) else {
        return false;
    };
    let floater = &mut game[id];
    if floater.modes.intersects(Modes::SKULL_FLY | Modes::IN_FLOAT) {
        return false;
    }
    let offset = goal - floater.position;
    let climb = offset.z + (floater.height >> 1);
    if offset.xy().approx_length() < climb.abs() * 3 {
        floater.position.z += floater.scaled(FLOAT_SPEED) * climb.signum();
    }
    true
}

/// Puts an object's head back under its ceiling, and says whether it was through it.
pub(crate) fn keep_under_ceiling(game: &mut Game, id: ObjectId) -> bool {
    let object = &mut game[id];
    let (is_through, z) = match object.is_flipped() {
        true => (object.position.z < object.floor, object.floor),
        false => (object.top() > object.ceiling, object.ceiling - object.height),
    };
    let is_stopped = is_through && !object.flags.contains(ObjectFlags::NO_CLIP_HEIGHT);
    if is_stopped {
        object.position.z = z;
    }
    is_stopped
}

/// [`keep_under_ceiling`], which also stops an object that was rising, and says whether it was.
pub(crate) fn bump_head(game: &mut Game, id: ObjectId) -> bool {
    let bumped = keep_under_ceiling(game, id) && game[id].rise().is_positive();
    if bumped {
        game[id].momentum.z = Fixed::ZERO;
    }
    bumped
}

/// Whether an object is on the plane of its own sector that makes it a bottomless pit.
#[doc(alias = "P_CheckDeathPitCollide")]
pub(crate) fn is_in_death_pit(game: &Game, id: ObjectId) -> bool {
    let (level, object) = (&game.world.level, &game[id]);
    let sector = &level.sectors[object.sector()];
    let footprint = Footprint::for_effects(level, object);
    let counts = |plane, as_ground| {
        sector.flags.contains(plane)
            && (as_ground || sector.flags.contains(SectorFlags::EFFECTS_ON_HEAD_BUMP))
    };
    matches!(sector.damage, Some(SectorDamage::DeathPit | SectorDamage::DeathPitTilt))
        && !object.player.is_some_and(|player| game[player].is(PlayerFlags::GOD_MODE))
        && (object.position.z <= footprint.floor(object.sector())
            && counts(SectorFlags::EFFECTS_ON_FLOOR, !object.is_flipped())
            || object.top() >= footprint.ceiling(object.sector())
                && counts(SectorFlags::EFFECTS_ON_CEILING, object.is_flipped()))
}

fn is_lost_to_pit(game: &Game, id: ObjectId) -> bool {
    let object = &game[id];
    is_in_death_pit(game, id)
        && object.player.is_none()
        && object.health != 0
        && !object.flags.contains(ObjectFlags::NO_CLIP_HEIGHT)
        && !object.modes.contains(Modes::BOSS_DEAD)
}

/// A pit kills enemies and bosses, and removes anything else.
pub(crate) fn fall_in_pit(game: &mut Game, id: ObjectId) -> ControlFlow<()> {
    if game[id].flags.intersects(ObjectFlags::HOSTILE) {
        objects::kill_object(game, id, Damage::of(damage_types::PLAIN));
    } else {
        objects::remove_object(game, id);
    }
    Break(())
}

fn hit_ground(game: &mut Game, id: ObjectId) -> ControlFlow<()> {
    let (movement, mut momentum) = (&game.behaviour(id).movement, game[id].momentum);
    check_in_place(game, id);
    while_present(game, id)?;
    if let Some(slope) = game.probe.ground(&game[id]).slope.filter(|_| !movement.ignores_slopes) {
        game[id].slope = Some(slope);
        momentum = game.world.level.slopes[slope].untilt(momentum);
    }

    (movement.hit_ground)(game, id, &mut momentum)?;
    if game[id].upwards(momentum.z).is_negative() {
        game[id].status.insert(Status::JUST_HIT_FLOOR);
        match movement.rebound {
            _ if game[id].modes.contains(Modes::SKULL_FLY) => momentum.z = -momentum.z,
            Some(rebound) => rebound(game, id, &mut momentum),
            None => momentum.z = floor_object_speed(game).unwrap_or_default(),
        }
        while_present(game, id)?;
    } else {
        momentum.z = floor_object_speed(game).unwrap_or(momentum.z);
    }
    let slope = game[id].slope.map(|slope| &game.world.level.slopes[slope]);
    game[id].momentum = slope.map_or(momentum, |slope| slope.tilt(momentum));
    Continue(())
}

/// Bounces like a spilled ring, which hardly does so in NiGHTS.
pub(crate) fn rebound(game: &mut Game, _: ObjectId, momentum: &mut FixedVec3) {
    momentum.z = match super::is_nights_level(game) {
        true => -(momentum.z / Fixed::from(10)),
        false => -(momentum.z * Fixed::ratio(17, 20)),
    };
}

/// The vertical speed of the object that the latest probe found underfoot.
pub(crate) fn floor_object_speed(game: &Game) -> Option<Fixed> {
    game.world.get(game.probe.floor_object?).map(|object| object.momentum.z)
}
