//! Surfaces that have no place in the BSP tree: sprites and polyobjects.

use std::ops::Range;
use std::sync::LazyLock;

use engine_core::graphics::Picture;
use engine_core::level::{Face, Polyobject, PolyobjectId};
use engine_core::render::{Crowd, Cutout, Cutouts, Gradient, Sighting, Stencil, TEXEL_BIAS};

use super::{AT_THE_EYE, Pass};
use crate::clip::{Span, row_at};
use crate::coverage::Run;
use crate::layers::where_positive;
use crate::paint::{Light, Look, Mapping, PaintId, Texturing};

/// The picture of a cutout that is all one colour.
static ONE_TEXEL: LazyLock<Picture> = LazyLock::new(|| Picture::from_fn(1, 1, |_, _| 0));

impl<'a> Pass<'a, '_> {
    fn add_loose(&mut self, x: usize, rows: Span, paint: PaintId) {
        let rows = rows.overlap(Span::new(0, self.view.camera.size.height() as i32));
        if !rows.is_empty() {
            self.lists.coverage.loose[x].push(Run { rows, paint });
        }
    }

    /// The strip's own numbers for those of some screen columns that it has.
    fn in_strip(&self, columns: &Range<u32>) -> Range<usize> {
        let own = |x: u32| (x as usize).saturating_sub(self.left as usize).min(self.width);
        own(columns.start)..own(columns.end)
    }

    /// Places and adds the sprites that are nearer than the last side that some column reached.
    pub(super) fn add_cutouts(&mut self, crowd: &Crowd, cutouts: &'a mut Cutouts) {
        let farthest = self.reached[..self.width].iter().copied().fold(AT_THE_EYE, f64::min);
        let may_show = |Sighting { columns, nearness, .. }: &Sighting| {
            self.reached[self.in_strip(columns)].iter().any(|reached| nearness >= reached)
        };
        let left = self.left as u32;
        let near = crowd.within(left..left + self.width as u32, farthest).filter(may_show);
        cutouts.place_only(self.job.scene, self.job.surfaces, &self.view.camera, near);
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
            if cutout.precedence.at(screen_x, nearest_row.into()) < self.reached[x] {
                continue;
            }
            let (paint, limits) = *known.get_or_insert_with(|| self.cutout_paint(cutout));
            let inside = |rows, limit: Gradient| {
                where_positive(rows, (limit.at(screen_x, 0.0), limit.per_y))
            };
            self.add_loose(x, limits.into_iter().fold(bounds, inside), paint);
        }
    }

    /// The paint, and four values that are all positive inside the picture.
    fn cutout_paint(&mut self, cutout: &'a Cutout) -> (PaintId, [Gradient; 4]) {
        let &Cutout { nearness, u, v, .. } = cutout;
        let picture = match cutout.stencil {
            Stencil::Picture(patch, _) | Stencil::Silhouette(patch, _) => {
                self.job.scene.assets.patch(patch)
            }
            Stencil::Solid(_) => &ONE_TEXEL,
        };
        let texturing = Texturing {
            mapping: Mapping::new(picture, nearness, u, v),
            table: self.job.light_table(cutout.colormap),
            light: Light::Row(cutout.light_row),
            masked: picture.has_holes(),
            mix: self.job.mix(cutout.blend),
            stencil: Some(&cutout.stencil),
            sway: None,
            lit_key: None,
        };
        // The inner loops wrap, so the edges keep a little inside the picture.
        let [u, v] = [u, v].map(|texel| texel + nearness * (TEXEL_BIAS / 2.0));
        let room = |texel: Gradient, size: u16| nearness * (f64::from(size) - TEXEL_BIAS) - texel;
        let limits = [u, v, room(u, picture.width()), room(v, picture.height())];
        (self.add_paint(cutout.precedence, Look::Textured(texturing)), limits)
    }

    pub(super) fn add_polyobjects(&mut self) {
        let polyobjects = self.job.scene.level.polyobjects.entries();
        for ((id, polyobject), &bounds) in polyobjects.zip(self.job.polyobject_bounds) {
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
            let side = self.job.surfaces.side(line, face);
            let Some(columns) =
                self.columns_between(side.ends).filter(|columns| !columns.is_empty())
            else {
                continue;
            };
            let sight = self.sight(side.ends);
            let crossings = columns.clone().map(|x| (x, sight.nearness.at(x), face == Face::Front));
            self.lists.crossings.extend(crossings);
            if columns.clone().all(|x| sight.nearness.at(x) < self.reached[x]) {
                continue;
            }
            for wall in &side.walls {
                self.stripes(
                    side,
                    wall,
                    sight,
                    columns.clone(),
                    Span::EVERYTHING,
                    |pass, _, paint, columns, rows| {
                        columns.for_each(|x| pass.add_loose(x, rows[x], paint));
                    },
                );
            }
        }
    }

    fn add_polyobject_flats(&mut self, id: PolyobjectId) {
        let eye = self.view.camera.eye;
        for flat in self.job.surfaces.polyobject_flats(id).iter().filter(|flat| flat.faces(eye)) {
            self.lists.crossings.sort_unstable_by(|a, b| a.0.cmp(&b.0).then(b.1.total_cmp(&a.1)));
            let ramp = self.ramp(flat.height);
            let mut entered = (usize::MAX, AT_THE_EYE);
            for index in 0..self.lists.crossings.len() {
                let (x, nearness, inwards) = self.lists.crossings[index];
                // A ray that leaves without having entered started inside.
                let start = if entered.0 == x { entered.1 } else { AT_THE_EYE };
                entered = (x, nearness);
                if !inwards && start >= self.reached[x] {
                    let [a, b] =
                        [start, nearness].map(|at| row_at(ramp.horizon.at(x) + at * ramp.drop));
                    let (paint, _) = self.flat_paint(flat);
                    self.add_loose(x, Span::new(a.min(b), a.max(b)), paint);
                }
            }
        }
    }
}
