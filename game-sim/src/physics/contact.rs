//! Finding the sectors whose effects reach an object.

use engine_core::level::{Line, PolyobjectFlags, Sector, SectorEffects, SectorFlags, SectorId};
use engine_core::math::Fixed;
use engine_core::world::{Footprint, Object, ObjectId, Slab};
use smallvec::SmallVec;

use crate::Game;

/// A sector whose effects reach an object.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Contact {
    /// The sector that has the effects: a FOF's control sector, for one.
    pub(crate) sector: SectorId,
    /// The sector in which the object meets them.
    pub(crate) place: SectorId,
    /// Whether the object is on one of its planes or inside its block, and not just in its air.
    pub(crate) touching: bool,
}

/// Whether an object is against a plane on which `sector` has its effects.
fn is_on_plane(object: &Object, sector: &Sector, floor: Fixed, ceiling: Fixed) -> bool {
    let counts = |plane, is_ground| {
        sector.flags.contains(plane)
            && (is_ground || sector.flags.contains(SectorFlags::EFFECTS_ON_HEAD_BUMP))
    };
    object.position.z == floor && counts(SectorFlags::EFFECTS_ON_FLOOR, !object.is_flipped())
        || object.top() == ceiling && counts(SectorFlags::EFFECTS_ON_CEILING, object.is_flipped())
}

fn is_at_block(object: &Object, sector: &Sector, slab: Slab, solid: bool) -> bool {
    if solid { is_on_plane(object, sector, slab.top, slab.bottom) } else { slab.touches(object) }
}

/// The `wanted` sectors whose effects reach an object, in the order in which they act.
pub(crate) fn contacts(
    game: &Game,
    id: ObjectId,
    wanted: impl Fn(&Sector) -> bool,
) -> SmallVec<[Contact; 4]> {
    let (level, object) = (&game.world.level, &game[id]);
    let (home, footprint) = (object.sector(), Footprint::for_effects(level, object));
    let mut found = SmallVec::new();
    let beside = object.touched_sectors().filter(|&sector| sector != home);
    for place in [home].into_iter().chain(beside) {
        let applies = |sector: &Sector| {
            wanted(sector) && (place == home || sector.flags.contains(SectorFlags::EFFECTS_ON_EDGE))
        };
        for (_, fof) in level.fofs_in(place) {
            let control = &level.sectors[fof.control];
            if fof.exists()
                && applies(control)
                && is_at_block(object, control, footprint.fof(fof), fof.is_solid_to(object))
            {
                found.push(Contact { sector: fof.control, place, touching: true });
            }
        }
        if place == home {
            let inner = polyobject_contacts(game, object).filter(|&id| wanted(&level.sectors[id]));
            found.extend(inner.map(|sector| Contact { sector, place, touching: true }));
        }
        let sector = &level.sectors[place];
        if applies(sector) {
            let (floor, ceiling) = (footprint.floor(place), footprint.ceiling(place));
            let touching = is_on_plane(object, sector, floor, ceiling);
            found.push(Contact { sector: place, place, touching });
        }
    }
    found
}

/// Only a polyobject whose centre is in the object's subsector counts.
fn polyobject_contacts(game: &Game, object: &Object) -> impl Iterator<Item = SectorId> {
    let level = &game.world.level;
    level.polyobjects.entries().filter_map(move |(id, polyobject)| {
        let inner = &level.sectors[polyobject.inner_sector];
        let slab = Slab { bottom: inner.floor.height, top: inner.ceiling.height };
        let solid = polyobject.flags.intersects(PolyobjectFlags::SOLID);
        let touches = || {
            inner.flags.contains(SectorFlags::EFFECTS_ON_EDGE)
                && polyobject.lines.iter().any(|&line| level.box_crosses(object.bounds(), line))
        };
        (game.world.polyobject_subsector(id) == object.subsector()
            && !polyobject.flags.contains(PolyobjectFlags::NO_EFFECTS)
            && (!polyobject.flags.contains(PolyobjectFlags::TEST_HEIGHT)
                || is_at_block(object, inner, slab, solid))
            && (level.box_in_polyobject(object.bounds(), polyobject) || touches()))
        .then_some(polyobject.inner_sector)
    })
}

/// Whether a sector with this effect reaches an object.
pub(crate) fn feels(game: &Game, id: ObjectId, effect: SectorEffects) -> bool {
    sector_felt(game, id, effect).is_some()
}

/// The first such sector.
pub(crate) fn sector_felt(game: &Game, id: ObjectId, effect: SectorEffects) -> Option<SectorId> {
    contacts(game, id, |sector| sector.effects.contains(effect)).first().map(|found| found.sector)
}

/// The first line with this special that has the sector's tag.
pub(crate) fn settings_line(game: &Game, sector: SectorId, special: i16) -> Option<&Line> {
    let level = &game.world.level;
    let lines = level.tagged_lines(level.sectors[sector].tags.first);
    lines.map(|line| &level.lines[line]).find(|line| line.special.number == special)
}
