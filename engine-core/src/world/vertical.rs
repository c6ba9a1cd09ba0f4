//! Gravity, and the part of a vertical move that all objects share.

use super::{Footprint, Host, Modes, ObjectId, Status, Weight, World};
use crate::level::{FofFlags, PolyobjectFlags, SectorEffects, SectorFlags, SectorId};
use crate::math::Fixed;

/// This tic's change to an object's vertical speed. Asking also turns it the right way up.
pub fn gravity<G: Host>(game: &mut G, id: ObjectId) -> Fixed {
    let Weight { divisor, inverted } = game.weight(id);
    let world = game.world_mut();
    let (source, in_goo) = world.gravity_source(id);
    let mut pull = -(world.gravity * world.gravity_factor(source));

    let (sector, object) = (&world.level.sectors[source], world.objects.at_mut(id));
    let mut flipped = sector.flags.contains(SectorFlags::GRAVITY_FLIP) && pull.is_positive();
    if flipped && sector.effects.contains(SectorEffects::GRAVITY_OVERRIDE) {
        object.modes.remove(Modes::FLIP);
    }
    if object.is_underwater() && !in_goo {
        pull = pull / 3;
    }
    pull = divisor.map_or(Fixed::ZERO, |divisor| pull / divisor);
    if object.modes.contains(Modes::FLIP) != inverted {
        (pull, flipped) =
            if object.player.is_some() { (-pull, !flipped) } else { (pull.abs(), true) };
    }
    if in_goo {
        pull = -(pull / 5 + pull / 8);
    }
    object.status.set(Status::FLIPPED, flipped);
    pull * object.scale
}

/// Turns an object the way up that gravity has it.
pub fn refresh_flip<G: Host>(game: &mut G, id: ObjectId) {
    gravity(game, id);
}

/// Adds a tic of gravity to an object's momentum: two, if it has no vertical speed yet.
pub fn apply_gravity<G: Host>(game: &mut G, id: ObjectId) {
    let pull = gravity(game, id);
    let speed = &mut game.world_mut()[id].momentum.z;
    *speed += if speed.is_zero() { pull * 2 } else { pull };
}

impl World {
    /// A sector's factor on the level's gravity.
    pub(crate) fn gravity_factor(&self, sector: SectorId) -> Fixed {
        let sector = &self.level.sectors[sector];
        (sector.gravity_source)
            .map_or(sector.gravity, |source| self.level.sectors[source].floor.height / 1000)
    }

    /// The sector whose gravity an object feels, and whether the object is in goo.
    fn gravity_source(&self, id: ObjectId) -> (SectorId, bool) {
        let object = &self[id];
        let mut in_goo = false;
        for (_, fof) in self.level.fofs_in(object.sector()) {
            if fof.exists()
                && !fof.is_solid_to(object)
                && self.level.fof_slab_at(fof, object.xy()).touches(object)
            {
                in_goo |= fof.flags.contains(FofFlags::SWIMMABLE | FofFlags::GOO);
                if self.gravity_factor(fof.control) != Fixed::ONE {
                    return (fof.control, in_goo);
                }
            }
        }
        (object.sector(), in_goo)
    }

    /// Moves an object by its vertical momentum, which may take it into its floor or ceiling.
    pub fn advance_vertically(&mut self, id: ObjectId) {
        self.close_in_fofs(id);
        self.close_in_polyobjects(id);
        let object = &mut self[id];
        if object.status.contains(Status::CARRIED_UP) && !object.is_grounded() {
            object.momentum.z += std::mem::take(&mut object.platform_speed);
            object.status.remove(Status::CARRIED_UP);
        }
        object.position.z += object.momentum.z;
    }

    /// Tightens the stored floor and ceiling by the FOFs around the object's centre.
    fn close_in_fofs(&mut self, id: ObjectId) {
        let (level, object) = (&self.level, self.objects.at_mut(id));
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

    fn close_in_polyobjects(&mut self, id: ObjectId) {
        let (object, level) = (&self[id], &self.level);
        let (mut floor, mut ceiling) = (object.floor, object.ceiling);
        for id in self.polyobjects_in(level.blockmap.cell_at(object.xy())) {
            let polyobject = &level.polyobjects[id];
            if self.polyobject_subsector(id) == object.subsector()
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
        (self[id].floor, self[id].ceiling) = (floor, ceiling);
    }
}
