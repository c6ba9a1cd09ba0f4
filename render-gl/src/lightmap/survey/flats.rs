//! The charts of floors, ceilings, FOFs and polyobjects.

use std::sync::Arc;

use engine_core::level::{PlaneKind, PolyobjectId, SectorId};
use engine_core::render::surfaces::{Facing, Fill, Flat, Height};
use engine_core::table::Id;
use glam::{DVec3, Vec2, Vec3A};

use super::{Axes, Chart, Owner, Placement, SurveyBuilder, blocks_light, takes_light};
use crate::lightmap::polygon::Polygon;
use crate::outline::Outline;

/// A flat with less room than this in front of it, in map units, is out of sight.
const MIN_CLEARANCE: f64 = 0.25;

impl SurveyBuilder<'_> {
    pub(super) fn chart_sector(&self, id: SectorId, charts: &mut Vec<Chart>) {
        let (sector, polygons) = (self.surfaces.sector(id), polygons(&self.outlines[id.index()]));
        let flats = [&sector.floor, &sector.ceiling].into_iter().chain(&sector.fof_flats);
        for flat in flats.filter(|flat| !self.is_hidden(id, flat)) {
            let Some(mut chart) = self.chart_flat(id, flat, &polygons) else { continue };
            if let Some((fof, _)) = flat.block {
                let fof = &self.level.fofs[fof];
                (chart.side, chart.sector) = (Some(self.level.lines[fof.line].front), fof.control);
            }
            charts.push(chart);
        }
    }

    pub(super) fn chart_polyobject(&self, id: PolyobjectId, charts: &mut Vec<Chart>) {
        let polyobject = &self.level.polyobjects[id];
        let polygons = polygons(&Outline::of_polyobject(self.level, polyobject));
        let (centre, radians) = (polyobject.centre.to_f64(), polyobject.angle.to_radians());
        for flat in self.surfaces.polyobject_flats(id) {
            charts.extend(self.chart_flat(polyobject.inner_sector, flat, &polygons).map(|chart| {
                let placement = Placement::Polyobject { centre, radians };
                Chart { owner: Owner::Polyobject(id, flat.facing), placement, ..chart }
            }));
        }
    }

    fn chart_flat(
        &self,
        sector: SectorId,
        flat: &Flat,
        polygons: &Arc<[Polygon]>,
    ) -> Option<Chart> {
        let Fill::Texture(texture) = flat.fill else { return None };
        (takes_light(flat.blend) && !polygons.is_empty()).then(|| Chart {
            owner: Owner::of_flat(sector, flat),
            axes: axes(flat),
            polygons: polygons.clone(),
            placement: Placement::Flat,
            brightness: self.brightness(flat.shade),
            texture,
            side: None,
            sector,
            outdoors: self.surfaces.sector(sector).ceiling.fill == Fill::SKY,
            is_thin: false,
        })
    }

    /// Whether all of a flat is against or inside something solid, and will stay so.
    fn is_hidden(&self, id: SectorId, flat: &Flat) -> bool {
        let (level, drawn) = (self.level, self.surfaces.sector(id));
        let own = PlaneKind::BOTH[usize::from(flat.facing == Facing::Down)];
        let (source, kind) =
            flat.block.map_or((id, own), |(fof, kind)| (level.fofs[fof].control, kind));
        // Water seen from within borrows the light of the floor below it.
        if flat.block.is_some() && kind == own && !flat.blend.is_opaque() {
            return true;
        }
        let lift = if flat.facing == Facing::Up { MIN_CLEARANCE } else { -MIN_CLEARANCE };
        let front = Height { base: flat.height.base + lift, ..flat.height };
        let is_under = |low: Height, high: Height| {
            let mut corners = self.outlines[id.index()].triangles.iter().flatten();
            corners.all(|corner| low.at(corner.as_dvec2()) <= high.at(corner.as_dvec2()))
        };
        let is_fixed =
            |kind, flat: &Flat| !level.sectors[id].plane(kind).movable && flat.fill != Fill::SKY;
        let mut blocks =
            level.fofs_in(id).map(|(_, fof)| fof).filter(|fof| blocks_light(level, fof));
        !level.sectors[source].plane(kind).movable
            && ((is_fixed(PlaneKind::Floor, &drawn.floor) && is_under(front, drawn.floor.height))
                || (is_fixed(PlaneKind::Ceiling, &drawn.ceiling)
                    && is_under(drawn.ceiling.height, front))
                || blocks.any(|fof| {
                    is_under(Height::of(level.fof_bottom(fof), level), front)
                        && is_under(front, Height::of(level.fof_top(fof), level))
                }))
    }
}

fn axes(flat: &Flat) -> Axes {
    let Height { slope, base } = flat.height;
    let upwards = (-slope).extend(1.0).normalize().as_vec3a();
    Axes {
        s: Vec3A::X,
        t: Vec3A::NEG_Y,
        normal: if flat.facing == Facing::Up { upwards } else { -upwards },
        origin: DVec3::Z * base,
        steps: [DVec3::new(1.0, 0.0, slope.x), DVec3::new(0.0, -1.0, -slope.y)],
    }
}

fn polygons(outline: &Outline) -> Arc<[Polygon]> {
    let polygon = |corners: &[Vec2; 3]| Polygon::new(corners.map(|at| Vec2::new(at.x, -at.y)));
    outline.triangles.iter().map(polygon).filter(|polygon| polygon.area() > 0.0).collect()
}
