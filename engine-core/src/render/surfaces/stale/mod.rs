//! Which sectors, lines and polyobjects look different after the level has changed.

mod backlog;
mod choice;

use smallvec::{SmallVec, smallvec};

use self::backlog::Backlog;
use super::SectorSurfaces;
use super::eye::Eye;
use super::sector::Seam;
use crate::level::{
    ColormapId, Face, Level, Line, LineId, Plane, PlaneKind, Polyobject, PolyobjectId, Portal,
    Sector, SectorId,
};
use crate::math::{Bounds, FixedVec2};
use crate::table::{Id, Revision};

/// Follows one level, and finds what has gone stale since it last looked.
#[derive(Debug, Default)]
pub(super) struct Stale {
    pub sectors: Backlog<SectorId>,
    pub lines: Backlog<LineId>,
    /// A polyobject's place takes in where it was last worked out, and all its places since.
    pub polyobjects: Backlog<PolyobjectId>,
    /// For each stale sector, whether more has changed than a flat's offset.
    reshaped: Vec<bool>,
    seen: Revisions,
    /// Each sector's shape as last seen, and each line's seam as last worked out.
    shapes: Vec<Shape>,
    seams: Vec<Option<Seam>>,
    /// For each sector, in order: itself, and those that take FOFs, light or heights from it.
    dependants: Vec<SmallVec<[SectorId; 4]>>,
    /// For each slope, the sectors that have it.
    slope_users: Vec<Vec<SectorId>>,
    /// For each side, the lines that have it.
    side_users: Vec<Vec<LineId>>,
    /// For each line, whether it is only a polyobject's wall, and so is worked out with the rest of it.
    is_carried: Vec<bool>,
    /// The sectors whose look depends on the eye.
    eye_watchers: Vec<SectorId>,
    /// The sectors whose flats a horizon shows, wherever they are.
    horizons: Vec<SectorId>,
}

/// All that walls take from a sector, of what can change. Scrolling a flat leaves it the same.
#[derive(Debug, PartialEq)]
struct Shape {
    planes: [Plane; 2],
    light: i16,
    colormap: Option<ColormapId>,
}

impl Shape {
    fn of(sector: &Sector) -> Self {
        let unscrolled = |plane: &Plane| Plane { offset: FixedVec2::ZERO, ..*plane };
        let planes = [unscrolled(&sector.floor), unscrolled(&sector.ceiling)];
        Self { planes, light: sector.light, colormap: sector.colormap }
    }
}

fn seam_at(line: &Line, surfaces: &[SectorSurfaces]) -> Option<Seam> {
    let back = &surfaces[line.sector(Face::Back)?.index()];
    Some(surfaces[line.front_sector.index()].seam_with(back))
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
struct Revisions {
    sectors: Revision,
    lines: Revision,
    sides: Revision,
    fofs: Revision,
    slopes: Revision,
    vertices: Revision,
    polyobjects: Revision,
}

impl Revisions {
    fn of(level: &Level) -> Self {
        Self {
            sectors: level.sectors.revision(),
            lines: level.lines.revision(),
            sides: level.sides.revision(),
            fofs: level.fofs.revision(),
            slopes: level.slopes.revision(),
            vertices: level.vertices.revision(),
            polyobjects: level.polyobjects.revision(),
        }
    }
}

/// Every portal of a level, as often as it is used.
pub(super) fn portals(level: &Level) -> impl Iterator<Item = Portal> {
    let planes = level.sectors.iter().flat_map(|sector| [&sector.floor, &sector.ceiling]);
    planes.map(|plane| plane.portal).chain(level.lines.iter().map(|line| line.portal)).flatten()
}

fn bounds_of(level: &Level, polyobject: &Polyobject) -> Bounds {
    Bounds::around(polyobject.vertices.iter().map(|&(id, _)| level.vertices[id].position))
}

impl Stale {
    /// Starts to follow `level`, whose `surfaces` have just been worked out. All of it is due.
    pub fn new(level: &Level, surfaces: &[SectorSurfaces]) -> Self {
        let horizon =
            |portal| if let Portal::Horizon(sector) = portal { Some(sector) } else { None };
        let is_carried = |line: &Line| {
            line.polyobject.is_some() && level.sectors[line.front_sector].controlled_fofs.is_empty()
        };
        let mut stale = Self {
            sectors: Backlog::new(level.sectors.iter().map(|sector| sector.bounds)),
            lines: Backlog::new(level.lines.iter().map(|line| line.bounds)),
            polyobjects: Backlog::new(level.polyobjects.iter().map(|it| bounds_of(level, it))),
            reshaped: vec![false; level.sectors.len()],
            seen: Revisions::of(level),
            shapes: level.sectors.iter().map(Shape::of).collect(),
            seams: level.lines.iter().map(|line| seam_at(line, surfaces)).collect(),
            dependants: level.sectors.ids().map(|id| smallvec![id]).collect(),
            slope_users: vec![Vec::new(); level.slopes.len()],
            side_users: vec![Vec::new(); level.sides.len()],
            is_carried: level.lines.iter().map(is_carried).collect(),
            eye_watchers: Vec::new(),
            horizons: portals(level).filter_map(horizon).collect(),
        };
        stale.horizons.sort_unstable();
        stale.horizons.dedup();
        for (id, sector) in level.sectors.entries() {
            let planes = PlaneKind::BOTH.map(|kind| sector.plane(kind));
            let eye_controls = [sector.fake_planes, sector.culling.map(|plane| plane.control)];
            let lenders = planes.map(|plane| plane.light_source).into_iter().chain(eye_controls);
            lenders.flatten().for_each(|lender| stale.link(lender, id));
            for slope in planes.into_iter().filter_map(|plane| plane.slope) {
                stale.slope_users[slope.index()].push(id);
            }
            if eye_controls != [None; 2] {
                stale.eye_watchers.push(id);
            }
        }
        level.fofs.iter().for_each(|fof| stale.link(fof.control, fof.target));
        for (id, line) in level.lines.entries() {
            for side in Face::BOTH.into_iter().filter_map(|face| line.side(face)) {
                stale.side_users[side.index()].push(id);
            }
        }
        stale
    }

    fn link(&mut self, lender: SectorId, dependant: SectorId) {
        let dependants = &mut self.dependants[lender.index()];
        if let Err(place) = dependants.binary_search(&dependant) {
            dependants.insert(place, dependant);
        }
    }

    /// Whether `level` is the one being followed.
    pub fn follows(&self, level: &Level) -> bool {
        self.seen.sectors.same_table(level.sectors.revision())
            && self.slope_users.len() == level.slopes.len()
    }

    /// Adds what has changed in the level, or with the eye, since the last call.
    pub fn find(&mut self, level: &Level, eye: Eye, surfaces: &[SectorSurfaces]) {
        let seen = std::mem::replace(&mut self.seen, Revisions::of(level));
        let mut changed = seen != self.seen;
        for id in level.fofs.changed_since(seen.fofs) {
            self.link(level.fofs[id].control, level.fofs[id].target);
            self.add_sector(level.fofs[id].target, true);
        }
        for id in level.sectors.changed_since(seen.sectors) {
            let sector @ Sector { floor, ceiling, .. } = &level.sectors[id];
            // A special can give a plane another source of light.
            for lender in [floor.light_source, ceiling.light_source].into_iter().flatten() {
                self.link(lender, id);
            }
            let before = std::mem::replace(&mut self.shapes[id.index()], Shape::of(sector));
            self.add_dependants(id, before != self.shapes[id.index()]);
        }
        for slope in level.slopes.changed_since(seen.slopes) {
            for place in 0..self.slope_users[slope.index()].len() {
                self.add_dependants(self.slope_users[slope.index()][place], true);
            }
        }
        for place in 0..self.eye_watchers.len() {
            let id = self.eye_watchers[place];
            let is_known = self.reshaped[id.index()];
            if !is_known
                && eye.standpoint(level, &level.sectors[id]) != surfaces[id.index()].standpoint
            {
                self.add_sector(id, true);
                changed = true;
            }
        }
        for id in level.lines.changed_since(seen.lines) {
            self.repaint(level, id);
        }
        for side in level.sides.changed_since(seen.sides) {
            for place in 0..self.side_users[side.index()].len() {
                self.repaint(level, self.side_users[side.index()][place]);
            }
        }
        for id in level.polyobjects.changed_since(seen.polyobjects) {
            let now = bounds_of(level, &level.polyobjects[id]);
            let track = &mut self.polyobjects.places[id.index()];
            *track = track.including(now.min).including(now.max);
        }
        // A polyobject takes its light from wherever it is, so any change may touch it.
        for id in level.polyobjects.ids().filter(|_| changed) {
            self.polyobjects.add(id);
        }
    }

    fn add_sector(&mut self, id: SectorId, reshaped: bool) {
        self.sectors.add(id);
        self.reshaped[id.index()] |= reshaped;
    }

    fn add_dependants(&mut self, id: SectorId, reshaped: bool) {
        for place in 0..self.dependants[id.index()].len() {
            self.add_sector(self.dependants[id.index()][place], reshaped);
        }
    }

    fn repaint(&mut self, level: &Level, id: LineId) {
        if self.is_carried[id.index()] {
            return;
        }
        self.lines.add(id);
        // The lines of a control sector dress its FOFs.
        for &fof in &level.sectors[level.lines[id].front_sector].controlled_fofs {
            self.add_sector(level.fofs[fof].target, true);
        }
    }

    pub fn is_empty(&self) -> bool {
        self.sectors.is_empty() && self.lines.is_empty() && self.polyobjects.is_empty()
    }
}
