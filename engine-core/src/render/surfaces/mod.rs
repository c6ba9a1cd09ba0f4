//! The level as a list of walls and flats, each with its texture, alignment, blend and light.
//!
//! Every rule of SRB2's picture that depends only on the level lives here: pegging and skew,
//! which faces of a FOF show and what cuts them, light lists, fake contrast, fake planes. The
//! results are kept between frames, and only what the level's changes touch is worked out again.

mod bands;
mod edge;
mod eye;
mod flat;
mod polyobject;
mod sector;
mod side;
mod stale;
mod wall;

use glam::DVec2;
use rayon::prelude::*;

pub use bands::{Band, LightList};
pub use edge::{Edge, Trapezoid};
pub(super) use eye::Layer;
pub use flat::{Facing, Fill, Flat, Height};
pub use sector::SectorSurfaces;
pub use side::SideSurfaces;
pub use wall::{Wall, WallBand, WallMapping, WallPart};

use self::eye::Eye;
use self::stale::Stale;
use super::occluder_tree::OccluderTree;
use super::outlook::MapBox;
use super::{Camera, Outlook, Scene};
use crate::level::{Face, Level, LineId, PolyobjectId, Portal, SectorId};
use crate::math::{Fixed, FixedVec2};
use crate::table::Id;

/// Everything in a level that can be drawn, kept in step with it by [`Surfaces::update`].
#[derive(Debug, Default)]
pub struct Surfaces {
    sectors: Vec<SectorSurfaces>,
    sides: Vec<[SideSurfaces; 2]>,
    polyobject_flats: Vec<Vec<Flat>>,
    stale: Stale,
    occluders: OccluderTree,
    /// Those of the last update's camera and of its skybox's, if it needed them.
    outlooks: [Option<Outlook>; 2],
    new_level: bool,
    /// Whether the level has portals through which any line may be in view.
    shows_anywhere: bool,
}

/// What an update worked out again.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Changes<'a> {
    /// Whether this is a different level from the last update's. The lists then hold all of it.
    pub new_level: bool,
    /// The sectors whose surfaces may differ.
    pub sectors: &'a [SectorId],
    /// The lines whose sides may differ.
    pub lines: &'a [LineId],
    /// The polyobjects whose outlines and flats may differ.
    pub polyobjects: &'a [PolyobjectId],
}

impl Surfaces {
    /// The whole of a level, for no eye in particular: fake planes are seen from between them, and
    /// nothing is culled.
    pub fn of_whole(scene: &Scene) -> Self {
        let mut surfaces = Self { new_level: true, ..Self::default() };
        surfaces.start(scene, Eye::EVERYWHERE);
        surfaces.rebuild_polyobjects(scene);
        surfaces
    }

    /// Catches up with the scene's level, which may be another one altogether. `camera` is the
    /// main view's: the eye decides how fake and culling planes act.
    pub fn update(&mut self, scene: &Scene, camera: &Camera) {
        self.update_within(scene, camera, true);
    }

    /// The same, but what is not in the [outlook](Surfaces::outlook) of `camera` or of its portals
    /// stays as it was until it is. That spares most of the work on a large map with many movers.
    pub fn update_in_view(&mut self, scene: &Scene, camera: &Camera) {
        self.update_within(scene, camera, self.shows_anywhere);
    }

    fn update_within(&mut self, scene: &Scene, camera: &Camera, anywhere: bool) {
        let (level, eye) = (scene.level, Eye::new(scene.level, camera));
        self.new_level = !self.stale.follows(level);
        self.outlooks = [None; 2];
        if self.new_level {
            self.start(scene, eye);
        } else {
            self.stale.find(level, eye, &self.sectors);
            if !anywhere && !self.stale.is_empty() {
                let cameras = [Some(*camera), camera.through(Portal::Skybox, level)];
                self.outlooks = cameras.map(|camera| Some(self.occluders.outlook(level, &camera?)));
            }
            self.catch_up(scene, eye, anywhere);
        }
        self.rebuild_polyobjects(scene);
    }

    fn rebuild_polyobjects(&mut self, scene: &Scene) {
        for &id in self.stale.polyobjects.due() {
            let flats = &mut self.polyobject_flats[id.index()];
            flats.clear();
            flats.extend(polyobject::flats(scene, &self.sectors, &scene.level.polyobjects[id]));
        }
    }

    /// Works out the whole of a new level, on every core.
    fn start(&mut self, scene: &Scene, eye: Eye) {
        let level = scene.level;
        let sector = |index| {
            let mut sector = SectorSurfaces::default();
            sector.rebuild(scene, SectorId(index), eye);
            sector
        };
        self.sectors = (0..level.sectors.len() as u32).into_par_iter().map(sector).collect();
        let sides = |draft: &mut SideSurfaces, index| {
            Face::BOTH.map(|face| draft.fair_copy(scene, &self.sectors, LineId(index), face))
        };
        let lines = (0..level.lines.len() as u32).into_par_iter();
        self.sides = lines.map_init(SideSurfaces::default, sides).collect();
        self.polyobject_flats = vec![Vec::new(); level.polyobjects.len()];
        self.stale = Stale::new(level, &self.sectors);
        self.occluders = OccluderTree::new(level);
        self.shows_anywhere =
            stale::portals(level).any(|it| !matches!(it, Portal::Skybox | Portal::Horizon(_)));
    }

    fn catch_up(&mut self, scene: &Scene, eye: Eye, anywhere: bool) {
        let may_show = |map_box: MapBox| {
            anywhere || self.outlooks.iter().flatten().any(|it| it.may_show(map_box))
        };
        self.stale.choose_sectors(scene, may_show);
        for &id in self.stale.sectors.due() {
            self.sectors[id.index()].rebuild(scene, id, eye);
        }
        self.stale.choose_lines(scene.level, &self.sectors, may_show);
        for &id in self.stale.lines.due() {
            for (side, face) in self.sides[id.index()].iter_mut().zip(Face::BOTH) {
                side.rebuild(scene, &self.sectors, id, face);
            }
        }
    }

    /// What the last update worked out again.
    pub fn changes(&self) -> Changes<'_> {
        let Stale { sectors, lines, polyobjects, .. } = &self.stale;
        let (sectors, lines, polyobjects) = (sectors.due(), lines.due(), polyobjects.due());
        Changes { new_level: self.new_level, sectors, lines, polyobjects }
    }

    /// How far `camera` can see in `level`, which is the last update's.
    pub fn outlook(&self, level: &Level, camera: &Camera) -> Outlook {
        let known = self.outlooks.iter().flatten().find(|outlook| outlook.camera == *camera);
        known.copied().unwrap_or_else(|| self.occluders.outlook(level, camera))
    }

    /// The flats and light of a sector.
    #[inline]
    pub fn sector(&self, id: SectorId) -> &SectorSurfaces {
        &self.sectors[id.index()]
    }

    /// The walls on one side of a line. It is empty if the line has no such side.
    #[inline]
    pub fn side(&self, line: LineId, face: Face) -> &SideSurfaces {
        &self.sides[line.index()][face as usize]
    }

    /// At least the polyobjects whose outlines hold `place`.
    pub(super) fn polyobjects_near(&self, place: DVec2) -> impl Iterator<Item = PolyobjectId> {
        let place = FixedVec2::new(Fixed::from_f64(place.x), Fixed::from_f64(place.y));
        let boxes = self.stale.polyobjects.places.iter().enumerate();
        let around = boxes.filter(move |&(_, &bounds)| bounds.including(place) == bounds);
        around.map(|(index, _)| PolyobjectId::from_index(index))
    }

    /// The flats that fill a polyobject's outline.
    pub fn polyobject_flats(&self, id: PolyobjectId) -> &[Flat] {
        &self.polyobject_flats[id.index()]
    }
}
