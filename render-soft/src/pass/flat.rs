//! Floors, ceilings and the flats of FOFs.

use std::hash::{BuildHasher, Hasher};
use std::ops::Range;

use engine_core::graphics::TextureId;
use engine_core::render::Field;
use engine_core::render::surfaces::{Facing, Fill, Flat, SectorSurfaces};
use glam::DVec2;

use super::Pass;
use super::sight::{Line, Sight};
use crate::clip::{Span, row_at};
use crate::paint::{Light, Look, Mapping, PaintId, Role, Sway, Texturing};

impl<'a> Pass<'a, '_> {
    /// Gives a sector's floor everything below the line where its nearness is `end`, or its
    /// ceiling everything above. `open` holds all the open rows of `columns`.
    #[inline]
    pub(super) fn add_plane(
        &mut self,
        flat: &Flat,
        end: Line,
        side: Sight,
        columns: Range<usize>,
        open: Span,
    ) {
        let is_sky = flat.fill == Fill::SKY;
        if !is_sky && !flat.faces(self.view.camera.eye) {
            return;
        }
        let edge = self.ramp(flat.height).screen_y(end);
        let (extent, up) = (edge.extent(&columns), flat.facing == Facing::Up);
        if if up { extent.top >= open.bottom } else { extent.bottom <= open.top } {
            return;
        }
        let paint = if is_sky {
            // The sky hides only what is beyond the side, however low its plane is.
            let look = self.look_of(flat);
            self.add_paint(side.nearness.gradient(self.left), look)
        } else {
            self.flat_paint(flat).0
        };
        let coverage = &mut self.lists.coverage;
        if up {
            coverage.add(Role::Opaque, paint, columns, |x| Span::new(edge.row(x), i32::MAX));
        } else {
            coverage.add(Role::Opaque, paint, columns, |x| Span::new(0, edge.row(x)));
        }
    }

    /// A sector's floor and ceiling, with nothing between them and the horizon.
    pub(super) fn add_endless_planes(&mut self, sector: &SectorSurfaces, columns: Range<usize>) {
        for flat in [&sector.ceiling, &sector.floor] {
            self.add_plane(
                flat,
                Sight::HORIZON.nearness,
                Sight::HORIZON,
                columns.clone(),
                Span::EVERYTHING,
            );
        }
    }

    /// Adds the part of a FOF's flat between the last side and the line where its nearness is `end`.
    #[inline]
    pub(super) fn add_fof_flat(
        &mut self,
        flat: &Flat,
        end: Line,
        columns: Range<usize>,
        open: Span,
    ) {
        if !flat.faces(self.view.camera.eye) {
            return;
        }
        let ramp = self.ramp(flat.height);
        let far = ramp.screen_y(end);
        let (extent, up) = (far.extent(&columns), flat.facing == Facing::Up);
        if if up { extent.top >= open.bottom } else { extent.bottom <= open.top } {
            return;
        }
        let (paint, role) = self.flat_paint(flat);
        let role = if flat.tangled { Role::Loose } else { role };
        let near = |x: usize| row_at(ramp.horizon.at(x) + self.reached[x] * ramp.drop);
        let coverage = &mut self.lists.coverage;
        if up {
            coverage.add(role, paint, columns, |x| Span::new(far.row(x), near(x)));
        } else {
            coverage.add(role, paint, columns, |x| Span::new(near(x), far.row(x)));
        }
    }

    /// One paint serves a flat in every sector that has it, so that its runs join up.
    pub(super) fn flat_paint(&mut self, flat: &Flat) -> (PaintId, Role) {
        if let Some(&known) = self.lists.flats.get(&flat.key) {
            return known;
        }
        let look = self.look_of(flat);
        let role =
            if let Look::Textured(texturing) = &look { texturing.role() } else { Role::Opaque };
        let paint = self.add_paint(self.view.camera.nearness(flat.height.clearance()), look);
        self.lists.flats.insert(flat.key, (paint, role));
        (paint, role)
    }

    fn look_of(&mut self, flat: &Flat) -> Look<'a> {
        match flat.fill {
            Fill::Texture(texture) => Look::Textured(self.flat_texturing(flat, texture)),
            Fill::Portal(portal) => self.look_through(portal).unwrap_or(Look::Sky),
        }
    }

    fn flat_texturing(&self, flat: &Flat, texture: TextureId) -> Texturing<'a> {
        let (job, camera) = (self.job, self.view.camera.for_flats());
        let (texture, picture) = job.frame_of(texture);
        let nearness = camera.nearness(flat.height.clearance());
        // Whole repeats are taken off, to leave the inner loop's single precision for the rest.
        let over_depth = |field: Field, size: f64| {
            let repeats = (field.at(camera.eye) / size) as i64 as f64;
            camera.over_depth(Field { base: field.base - repeats * size, ..field }, nearness)
        };
        let size = DVec2::new(picture.width().into(), picture.height().into());
        let [u, v] = flat.texel_fields();
        Texturing {
            mapping: Mapping::new(picture, nearness, over_depth(u, size.x), over_depth(v, size.y)),
            table: job.light_table(flat.shade.colormap),
            light: Light::fading(flat.shade, flat.falloff()),
            masked: flat.masked && picture.has_holes(),
            mix: job.mix(flat.blend),
            stencil: None,
            lit_key: Some((texture, flat.shade.colormap)),
            sway: flat.ripple.map(|ripple| Sway {
                clearance: flat.height.clearance().at(camera.eye),
                direction: (ripple.direction(&camera) / size).as_vec2().into(),
                level: !flat.sloped,
            }),
        }
    }
}

/// A flat's key is a hash already.
#[derive(Clone, Copy, Default)]
pub(super) struct KeyHasher(u64);

impl Hasher for KeyHasher {
    fn write(&mut self, bytes: &[u8]) {
        self.0 = bytes.first_chunk().map_or(0, |&key| u64::from_ne_bytes(key));
    }

    fn finish(&self) -> u64 {
        self.0
    }
}

impl BuildHasher for KeyHasher {
    type Hasher = Self;

    fn build_hasher(&self) -> Self {
        *self
    }
}
