//! The shapes that block baked light. They come from heights and not from textures, so a step
//! with no texture lets no light into the rock.

use engine_core::level::{Face, Fof, FofFlags, Level, Line, LineId, PlaneKind, SectorId};
use engine_core::render::surfaces::{Edge, Fill, Height};
use engine_core::table::Id;
use glam::{DVec2, Vec2};

use super::SurveyBuilder;
use crate::lightmap::rays::Blocker;
use crate::outline::Outline;

/// Whether a FOF is opaque, and will always be where it is now.
pub fn blocks_light(level: &Level, fof: &Fof) -> bool {
    let see_through =
        FofFlags::FOG | FofFlags::SWIMMABLE | FofFlags::SPLAT | FofFlags::INVERT_PLANES;
    let is_faded = fof.flags.contains(FofFlags::TRANSLUCENT);
    fof.flags.contains(FofFlags::EXISTS | FofFlags::RENDER_PLANES)
        && !fof.flags.intersects(see_through | FofFlags::BUSTABLE)
        && !is_faded
        && !level.fof_top(fof).movable
        && !level.fof_bottom(fof).movable
}

/// The triangles of `outline`, on a plane.
pub fn flat_blockers(
    outline: &Outline,
    height: Height,
    is_sky: bool,
) -> impl Iterator<Item = Blocker> {
    let lifted = move |corner: Vec2| corner.extend(height.at(corner.as_dvec2()) as f32).into();
    outline
        .triangles
        .iter()
        .filter_map(move |&[a, b, c]| Blocker::new([a, b, c, c].map(lifted), is_sky))
}

/// The part of a side that is over `bottom` and under `top`.
fn wall_blocker(ends: [DVec2; 2], bottom: Edge, top: Edge, is_sky: bool) -> Option<Blocker> {
    let gap = top.zip(bottom, |top, bottom| top - bottom);
    let crossing = gap.left / (gap.left - gap.right);
    let (start, end) = match (gap.left > 0.0, gap.right > 0.0) {
        (true, true) => (0.0, 1.0),
        (true, false) => (0.0, crossing),
        (false, true) => (crossing, 1.0),
        (false, false) => return None,
    };
    let corner = |(along, edge): (f64, Edge)| {
        let height = if gap.at(along) > 1e-3 { edge } else { top }.at(along);
        ends[0].lerp(ends[1], along).extend(height).as_vec3a()
    };
    Blocker::new([(start, bottom), (end, bottom), (end, top), (start, top)].map(corner), is_sky)
}

impl SurveyBuilder<'_> {
    pub(super) fn blockers(&self) -> Vec<Blocker> {
        let (level, mut all) = (self.level, Vec::new());
        level.sectors.ids().for_each(|id| self.block_sector(id, &mut all));
        for (id, line) in level.lines.entries().filter(|(_, line)| line.polyobject.is_none()) {
            for face in Face::BOTH {
                self.block_side(id, line, face, &mut all);
            }
        }
        for (id, polyobject) in level.polyobjects.entries().filter(|(_, one)| !one.movable) {
            let outline = Outline::of_polyobject(level, polyobject);
            let flats = self.surfaces.polyobject_flats(id).iter();
            for flat in flats.filter(|flat| flat.blend.is_opaque() && !flat.masked) {
                all.extend(flat_blockers(&outline, flat.height, false));
            }
            for side in polyobject.lines.iter().map(|&line| self.surfaces.side(line, Face::Front)) {
                let walls = side.walls.iter().filter(|wall| wall.blend.is_opaque());
                all.extend(walls.filter_map(|wall| {
                    wall_blocker(side.ends, wall.shape.bottom, wall.shape.top, false)
                }));
            }
        }
        all
    }

    /// Where a sector's plane is drawn, and whether it is a view out of the level.
    fn plane(&self, sector: SectorId, kind: PlaneKind) -> (Height, bool) {
        let drawn = self.surfaces.sector(sector);
        let flat = if kind == PlaneKind::Floor { &drawn.floor } else { &drawn.ceiling };
        (flat.height, matches!(flat.fill, Fill::Portal(_)))
    }

    fn block_sector(&self, id: SectorId, all: &mut Vec<Blocker>) {
        let (level, outline) = (self.level, &self.outlines[id.index()]);
        for kind in PlaneKind::BOTH {
            let (height, is_sky) = self.plane(id, kind);
            if is_sky || !level.sectors[id].plane(kind).movable {
                all.extend(flat_blockers(outline, height, is_sky));
            }
        }
        for (_, fof) in level.fofs_in(id).filter(|(_, fof)| blocks_light(level, fof)) {
            for kind in PlaneKind::BOTH {
                let height = Height::of(level.sectors[fof.control].plane(kind), level);
                all.extend(flat_blockers(outline, height, self.plane(fof.control, kind).1));
            }
        }
    }

    fn block_side(&self, id: LineId, line: &Line, face: Face, all: &mut Vec<Blocker>) {
        let (level, side) = (self.level, self.surfaces.side(id, face));
        let Some(front) = line.sector(face) else { return };
        let edges = |sector| {
            PlaneKind::BOTH
                .map(|kind| self.plane(sector, kind))
                .map(|(height, is_sky)| (Edge::of(height, side.ends), is_sky))
        };
        let [(floor, sky_below), (ceiling, sky_above)] = edges(front);
        let Some(back) = line.sector(face.opposite()).filter(|_| side.portal.is_none()) else {
            let is_open = side.portal.is_some() || side.walls.is_empty();
            return all.extend(wall_blocker(side.ends, floor, ceiling, sky_above && is_open));
        };
        let [(far_floor, far_sky_below), (far_ceiling, far_sky_above)] = edges(back);
        let steps = [
            (PlaneKind::Floor, floor, far_floor, sky_below && far_sky_below),
            (PlaneKind::Ceiling, far_ceiling, ceiling, sky_above && far_sky_above),
        ];
        for (kind, bottom, top, is_sky) in steps {
            if is_sky || !level.sectors[back].plane(kind).movable {
                all.extend(wall_blocker(side.ends, bottom, top, is_sky));
            }
        }
        for (_, fof) in level.fofs_in(back).filter(|(_, fof)| blocks_light(level, fof)) {
            let goes_on = level.fofs_in(front).any(|(_, other)| other.line == fof.line);
            if fof.flags.contains(FofFlags::RENDER_SIDES) && !goes_on {
                let edge = |plane| Edge::of(Height::of(plane, level), side.ends);
                all.extend(wall_blocker(
                    side.ends,
                    edge(level.fof_bottom(fof)),
                    edge(level.fof_top(fof)),
                    false,
                ));
            }
        }
    }
}
