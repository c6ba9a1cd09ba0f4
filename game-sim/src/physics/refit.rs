//! Carrying and crushing objects when a plane has moved.

use engine_core::level::{FofFlags, PolyobjectFlags, SectorId};
use engine_core::tick::Damage;
use engine_core::world::{Object, ObjectFlags, ObjectId, Slab, Status};

use super::check_position::refresh_opening;
use crate::definitions::{damage_types, states};
use crate::state::PlayerFlags;
use crate::state::thinkers::planes::Squeeze;
use crate::{Game, objects};

/// Fits every object to a sector whose floor or ceiling has just moved, and to the FOFs and
/// polyobjects that it controls. Returns `false` if a pushable is in the way, in which case the
/// caller should put the plane back and call this again.
#[doc(alias = "P_CheckSector")]
pub(crate) fn refit_sector(game: &mut Game, sector: SectorId, squeeze: Squeeze) -> bool {
    let objects = objects_moved_by(game, sector);
    // Nothing is crushed until it is known that the plane is not blocked.
    for crushing in [false, true] {
        for &id in &objects {
            if !game.world.contains(id) || refit(game, id) {
                continue;
            }
            if crushing {
                squeeze_object(game, id, squeeze);
            } else if blocks_plane(game, id) {
                return false;
            }
        }
    }
    true
}

fn is_pinned(object: &Object) -> bool {
    object.top() > object.ceiling && object.position.z <= object.ceiling
}

/// A pushable that cannot be damaged holds up its sector's ceiling, or a FOF over it.
fn blocks_plane(game: &Game, id: ObjectId) -> bool {
    let (level, object) = (&game.world.level, &game[id]);
    let mut fofs = level.fofs_in(object.sector()).filter(|(_, fof)| fof.exists());
    object.flags & (ObjectFlags::PUSHABLE | ObjectFlags::SHOOTABLE) == ObjectFlags::PUSHABLE
        && is_pinned(object)
        && (object.top() > level.sectors[object.sector()].ceiling.height
            || fofs.any(|(_, fof)| {
                let control = &level.sectors[fof.control];
                let slab = Slab { bottom: control.floor.height, top: control.ceiling.height };
                fof.is_solid_to(object) && slab.bottom <= object.ceiling && !slab.is_under(object)
            }))
}

fn squeeze_object(game: &mut Game, id: ObjectId, squeeze: Squeeze) {
    if !game[id].flags.intersects(ObjectFlags::PUSHABLE | ObjectFlags::SHOOTABLE) {
        return;
    }
    if is_pinned(&game[id]) {
        objects::damage_object(game, id, Damage::of(damage_types::CRUSHED));
    } else if squeeze == Squeeze::Hurts {
        objects::damage_object(game, id, Damage::of(damage_types::PLAIN));
    }
}

/// Makes one object follow its floor, and says whether it still fits.
#[doc(alias = "P_ThingHeightClip")]
pub(crate) fn refit(game: &mut Game, id: ObjectId) -> bool {
    let object = &game[id];
    if object.flags.contains(ObjectFlags::NO_CLIP_HEIGHT) {
        return true;
    }
    let (old_z, old_floor, old_ceiling) = (object.position.z, object.floor, object.ceiling);
    let (was_grounded, old_fof) = (object.is_grounded(), object.ground_fof());
    refresh_opening(game, id);

    let is_jumping = game[id].player.is_some_and(|player| game[player].is(PlayerFlags::JUMPED));
    if !game.world.contains(id) || game[id].floor > old_floor + game[id].height {
        return true;
    }
    let ground_remains = old_fof
        .map(|fof| &game.world.level.fofs[fof])
        .is_none_or(|fof| fof.exists() && fof.flags.intersects(FofFlags::SOLID));
    let on_object = game.probe.floor_object.is_some();
    let object = &mut game[id];
    let ground_moved =
        if object.is_flipped() { object.ceiling != old_ceiling } else { object.floor != old_floor };

    let is_bouncing = object.player.is_some()
        && object.state == states::PLAY_BOUNCE_LANDING
        && object.is_grounded();
    let follows = (was_grounded || is_bouncing)
        && ground_moved
        && !object.flags.contains(ObjectFlags::NO_GRAVITY);
    if follows {
        if ground_remains {
            let before = object.position.z;
            object.snap_to_ground();
            if !is_jumping && !is_bouncing {
                object.platform_speed = object.position.z - before;
                object.status.insert(Status::CARRIED_UP);
            }
        }
    } else if !was_grounded && !on_object {
        object.position.z = if object.is_flipped() {
            object.position.z.max(object.floor)
        } else {
            object.position.z.min(object.ceiling - object.height)
        };
    }
    if object.upwards(object.position.z - old_z).is_positive()
        || follows && ground_remains && is_bouncing
    {
        (game.behaviour(id).movement.land)(game, id, !was_grounded);
    }

    let object = &mut game[id];
    object.status.remove(Status::ON_GROUND);
    object.ceiling - object.floor >= object.height || object.position.z < object.floor
}

fn objects_moved_by(game: &Game, id: SectorId) -> Vec<ObjectId> {
    let (level, sector) = (&game.world.level, &game.world.level.sectors[id]);
    let mut objects = Vec::new();
    for (polyobject_id, polyobject) in level.polyobjects.entries() {
        if polyobject.inner_sector == id && polyobject.flags.intersects(PolyobjectFlags::SOLID) {
            let cells = game.world.polyobject_cells(polyobject_id).by_row();
            let near = cells.flat_map(|cell| game.world.objects_in(cell));
            objects
                .extend(near.filter(|&id| level.box_in_polyobject(game[id].bounds(), polyobject)));
        }
    }
    let fofs = sector.controlled_fofs.iter().map(|&fof| &level.fofs[fof]);
    let targets = fofs.filter(|fof| fof.spawn_flags.intersects(FofFlags::SOLID));
    let sectors = targets.map(|fof| fof.target).chain([id]);
    objects.extend(
        (sectors.flat_map(|sector| game.world.objects_touching(sector)))
            .filter(|&id| !game[id].flags.contains(ObjectFlags::NO_BLOCKMAP)),
    );
    objects
}
