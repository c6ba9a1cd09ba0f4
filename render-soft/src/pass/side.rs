//! What the rays of a strip meet at one side of a line.

use std::ops::Range;

use engine_core::level::Portal;
use engine_core::render::Gradient;
use engine_core::render::surfaces::{Edge, SectorSurfaces, SideSurfaces, Wall, WallBand};

use super::Pass;
use super::projection::SideProjection;
use crate::canvas::STRIP_WIDTH;
use crate::clip::Span;
use crate::surface::{DepthMode, Light, Mapping, Material, SurfaceId, Texturing};

impl<'a> Pass<'a, '_> {
    /// The rays of `columns` have been in `sector` since the last side. Adds the flats that they
    /// met on the way, then the side itself.
    pub(super) fn add_side(
        &mut self,
        sector: &SectorSurfaces,
        side: &SideSurfaces,
        columns: Range<usize>,
    ) {
        let projection = self.projection(side.ends);
        let open = self.lists.coverage.open_spans.hull(columns.clone());
        let is_horizon = matches!(side.portal, Some(Portal::Horizon(_)));
        let planes_end =
            if is_horizon { SideProjection::HORIZON } else { projection }.inverse_depth;

        for flat in &sector.fof_flats {
            self.add_fof_flat(flat, planes_end, columns.clone(), open);
        }
        if side.ceiling_stops {
            self.add_plane(&sector.ceiling, planes_end, projection, columns.clone(), open);
        }
        if side.floor_stops {
            self.add_plane(&sector.floor, planes_end, projection, columns.clone(), open);
        }
        let portal =
            side.portal.filter(|_| !is_horizon).and_then(|portal| self.portal_material(portal));
        if portal.is_none() {
            for wall in &side.walls {
                self.add_wall(side, wall, projection, columns.clone(), open);
            }
        }
        if side.closed
            && let Some(columns) = self.lists.coverage.open_spans.trim(columns.clone())
        {
            let surface = self.add_surface(
                projection.inverse_depth.gradient(self.left),
                portal.unwrap_or(Material::Void),
            );
            self.lists.coverage.add(DepthMode::Opaque, surface, columns, |_| Span::EVERYTHING);
        }
        for x in columns {
            self.last_side[x] = projection.inverse_depth.at(x);
        }
    }

    /// `open` holds all the open rows of `columns`.
    #[inline]
    fn add_wall(
        &mut self,
        side: &SideSurfaces,
        wall: &Wall,
        projection: SideProjection,
        columns: Range<usize>,
        open: Span,
    ) {
        self.light_bands(
            side,
            wall,
            projection,
            columns,
            open,
            |pass, depth_mode, surface, columns, rows| {
                pass.lists.coverage.add(depth_mode, surface, columns, |x| rows[x]);
            },
        );
    }

    /// Passes each band of light on `wall` to `add`, with the rows that it has in each column.
    #[inline]
    pub(super) fn light_bands(
        &mut self,
        side: &SideSurfaces,
        wall: &Wall,
        projection: SideProjection,
        mut columns: Range<usize>,
        open: Span,
        mut add: impl FnMut(&mut Self, DepthMode, SurfaceId, Range<usize>, &[Span; STRIP_WIDTH]),
    ) {
        let camera = self.view.camera;
        let [top, bottom] =
            [wall.shape.top, wall.shape.bottom].map(|edge| projection.screen_y(edge, &camera));
        if top.extent(&columns).hull(bottom.extent(&columns)).overlap(open).is_empty() {
            return;
        }
        if wall.shape.span != [0.0, 1.0] {
            let ends = wall.shape.span.map(|along| side.ends[0].lerp(side.ends[1], along));
            let Some(own) = self.columns_between(ends) else { return };
            columns = columns.start.max(own.start)..columns.end.min(own.end);
        }

        let mut rows = [Span::default(); STRIP_WIDTH];
        for x in columns.clone() {
            rows[x].bottom = top.row(x);
        }
        for band in side.bands_of(wall) {
            let end = projection.screen_y(band.bottom, &camera);
            for x in columns.clone() {
                let start = rows[x].bottom;
                rows[x] = Span::new(start, end.row(x).min(bottom.row(x)).max(start));
            }
            let texturing = self.wall_texturing(wall, band, projection);
            let surface =
                self.add_surface(texturing.mapping.inverse_depth, Material::Textured(texturing));
            add(self, texturing.depth_mode(), surface, columns.clone(), &rows);
        }
    }

    fn wall_texturing(
        &self,
        wall: &Wall,
        band: &WallBand,
        projection: SideProjection,
    ) -> Texturing<'a> {
        let (frame, camera, mapping) = (self.frame, &self.view.camera, wall.mapping);
        let (texture, picture) = frame.frame_of(wall.texture);
        let over_depth = |edge: Edge| projection.over_depth(edge).gradient(self.left);
        let inverse_depth = projection.inverse_depth.gradient(self.left);
        let per_y = mapping.v_scale / camera.focal;
        let descent = Gradient { per_x: 0.0, per_y, base: -camera.centre.y * per_y };
        let v = over_depth(mapping.v) - inverse_depth * (camera.eye.z * mapping.v_scale) + descent;
        Texturing {
            mapping: Mapping::new(picture, inverse_depth, over_depth(mapping.u), v),
            table: frame.light_table(band.shade.colormap),
            light: Light::fading(band.shade, wall.falloff),
            masked: wall.masked && picture.has_holes(),
            blend_op: frame.blend_op(wall.blend),
            cutout: None,
            ripple: None,
            lit_key: Some((texture, band.shade.colormap)),
        }
    }
}
