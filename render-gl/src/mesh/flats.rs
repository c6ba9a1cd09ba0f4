//! The flats of sectors, FOFs and polyobjects.

use std::ops::Range;

use engine_core::level::{PolyobjectId, Portal, SectorId};
use engine_core::render::surfaces::{Facing, Fill, Flat};
use engine_core::table::Id;
use glam::{Vec2, Vec3A};
use smallvec::SmallVec;

use super::{MeshBuilder, POLYOBJECT_RANK, Primitive, PrimitiveFlags, Slots, Surface, own_flat};
use crate::geometry::Bounds;
use crate::lightmap::survey::Owner;
use crate::outline::Outline;

/// A sector's triangles are culled this many at a time.
pub(super) const TRIANGLES_IN_GROUP: usize = 8;
/// FOF flats in one plane take the ranks from 1 to this. Any more tie.
const HIGHEST_FOF_RANK: u8 = POLYOBJECT_RANK - 2;

/// Some triangles of an outline, repeated for each flat that fills it.
#[derive(Clone, Default)]
pub struct FlatGroup {
    /// The corners of a box on the map that holds them.
    plan: [Vec2; 2],
    primitives: Range<u32>,
    triangles: u32,
}

impl FlatGroup {
    /// The primitives of each flat.
    pub fn runs(&self) -> impl Iterator<Item = Range<u32>> {
        let starts = self.primitives.clone().step_by(self.triangles.max(1) as usize);
        starts.map(|start| start..start + self.triangles)
    }

    /// Whether it may be over or under part of `bounds`.
    pub fn may_cover(&self, bounds: Bounds) -> bool {
        let [low, high] = self.plan;
        let overlaps = low.cmple(bounds.high.truncate()) & high.cmpge(bounds.low.truncate());
        overlaps.all() && !self.primitives.is_empty()
    }

    /// A box round the triangles where they lie on `support`.
    #[inline]
    pub fn bounds_on(&self, support: &Surface) -> Bounds {
        let [low, high] = self.plan;
        let height = support.height_at(low.midpoint(high));
        let rise = support.normal.truncate().abs().dot(high - low) / 2.0;
        Bounds { low: low.extend(height - rise).into(), high: high.extend(height + rise).into() }
    }
}

/// What is kept about a sector or a polyobject.
pub(super) struct Region {
    slots: Slots,
    /// Its items in the tree of flats.
    pub groups: Range<usize>,
    /// What its primitives were last made from. They take their heights from their surfaces.
    runs: Runs,
}

impl Region {
    pub fn new(groups: Range<usize>) -> Self {
        Self { slots: Slots::default(), groups, runs: Runs::new() }
    }
}

/// One filling of an outline.
#[derive(Clone, Copy, PartialEq)]
struct Run {
    surface: u32,
    support: u32,
    flags: u32,
    rank: u8,
}

type Runs = SmallVec<[Run; 4]>;

impl MeshBuilder<'_> {
    pub(super) fn sector(&mut self, id: SectorId) {
        let source = self.source.sector(id);
        let centre = self.scene.level.sectors[id].centre.to_f64().as_vec2();
        let mut slots = self.mesh.sectors[id.index()].slots;

        let own = [&source.floor, &source.ceiling].map(|flat| self.sector_flat(id, flat, centre));
        self.mesh.surfaces.write(own_flat(id, Facing::Up) as usize, &own);
        self.add_fof_flats(id, centre);
        let first = self.store_surfaces(&mut slots);

        let (mut runs, outline) = (Runs::new(), &self.mesh.outlines[id.index()]);
        for flat in [&source.floor, &source.ceiling].into_iter().filter(|it| it.fill != Fill::SKY) {
            let hidden = if outline.leaks { PrimitiveFlags::HIDDEN } else { Default::default() };
            add_runs(&mut runs, flat, own_flat(id, flat.facing), hidden, 0);
        }
        for (flat, (surface, rank)) in
            source.fof_flats.iter().zip((first..).zip(fof_ranks(&source.fof_flats)))
        {
            add_runs(&mut runs, flat, surface, PrimitiveFlags::empty(), rank);
        }
        let groups = self.mesh.sectors[id.index()].groups.clone();
        if self.mesh.sectors[id.index()].runs != runs {
            let triangles = outline.triangles.clone();
            self.fill(triangles.chunks(TRIANGLES_IN_GROUP), &runs, groups.clone(), &mut slots);
        }
        self.grow_bounds(groups.clone(), &runs);
        self.mesh.sectors[id.index()] = Region { slots, groups, runs };
    }

    pub(super) fn polyobject(&mut self, id: PolyobjectId) {
        let (level, flats) = (self.scene.level, self.source.polyobject_flats(id));
        let polyobject = &level.polyobjects[id];
        let Region { mut slots, ref groups, .. } = self.mesh.polyobjects[id.index()];
        let groups = groups.clone();

        for flat in flats {
            let surface = self.flat(flat, polyobject.centre.to_f64().as_vec2());
            let chart = self.first_chart(Owner::Polyobject(id, flat.facing), flat.blend);
            self.surfaces.push(self.charted(surface, chart, polyobject.inner_sector, flat.blend));
        }
        let mut runs = Runs::new();
        for (surface, flat) in (self.store_surfaces(&mut slots)..).zip(flats) {
            add_runs(&mut runs, flat, surface, PrimitiveFlags::empty(), POLYOBJECT_RANK);
        }
        let outline = (!flats.is_empty()).then(|| Outline::of_polyobject(level, polyobject));
        let triangles = outline.unwrap_or_default().triangles;
        self.fill([&triangles[..]].into_iter(), &runs, groups.clone(), &mut slots);
        self.grow_bounds(groups.clone(), &runs);
        self.mesh.polyobjects[id.index()] = Region { slots, groups, runs };
    }

    /// Makes the primitives of each group from its `triangles`.
    fn fill<'t>(
        &mut self,
        triangles: impl Iterator<Item = &'t [[Vec2; 3]]> + Clone,
        runs: &[Run],
        groups: Range<usize>,
        slots: &mut Slots,
    ) {
        for triangles in triangles.clone() {
            for &Run { surface, support, flags, rank } in runs {
                self.primitives.extend(triangles.iter().map(|&corners| {
                    let primitive = Primitive::triangle(corners, support).showing(surface);
                    primitive.with(PrimitiveFlags::from_bits_retain(flags)).ranked(rank)
                }));
            }
        }
        let mut start = self.store_primitives(slots).start;
        for (group, triangles) in groups.zip(triangles) {
            let corners = triangles.as_flattened().iter().map(|it| Vec3A::from(it.extend(0.0)));
            let Bounds { low, high } = Bounds::around(corners);
            let end = start + (runs.len() * triangles.len()) as u32;
            *self.mesh.flats.item_mut(group) = FlatGroup {
                plan: [low.truncate(), high.truncate()],
                primitives: start..end,
                triangles: triangles.len() as u32,
            };
            start = end;
        }
    }

    fn grow_bounds(&mut self, groups: Range<usize>, runs: &[Run]) {
        for number in groups {
            let group = self.mesh.flats.item_mut(number);
            if !group.primitives.is_empty() {
                let boxes =
                    runs.iter().map(|run| group.bounds_on(&self.mesh.surfaces[run.support]));
                let bounds = boxes.fold(Bounds::EMPTY, Bounds::with);
                self.mesh.flats.grow(number, bounds);
            }
        }
    }

    pub(super) fn add_fof_flats(&mut self, sector: SectorId, centre: Vec2) {
        for flat in &self.source.sector(sector).fof_flats {
            let surface = self.sector_flat(sector, flat, centre);
            self.surfaces.push(surface);
        }
    }

    fn sector_flat(&mut self, sector: SectorId, flat: &Flat, centre: Vec2) -> Surface {
        let chart = self.first_chart(Owner::of_flat(sector, flat), flat.blend);
        let surface = self.flat(flat, centre);
        self.charted(surface, chart, sector, flat.blend)
    }

    fn flat(&mut self, flat: &Flat, centre: Vec2) -> Surface {
        match flat.fill {
            Fill::Texture(texture) => Surface::flat(self.store, self.scene, flat, centre, texture),
            Fill::Portal(portal) => {
                Surface::portal(self.portal_number(portal)).on_flat(flat, centre)
            }
        }
    }
}

/// Whether a sector's own flat is drawn by skirts at its sides, and not by triangles. Sky is,
/// since it has no height of its own; and so is any flat that has no true outline.
pub(super) fn has_skirts(flat: &Flat, outline: &Outline) -> bool {
    flat.fill == Fill::SKY || outline.leaks
}

/// The rank of each of a sector's FOF flats. Of those in one plane, the earlier is in front.
fn fof_ranks(flats: &[Flat]) -> impl Iterator<Item = u8> {
    flats.iter().enumerate().map(|(index, flat)| {
        let next = flats[index..].iter().take(2 * usize::from(HIGHEST_FOF_RANK));
        let ties = next.filter(|other| (other.height, other.facing) == (flat.height, flat.facing));
        (ties.count() as u8).clamp(1, HIGHEST_FOF_RANK)
    })
}

/// Adds the runs that show `flat`, whose surface is `support`.
fn add_runs(runs: &mut Runs, flat: &Flat, support: u32, flags: PrimitiveFlags, rank: u8) {
    let own = (flags | PrimitiveFlags::RECEIVES).bits();
    runs.push(Run { surface: support, support, flags: own, rank });
    if let Fill::Portal(Portal::Horizon(sector)) = flat.fill {
        let (flags, rank) = ((flags | PrimitiveFlags::UNBOUNDED).bits(), rank + 1);
        let beyond = |facing| Run { surface: own_flat(sector, facing), support, flags, rank };
        runs.extend([Facing::Up, Facing::Down].map(beyond));
    }
}
