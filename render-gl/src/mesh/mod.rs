//! The level on the graphics adapter: uploaded once, then patched where it changes.

mod bvh;
mod flats;
mod primitive;
mod side;
mod surface;
mod walls;

use std::ops::Range;

use engine_core::graphics::Blend;
use engine_core::level::{Face, LineId, PolyobjectId, Portal, SectorId};
use engine_core::render::surfaces::Facing;
use engine_core::render::{RenderError, Scene, Surfaces};
use engine_core::table::Id;
use glam::Vec2;

use self::bvh::Bvh;
pub use self::flats::FlatGroup;
use self::flats::{Region, TRIANGLES_IN_GROUP};
pub use self::primitive::{Primitive, PrimitiveFlags};
pub use self::side::{LineGeometry, SideGeometry};
pub use self::surface::{Surface, SurfaceFlags};
use crate::QuickMap;
use crate::buffer::{Slot, SyncedBuffer};
use crate::geometry::Bounds;
use crate::gpu::Gpu;
use crate::indexed::IndexedStore;
use crate::lighting::BakedLighting;
use crate::lightmap::Lightmap;
use crate::lightmap::survey::{self, Owner};
use crate::outline::Outline;

/// The ranks of the level's primitives are below this, except among a horizon's FOFs.
pub const RANKS: u8 = 14;
/// A polyobject that lies flush with the level is in front of it.
const POLYOBJECT_RANK: u8 = 9;

/// The records that shaders draw a level from, and the trees that find them.
pub struct Mesh {
    pub primitives: SyncedBuffer<Primitive>,
    /// Each sector's floor and ceiling, in order, and then all the others.
    pub surfaces: SyncedBuffer<Surface>,
    /// What each number in a portal's surface stands for.
    pub portals: Vec<Portal>,
    pub lines: Bvh<LineGeometry>,
    pub flats: Bvh<FlatGroup>,
    /// The sides that have been built since the last update began.
    pub built_sides: Vec<(LineId, Face)>,
    portal_numbers: QuickMap<Portal, u32>,
    outlines: Vec<Outline>,
    sectors: Vec<Region>,
    polyobjects: Vec<Region>,
    sides: Vec<[Slots; 2]>,
}

/// Where the records of one sector, side or polyobject are.
#[derive(Clone, Copy, Default)]
struct Slots {
    primitives: Slot,
    surfaces: Slot,
}

/// One update of a [`Mesh`].
struct MeshBuilder<'a> {
    mesh: &'a mut Mesh,
    store: &'a mut IndexedStore,
    scene: &'a Scene<'a>,
    source: &'a Surfaces,
    lightmap: Option<&'a Lightmap>,
    /// The records of whatever is being built.
    primitives: Vec<Primitive>,
    surfaces: Vec<Surface>,
}

impl Mesh {
    /// Brings primitives and their surfaces into the cache. No branch depends on these loads, so
    /// their misses overlap, which they do not while primitives are being classed.
    pub fn prefetch(&self, primitives: impl Iterator<Item = u32>) {
        let surfaces = primitives.map(|number| &self.surfaces[self.primitives[number].surface]);
        std::hint::black_box(surfaces.fold(0, |all, it| all ^ it.flags.bits() ^ it.chart));
    }

    /// Makes room for the scene's level, which [`Mesh::update`] then fills.
    pub fn new(gpu: &Gpu, scene: &Scene) -> Self {
        let level = scene.level;
        let mut surfaces = SyncedBuffer::storage(gpu, "surfaces");
        surfaces.write(0, &vec![Surface::default(); 2 * level.sectors.len()]);
        let outlines = Vec::from_iter(level.sectors.ids().map(|id| Outline::of_sector(level, id)));

        let mut centres = Vec::new();
        let mut region = |own: &mut dyn Iterator<Item = Vec2>| {
            let first_group = centres.len();
            centres.extend(own);
            Region::new(first_group..centres.len())
        };
        let sectors =
            Vec::from_iter(outlines.iter().map(|outline| {
                region(&mut outline.triangles.chunks(TRIANGLES_IN_GROUP).map(|group| {
                    group.as_flattened().iter().sum::<Vec2>() / (3 * group.len()) as f32
                }))
            }));
        let polyobjects =
            Vec::from_iter(level.polyobjects.iter().map(|polyobject| {
                region(&mut std::iter::once(polyobject.centre.to_f64().as_vec2()))
            }));
        let middles = level
            .lines
            .iter()
            .map(|line| line.bounds.min.to_f64().midpoint(line.bounds.max.to_f64()).as_vec2());
        Self {
            primitives: SyncedBuffer::storage(gpu, "primitives"),
            surfaces,
            portals: Vec::new(),
            lines: Bvh::new(middles),
            flats: Bvh::new(centres.into_iter()),
            built_sides: Vec::new(),
            portal_numbers: QuickMap::default(),
            outlines,
            sectors,
            polyobjects,
            sides: vec![Default::default(); level.lines.len()],
        }
    }

    /// Catches up with the last update of `source`. Sides that have changed are rebuilt only once
    /// they are seen, by [`Mesh::build_sides`].
    pub fn update(&mut self, store: &mut IndexedStore, scene: &Scene, source: &Surfaces) {
        let changes = source.changes();
        let mut builder = MeshBuilder::new(self, store, scene, source);
        changes.sectors.iter().for_each(|&sector| builder.sector(sector));
        changes.lines.iter().for_each(|&line| builder.line(line));
        changes.polyobjects.iter().for_each(|&polyobject| builder.polyobject(polyobject));
        self.built_sides.clear();
        if changes.new_level {
            let mut lines = changes.lines.to_vec();
            lines.sort_by_key(|line| self.lines.place_of(line.index()));
            let sides = lines.into_iter().flat_map(|line| Face::BOTH.map(|face| (line, face)));
            self.build_sides(store, scene, source, &Vec::from_iter(sides));
        }
    }

    pub fn build_sides(
        &mut self,
        store: &mut IndexedStore,
        scene: &Scene,
        source: &Surfaces,
        sides: &[(LineId, Face)],
    ) {
        let mut builder = MeshBuilder::new(self, store, scene, source);
        sides.iter().for_each(|&(line, face)| builder.side(line, face));
        self.built_sides.extend_from_slice(sides);
    }

    pub fn outline(&self, sector: SectorId) -> &Outline {
        &self.outlines[sector.index()]
    }

    /// Whether a polyobject has flats that may be over or under part of `bounds`.
    pub fn may_polyobject_cover(&self, id: PolyobjectId, bounds: Bounds) -> bool {
        self.polyobjects[id.index()].groups.clone().any(|it| self.flats.item(it).may_cover(bounds))
    }

    /// Visits the primitives near `bounds` that light can fall on.
    pub fn receivers(&self, bounds: Bounds, mut visit: impl FnMut(&Primitive, &Surface)) {
        let mut offer = |_: &mut (), numbers: Range<u32>| {
            for primitive in self.primitives.slice(numbers) {
                let surface = &self.surfaces[primitive.surface];
                let receives = primitive.flags.contains(PrimitiveFlags::RECEIVES);
                if receives && surface.flags.is_lit() {
                    visit(primitive, surface);
                }
            }
        };
        let wants = |_: &(), other: Bounds| other.overlaps(bounds);
        self.lines.walk(bounds.low, &mut (), wants, |state, line| {
            if line.bounds().overlaps(bounds) {
                let sides = line.sides.iter().filter_map(|side| side.primitives.clone());
                sides.for_each(|primitives| offer(state, primitives));
            }
        });
        self.flats.walk(bounds.low, &mut (), wants, |state, group| {
            for run in group.runs() {
                if group
                    .bounds_on(&self.surfaces[self.primitives[run.start].support])
                    .overlaps(bounds)
                {
                    offer(state, run);
                }
            }
        });
    }

    pub fn upload(&mut self, gpu: &Gpu) -> Result<(), RenderError> {
        self.primitives.upload(gpu)?;
        self.surfaces.upload(gpu)
    }
}

impl<'a> MeshBuilder<'a> {
    fn new(
        mesh: &'a mut Mesh,
        store: &'a mut IndexedStore,
        scene: &'a Scene<'a>,
        source: &'a Surfaces,
    ) -> Self {
        let lightmap = BakedLighting::of(scene).map(|lighting| &*lighting.lightmap);
        Self { mesh, store, scene, source, lightmap, primitives: Vec::new(), surfaces: Vec::new() }
    }

    /// The number that stands for `portal` in a surface.
    fn portal_number(&mut self, portal: Portal) -> u32 {
        // A horizon is primitives in the same view, with sky wherever they leave a gap.
        let portal = if matches!(portal, Portal::Horizon(_)) { Portal::Skybox } else { portal };
        *self.mesh.portal_numbers.entry(portal).or_insert_with(|| {
            self.mesh.portals.push(portal);
            self.mesh.portals.len() as u32 - 1
        })
    }

    /// The first of the charts of something that blends like this, if it has any.
    fn first_chart(&self, owner: Owner, blend: Blend) -> Option<usize> {
        let first = self.lightmap?.survey.first_charts.get(&owner);
        first.copied().filter(|_| survey::takes_light(blend))
    }

    /// `surface` with the baked light of `chart`. One that was hidden or absent at the start, such
    /// as the wall of a lift's shaft, has none, and borrows that of its sector's floor.
    fn charted(
        &self,
        mut surface: Surface,
        chart: Option<usize>,
        sector: SectorId,
        blend: Blend,
    ) -> Surface {
        let floor = || self.first_chart(Owner::Sector(sector, Facing::Up), blend);
        if let Some((number, lightmap)) = chart.or_else(floor).zip(self.lightmap) {
            surface.chart = number as u32 + 1;
            surface.flags.set(SurfaceFlags::BORROWED, chart.is_none());
            surface.flags.set(SurfaceFlags::STYLED, lightmap.has_styles[number]);
        }
        surface
    }

    /// Stores the surfaces built so far, and returns the number of the first.
    fn store_surfaces(&mut self, slots: &mut Slots) -> u32 {
        let first = self.mesh.surfaces.store(&mut slots.surfaces, &self.surfaces);
        self.surfaces.clear();
        first
    }

    /// Stores the primitives built so far, and returns their numbers.
    fn store_primitives(&mut self, slots: &mut Slots) -> Range<u32> {
        let first = self.mesh.primitives.store(&mut slots.primitives, &self.primitives);
        first..first + self.primitives.drain(..).len() as u32
    }
}

/// The number of the surface that is a sector's floor or ceiling.
fn own_flat(sector: SectorId, facing: Facing) -> u32 {
    2 * sector.index() as u32 + u32::from(facing == Facing::Down)
}
