//! Floors, ceilings and the flats of FOFs.

use std::hash::{BuildHasher, Hasher};
use std::ops::Range;

use engine_core::graphics::TextureId;
use engine_core::render::Field;
use engine_core::render::surfaces::{Facing, Fill, Flat, SectorSurfaces};
use glam::DVec2;

use super::Pass;
use super::projection::{ColumnGradient, SideProjection};
use crate::clip::{Span, row_at};
use crate::surface::{DepthMode, Light, Mapping, Material, RippleMapping, SurfaceId, Texturing};

impl<'a> Pass<'a, '_> {
    /// Gives a sector's floor everything below the line where its inverse depth is `end`, or its
    /// ceiling everything above. `open` holds all the open rows of `columns`.
    #[inline]
    pub(super) fn add_plane(
        &mut self,
        flat: &Flat,
        end: ColumnGradient,
        side: SideProjection,
        columns: Range<usize>,
        open: Span,
    ) {
        let is_sky = flat.fill == Fill::SKY;
        if !is_sky && !flat.faces(self.view.camera.eye) {
            return;
        }
        let edge = self.plane(flat.height).screen_y(end);
        let (extent, up) = (edge.extent(&columns), flat.facing == Facing::Up);
        if if up { extent.top >= open.bottom } else { extent.bottom <= open.top } {
            return;
        }
        let surface = if is_sky {
            // The sky hides only what is beyond the side, however low its plane is.
            let material = self.material_of(flat);
            self.add_surface(side.inverse_depth.gradient(self.left), material)
        } else {
            self.flat_surface(flat).0
        };
        let coverage = &mut self.lists.coverage;
        if up {
            coverage.add(DepthMode::Opaque, surface, columns, |x| Span::new(edge.row(x), i32::MAX));
        } else {
            coverage.add(DepthMode::Opaque, surface, columns, |x| Span::new(0, edge.row(x)));
        }
    }

    /// A sector's floor and ceiling, with nothing between them and the horizon.
    pub(super) fn add_horizon_planes(&mut self, sector: &SectorSurfaces, columns: Range<usize>) {
        for flat in [&sector.ceiling, &sector.floor] {
            self.add_plane(
                flat,
                SideProjection::HORIZON.inverse_depth,
                SideProjection::HORIZON,
                columns.clone(),
                Span::EVERYTHING,
            );
        }
    }

    /// Adds the part of a FOF's flat between the last side and the line where its inverse depth is
    /// `end`.
    #[inline]
    pub(super) fn add_fof_flat(
        &mut self,
        flat: &Flat,
        end: ColumnGradient,
        columns: Range<usize>,
        open: Span,
    ) {
        if !flat.faces(self.view.camera.eye) {
            return;
        }
        let plane = self.plane(flat.height);
        let far = plane.screen_y(end);
        let (extent, up) = (far.extent(&columns), flat.facing == Facing::Up);
        if if up { extent.top >= open.bottom } else { extent.bottom <= open.top } {
            return;
        }
        let (surface, depth_mode) = self.flat_surface(flat);
        let depth_mode = if flat.tangled { DepthMode::Sorted } else { depth_mode };
        let near = |x: usize| row_at(plane.horizon.at(x) + self.last_side[x] * plane.drop);
        let coverage = &mut self.lists.coverage;
        if up {
            coverage.add(depth_mode, surface, columns, |x| Span::new(far.row(x), near(x)));
        } else {
            coverage.add(depth_mode, surface, columns, |x| Span::new(near(x), far.row(x)));
        }
    }

    /// One surface serves a flat in every sector that has it, so that its runs join up.
    pub(super) fn flat_surface(&mut self, flat: &Flat) -> (SurfaceId, DepthMode) {
        if let Some(&known) = self.lists.flats.get(&flat.key) {
            return known;
        }
        let material = self.material_of(flat);
        let depth_mode = if let Material::Textured(texturing) = &material {
            texturing.depth_mode()
        } else {
            DepthMode::Opaque
        };
        let surface =
            self.add_surface(self.view.camera.inverse_depth(flat.height.clearance()), material);
        self.lists.flats.insert(flat.key, (surface, depth_mode));
        (surface, depth_mode)
    }

    fn material_of(&mut self, flat: &Flat) -> Material<'a> {
        match flat.fill {
            Fill::Texture(texture) => Material::Textured(self.flat_texturing(flat, texture)),
            Fill::Portal(portal) => self.portal_material(portal).unwrap_or(Material::Sky),
        }
    }

    fn flat_texturing(&self, flat: &Flat, texture: TextureId) -> Texturing<'a> {
        let (frame, camera) = (self.frame, self.view.camera.for_flats());
        let (texture, picture) = frame.frame_of(texture);
        let inverse_depth = camera.inverse_depth(flat.height.clearance());
        // Whole repeats are taken off, to leave the inner loop's single precision for the rest.
        let over_depth = |field: Field, size: f64| {
            let repeats = (field.at(camera.eye) / size) as i64 as f64;
            camera.over_depth(Field { base: field.base - repeats * size, ..field }, inverse_depth)
        };
        let size = DVec2::new(picture.width().into(), picture.height().into());
        let [u, v] = flat.texel_fields();
        Texturing {
            mapping: Mapping::new(
                picture,
                inverse_depth,
                over_depth(u, size.x),
                over_depth(v, size.y),
            ),
            table: frame.light_table(flat.shade.colormap),
            light: Light::fading(flat.shade, flat.falloff()),
            masked: flat.masked && picture.has_holes(),
            blend_op: frame.blend_op(flat.blend),
            cutout: None,
            lit_key: Some((texture, flat.shade.colormap)),
            ripple: flat.ripple.map(|ripple| RippleMapping {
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
