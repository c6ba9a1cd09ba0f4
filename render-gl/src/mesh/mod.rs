//! The level on the graphics adapter: uploaded once, then patched where it changes.

mod flats;
mod piece;
mod side;
mod surface;

use engine_core::graphics::Blend;
use engine_core::level::{Face, SectorId};
use engine_core::render::surfaces::Facing;
use engine_core::render::{RenderError, Scene, Surfaces};
use engine_core::table::Id;

use self::flats::Covering;
pub use self::piece::{Piece, Shape};
pub use self::surface::{Band, Style, Surface};
use crate::art::Art;
use crate::gpu::Gpu;
use crate::lighting::BakedLighting;
use crate::lightmap::Survey;
use crate::lightmap::survey::{self, Owner};
use crate::memory::{Mirror, Slot};
use crate::outline::Outline;
use crate::portals::Portals;

/// A polyobject that lies flush with the level is in front of it.
const POLYOBJECT_RANK: usize = 32;

/// The records that shaders draw a level from.
pub struct Mesh {
    pub pieces: Mirror<Piece>,
    /// Each sector's floor and ceiling, in order, and then all the others.
    pub surfaces: Mirror<Surface>,
    pub bands: Mirror<Band>,
    pub portals: Portals,
    outlines: Vec<Outline>,
    sectors: Vec<Slots>,
    /// What each sector's pieces were last made for.
    coverings: Vec<Option<Covering>>,
    sides: Vec<[Slots; 2]>,
    polyobjects: Vec<Slots>,
}

/// Where the records of one sector, side or polyobject are.
#[derive(Clone, Copy, Default)]
struct Slots {
    pieces: Slot,
    surfaces: Slot,
    bands: Slot,
}

/// One update of a [`Mesh`].
struct Mason<'a> {
    mesh: &'a mut Mesh,
    art: &'a mut Art,
    scene: &'a Scene<'a>,
    source: &'a Surfaces,
    /// The records of whatever is being built.
    pieces: Vec<Piece>,
    surfaces: Vec<Surface>,
    bands: Vec<Band>,
}

impl Mesh {
    /// Makes room for the scene's level, which [`Mesh::update`] then fills.
    pub fn new(gpu: &Gpu, scene: &Scene) -> Self {
        let level = scene.level;
        let mut surfaces = Mirror::new(gpu, "surfaces");
        surfaces.write(0, &vec![Surface::default(); 2 * level.sectors.len()]);
        Self {
            pieces: Mirror::new(gpu, "pieces"),
            surfaces,
            bands: Mirror::new(gpu, "light bands"),
            portals: Portals::new(),
            outlines: level.sectors.ids().map(|id| Outline::of_sector(level, id)).collect(),
            sectors: vec![Slots::default(); level.sectors.len()],
            coverings: vec![None; level.sectors.len()],
            sides: vec![Default::default(); level.lines.len()],
            polyobjects: vec![Slots::default(); level.polyobjects.len()],
        }
    }

    /// Rewrites the records of all that the last update of `source` changed.
    pub fn update(&mut self, art: &mut Art, scene: &Scene, source: &Surfaces) {
        let (pieces, surfaces, bands) = Default::default();
        let mut mason = Mason { mesh: self, art, scene, source, pieces, surfaces, bands };
        let changes = source.changes();
        for &sector in changes.sectors {
            mason.sector(sector);
        }
        for &line in changes.lines {
            Face::BOTH.into_iter().for_each(|face| mason.side(line, face));
        }
        for &polyobject in changes.polyobjects {
            mason.polyobject(polyobject);
        }
    }

    pub fn outline(&self, sector: SectorId) -> &Outline {
        &self.outlines[sector.index()]
    }

    pub fn upload(&mut self, gpu: &Gpu) -> Result<(), RenderError> {
        self.pieces.upload(gpu)?;
        self.surfaces.upload(gpu)?;
        self.bands.upload(gpu)
    }
}

impl Mason<'_> {
    /// `surface` with its baked light, if the scene has any.
    fn lit(&self, surface: Surface, owner: Owner, sector: SectorId, blend: Blend) -> Surface {
        let survey = BakedLighting::of(self.scene).map(|lighting| &lighting.lightmap.survey);
        surface.charted(survey.map_or(0, |survey| chart_number(survey, owner, sector, blend)))
    }

    /// Stores the surfaces built so far, and returns the number of the first.
    fn store_surfaces(&mut self, slots: &mut Slots) -> u32 {
        let first = self.mesh.surfaces.store(&mut slots.surfaces, &self.surfaces);
        self.surfaces.clear();
        first
    }

    fn store_pieces(&mut self, slots: &mut Slots) {
        self.mesh.pieces.store(&mut slots.pieces, &self.pieces);
        self.pieces.clear();
    }
}

/// Marks a surface whose chart is that of the floor below it.
pub const BORROWED: u32 = 1 << 31;

/// What a surface in `sector` holds to find its light: zero if it has only sector light, and
/// otherwise one more than the number of its chart.
///
/// A surface that was hidden or absent at the start, such as the wall of a lift's shaft, borrows
/// the light of the floor.
fn chart_number(survey: &Survey, owner: Owner, sector: SectorId, blend: Blend) -> u32 {
    let number = |owner| survey.first_charts.get(&owner).map(|&index| index as u32 + 1);
    let borrowed = || Some(number(Owner::Sector(sector, Facing::Up))? | BORROWED);
    number(owner).or_else(borrowed).filter(|_| survey::takes_light(blend)).unwrap_or(0)
}

/// The number of the surface that is a sector's floor or ceiling.
fn own_flat(sector: SectorId, facing: Facing) -> u32 {
    2 * sector.index() as u32 + u32::from(facing == Facing::Down)
}
