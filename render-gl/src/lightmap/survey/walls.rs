//! The charts of walls.
//!
//! A wall has a chart for each section: light must not bleed past a FOF that meets it, and each
//! band of sector light keeps its own edge.

use engine_core::level::{Face, Level, LineId};
use engine_core::render::surfaces::{Edge, Fill, Height, SideSurfaces, Wall, WallPart};
use glam::{DVec2, DVec3, Vec2, Vec3, Vec3A};

use super::{Axes, Chart, Owner, Placement, SurveyBuilder, blocks_light, takes_light};
use crate::lightmap::polygon::Polygon;

/// A piece of wall with less area than this, in square map units, is rounding.
const MIN_AREA: f32 = 0.05;

/// A side as a plane of coordinates: `s` to the right and `t` downwards.
struct WallPlane {
    axes: Axes,
    /// The `s` of its ends.
    ends: [f64; 2],
}

impl WallPlane {
    fn new([left, right]: [DVec2; 2]) -> Option<Self> {
        let along = (right - left).try_normalize()?;
        let axes = Axes {
            s: along.extend(0.0).as_vec3a(),
            t: Vec3A::NEG_Z,
            normal: (-along.perp()).extend(0.0).as_vec3a(),
            origin: left.reject_from_normalized(along).extend(0.0),
            steps: [along.extend(0.0), DVec3::NEG_Z],
        };
        Some(Self { axes, ends: [along.dot(left), along.dot(right)] })
    }

    fn polygon(&self, wall: &Wall) -> Polygon {
        let (shape, [left, right]) = (wall.shape, self.ends);
        let [start, end] = shape.span;
        let corners =
            [(start, shape.top), (end, shape.top), (end, shape.bottom), (start, shape.bottom)];
        Polygon::new(corners.map(|(along, edge)| {
            DVec2::new(left + (right - left) * along, -edge.at(along)).as_vec2()
        }))
    }

    /// The side of `edge` that is above it, as for [`Polygon::clipped`].
    fn over(&self, edge: Edge) -> Vec3 {
        let rise = (edge.right - edge.left) / (self.ends[1] - self.ends[0]);
        -DVec3::new(rise, 1.0, edge.left - rise * self.ends[0]).as_vec3()
    }

    fn is_over(&self, place: Vec2, edge: Edge) -> bool {
        self.over(edge).dot(place.extend(1.0)) >= 0.0
    }
}

impl SurveyBuilder<'_> {
    pub(super) fn chart_side(&self, id: LineId, face: Face, charts: &mut Vec<Chart>) {
        let side = self.surfaces.side(id, face);
        let Some(plane) = WallPlane::new(side.ends) else { return };
        let mut parts = Vec::new();
        for wall in side.walls.iter().filter(|wall| takes_light(wall.blend)) {
            if !parts.contains(&wall.part) {
                parts.push(wall.part);
                self.chart_wall(id, face, &plane, wall, charts);
            }
        }
    }

    /// Charts every piece of the side that is the same part as `wall`.
    fn chart_wall(
        &self,
        id: LineId,
        face: Face,
        plane: &WallPlane,
        wall: &Wall,
        charts: &mut Vec<Chart>,
    ) {
        let (level, side) = (self.level, self.surfaces.side(id, face));
        let Some(front) = level.lines[id].sector(face) else { return };
        let pieces = || side.walls.iter().filter(|piece| piece.part == wall.part);
        let (scale_side, sector) = match wall.part {
            WallPart::Fof(control) => {
                let fof = level.sectors[control].controlled_fofs.first();
                (fof.map(|&fof| level.lines[level.fofs[fof].line].front), control)
            }
            _ => (level.lines[id].side(face), front),
        };

        let slabs =
            level.fofs_in(front).filter(|(_, fof)| blocks_light(level, fof)).map(|(_, fof)| {
                [level.fof_bottom(fof), level.fof_top(fof)]
                    .map(|plane| Edge::of(Height::of(plane, level), side.ends))
            });
        let bands = pieces().flat_map(|piece| side.bands_of(piece).iter().rev().skip(1));
        let mut cuts = Vec::from_iter(slabs.chain(bands.map(|band| [band.bottom; 2])));
        cuts.sort_by(|a, b| b[1].at(0.5).total_cmp(&a[1].at(0.5)));

        let sections = sections(plane, pieces().map(|piece| plane.polygon(piece)).collect(), &cuts);
        charts.extend(sections.into_iter().map(|(polygons, lower_edge)| Chart {
            owner: Owner::Wall(id, face, wall.part),
            axes: plane.axes,
            placement: Placement::Wall {
                left: side.ends[0],
                anchor: anchor(level, id, face, wall.part),
                lower_edge,
            },
            brightness: self.brightness_at(side, plane, wall, polygons[0].centre()),
            polygons: polygons.into(),
            texture: wall.texture,
            side: scale_side,
            sector,
            outdoors: self.surfaces.sector(front).ceiling.fill == Fill::SKY,
            is_thin: wall.masked && self.assets.texture(wall.texture).has_holes(),
        }));
    }

    fn brightness_at(
        &self,
        side: &SideSurfaces,
        plane: &WallPlane,
        wall: &Wall,
        place: Vec2,
    ) -> f32 {
        let is_under =
            |piece: &&Wall| piece.part == wall.part && plane.polygon(piece).nearest(place) == place;
        let bands = side.bands_of(side.walls.iter().find(is_under).unwrap_or(wall));
        let band = bands.iter().find(|band| plane.is_over(place, band.bottom)).or(bands.last());
        band.map_or(1.0, |band| self.brightness(band.shade))
    }
}

/// What is left of `polygons` between the `cuts`, each of which is a bottom and a top. Every
/// section but the lowest comes with the line that parts it from the next.
fn sections(
    plane: &WallPlane,
    mut polygons: Vec<Polygon>,
    cuts: &[[Edge; 2]],
) -> Vec<(Vec<Polygon>, Option<Vec3>)> {
    let clipped = |polygons: &[Polygon], side| {
        let pieces = polygons.iter().map(|polygon| polygon.clipped(side));
        Vec::from_iter(pieces.filter(|piece| piece.area() > MIN_AREA))
    };
    let mut sections = Vec::new();
    for &[bottom, top] in cuts {
        let lower_edge = plane.over(bottom.zip(top, f64::midpoint));
        sections.push((clipped(&polygons, plane.over(top)), Some(lower_edge)));
        polygons = clipped(&polygons, -plane.over(bottom));
    }
    sections.push((clipped(&polygons, Vec3::Z), None));
    sections.retain(|(polygons, _)| !polygons.is_empty());
    if let Some((_, lower_edge)) = sections.last_mut() {
        *lower_edge = None;
    }
    sections
}

/// The present height of the plane that carries a wall, and its lightmap, up and down.
pub fn anchor(level: &Level, line: LineId, face: Face, part: WallPart) -> f64 {
    let line = &level.lines[line];
    let back = line.sector(face.opposite()).map(|id| &level.sectors[id]);
    let plane = match (part, line.polyobject) {
        (_, Some(id)) => Some(&level.sectors[level.polyobjects[id].inner_sector].ceiling),
        (WallPart::Fof(control), _) => Some(&level.sectors[control].ceiling),
        (WallPart::Upper, _) => back.map(|sector| &sector.ceiling),
        (WallPart::Lower, _) => back.map(|sector| &sector.floor),
        _ => None,
    };
    plane.map_or(0.0, |plane| plane.height.to_f64())
}
