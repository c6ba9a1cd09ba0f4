//! The flats of sectors, FOFs and polyobjects.

use engine_core::level::{PolyobjectId, Portal, SectorId};
use engine_core::math::Bounds;
use engine_core::render::surfaces::{Facing, Fill, Flat};
use engine_core::table::Id;
use glam::Vec2;
use smallvec::SmallVec;

use super::{Mason, POLYOBJECT_RANK, Piece, Shape, Surface, own_flat};
use crate::lightmap::survey::Owner;
use crate::outline::Outline;

/// All that a sector's pieces depend on. They take their heights from their surfaces.
#[derive(Clone, PartialEq)]
pub(super) struct Covering {
    first_fof_surface: u32,
    fills: SmallVec<[Fill; 4]>,
}

impl Mason<'_> {
    pub(super) fn sector(&mut self, id: SectorId) {
        let (source, sector) = (self.source.sector(id), &self.scene.level.sectors[id]);
        let (centre, bounds) = (sector.centre.to_f64().as_vec2(), sector.bounds);
        let mut slots = self.mesh.sectors[id.index()];

        let own =
            [&source.floor, &source.ceiling].map(|flat| self.sector_flat(id, flat, centre, bounds));
        self.mesh.surfaces.write(own_flat(id, Facing::Up) as usize, &own);
        self.add_fof_flats(id, centre, bounds);
        let first = self.store_surfaces(&mut slots);

        let flats = [&source.floor, &source.ceiling].into_iter().chain(&source.fof_flats);
        let fills = flats.map(|flat| flat.fill).collect();
        let covering = Some(Covering { first_fof_surface: first, fills });
        if self.mesh.coverings[id.index()] != covering {
            self.mesh.coverings[id.index()] = covering;
            self.cover(id, first);
            self.store_pieces(&mut slots);
        }
        self.mesh.sectors[id.index()] = slots;
    }

    /// Makes a sector's triangles. Its FOFs' surfaces start at `first`.
    fn cover(&mut self, id: SectorId, first: u32) {
        let (source, outline) = (self.source.sector(id), &self.mesh.outlines[id.index()]);
        for flat in [&source.floor, &source.ceiling] {
            if !is_curtained(flat, outline) {
                fill(&mut self.pieces, outline, flat, own_flat(id, flat.facing), 0);
            }
        }
        let count = source.fof_flats.len();
        for (place, flat) in source.fof_flats.iter().enumerate() {
            fill(&mut self.pieces, outline, flat, first + place as u32, count - place);
        }
    }

    pub(super) fn polyobject(&mut self, id: PolyobjectId) {
        let (level, flats) = (self.scene.level, self.source.polyobject_flats(id));
        let polyobject = &level.polyobjects[id];
        let corners = polyobject.vertices.iter().map(|&(id, _)| level.vertices[id].position);
        let mut slots = self.mesh.polyobjects[id.index()];

        let (centre, bounds) = (polyobject.centre.to_f64().as_vec2(), Bounds::around(corners));
        for flat in flats {
            let (surface, owner) =
                (self.flat(flat, centre, bounds), Owner::Polyobject(id, flat.facing));
            self.surfaces.push(self.lit(surface, owner, polyobject.inner_sector, flat.blend));
        }
        let first = self.store_surfaces(&mut slots);
        if !flats.is_empty() {
            let outline = Outline::of_polyobject(level, polyobject);
            for (number, flat) in (first..).zip(flats) {
                fill(&mut self.pieces, &outline, flat, number, POLYOBJECT_RANK);
            }
        }
        self.store_pieces(&mut slots);
        self.mesh.polyobjects[id.index()] = slots;
    }

    pub(super) fn add_fof_flats(&mut self, sector: SectorId, centre: Vec2, bounds: Bounds) {
        for flat in &self.source.sector(sector).fof_flats {
            let surface = self.sector_flat(sector, flat, centre, bounds);
            self.surfaces.push(surface);
        }
    }

    fn sector_flat(
        &mut self,
        sector: SectorId,
        flat: &Flat,
        centre: Vec2,
        bounds: Bounds,
    ) -> Surface {
        let surface = self.flat(flat, centre, bounds);
        self.lit(surface, Owner::of_flat(sector, flat), sector, flat.blend)
    }

    fn flat(&mut self, flat: &Flat, centre: Vec2, bounds: Bounds) -> Surface {
        match flat.fill {
            Fill::Texture(texture) => Surface::flat(self.art, self.scene, flat, centre, texture),
            Fill::Portal(portal) => {
                Surface::plain_flat(flat, centre, self.mesh.portals.mark(portal, bounds))
            }
        }
    }
}

/// Whether a sector's own flat is drawn by curtains at its sides, and not by triangles. Sky is,
/// since it has no height of its own; and so is any flat that has no true outline.
pub(super) fn is_curtained(flat: &Flat, outline: &Outline) -> bool {
    flat.fill == Fill::SKY || outline.leaks
}

/// Covers `outline` with `flat`, whose surface is `number`.
fn fill(pieces: &mut Vec<Piece>, outline: &Outline, flat: &Flat, number: u32, rank: usize) {
    for &corners in &outline.triangles {
        let piece = Piece::triangle(corners, number).ranked(rank);
        pieces.push(piece);
        if let Fill::Portal(Portal::Horizon(sector)) = flat.fill {
            let beyond = |facing| piece.showing(own_flat(sector, facing)).with(Shape::UNBOUNDED);
            pieces.extend([Facing::Up, Facing::Down].map(|facing| beyond(facing).ranked(rank + 1)));
        }
    }
}
