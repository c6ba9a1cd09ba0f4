//! What there is to light in a level, and what gets in the way.
//!
//! The baker and the renderer both number their surfaces from a [`Survey`]. It is made from
//! sectors, sides and FOFs, so it is the same whichever node builder ran.

mod blockers;
mod colours;
mod flats;
mod holed;
mod props;
mod walls;

use std::sync::Arc;

use engine_core::graphics::{Assets, Blend, BlendMode, TextureId};
use engine_core::level::{Face, FofId, Level, LineId, PlaneKind, PolyobjectId, SectorId, SideId};
use engine_core::render::surfaces::{Edge, Facing, Flat, WallPart};
use engine_core::render::{Camera, Prop, Scene, Shade, Surfaces, View};
use glam::{DVec2, DVec3, Mat3A, Vec2, Vec3, Vec3A};
use rayon::prelude::*;

pub use self::blockers::{blocks_light, flat_blockers, is_matter, stays_put};
pub use self::colours::{Material, SkyColours, luminance};
use self::props::Things;
pub use self::props::{PropLight, checksum_of_scenery, place_of};
pub use self::walls::anchor;
use super::polygon::{self, Polygon};
use super::tracer::Tracer;
use crate::QuickMap;
use crate::outline::Outline;

/// A wall or a flat, by names that last while it moves.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Owner {
    Sector(SectorId, Facing),
    Fof(FofId, PlaneKind, Facing),
    Polyobject(PolyobjectId, Facing),
    Wall(LineId, Face, WallPart),
}

impl Owner {
    /// The owner of a flat in `sector`.
    pub fn of_flat(sector: SectorId, flat: &Flat) -> Self {
        let own = Self::Sector(sector, flat.facing);
        flat.block.map_or(own, |(fof, plane)| Self::Fof(fof, plane, flat.facing))
    }
}

/// A plane with the two axes along which its luxels are counted.
#[derive(Clone, Copy, Debug)]
pub struct Axes {
    /// The unit vectors whose products with a point are its coordinates. On a slope they are not
    /// in the plane.
    pub s: Vec3A,
    pub t: Vec3A,
    pub normal: Vec3A,
    /// The point at zero, and how it moves with each coordinate.
    origin: DVec3,
    steps: [DVec3; 2],
}

impl Axes {
    pub fn point(&self, place: Vec2) -> Vec3A {
        let DVec2 { x, y } = place.as_dvec2();
        (self.origin + self.steps[0] * x + self.steps[1] * y).as_vec3a()
    }

    pub fn place(&self, point: Vec3A) -> Vec2 {
        Vec2::new(self.s.dot(point), self.t.dot(point))
    }

    /// From a direction in the level to the basis in which a lit2 stores it.
    pub fn to_lux(self) -> Mat3A {
        Mat3A::from_cols(self.s, -self.t, self.normal).transpose()
    }
}

/// The part of one wall or flat that has one sector light and no floor through it.
#[derive(Clone, Debug)]
pub struct Chart {
    pub owner: Owner,
    pub axes: Axes,
    /// What can be seen of it.
    pub polygons: Arc<[Polygon]>,
    pub placement: Placement,
    /// How bright its sector light is: see [`brightness`].
    pub brightness: f32,
    pub texture: TextureId,
    /// The side and the sector that may set the size of its luxels.
    pub side: Option<SideId>,
    pub sector: SectorId,
    /// Whether its sector's ceiling is sky. It may then be above that ceiling and still be seen.
    pub outdoors: bool,
    /// Whether it is a sheet with holes, such as foliage, which light comes through from behind.
    pub is_thin: bool,
}

/// Where a chart's owner was at the start, from which to tell how far it has moved.
#[derive(Clone, Copy, Debug)]
pub enum Placement {
    Flat,
    Polyobject {
        centre: DVec2,
        radians: f64,
    },
    Wall {
        left: DVec2,
        /// The height of the plane that it moves with.
        anchor: f64,
        /// If the wall has another chart below, the line under which that takes over, as for
        /// [`Polygon::clipped`].
        lower_edge: Option<Vec3>,
    },
}

impl Chart {
    /// Where the next chart of its wall takes over, on the side that now runs between `ends`.
    pub fn bottom(&self, level: &Level, ends: [DVec2; 2]) -> Option<Edge> {
        let (Owner::Wall(line, face, part), Placement::Wall { left, anchor: then, lower_edge }) =
            (self.owner, self.placement)
        else {
            return None;
        };
        let (lower_edge, start) =
            (lower_edge?.as_dvec3(), self.axes.s.truncate().as_dvec2().dot(left));
        let rise = anchor(level, line, face, part) - then;
        let height =
            |along: f64| (lower_edge.x * (start + along) + lower_edge.z) / lower_edge.y + rise;
        Some(Edge { left: height(0.0), right: height(ends[0].distance(ends[1])) })
    }

    pub fn bounds(&self) -> [Vec2; 2] {
        polygon::bounds(self.polygons.iter().flat_map(Polygon::bounds))
    }

    pub fn area(&self) -> f32 {
        self.polygons.iter().map(Polygon::area).sum()
    }
}

/// The surfaces of a level that take light, and the shapes that block it.
pub struct Survey {
    pub(crate) charts: Vec<Chart>,
    /// The first chart of each owner. Any others follow it, from the top down.
    pub(crate) first_charts: QuickMap<Owner, usize>,
    pub(crate) tracer: Tracer,
    pub(crate) has_sky: bool,
    pub(crate) sky: SkyColours,
    /// The texture of each chart.
    pub(crate) materials: QuickMap<TextureId, Material>,
    pub(crate) things: Things,
    pub(crate) side_count: u32,
    pub(crate) sector_count: u32,
    /// From [`checksum_of_scenery`].
    pub(crate) scenery: u32,
}

/// What a survey is made from.
struct SurveyBuilder<'a> {
    level: &'a Level,
    assets: &'a Assets,
    props: &'a [Prop],
    surfaces: Surfaces,
    outlines: Vec<Outline>,
}

impl Survey {
    /// Surveys a level as it was loaded, before any tic or script has run.
    pub fn new(level: &Level, assets: &Assets) -> Self {
        Self::with_props(level, assets, &[])
    }

    /// The same, with the scenery whose shadows and lights are to be baked in.
    pub fn with_props(level: &Level, assets: &Assets, props: &[Prop]) -> Self {
        Self::of(level, assets, props, Surfaces::of_whole(&Scene::new(level, assets)))
    }

    /// The survey that a lightmap with a version 1 companion was baked from. It saw fake planes and
    /// culling planes from the map's origin.
    pub fn of_version_1(level: &Level, assets: &Assets) -> Self {
        let mut surfaces = Surfaces::default();
        surfaces.update(&Scene::new(level, assets), &Camera::new(&View::new(DVec3::ZERO, 0.0)));
        Self::of(level, assets, &[], surfaces)
    }

    fn of(level: &Level, assets: &Assets, props: &[Prop], surfaces: Surfaces) -> Self {
        let sectors = Vec::from_iter(level.sectors.ids());
        let outlines = sectors.par_iter().map(|&id| Outline::of_sector(level, id)).collect();
        let (scene, builder) =
            (Scene::new(level, assets), SurveyBuilder { level, assets, props, surfaces, outlines });

        let (charts, tracer) = rayon::join(|| builder.charts(), || builder.tracer());
        let owners = charts.iter().enumerate().rev().map(|(index, chart)| (chart.owner, index));
        Self {
            first_charts: owners.collect(),
            has_sky: tracer.has_sky(),
            sky: SkyColours::of(&scene),
            materials: colours::materials(&scene, &charts),
            things: Things::new(level, &builder.surfaces, props),
            side_count: level.sides.len() as u32,
            sector_count: level.sectors.len() as u32,
            scenery: checksum_of_scenery(level, assets, props),
            charts,
            tracer,
        }
    }

    /// A checksum of the shapes and their sector light.
    pub fn checksum(&self) -> u32 {
        let mut hasher = crc32fast::Hasher::new();
        for chart in &self.charts {
            let [low, high] = chart.bounds().map(|corner| chart.axes.point(corner).to_array());
            for value in [low, high].as_flattened().iter().chain(&[255.0 * chart.brightness]) {
                hasher.update(&(value.round() as i32).to_le_bytes());
            }
        }
        hasher.finalize()
    }
}

impl SurveyBuilder<'_> {
    fn charts(&self) -> Vec<Chart> {
        let (level, mut charts) = (self.level, Vec::new());
        let shown = Vec::from_iter(level.sectors.ids().map(|id| !self.is_control_only(id)));
        for id in level.sectors.ids().filter(|id| shown[id.0 as usize]) {
            self.chart_sector(id, &mut charts);
        }
        for (id, line) in level.lines.entries() {
            for face in Face::BOTH {
                if line.sector(face).is_some_and(|sector| shown[sector.0 as usize]) {
                    self.chart_side(id, face, &mut charts);
                }
            }
        }
        level.polyobjects.ids().for_each(|id| self.chart_polyobject(id, &mut charts));
        charts
    }

    /// Whether a sector and all its neighbours exist only to control FOFs.
    fn is_control_only(&self, id: SectorId) -> bool {
        let Level { sectors, lines, .. } = self.level;
        let neighbours = sectors[id].lines.iter().flat_map(|&line| {
            Face::BOTH.into_iter().filter_map(move |face| lines[line].sector(face))
        });
        [id].into_iter().chain(neighbours).all(|id| !sectors[id].controlled_fofs.is_empty())
    }

    fn brightness(&self, shade: Shade) -> f32 {
        brightness(self.level, shade)
    }
}

/// The rows of a light table that distance fade takes off at a usual distance.
pub const USUAL_BOOST: f32 = 10.0;
/// The rows over which brightness falls from one to zero.
pub const FADE_ROWS: f32 = 44.0;
pub const LEAST_BRIGHTNESS: f32 = 0.2;

/// How bright a sector's light looks, up to 1. Where darkness fades to a colour it is fog, which
/// the renderer adds by distance, and takes no light away.
pub fn brightness(level: &Level, Shade { darkness, colormap }: Shade) -> f32 {
    let is_foggy = colormap.is_some_and(|id| level.colormaps[id].fade[..3] != [0; 3]);
    let faded = if is_foggy { 0.0 } else { (f32::from(darkness) - USUAL_BOOST) / FADE_ROWS };
    (1.0 - faded).clamp(LEAST_BRIGHTNESS, 1.0)
}

/// Whether a surface that blends like this is matter, and not fog or a glow.
pub fn takes_light(blend: Blend) -> bool {
    blend.mode == BlendMode::Translucent
}
