//! Surfaces that have no place in the BSP tree: sprites and polyobjects.

use std::ops::Range;
use std::sync::LazyLock;

use engine_core::graphics::Picture;
use engine_core::level::{Face, Polyobject, PolyobjectId};
use engine_core::render::{Cutout, Cutouts, Gradient, Sighting, SpriteBins, Stencil, TEXEL_BIAS};

use super::{MAX_INVERSE_DEPTH, Pass};
use crate::clip::{Span, row_at};
use crate::coverage::Run;
use crate::layers::where_positive;
use crate::surface::{Light, Mapping, Material, SurfaceId, Texturing};

/// The picture of a cutout that is all one colour.
static ONE_TEXEL: LazyLock<Picture> = LazyLock::new(|| Picture::from_fn(1, 1, |_, _| 0));

impl<'a> Pass<'a, '_> {
    fn add_sorted(&mut self, x: usize, rows: Span, surface: SurfaceId) {
        let rows = rows.overlap(Span::new(0, self.view.camera.size.height() as i32));
        if !rows.is_empty() {
            self.lists.coverage.sorted[x].push(Run { rows, surface });
        }
    }

    /// The strip's own numbers for those of some screen columns that it has.
    fn in_strip(&self, columns: &Range<u32>) -> Range<usize> {
        let own = |x: u32| (x as usize).saturating_sub(self.left as usize).min(self.width);
        own(columns.start)..own(columns.end)
    }

    /// Places and adds the sprites that are nearer than the last side that some column reached.
    pub(super) fn add_sprites(&mut self, sprite_bins: &SpriteBins, cutouts: &'a mut Cutouts) {
        let farthest =
            self.last_side[..self.width].iter().copied().fold(MAX_INVERSE_DEPTH, f64::min);
        let may_show = |Sighting { columns, inverse_depth, .. }: &Sighting| {
            self.last_side[self.in_strip(columns)]
                .iter()
                .any(|last_side| inverse_depth >= last_side)
        };
        let left = self.left as u32;
        let near = sprite_bins.within(left..left + self.width as u32, farthest).filter(may_show);
        cutouts.place_only(self.frame.scene, self.frame.surfaces, &self.view.camera, near);
        for cutout in Cutouts::iter(cutouts) {
            self.add_cutout(cutout);
        }
    }

    fn add_cutout(&mut self, cutout: &'a Cutout) {
        let columns = self.in_strip(&cutout.columns);
        let bounds = Span::new(cutout.rows.start as i32, cutout.rows.end as i32);
        let nearest_row = if cutout.precedence.per_y > 0.0 { bounds.bottom } else { bounds.top };

        let mut known = None;
        for x in columns {
            let screen_x = self.left + x as f64;
            // Most hidden sprites are beyond the last side that the column reached.
            if cutout.precedence.at(screen_x, nearest_row.into()) < self.last_side[x] {
                continue;
            }
            let (surface, limits) = *known.get_or_insert_with(|| self.cutout_surface(cutout));
            let inside = |rows, limit: Gradient| {
                where_positive(rows, (limit.at(screen_x, 0.0), limit.per_y))
            };
            self.add_sorted(x, limits.into_iter().fold(bounds, inside), surface);
        }
    }

    /// The surface, and four values that are all positive inside the picture.
    fn cutout_surface(&mut self, cutout: &'a Cutout) -> (SurfaceId, [Gradient; 4]) {
        let &Cutout { inverse_depth, u, v, .. } = cutout;
        let picture = match cutout.stencil {
            Stencil::Picture(patch, _) | Stencil::Silhouette(patch, _) => {
                self.frame.scene.assets.patch(patch)
            }
            Stencil::Solid(_) => &ONE_TEXEL,
        };
        let texturing = Texturing {
            mapping: Mapping::new(picture, inverse_depth, u, v),
            table: self.frame.light_table(cutout.colormap),
            light: Light::Row(cutout.light_row),
            masked: picture.has_holes(),
            blend_op: self.frame.blend_op(cutout.blend),
            cutout: Some(cutout),
            ripple: None,
            lit_key: None,
        };
        // The inner loops wrap, so the edges keep a little inside the picture.
        let [u, v] = [u, v].map(|texel| texel + inverse_depth * (TEXEL_BIAS / 2.0));
        let remaining =
            |texel: Gradient, size: u16| inverse_depth * (f64::from(size) - TEXEL_BIAS) - texel;
        let limits = [u, v, remaining(u, picture.width()), remaining(v, picture.height())];
        (self.add_surface(cutout.precedence, Material::Textured(texturing)), limits)
    }

    pub(super) fn add_polyobjects(&mut self) {
        let polyobjects = self.frame.scene.level.polyobjects.entries();
        for ((id, polyobject), &bounds) in polyobjects.zip(self.frame.polyobject_bounds) {
            if self.columns_of(bounds).is_none_or(|columns| columns.is_empty()) {
                continue;
            }
            let centre = polyobject.centre.to_f64().extend(0.0);
            if self.view.camera.threshold.is_none_or(|line| line.at(centre) >= 0.0) {
                self.add_polyobject_walls(polyobject);
                self.add_polyobject_flats(id);
            }
        }
    }

    /// Also notes where each column's ray crosses the outline, and whether on its way in.
    fn add_polyobject_walls(&mut self, polyobject: &Polyobject) {
        self.lists.crossings.clear();
        for (&line, face) in
            polyobject.lines.iter().flat_map(|line| Face::BOTH.map(|face| (line, face)))
        {
            let side = self.frame.surfaces.side(line, face);
            let Some(columns) =
                self.columns_between(side.ends).filter(|columns| !columns.is_empty())
            else {
                continue;
            };
            let projection = self.projection(side.ends);
            let crossings =
                columns.clone().map(|x| (x, projection.inverse_depth.at(x), face == Face::Front));
            self.lists.crossings.extend(crossings);
            if columns.clone().all(|x| projection.inverse_depth.at(x) < self.last_side[x]) {
                continue;
            }
            for wall in &side.walls {
                self.light_bands(
                    side,
                    wall,
                    projection,
                    columns.clone(),
                    Span::EVERYTHING,
                    |pass, _, surface, columns, rows| {
                        columns.for_each(|x| pass.add_sorted(x, rows[x], surface));
                    },
                );
            }
        }
    }

    fn add_polyobject_flats(&mut self, id: PolyobjectId) {
        let eye = self.view.camera.eye;
        for flat in self.frame.surfaces.polyobject_flats(id).iter().filter(|flat| flat.faces(eye)) {
            self.lists.crossings.sort_unstable_by(|a, b| a.0.cmp(&b.0).then(b.1.total_cmp(&a.1)));
            let plane = self.plane(flat.height);
            let mut entered = (usize::MAX, MAX_INVERSE_DEPTH);
            for index in 0..self.lists.crossings.len() {
                let (x, inverse_depth, inwards) = self.lists.crossings[index];
                // A ray that leaves without having entered started inside.
                let start = if entered.0 == x { entered.1 } else { MAX_INVERSE_DEPTH };
                entered = (x, inverse_depth);
                if !inwards && start >= self.last_side[x] {
                    let [a, b] = [start, inverse_depth]
                        .map(|at| row_at(plane.horizon.at(x) + at * plane.drop));
                    let (surface, _) = self.flat_surface(flat);
                    self.add_sorted(x, Span::new(a.min(b), a.max(b)), surface);
                }
            }
        }
    }
}
