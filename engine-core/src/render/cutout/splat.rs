//! Decals on walls and floors.

use glam::{DAffine2, DVec2, DVec3};

use super::Circle;
use super::ground::ON_SURFACE;
use super::sheet::Sheet;
use super::{Cutout, Placer, Stencil};
use crate::render::{Falloff, Scene, Shade, Splat, SplatSurface, Surfaces};

pub(super) fn circle(scene: &Scene, surfaces: &Surfaces, splat: &Splat) -> Circle {
    let (picture, place) = (scene.assets.patch(splat.patch), splat.position.truncate());
    let centre = match splat.surface {
        SplatSurface::Wall(line, face) => onto(surfaces.side(line, face).ends, place),
        SplatSurface::Floor(_) => place,
    };
    Circle { centre, radius: f64::from(picture.width().max(picture.height())) }
}

/// The nearest point to `place` on the line through two others.
fn onto([left, right]: [DVec2; 2], place: DVec2) -> DVec2 {
    left + (place - left).project_onto_normalized((right - left).normalize_or(DVec2::X))
}

impl Placer<'_> {
    pub(super) fn splat(&mut self, splat: &Splat) {
        let stencil = Stencil::Picture(splat.patch, None);
        let layout = DAffine2::from_translation(self.size_of(stencil) * -0.5);
        let place = splat.position.truncate();
        let placed = match splat.surface {
            SplatSurface::Wall(line, face) => {
                let [left, right] = self.surfaces.side(line, face).ends;
                let along = (right - left).normalize_or_zero();
                let origin = onto([left, right], place).extend(splat.position.z);
                let faces_eye = along.perp_dot(self.camera.eye.truncate() - left) < 0.0;
                let sector = self.scene.level.lines[line].sector(face).filter(|_| faces_eye);
                let cutout = self.project(&Sheet::upright(origin, along, layout, stencil));
                cutout.zip(sector).map(|(cutout, sector)| {
                    let band = self.surfaces.sector(sector).lights.over(origin.z);
                    let shade = Shade::new(band.light.into(), 0, band.colormap);
                    (self.between(cutout, left, right), shade, Falloff::WALL)
                })
            }
            SplatSurface::Floor(sector) => {
                let floor = &self.surfaces.sector(sector).floor;
                let right = DVec3::X.with_z(floor.height.slope.x).normalize();
                let down = right.cross(floor.height.clearance().slope).normalize();
                let origin = place.extend(floor.height.at(place));
                let cutout = self.project(&Sheet { origin, right, down, layout, stencil });
                let cutout = cutout.filter(|_| floor.faces(self.camera.eye));
                cutout.map(|cutout| (cutout, floor.shade, floor.falloff()))
            }
        };
        if let Some((cutout, shade, falloff)) =
            placed.filter(|(cutout, ..)| !cutout.columns.is_empty())
        {
            self.placed.push(Cutout {
                precedence: cutout.inverse_depth * ON_SURFACE,
                colormap: shade.colormap,
                light_row: shade.row(falloff, cutout.rank.0.max(1.0).recip() as f32),
                blend: splat.blend,
                // Before everything else, and newer splats over older.
                rank: (f64::INFINITY, 0),
                ..cutout
            });
        }
    }

    /// The columns of `cutout` between two points. A point behind the eye cuts nothing.
    fn between(&self, cutout: Cutout, left: DVec2, right: DVec2) -> Cutout {
        let column = |point: DVec2| {
            let ahead = self.camera.relative(point).y > 0.0;
            ahead.then(|| self.camera.project(point.extend(0.0)).x.ceil() as u32)
        };
        let start = cutout.columns.start.max(column(left).unwrap_or(0));
        let end = cutout.columns.end.min(column(right).unwrap_or(u32::MAX));
        Cutout { columns: start..end, ..cutout }
    }
}
