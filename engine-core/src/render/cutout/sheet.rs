//! From a picture somewhere in the level to its place on the screen.

use glam::{DAffine2, DVec2, DVec3};

use super::{Cutout, Placer, Stencil};
use crate::graphics::Blend;
use crate::render::Field;

/// A corner nearer than this, in map units, may be anywhere on the screen.
const NEAR: f64 = 0.01;

/// A picture standing or lying in the level.
#[derive(Clone, Copy)]
pub(super) struct Sheet {
    pub origin: DVec3,
    /// Unit vectors along the sheet, at right angles.
    pub right: DVec3,
    pub down: DVec3,
    /// From a texel to map units right of and down from the origin.
    pub layout: DAffine2,
    pub stencil: Stencil,
}

impl Sheet {
    /// An upright sheet that runs along `right`.
    pub fn upright(origin: DVec3, right: DVec2, layout: DAffine2, stencil: Stencil) -> Self {
        Self { origin, right: right.extend(0.0), down: DVec3::NEG_Z, layout, stencil }
    }

    pub fn corners(&self, size: DVec2) -> [DVec3; 4] {
        [DVec2::ZERO, size.with_y(0.0), size, size.with_x(0.0)].map(|texel| {
            let local = self.layout.transform_point2(texel);
            self.origin + self.right * local.x + self.down * local.y
        })
    }
}

impl Placer<'_> {
    /// The size of a stencil in texels.
    pub(super) fn size_of(&self, stencil: Stencil) -> DVec2 {
        match stencil {
            Stencil::Picture(patch, _) | Stencil::Silhouette(patch, _) => {
                let picture = self.scene.assets.patch(patch);
                DVec2::new(picture.width().into(), picture.height().into())
            }
            Stencil::Solid(_) => DVec2::ONE,
        }
    }

    /// The sheet as an opaque, fully lit cutout, unless none of it can be on the screen.
    pub(super) fn project(&self, sheet: &Sheet) -> Option<Cutout> {
        let camera = self.camera;
        let corners = sheet.corners(self.size_of(sheet.stencil));
        let depths = corners.map(|corner| camera.relative(corner.truncate()).y);
        let behind_threshold = camera.threshold.is_some_and(|line| line.at(sheet.origin) < 0.0);
        if behind_threshold || depths.iter().all(|&depth| depth < NEAR) {
            return None;
        }
        let screen = DVec2::new(camera.size.width().into(), camera.size.height().into());
        let (min, max) = if depths.iter().any(|&depth| depth < NEAR) {
            (DVec2::ZERO, screen)
        } else {
            let seen = corners.map(|corner| camera.project(corner));
            (
                seen.into_iter().fold(screen, DVec2::min),
                seen.into_iter().fold(DVec2::ZERO, DVec2::max),
            )
        };
        let [min, max] = [min, max].map(|corner| corner.ceil().min(screen).as_uvec2());

        let inverse_depth =
            camera.inverse_depth(Field::through(sheet.origin, sheet.right.cross(sheet.down)));
        let to_texel = sheet.layout.inverse();
        if min.cmpge(max).any() || !inverse_depth.base.is_finite() || !to_texel.is_finite() {
            return None;
        }
        let [u, v] = [0, 1].map(|axis| {
            let rate = to_texel.matrix2.row(axis);
            let mut field =
                Field::through(sheet.origin, sheet.right * rate.x + sheet.down * rate.y);
            field.base += to_texel.translation[axis];
            camera.over_depth(field, inverse_depth)
        });
        Some(Cutout {
            columns: min.x..max.x,
            rows: min.y..max.y,
            inverse_depth,
            u,
            v,
            precedence: inverse_depth,
            stencil: sheet.stencil,
            colormap: None,
            light_row: 0,
            blend: Blend::OPAQUE,
            sprite: None,
            rank: (camera.relative(sheet.origin.truncate()).y, 0),
        })
    }
}
