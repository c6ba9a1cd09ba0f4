//! The shapes that block baked light. They come from heights and not from textures, so a step
//! with no texture lets no light into the rock.

use engine_core::graphics::TextureId;
use engine_core::level::{Face, Fof, FofFlags, Level, Line, LineId, PlaneKind, Portal, SectorId};
use engine_core::render::surfaces::{Edge, Facing, Fill, Height, SideSurfaces, WallPart};
use engine_core::render::{Camera, View};
use engine_core::table::Id;
use glam::{Affine3A, DVec2, DVec3, Quat, Vec2};

use super::SurveyBuilder;
use crate::QuickMap;
use crate::geometry::Bounds;
use crate::lightmap::blocker::{Blocker, Kinds};
use crate::lightmap::sight::Passage;
use crate::lightmap::tracer::Tracer;
use crate::outline::Outline;

/// Whether a FOF is opaque, and will always be where it is now.
pub fn blocks_light(level: &Level, fof: &Fof) -> bool {
    let see_through = FofFlags::SPLAT | FofFlags::INVERT_PLANES | FofFlags::TRANSLUCENT;
    is_matter(fof)
        && fof.flags.contains(FofFlags::RENDER_PLANES)
        && !fof.flags.intersects(see_through)
        && stays_put(level, fof)
}

/// Whether a FOF is there, and is no fog or liquid.
pub fn is_matter(fof: &Fof) -> bool {
    fof.flags.contains(FofFlags::EXISTS)
        && !fof.flags.intersects(FofFlags::FOG | FofFlags::SWIMMABLE)
}

pub fn stays_put(level: &Level, fof: &Fof) -> bool {
    !(fof.flags.contains(FofFlags::BUSTABLE)
        || level.fof_top(fof).movable
        || level.fof_bottom(fof).movable)
}

/// The triangles of `outline`, on a plane.
pub fn flat_blockers(
    outline: &Outline,
    height: Height,
    facing: Facing,
) -> impl Iterator<Item = Blocker> {
    let lifted = move |corner: Vec2| corner.extend(height.at(corner.as_dvec2()) as f32).into();
    outline.triangles.iter().filter_map(move |&[a, b, c]| {
        let is_right_way_round = ((b - a).perp_dot(c - a) > 0.0) == (facing == Facing::Up);
        let corners = if is_right_way_round { [a, b, c, c] } else { [c, b, a, a] };
        Blocker::new(corners.map(lifted), Kinds::SOLID)
    })
}

/// The part of a side that is over `bottom` and under `top`.
pub(super) fn wall_blocker(ends: [DVec2; 2], bottom: Edge, top: Edge) -> Option<Blocker> {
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
    Blocker::new(
        [(start, bottom), (end, bottom), (end, top), (start, top)].map(corner),
        Kinds::SOLID,
    )
}

/// The blockers found so far, and where their portals lead.
struct Found<'a> {
    survey: &'a SurveyBuilder<'a>,
    blockers: Vec<Blocker>,
    passages: Vec<Passage>,
    passage_numbers: QuickMap<Portal, u32>,
}

impl SurveyBuilder<'_> {
    pub(super) fn tracer(&self) -> Tracer {
        let (blockers, passages, passage_numbers) = Default::default();
        let (level, mut found) =
            (self.level, Found { survey: self, blockers, passages, passage_numbers });
        level.sectors.ids().for_each(|id| found.add_sector(id));
        for (id, line) in level.lines.entries().filter(|(_, line)| line.polyobject.is_none()) {
            Face::BOTH.into_iter().for_each(|face| found.add_side(id, line, face));
        }
        found.add_polyobjects();
        found.blockers.extend(self.holed_blockers());
        Tracer::new(found.blockers, found.passages)
    }

    /// Where a sector's plane is drawn, and what it shows.
    fn plane(&self, sector: SectorId, kind: PlaneKind) -> (Height, Fill) {
        let drawn = self.surfaces.sector(sector);
        let flat = if kind == PlaneKind::Floor { &drawn.floor } else { &drawn.ceiling };
        (flat.height, flat.fill)
    }

    fn shows_sky(&self, fill: Fill) -> bool {
        match fill {
            Fill::Portal(Portal::Horizon(sector)) => {
                self.surfaces.sector(sector).ceiling.fill == Fill::SKY
            }
            _ => fill == Fill::SKY,
        }
    }
}

impl Found<'_> {
    /// Adds blockers that show `fill`, or nothing at all.
    fn add(&mut self, blockers: impl IntoIterator<Item = Blocker>, fill: Option<Fill>) {
        for mut blocker in blockers {
            match fill {
                Some(fill) if self.survey.shows_sky(fill) => blocker.kind = Kinds::SKY,
                Some(Fill::Texture(texture)) => blocker.texture = Some(texture),
                Some(Fill::Portal(Portal::Horizon(_))) | None => {}
                Some(Fill::Portal(portal)) => self.open(&mut blocker, portal),
            }
            self.blockers.push(blocker);
        }
    }

    fn open(&mut self, blocker: &mut Blocker, portal: Portal) {
        let origin = Camera::new(&View::new(DVec3::ZERO, 0.0));
        let Some(moved) = origin.through(portal, self.survey.level) else { return };
        let number = *self.passage_numbers.entry(portal).or_insert_with(|| {
            let turn = Quat::from_rotation_z(moved.forward.to_angle() as f32);
            let transform = Affine3A::from_rotation_translation(turn, moved.eye.as_vec3());
            self.passages.push(Passage { transform, exit: Bounds::EMPTY });
            self.passages.len() as u32 - 1
        });
        let Passage { transform, exit } = &mut self.passages[number as usize];
        *exit =
            exit.with(Bounds::around(blocker.corners.map(|it| transform.transform_point3a(it))));
        (blocker.kind, blocker.passage) = (Kinds::PORTAL, number);
    }

    fn add_sector(&mut self, id: SectorId) {
        let (survey, level) = (self.survey, self.survey.level);
        let outline = &survey.outlines[id.index()];
        for (kind, facing) in PlaneKind::BOTH.into_iter().zip([Facing::Up, Facing::Down]) {
            let (height, fill) = survey.plane(id, kind);
            if matches!(fill, Fill::Portal(_)) || !level.sectors[id].plane(kind).movable {
                self.add(flat_blockers(outline, height, facing), Some(fill));
            }
        }
        for (_, fof) in level.fofs_in(id).filter(|(_, fof)| blocks_light(level, fof)) {
            for (kind, facing) in PlaneKind::BOTH.into_iter().zip([Facing::Down, Facing::Up]) {
                let height = Height::of(level.sectors[fof.control].plane(kind), level);
                self.add(
                    flat_blockers(outline, height, facing),
                    Some(survey.plane(fof.control, kind).1),
                );
            }
        }
    }

    fn add_side(&mut self, id: LineId, line: &Line, face: Face) {
        let (survey, level) = (self.survey, self.survey.level);
        let (Some(front), side) = (line.sector(face), survey.surfaces.side(id, face)) else {
            return;
        };
        let edges = |sector| {
            let planes = PlaneKind::BOTH.map(|kind| survey.plane(sector, kind));
            planes.map(|(height, fill)| (Edge::of(height, side.ends), survey.shows_sky(fill)))
        };
        let [(floor, sky_below), (ceiling, sky_above)] = edges(front);
        let texture = |part| texture_of(side, part).map(Fill::Texture);
        let Some(back) = line.sector(face.opposite()).filter(|_| side.portal.is_none()) else {
            let gap = (sky_above && side.walls.is_empty()).then_some(Fill::SKY);
            let fill = side.portal.map(Fill::Portal).or(gap).or(texture(WallPart::Solid));
            return self.add(wall_blocker(side.ends, floor, ceiling), fill);
        };
        let [(far_floor, far_sky_below), (far_ceiling, far_sky_above)] = edges(back);
        let steps = [
            (PlaneKind::Floor, WallPart::Lower, floor, far_floor, sky_below && far_sky_below),
            (PlaneKind::Ceiling, WallPart::Upper, far_ceiling, ceiling, sky_above && far_sky_above),
        ];
        for (kind, part, bottom, top, is_sky) in steps {
            if is_sky || !level.sectors[back].plane(kind).movable {
                let fill = if is_sky { Some(Fill::SKY) } else { texture(part) };
                self.add(wall_blocker(side.ends, bottom, top), fill);
            }
        }
        for (_, fof) in level.fofs_in(back).filter(|(_, fof)| blocks_light(level, fof)) {
            let goes_on = level.fofs_in(front).any(|(_, other)| other.line == fof.line);
            if fof.flags.contains(FofFlags::RENDER_SIDES) && !goes_on {
                let [bottom, top] = [level.fof_bottom(fof), level.fof_top(fof)]
                    .map(|plane| Edge::of(Height::of(plane, level), side.ends));
                self.add(wall_blocker(side.ends, bottom, top), texture(WallPart::Fof(fof.control)));
            }
        }
    }

    /// Adds the faces without holes of the polyobjects that never move.
    fn add_polyobjects(&mut self) {
        let SurveyBuilder { level, assets, surfaces, .. } = self.survey;
        for (id, polyobject) in level.polyobjects.entries().filter(|(_, one)| !one.movable) {
            let outline = Outline::of_polyobject(level, polyobject);
            let flats = surfaces.polyobject_flats(id).iter();
            for flat in flats.filter(|flat| flat.blend.is_opaque() && !flat.masked) {
                self.add(flat_blockers(&outline, flat.height, flat.facing), Some(flat.fill));
            }
            for side in polyobject.lines.iter().map(|&line| surfaces.side(line, Face::Front)) {
                for wall in side.walls.iter().filter(|wall| wall.blend.is_opaque()) {
                    if !assets.texture(wall.texture).has_holes() {
                        let blocker = wall_blocker(side.ends, wall.shape.bottom, wall.shape.top);
                        self.add(blocker, Some(Fill::Texture(wall.texture)));
                    }
                }
            }
        }
    }
}

fn texture_of(side: &SideSurfaces, part: WallPart) -> Option<TextureId> {
    side.walls.iter().find(|wall| wall.part == part).map(|wall| wall.texture)
}
