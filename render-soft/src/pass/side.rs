//! What the rays of a strip meet at one side of a line.

use std::ops::Range;

use engine_core::level::Portal;
use engine_core::render::Gradient;
use engine_core::render::surfaces::{Edge, SectorSurfaces, SideSurfaces, Wall, WallBand};

use super::Pass;
use super::sight::Sight;
use crate::canvas::STRIP_WIDTH;
use crate::clip::Span;
use crate::paint::{Light, Look, Mapping, PaintId, Role, Texturing};

impl<'a> Pass<'a, '_> {
    /// The rays of `columns` have been in `sector` since the last side. Adds the flats that they
    /// met on the way, then the side itself.
    pub(super) fn cross_side(
        &mut self,
        sector: &SectorSurfaces,
        side: &SideSurfaces,
        columns: Range<usize>,
    ) {
        let sight = self.sight(side.ends);
        let open = self.lists.coverage.openings.hull(columns.clone());
        let is_horizon = matches!(side.portal, Some(Portal::Horizon(_)));
        let planes_end = if is_horizon { Sight::HORIZON } else { sight }.nearness;

        for flat in &sector.fof_flats {
            self.add_fof_flat(flat, planes_end, columns.clone(), open);
        }
        if side.ceiling_stops {
            self.add_plane(&sector.ceiling, planes_end, sight, columns.clone(), open);
        }
        if side.floor_stops {
            self.add_plane(&sector.floor, planes_end, sight, columns.clone(), open);
        }
        let portal =
            side.portal.filter(|_| !is_horizon).and_then(|portal| self.look_through(portal));
        if portal.is_none() {
            for wall in &side.walls {
                self.add_wall(side, wall, sight, columns.clone(), open);
            }
        }
        if side.closed
            && let Some(columns) = self.lists.coverage.openings.trim(columns.clone())
        {
            let paint =
                self.add_paint(sight.nearness.gradient(self.left), portal.unwrap_or(Look::Void));
            self.lists.coverage.add(Role::Opaque, paint, columns, |_| Span::EVERYTHING);
        }
        for x in columns {
            self.reached[x] = sight.nearness.at(x);
        }
    }

    /// `open` holds all the open rows of `columns`.
    #[inline]
    fn add_wall(
        &mut self,
        side: &SideSurfaces,
        wall: &Wall,
        sight: Sight,
        columns: Range<usize>,
        open: Span,
    ) {
        self.stripes(side, wall, sight, columns, open, |pass, role, paint, columns, rows| {
            pass.lists.coverage.add(role, paint, columns, |x| rows[x]);
        });
    }

    /// Passes each stripe of light on `wall` to `add`, with the rows that it has in each column.
    #[inline]
    pub(super) fn stripes(
        &mut self,
        side: &SideSurfaces,
        wall: &Wall,
        sight: Sight,
        mut columns: Range<usize>,
        open: Span,
        mut add: impl FnMut(&mut Self, Role, PaintId, Range<usize>, &[Span; STRIP_WIDTH]),
    ) {
        let camera = self.view.camera;
        let [top, bottom] =
            [wall.shape.top, wall.shape.bottom].map(|edge| sight.screen_y(edge, &camera));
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
            let end = sight.screen_y(band.bottom, &camera);
            for x in columns.clone() {
                let start = rows[x].bottom;
                rows[x] = Span::new(start, end.row(x).min(bottom.row(x)).max(start));
            }
            let texturing = self.wall_texturing(wall, band, sight);
            let paint = self.add_paint(texturing.mapping.nearness, Look::Textured(texturing));
            add(self, texturing.role(), paint, columns.clone(), &rows);
        }
    }

    fn wall_texturing(&self, wall: &Wall, band: &WallBand, sight: Sight) -> Texturing<'a> {
        let (job, camera, mapping) = (self.job, &self.view.camera, wall.mapping);
        let (texture, picture) = job.frame_of(wall.texture);
        let over_depth = |edge: Edge| sight.over_depth(edge).gradient(self.left);
        let nearness = sight.nearness.gradient(self.left);
        let per_y = mapping.v_scale / camera.focal;
        let descent = Gradient { per_x: 0.0, per_y, base: -camera.centre.y * per_y };
        let v = over_depth(mapping.v) - nearness * (camera.eye.z * mapping.v_scale) + descent;
        Texturing {
            mapping: Mapping::new(picture, nearness, over_depth(mapping.u), v),
            table: job.light_table(band.shade.colormap),
            light: Light::fading(band.shade, wall.falloff),
            masked: wall.masked && picture.has_holes(),
            mix: job.mix(wall.blend),
            stencil: None,
            sway: None,
            lit_key: Some((texture, band.shade.colormap)),
        }
    }
}
