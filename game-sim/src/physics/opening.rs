//! The floor and ceiling that the level gives an object.

use engine_core::level::{Fof, FofFlags, LineId, PolyobjectFlags, SectorId};
use engine_core::math::Fixed;
use engine_core::world::{Footprint, Limit, Object, ObjectFlags, ObjectId, Opening, Slab};

use crate::{Game, GameState};

/// Whether a FOF that exists stops an object.
#[inline]
fn is_solid(game: &Game, id: ObjectId, fof: &Fof) -> bool {
    game.world.level.fof_blocks(fof, &game[id]) || stands_on(game, id, fof)
}

fn stands_on(game: &Game, id: ObjectId, fof: &Fof) -> bool {
    game.behaviour(id).movement.stands_on.is_some_and(|rule| rule(game, id, fof))
}

/// The room through a line, at the place of the latest probe.
pub(super) fn opening_through(game: &Game, id: ObjectId, line: LineId) -> Option<Opening> {
    let (level, point) = (&game.world.level, game.probe.point);
    Opening::through(level, game.assets(), line, &game[id], point, |fof| is_solid(game, id, fof))
}

/// Gives the probe the room that the sector under it, its FOFs and polyobjects leave for an object.
pub(super) fn find_opening(game: &mut Game, id: ObjectId) {
    let point = game.probe.point;
    let sector = game.world.sector_near(id, point);
    let level = &game.state.world.level;
    let footprint = Footprint::at(level, point, game.state.world[id].radius);
    let opening = &mut game.state.probe.opening;
    // SRB2 never resets this, so a flipped walker feels a drop that some earlier check saw.
    let ceiling_drop_off = opening.ceiling_drop_off;
    *opening = Opening::of_sector(level, &footprint, sector);
    opening.ceiling_drop_off = ceiling_drop_off;
    if !level.sectors[sector].fofs.is_empty() {
        narrow_by_fofs(game, id, sector);
    }
    narrow_by_polyobjects(&mut game.state, id);
}

fn narrow_by_fofs(game: &mut Game, id: ObjectId, sector: SectorId) {
    let (level, object, mut opening) = (&game.world.level, &game[id], game.probe.opening);
    let footprint = Footprint::at(level, game.probe.point, object.radius);
    let mut rise = object.rise();
    for (fof_id, fof) in level.fofs_in(sector).filter(|(_, fof)| fof.exists()) {
        let top = |height| Limit::on(level.fof_top(fof), height, Some(fof_id));
        let bottom = |height| Limit::on(level.fof_bottom(fof), height, Some(fof_id));
        let mut stand_at = |limit: Limit| match object.is_flipped() {
            true => opening.lower_ceiling(limit),
            false => opening.raise_floor(limit),
        };
        if fof.flags.contains(FofFlags::SWIMMABLE | FofFlags::GOO)
            && !object.flags.contains(ObjectFlags::NO_GRAVITY)
        {
            let height = game.type_of(id).height;
            if let Some(surface) = settle_in_goo(object, footprint.fof(fof), height, &mut rise) {
                stand_at(if object.is_flipped() { bottom(surface) } else { top(surface) });
            }
        } else if fof.flags.contains(FofFlags::QUICKSAND) {
            if footprint.fof(fof).overlaps(object) {
                stand_at(Limit { slope: None, ..top(feet(object)) });
            }
        } else if let Some([has_top, has_bottom]) = solid_planes(game, id, fof) {
            let slab = footprint.fof(fof);
            let is_under = slab.is_under(object);
            if is_under && has_top && opening.raise_floor(top(slab.top)) {
                opening.drop_off = slab.top;
            } else if !is_under && has_bottom && opening.lower_ceiling(bottom(slab.bottom)) {
                opening.ceiling_drop_off = slab.bottom;
            }
        }
    }
    if rise != object.rise() {
        game[id].momentum.z = game[id].upwards(rise);
    }
    game.probe.opening = opening;
}

fn feet(object: &Object) -> Fixed {
    if object.is_flipped() { object.top() } else { object.position.z }
}

/// Whether a FOF's top and bottom stop an object, if either does.
fn solid_planes(game: &Game, id: ObjectId, fof: &Fof) -> Option<[bool; 2]> {
    let skims = fof.flags.contains(FofFlags::SWIMMABLE) && game.behaviour(id).movement.skims_water;
    (skims || is_solid(game, id, fof)).then(|| {
        let lacks = |flag| !fof.flags.contains(flag);
        [lacks(FofFlags::REVERSE_PLATFORM), lacks(FofFlags::PLATFORM) && !skims]
    })
}

fn narrow_by_polyobjects(GameState { world, probe, .. }: &mut GameState, id: ObjectId) {
    let (level, object, bounds, opening) =
        (&world.level, &world[id], probe.bounds, &mut probe.opening);
    if level.polyobjects.is_empty() {
        return;
    }
    for cell in world.cells_under(bounds).by_row() {
        for polyobject in world.polyobjects_in(cell).map(|id| &level.polyobjects[id]) {
            if !polyobject.flags.intersects(PolyobjectFlags::SOLID)
                || !level.box_in_polyobject(bounds, polyobject)
            {
                continue;
            }
            let slab = level.polyobject_slab(polyobject);
            if slab.is_under(object) {
                if opening.raise_floor(Limit::level(slab.top)) {
                    opening.drop_off = slab.top;
                }
            } else if opening.lower_ceiling(Limit::level(slab.bottom)) {
                opening.ceiling_drop_off = slab.bottom;
            }
        }
    }
}

/// Lets a slow object come to rest just under the surface of goo, and gives that height if it
/// can stand there.
fn settle_in_goo(
    object: &Object,
    goo: Slab,
    type_height: Fixed,
    rise: &mut Fixed,
) -> Option<Fixed> {
    let slow = type_height / 9 * object.scale;
    if !goo.overlaps(object) || rise.abs() >= slow {
        return None;
    }
    let depth = type_height / 6 * object.scale;
    let surface = if object.is_flipped() { goo.bottom + depth } else { goo.top - depth };
    let above = object.upwards(feet(object) - surface);
    if above.is_positive() && (Fixed::ZERO..slow >> 2).contains(rise) {
        *rise += slow >> 2;
    }
    (!above.is_negative() && !rise.is_positive()).then_some(surface)
}

/// The three vertical moves, which differ a little in what stops them.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Mover {
    Ordinary,
    Ring,
    Scenery,
}

/// Tightens the stored floor and ceiling by the FOFs around the object's centre.
#[doc(alias = "P_AdjustMobjFloorZ_FFloors")]
pub(crate) fn close_in_fofs(game: &mut Game, id: ObjectId, mover: Mover) {
    let (level, object) = (&game.world.level, &game[id]);
    let footprint = Footprint::at(level, object.xy(), object.radius);
    let (mut floor, mut ceiling) = (object.floor, object.ceiling);
    for (_, fof) in level.fofs_in(object.sector()).filter(|(_, fof)| fof.exists()) {
        let is_quicksand = fof.flags.contains(FofFlags::QUICKSAND);
        let is_block = object.player.is_some() && fof.flags.contains(FofFlags::MARIO);
        if mover != Mover::Ordinary && fof.flags.contains(FofFlags::SWIMMABLE)
            || !(is_quicksand || is_block || is_solid(game, id, fof))
        {
            continue;
        }
        let slab = footprint.fof(fof);
        if is_quicksand && slab.overlaps(object) {
            match (object.is_flipped(), mover == Mover::Scenery) {
                (false, false) => floor = floor.max(object.position.z),
                (false, true) => floor = object.position.z,
                (true, false) => ceiling = ceiling.min(object.top()),
                (true, true) => ceiling = object.top(),
            }
        } else if !is_quicksand || mover == Mover::Scenery {
            let is_falling = object.rise().is_negative();
            let has_top = fof.flags.intersects(FofFlags::SOLID)
                && !fof.flags.contains(FofFlags::REVERSE_PLATFORM);
            let has_bottom = !fof.flags.contains(FofFlags::PLATFORM);
            match slab.is_under(object) {
                true if has_top && (has_bottom || !is_falling) => floor = floor.max(slab.top),
                false if has_bottom && (has_top || !is_falling) => {
                    ceiling = ceiling.min(slab.bottom)
                }
                _ => {}
            }
        }
    }
    (game[id].floor, game[id].ceiling) = (floor, ceiling);
}

/// The same for the polyobjects whose centres are in the object's subsector.
pub(super) fn close_in_polyobjects(game: &mut Game, id: ObjectId) {
    let (object, level) = (&game[id], &game.world.level);
    let (mut floor, mut ceiling) = (object.floor, object.ceiling);
    for polyobject in game.world.polyobjects_centred_in(object.subsector()) {
        if polyobject.flags.intersects(PolyobjectFlags::SOLID)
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
