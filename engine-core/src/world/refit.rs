//! Carrying and crushing objects when a plane has moved.

use super::{Host, ObjectFlags, ObjectId, Status, World, refresh_opening};
use crate::level::{FofFlags, PolyobjectFlags, SectorId};

/// What a moving plane does to objects that no longer fit, beyond crushing those under it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Squeeze {
    /// Nothing more.
    Harmless,
    /// It hurts them, as a crusher does.
    Hurts,
}

/// Fits every object to a sector whose floor or ceiling has just moved, and to the FOFs and
/// polyobjects that it controls. Returns `false` if a pushable is in the way, in which case the
/// caller should put the plane back and call this again.
pub fn refit_sector<G: Host>(game: &mut G, sector: SectorId, squeeze: Squeeze) -> bool {
    let objects = game.world().objects_moved_by(sector);
    // Nothing is crushed until it is known that the plane is not blocked.
    for crushing in [false, true] {
        for &id in &objects {
            if !game.world().contains(id) || refit(game, id) {
                continue;
            }
            let object = &game.world()[id];
            let pinned = object.top() > object.ceiling && object.position.z <= object.ceiling;
            if object.flags.contains(ObjectFlags::SHOOTABLE) {
                if crushing && (pinned || squeeze == Squeeze::Hurts) {
                    game.crush(id, pinned);
                }
            } else if pinned && object.flags.contains(ObjectFlags::PUSHABLE) {
                return false;
            }
        }
    }
    true
}

/// Makes one object follow its floor, and says whether it still fits.
pub fn refit<G: Host>(game: &mut G, id: ObjectId) -> bool {
    let object = &game.world()[id];
    if object.flags.contains(ObjectFlags::NO_CLIP_HEIGHT) {
        return true;
    }
    let (old_z, old_floor, old_ceiling) = (object.position.z, object.floor, object.ceiling);
    let (was_grounded, old_fof) = (object.is_grounded(), object.ground_fof());
    refresh_opening(game, id);

    let is_jumping = game.is_jumping(id);
    let world = game.world_mut();
    if !world.contains(id) || world[id].floor > old_floor + world[id].height {
        return true;
    }
    let ground_remains = old_fof
        .map(|fof| &world.level.fofs[fof])
        .is_none_or(|fof| fof.exists() && fof.flags.intersects(FofFlags::SOLID));
    let on_object = world.probe.floor_object.is_some();
    let object = &mut world[id];
    let ground_moved =
        if object.is_flipped() { object.ceiling != old_ceiling } else { object.floor != old_floor };

    if was_grounded && ground_moved && !object.flags.contains(ObjectFlags::NO_GRAVITY) {
        if ground_remains {
            let before = object.position.z;
            object.snap_to_ground();
            if !is_jumping {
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
    if object.upwards(object.position.z - old_z).is_positive() {
        game.land(id, !was_grounded);
    }

    let object = &mut game.world_mut()[id];
    object.status.remove(Status::ON_GROUND);
    object.ceiling - object.floor >= object.height || object.position.z < object.floor
}

impl World {
    fn objects_moved_by(&self, id: SectorId) -> Vec<ObjectId> {
        let (level, sector) = (&self.level, &self.level.sectors[id]);
        let mut objects = Vec::new();
        for (polyobject_id, polyobject) in level.polyobjects.entries() {
            if polyobject.inner_sector == id && polyobject.flags.intersects(PolyobjectFlags::SOLID)
            {
                let cells = self.polyobject_cells(polyobject_id).by_row();
                let near = cells.flat_map(|cell| self.objects_in(cell));
                objects.extend(
                    near.filter(|&id| level.box_in_polyobject(self[id].bounds(), polyobject)),
                );
            }
        }
        let fofs = sector.controlled_fofs.iter().map(|&fof| &level.fofs[fof]);
        let targets = fofs.filter(|fof| fof.spawn_flags.intersects(FofFlags::SOLID));
        let sectors = targets.map(|fof| fof.target).chain([id]);
        objects.extend(
            (sectors.flat_map(|sector| self.objects_touching(sector)))
                .filter(|&id| !self[id].flags.contains(ObjectFlags::NO_BLOCKMAP)),
        );
        objects
    }
}
