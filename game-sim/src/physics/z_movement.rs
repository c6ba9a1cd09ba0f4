//! How objects rise, fall and land.

use std::ops::ControlFlow::{self, Break, Continue};

use engine_core::level::{Damage as SectorDamage, FofFlags, PolyobjectFlags, SectorFlags};
use engine_core::math::{Fixed, FixedVec3};
use engine_core::tick::Damage;
use engine_core::world::{Footprint, ObjectFlags, ObjectId, Status};

use super::check_position::check_in_place;
use super::gravity::apply_gravity;
use super::slopes::leave_slope;
use crate::definitions::damage_types;
use crate::{Game, objects};

/// How fast a floating enemy changes height, in units per tic.
const FLOAT_SPEED: i32 = 4;

#[doc(alias = "P_ZMovement")]
pub(crate) fn z_movement(game: &mut Game, id: ObjectId) -> ControlFlow<()> {
    advance_vertically(game, id);
    if !game[id].is_grounded() {
        leave_slope(game, id);
    }
    let flags = game[id].flags;
    if flags.contains(ObjectFlags::FLOAT) {
        float_towards_target(game, id);
    }
    if flags.contains(ObjectFlags::NO_CLIP_HEIGHT) {
        if !flags.contains(ObjectFlags::NO_GRAVITY) {
            apply_gravity(game, id);
        }
        return Continue(());
    }
    if is_in_death_pit(game, id) {
        lose_to_pit(game, id)?;
    }
    if game.behaviour(id).movement.comes_to_rest && game[id].momentum == FixedVec3::ZERO {
        return Continue(());
    }

    if game[id].reaches_ground() {
        game[id].snap_to_ground();
        explode_on_plane(game, id)?;
        hit_ground(game, id)?;
    } else if !flags.contains(ObjectFlags::NO_GRAVITY) {
        apply_gravity(game, id);
    }
    if bump_head(game, id) {
        explode_on_plane(game, id)?;
    }
    Continue(())
}

/// A floater closes in height once its target is steeply above or below it. One that is in
/// water stays there.
fn float_towards_target(game: &mut Game, id: ObjectId) {
    let Some(target) = objects::target_of(game, id) else { return };
    let offset = game[target].position - game[id].position;
    let floater = &mut game[id];
    let speed = floater.scaled(FLOAT_SPEED);
    let step = offset.z.min(speed).max(-speed);
    let surfaces = floater.is_underwater() && floater.top() + step > floater.water_top;
    if offset.xy().approx_length() < offset.z.abs() * 3 && !(surfaces && step.is_positive()) {
        floater.position.z += step;
    }
}

/// Puts an object's head back under its ceiling, and says whether it was rising into it.
pub(crate) fn bump_head(game: &mut Game, id: ObjectId) -> bool {
    let object = &mut game[id];
    let z = if object.is_flipped() {
        object.position.z.max(object.floor)
    } else {
        object.position.z.min(object.ceiling - object.height)
    };
    let bumped = z != object.position.z && object.rise().is_positive();
    object.position.z = z;
    if bumped {
        object.momentum.z = Fixed::ZERO;
    }
    bumped
}

/// Whether an object is on the plane of its own sector that makes it a bottomless pit.
#[doc(alias = "P_CheckDeathPitCollide")]
pub(crate) fn is_in_death_pit(game: &Game, id: ObjectId) -> bool {
    let object = &game[id];
    let sector = &game.world.level.sectors[object.sector()];
    let counts = |plane, as_ground| {
        sector.flags.contains(plane)
            && (as_ground || sector.flags.contains(SectorFlags::EFFECTS_ON_HEAD_BUMP))
    };
    matches!(sector.damage, Some(SectorDamage::DeathPit | SectorDamage::DeathPitTilt))
        && (object.position.z <= sector.floor.height
            && counts(SectorFlags::EFFECTS_ON_FLOOR, !object.is_flipped())
            || object.top() >= sector.ceiling.height
                && counts(SectorFlags::EFFECTS_ON_CEILING, object.is_flipped()))
}

fn lose_to_pit(game: &mut Game, id: ObjectId) -> ControlFlow<()> {
    if !game[id].flags.intersects(ObjectFlags::HOSTILE) {
        objects::remove_object(game, id);
    } else if game[id].is_alive() {
        objects::kill_object(game, id, Damage::of(damage_types::PLAIN));
    }
    if game.world.contains(id) { Continue(()) } else { Break(()) }
}

fn explode_on_plane(game: &mut Game, id: ObjectId) -> ControlFlow<()> {
    let flags = game[id].flags;
    if !flags.contains(ObjectFlags::MISSILE)
        || flags.intersects(ObjectFlags::NO_CLIP | ObjectFlags::GRENADE_BOUNCE)
    {
        return Continue(());
    }
    objects::explode_missile(game, id);
    Break(())
}

fn hit_ground(game: &mut Game, id: ObjectId) -> ControlFlow<()> {
    let object = &mut game[id];
    if object.slope.is_some() || object.flags.contains(ObjectFlags::SCENERY) {
        if object.slope.is_some() || object.rise().is_negative() {
            object.momentum.z = Fixed::ZERO;
        }
        return Continue(());
    }
    check_in_place(game, id);
    let Some(object) = game.world.get(id) else { return Break(()) };

    let slope_id = game.probe.ground(object).slope;
    let slope = slope_id.map(|slope| &game.world.level.slopes[slope]);
    let mut momentum = slope.map_or(object.momentum, |slope| slope.untilt(object.momentum));
    let falling = object.upwards(momentum.z).is_negative();
    if falling {
        let rebound = game.behaviour(id).movement.rebound.map(|rebound| rebound(momentum.z));
        momentum.z = rebound.or_else(|| floor_object_speed(game)).unwrap_or_default();
    }
    momentum = slope.map_or(momentum, |slope| slope.tilt(momentum));

    let object = &mut game[id];
    (object.momentum, object.slope) = (momentum, slope_id);
    object.status.set(Status::JUST_HIT_FLOOR, falling);
    Continue(())
}

/// The vertical speed of the object that the latest probe found underfoot.
pub(crate) fn floor_object_speed(game: &Game) -> Option<Fixed> {
    game.probe.floor_object.map(|id| game[id].momentum.z)
}

/// Moves an object by its vertical momentum, which may take it into its floor or ceiling.
pub(crate) fn advance_vertically(game: &mut Game, id: ObjectId) {
    close_in_fofs(game, id);
    close_in_polyobjects(game, id);
    let object = &mut game[id];
    if object.status.contains(Status::CARRIED_UP) && !object.is_grounded() {
        object.momentum.z += std::mem::take(&mut object.platform_speed);
        object.status.remove(Status::CARRIED_UP);
    }
    object.position.z += object.momentum.z;
}

/// Tightens the stored floor and ceiling by the FOFs around the object's centre.
fn close_in_fofs(game: &mut Game, id: ObjectId) {
    let (level, object) = game.world.level_and(id);
    let footprint = Footprint::at(level, object.xy(), object.radius);
    for (_, fof) in level.fofs_in(object.sector()) {
        if fof.flags.contains(FofFlags::EXISTS | FofFlags::QUICKSAND) {
            if footprint.fof(fof).overlaps(object) {
                object.floor = object.floor.max(object.position.z);
            }
            continue;
        }
        if !level.fof_blocks(fof, object) {
            continue;
        }
        let slab = footprint.fof(fof);
        let falling = object.rise().is_negative();
        let solid_top = fof.flags.intersects(FofFlags::SOLID)
            && !fof.flags.contains(FofFlags::REVERSE_PLATFORM);
        let solid_bottom = !fof.flags.contains(FofFlags::PLATFORM);
        if slab.is_under(object) {
            if solid_top && (solid_bottom || !falling) {
                object.floor = object.floor.max(slab.top);
            }
        } else if solid_bottom && (solid_top || !falling) {
            object.ceiling = object.ceiling.min(slab.bottom);
        }
    }
}

fn close_in_polyobjects(game: &mut Game, id: ObjectId) {
    let (object, level) = (&game[id], &game.world.level);
    if level.polyobjects.is_empty() {
        return;
    }
    let (mut floor, mut ceiling) = (object.floor, object.ceiling);
    for id in game.world.polyobjects_in(level.blockmap.cell_at(object.xy())) {
        let polyobject = &level.polyobjects[id];
        if game.world.polyobject_subsector(id) == object.subsector()
            && polyobject.flags.intersects(PolyobjectFlags::SOLID)
            && level.box_in_polyobject(object.bounds(), polyobject)
        {
            let slab = level.polyobject_slab(polyobject);
            if slab.is_under(object) {
                floor = floor.max(slab.top);
            } else {
                ceiling = ceiling.min(slab.bottom);
            }
        }
    }
    (game[id].floor, game[id].ceiling) = (floor, ceiling);
}
