//! The upright pieces on one side of a line.
//!
//! Besides its walls, a side carries the pieces that make a depth buffer agree with a column
//! renderer, in which a plane fills whatever is still open when it reaches a line.

use engine_core::level::{Face, Line, LineFlags, LineId, Portal, SectorId};
use engine_core::render::VOID;
use engine_core::render::surfaces::{Edge, Facing, Fill, Flat, SideSurfaces, Wall, WallPart};
use engine_core::table::Id;

use super::flats::is_curtained;
use super::{Band, Mason, POLYOBJECT_RANK, Piece, Shape, Slots, Surface, own_flat};
use crate::lightmap::survey::Owner;

/// Curtains and floods are in front of a backstop, and behind walls.
const FILLER_RANK: usize = 1;
const WALL_RANK: usize = 2;

/// Planes this close, in map units, may have a crack between them once they are rounded.
const SEAM: f64 = 0.01;
const WHOLE: [f64; 2] = [0.0, 1.0];

/// A side, and the sector that it faces.
struct Site<'a> {
    side: &'a SideSurfaces,
    line: &'a Line,
    front: SectorId,
    back: Option<SectorId>,
    floor: Edge,
    ceiling: Edge,
}

impl Site<'_> {
    fn between(&self, bottom: Edge, top: Edge) -> Piece {
        Piece::upright(self.side.ends, WHOLE, bottom, top)
    }

    fn has(&self, part: WallPart) -> bool {
        self.side.walls.iter().any(|wall| wall.part == part)
    }

    fn edge(&self, facing: Facing) -> Edge {
        if facing == Facing::Up { self.floor } else { self.ceiling }
    }

    fn stops(&self, facing: Facing) -> bool {
        if facing == Facing::Up { self.side.floor_stops } else { self.side.ceiling_stops }
    }
}

impl<'a> Mason<'a> {
    pub(super) fn side(&mut self, id: LineId, face: Face) {
        let (side, line) = (self.source.side(id, face), &self.scene.level.lines[id]);
        let Some(front) = line.sector(face).filter(|_| side.ends[0] != side.ends[1]) else {
            return;
        };
        let back =
            line.sector(face.opposite()).filter(|_| line.flags.contains(LineFlags::TWO_SIDED));
        let [floor, ceiling] = self.flats_of(front).map(|flat| Edge::of(flat.height, side.ends));
        let site = Site { side, line, front, back, floor, ceiling };

        let mut slots = self.mesh.sides[id.index()][face as usize];
        let first = self.dress(id, face, &site, &mut slots);
        let after_walls = first + side.walls.len() as u32;
        if let Some(Portal::Horizon(sector)) = side.portal {
            self.horizon(&site, sector, after_walls);
        } else {
            self.walls(&site, first);
            self.backstop(&site, after_walls);
        }
        if line.polyobject.is_none() {
            for flat in self.flats_of(front) {
                self.curtain(&site, flat);
                self.flood(&site, flat.facing);
            }
        }
        self.store_pieces(&mut slots);
        self.mesh.sides[id.index()][face as usize] = slots;
    }

    fn flats_of(&self, sector: SectorId) -> [&'a Flat; 2] {
        let sector = self.source.sector(sector);
        [&sector.floor, &sector.ceiling]
    }

    /// Stores a surface for each wall, then those for what shows in place of walls. Returns the
    /// number of the first.
    fn dress(&mut self, id: LineId, face: Face, site: &Site, slots: &mut Slots) -> u32 {
        let Site { side, line, .. } = site;
        let stripes = |wall| side.bands_of(wall).split_last().expect("a wall has a band");
        for band in side.walls.iter().flat_map(|wall| stripes(wall).1) {
            self.bands.push(Band::new(self.art, self.scene, side.ends, band));
        }
        let mut next_band = self.mesh.bands.store(&mut slots.bands, &self.bands);
        self.bands.clear();

        for wall in &side.walls {
            let (lowest, others) = stripes(wall);
            let bands = [next_band, next_band + others.len() as u32];
            let surface = Surface::wall(self.art, self.scene, side.ends, wall, lowest.shade, bands);
            self.surfaces.push(self.lit(
                surface,
                Owner::Wall(id, face, wall.part),
                site.front,
                wall.blend,
            ));
            next_band = bands[1];
        }
        match side.portal {
            Some(Portal::Horizon(sector)) => {
                self.add_fof_flats(sector, side.ends[0].as_vec2(), line.bounds);
            }
            Some(portal) => {
                self.surfaces.push(Surface::plain(self.mesh.portals.mark(portal, line.bounds)));
            }
            None if is_bare(site) => {
                self.surfaces.push(Surface::plain(self.scene.colours().nearest(VOID).into()));
            }
            None => {}
        }
        self.store_surfaces(slots)
    }

    fn walls(&mut self, site: &Site, first: u32) {
        let lowest_rank = if site.line.polyobject.is_some() { POLYOBJECT_RANK } else { WALL_RANK };
        for (place, wall) in site.side.walls.iter().enumerate() {
            let piece = |bottom, top| {
                Piece::upright(site.side.ends, wall.shape.span, bottom, top)
                    .showing(first + place as u32)
                    .ranked(lowest_rank + site.side.walls.len() - place)
            };
            self.pieces.push(piece(wall.shape.bottom, wall.shape.top));
            for facing in [Facing::Up, Facing::Down] {
                if let Some((bottom, top)) = self.buried_part(site, wall, facing) {
                    self.pieces.push(piece(bottom, top).buried_in(own_flat(site.front, facing)));
                }
            }
        }
    }

    /// The part of a middle texture that reaches through a plane which goes on across the line.
    /// It shows, so it is drawn again over that plane.
    fn buried_part(&self, site: &Site, wall: &Wall, facing: Facing) -> Option<(Edge, Edge)> {
        let flat = self.flats_of(site.front)[usize::from(facing == Facing::Down)];
        let hangs = wall.part == WallPart::Middle && site.line.polyobject.is_none();
        if !hangs
            || site.stops(facing)
            || is_curtained(flat, &self.mesh.outlines[site.front.index()])
        {
            return None;
        }
        let (bottom, top, plane) = (wall.shape.bottom, wall.shape.top, site.edge(facing));
        let cut = plane.zip(bottom, f64::max).zip(top, f64::min);
        let (bottom, top) = if facing == Facing::Up { (bottom, cut) } else { (cut, top) };
        (!top.is_under(bottom)).then_some((bottom, top))
    }

    /// What a closed side shows between its floor and ceiling, other than its walls.
    fn backstop(&mut self, site: &Site, surface: u32) {
        let whole = site.between(site.floor, site.ceiling).showing(surface);
        if site.side.portal.is_some() {
            self.pieces
                .push(whole.with(Shape::DOORWAY).ranked(WALL_RANK + site.side.walls.len() + 1));
        } else if is_bare(site) {
            self.pieces.push(whole);
        }
    }

    /// The flats of `sector`, out to the horizon. Its FOFs' surfaces start at `first`.
    fn horizon(&mut self, site: &Site, sector: SectorId, first: u32) {
        let mut add = |flat: &Flat, surface, rank| {
            let edge = Edge::of(flat.height, site.side.ends);
            let shape = Shape::UNBOUNDED | Shape::endless(flat.facing == Facing::Up);
            self.pieces.push(site.between(edge, edge).showing(surface).with(shape).ranked(rank));
        };
        let source = self.source.sector(sector);
        for flat in [&source.floor, &source.ceiling] {
            add(
                flat,
                own_flat(sector, flat.facing),
                if flat.fill == Fill::SKY { 0 } else { WALL_RANK },
            );
        }
        for (place, flat) in source.fof_flats.iter().enumerate() {
            add(flat, first + place as u32, WALL_RANK + source.fof_flats.len() - place);
        }
    }

    /// Shows `flat` from its edge to the edge of the picture, at the depth of the side.
    fn curtain(&mut self, site: &Site, flat: &Flat) {
        let ends_here = flat.fill != Fill::SKY && site.back != Some(site.front);
        let outline = &self.mesh.outlines[site.front.index()];
        if is_curtained(flat, outline) && (site.stops(flat.facing) || ends_here) {
            let (edge, surface) = (site.edge(flat.facing), own_flat(site.front, flat.facing));
            let shape = Shape::endless(flat.facing == Facing::Down);
            self.pieces
                .push(site.between(edge, edge).showing(surface).with(shape).ranked(FILLER_RANK));
        }
    }

    /// Where a step has no texture, the flat behind it spreads into the gap.
    fn flood(&mut self, site: &Site, facing: Facing) {
        let Some(back) = site.back.filter(|_| site.stops(facing) && !site.side.closed) else {
            return;
        };
        let flat = self.flats_of(back)[usize::from(facing == Facing::Down)];
        let (near, far) = (site.edge(facing), Edge::of(flat.height, site.side.ends));
        let (step, bottom, top) = match facing {
            Facing::Up => (WallPart::Lower, near.zip(far, f64::min), far),
            Facing::Down => (WallPart::Upper, far, near.zip(far, f64::max)),
        };
        let rise =
            far.zip(near, |far, near| if facing == Facing::Up { far - near } else { near - far });
        let here = self.flats_of(site.front)[usize::from(facing == Facing::Down)];
        let least = if flat.sloped || here.sloped { -SEAM } else { 0.0 };
        if !site.has(step) && flat.fill != Fill::SKY && rise.left.max(rise.right) > least {
            self.pieces.push(
                site.between(bottom, top).showing(own_flat(back, facing)).ranked(FILLER_RANK),
            );
        }
    }
}

/// Whether a side hides what is beyond it without having the walls to do so.
fn is_bare(site: &Site) -> bool {
    site.side.closed && !site.has(WallPart::Solid)
}
