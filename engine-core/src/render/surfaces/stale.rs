//! Which sectors and lines look different after the level has changed.

use super::SectorSurfaces;
use super::eye::Eye;
use super::outlook::Outlook;
use super::sector::Seam;
use crate::level::{ColormapId, Face, Level, Line, LineId, Plane, PlaneKind, Sector, SectorId};
use crate::math::FixedVec2;
use crate::table::{Id, Revision};

/// A set of ids that is cheap to list and to empty.
#[derive(Debug, Default)]
pub(super) struct IdSet<I> {
    ids: Vec<I>,
    present: Vec<bool>,
}

impl<I: Id> IdSet<I> {
    fn with_room_for(count: usize) -> Self {
        Self { ids: Vec::new(), present: vec![false; count] }
    }

    pub fn ids(&self) -> &[I] {
        &self.ids
    }

    pub fn extend(&mut self, ids: impl IntoIterator<Item = I>) {
        for id in ids {
            if !std::mem::replace(&mut self.present[id.index()], true) {
                self.ids.push(id);
            }
        }
    }

    fn contains(&self, id: I) -> bool {
        self.present[id.index()]
    }

    fn retain(&mut self, mut keep: impl FnMut(I) -> bool) {
        self.ids.retain(|&id| {
            self.present[id.index()] = keep(id);
            self.present[id.index()]
        });
    }

    fn clear(&mut self) {
        self.retain(|_| false);
    }
}

/// Follows one level, and finds what has gone stale since it last looked.
#[derive(Debug, Default)]
pub(super) struct Stale {
    pub sectors: IdSet<SectorId>,
    /// The stale lines that are to be worked out now, and the others.
    pub lines: IdSet<LineId>,
    waiting: IdSet<LineId>,
    /// The stale sectors in which more has changed than a flat's offset.
    reshaped: IdSet<SectorId>,
    seen: Revisions,
    /// Each sector's shape as last seen, and each line's seam as last worked out.
    shapes: Vec<Shape>,
    seams: Vec<Option<Seam>>,
    /// For each sector, the others that take light or heights from it.
    borrowers: Vec<Vec<SectorId>>,
    /// For each slope, the sectors that have it.
    slope_users: Vec<Vec<SectorId>>,
    /// For each side, the lines that have it.
    side_users: Vec<Vec<LineId>>,
    /// The sectors whose look depends on the eye.
    eye_watchers: Vec<SectorId>,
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

impl Stale {
    /// Starts to follow `level`, whose `surfaces` have just been worked out. It lists all of it.
    pub fn new(level: &Level, surfaces: &[SectorSurfaces]) -> Self {
        let mut stale = Self {
            sectors: IdSet::with_room_for(level.sectors.len()),
            lines: IdSet::with_room_for(level.lines.len()),
            waiting: IdSet::with_room_for(level.lines.len()),
            reshaped: IdSet::with_room_for(level.sectors.len()),
            seen: Revisions::of(level),
            shapes: level.sectors.iter().map(Shape::of).collect(),
            seams: level.lines.iter().map(|line| seam_at(line, surfaces)).collect(),
            borrowers: vec![Vec::new(); level.sectors.len()],
            slope_users: vec![Vec::new(); level.slopes.len()],
            side_users: vec![Vec::new(); level.sides.len()],
            eye_watchers: Vec::new(),
        };
        stale.sectors.extend(level.sectors.ids());
        stale.lines.extend(level.lines.ids());
        for (id, sector) in level.sectors.entries() {
            let planes = PlaneKind::BOTH.map(|kind| sector.plane(kind));
            let eye_controls = [sector.fake_planes, sector.culling.map(|plane| plane.control)];
            let lenders = planes.map(|plane| plane.light_source).into_iter().chain(eye_controls);
            for lender in lenders.flatten() {
                stale.borrowers[lender.index()].push(id);
            }
            for slope in planes.into_iter().filter_map(|plane| plane.slope) {
                stale.slope_users[slope.index()].push(id);
            }
            if eye_controls != [None; 2] {
                stale.eye_watchers.push(id);
            }
        }
        for (id, line) in level.lines.entries() {
            for side in Face::BOTH.into_iter().filter_map(|face| line.side(face)) {
                stale.side_users[side.index()].push(id);
            }
        }
        stale
    }

    /// Whether `level` is the one being followed.
    pub fn follows(&self, level: &Level) -> bool {
        self.seen.sectors.same_table(level.sectors.revision())
            && self.slope_users.len() == level.slopes.len()
    }

    /// Finds what has changed in the level, or with the eye, since the last call.
    /// Returns whether anything has.
    pub fn find(&mut self, level: &Level, eye: Eye, surfaces: &[SectorSurfaces]) -> bool {
        let seen = std::mem::replace(&mut self.seen, Revisions::of(level));
        self.sectors.clear();
        self.reshaped.clear();
        self.lines.clear();

        // A special can give a plane another source of light.
        for id in level.sectors.changed_since(seen.sectors) {
            let Sector { floor, ceiling, .. } = &level.sectors[id];
            for lender in [floor.light_source, ceiling.light_source].into_iter().flatten() {
                let borrowers = &mut self.borrowers[lender.index()];
                if let Err(place) = borrowers.binary_search(&id) {
                    borrowers.insert(place, id);
                }
            }
        }
        let targets = |control: SectorId| {
            level.sectors[control].controlled_fofs.iter().map(|&fof| level.fofs[fof].target)
        };
        let dependants = |id: SectorId| {
            targets(id).chain(self.borrowers[id.index()].iter().copied()).chain([id])
        };
        for id in level.sectors.changed_since(seen.sectors) {
            let (shape, known) = (Shape::of(&level.sectors[id]), &mut self.shapes[id.index()]);
            let list = if *known == shape { &mut self.sectors } else { &mut self.reshaped };
            list.extend(dependants(id));
            *known = shape;
        }
        let tilted = level.slopes.changed_since(seen.slopes);
        let tilted = tilted.flat_map(|slope| self.slope_users[slope.index()].iter().copied());
        self.reshaped.extend(tilted.flat_map(dependants));
        self.reshaped.extend(level.fofs.changed_since(seen.fofs).map(|fof| level.fofs[fof].target));
        self.reshaped.extend(self.eye_watchers.iter().copied().filter(|&id| {
            eye.standpoint(level, &level.sectors[id]) != surfaces[id.index()].standpoint
        }));

        let repainted = level.sides.changed_since(seen.sides);
        let repainted = repainted.flat_map(|side| self.side_users[side.index()].iter().copied());
        for id in level.lines.changed_since(seen.lines).chain(repainted) {
            self.waiting.extend([id]);
            // The lines of a control sector dress its FOFs.
            self.reshaped.extend(targets(level.lines[id].front_sector));
        }
        for &sector in self.reshaped.ids() {
            self.sectors.extend([sector]);
            self.waiting.extend(level.sectors[sector].lines.iter().copied());
        }
        if (seen.vertices, seen.polyobjects) != (self.seen.vertices, self.seen.polyobjects) {
            let outlines = level.polyobjects.iter().flat_map(|polyobject| &polyobject.lines);
            self.waiting.extend(outlines.copied());
        }
        !(self.waiting.ids().is_empty() && self.sectors.ids().is_empty())
    }

    /// Adds the lines at which flats have begun or ceased to match. `surfaces` must be up to date.
    pub fn find_seams(&mut self, level: &Level, surfaces: &[SectorSurfaces]) {
        for &id in self.sectors.ids().iter().flat_map(|&sector| &level.sectors[sector].lines) {
            let line = &level.lines[id];
            // A polyobject's flats are listed by way of its lines.
            let differs =
                || line.polyobject.is_some() || self.seams[id.index()] != seam_at(line, surfaces);
            if !self.waiting.contains(id) && differs() {
                self.waiting.extend([id]);
            }
        }
    }

    /// Lists the stale lines in `outlook`, or with none all of them. A polyobject's never wait,
    /// since it may have left the view.
    pub fn choose_lines(
        &mut self,
        level: &Level,
        surfaces: &[SectorSurfaces],
        outlook: Option<Outlook>,
    ) {
        self.waiting.retain(|id| {
            let line = &level.lines[id];
            let ends = level.line_ends(line).map(FixedVec2::to_f64);
            let is_hidden = outlook.as_ref().is_some_and(|outlook| !outlook.may_show(ends));
            let waits = is_hidden && line.polyobject.is_none();
            if !waits {
                self.lines.extend([id]);
                self.seams[id.index()] = seam_at(line, surfaces);
            }
            waits
        });
    }
}
