//! Where a sprite meets the level: its feet, its head and its shadow.

use glam::{DAffine2, DMat2, DVec2};

use super::sheet::Sheet;
use super::{Cutout, Placer, Stencil};
use crate::graphics::{Blend, BlendMode};
use crate::level::{Fof, FofFlags, Level, Polyobject, PolyobjectFlags};
use crate::math::FixedVec2;
use crate::render::surfaces::{Facing, Height};
use crate::render::{Gradient, Shade, Sprite, SpriteShape};

/// The factors on inverse depth that keep a shadow in front of the ground, and feet in front of both.
pub(super) const ON_SURFACE: f64 = 1.0005;
const ON_SHADOW: f64 = 1.001;

const SHADOW_COLOUR: u8 = 31;
/// A shadow shrinks to nothing over this many units of height, and fades a tenth in each hundred.
const SHADOW_RANGE: f64 = 640.0;
/// A translucent FOF with less alpha than this takes no shadow, unless it is water.
const SHADOW_ALPHA: u8 = 90;

impl Placer<'_> {
    /// Adds the `rows` of a sprite that reaches between `heights`. What is under the ground or over
    /// the ceiling is laid along that plane, so that it does not cut the sprite.
    pub(super) fn add_clear_of_ground(
        &mut self,
        sprite: &Sprite,
        mut piece: Cutout,
        [mut top, mut bottom]: [f64; 2],
        heights: [f64; 2],
    ) {
        if sprite.shape == SpriteShape::Floor {
            piece.precedence = piece.precedence * ON_SHADOW;
            return self.add_rows(piece, f64::NEG_INFINITY, f64::INFINITY);
        }
        let (camera, depth) = (*self.camera, piece.rank.0);
        let leaned = (depth - Sprite::LEAN * sprite.radius).max(depth / 4.0);
        let row_of =
            |z: f64, depth: f64| camera.centre.y - (z - camera.eye.z) * camera.focal / depth;
        let along = |z| Cutout {
            precedence: camera.inverse_depth(Height::level(z).clearance()) * ON_SHADOW,
            ..piece.clone()
        };
        let beyond =
            || Cutout { precedence: Gradient::constant(ON_SHADOW / leaned), ..piece.clone() };

        if sprite.shape == SpriteShape::Upright {
            let (floor, ceiling) = self.room_around(sprite);
            if heights[0] < floor && floor < camera.eye.z {
                let (start, end) = (row_of(floor, depth).max(top), row_of(floor, leaned).max(top));
                self.add_rows(along(floor), start, end.min(bottom));
                self.add_rows(beyond(), end, bottom);
                bottom = bottom.min(start);
            }
            if heights[1] > ceiling && ceiling > camera.eye.z {
                let (start, end) =
                    (row_of(ceiling, leaned).min(bottom), row_of(ceiling, depth).min(bottom));
                self.add_rows(along(ceiling), start.max(top), end);
                self.add_rows(beyond(), top, start);
                top = top.max(end);
            }
        }
        self.add_rows(piece, top, bottom);
    }

    /// The heights of the nearest drawn planes under and over an object. A slope counts by
    /// whichever side of the object it reaches further into.
    fn room_around(&self, sprite: &Sprite) -> (f64, f64) {
        let (sector, place) = (self.surfaces.sector(sprite.sector), sprite.position.truncate());
        let reach = |height: Height| height.slope.length() * sprite.radius;
        let (feet, head) = (sprite.position.z, sprite.position.z + sprite.height);
        let (floor, ceiling) = (sector.floor.height, sector.ceiling.height);
        let mut room = (floor.at(place) + reach(floor), ceiling.at(place) - reach(ceiling));
        for flat in &sector.fof_flats {
            let (z, reach) = (flat.height.at(place), reach(flat.height));
            match flat.facing {
                Facing::Up if z <= feet + 1.0 => room.0 = room.0.max(z + reach),
                Facing::Down if z >= head - 1.0 => room.1 = room.1.min(z - reach),
                _ => {}
            }
        }
        let polyobject_tops = self.polyobject_tops(place).map(|top| top.at(place));
        (polyobject_tops.filter(|&z| z <= feet + 1.0).fold(room.0, f64::max), room.1)
    }

    pub(super) fn shadow(&mut self, sprite: &Sprite) {
        if sprite.shadow_scale == 0.0 {
            return;
        }
        let (camera, place, ground) =
            (self.camera, sprite.position.truncate(), self.ground_under(sprite));
        let (z, depth) = (ground.at(place), camera.relative(place).y);
        let drop = (sprite.position.z - z).abs();
        let level = 4.0 + (drop / 100.0).floor();
        if level >= Blend::INVISIBLE.into()
            || depth < 1.0
            || ground.clearance().at(camera.eye) <= 0.0
        {
            return;
        }
        // An upright picture, squashed and sheared to pass for one that lies on the ground.
        let width = 2.0 * sprite.radius * sprite.shadow_scale * (1.0 - drop / SHADOW_RANGE);
        let squash = (ground.clearance().at(camera.eye) / depth).min(1.0);
        let shear = DVec2::new(1.0, -ground.slope.dot(camera.right()));
        let stencil = Stencil::Silhouette(self.scene.assets.shadow(), SHADOW_COLOUR);
        let layout = DAffine2::from_mat2(DMat2::from_cols(shear, DVec2::Y * squash) * width)
            * DAffine2::from_scale_angle_translation(
                self.size_of(stencil).recip(),
                0.0,
                DVec2::splat(-0.5),
            );
        if let Some(cutout) =
            self.project(&Sheet::upright(place.extend(z), camera.right(), layout, stencil))
        {
            self.placed.push(Cutout {
                precedence: camera.inverse_depth(ground.clearance()) * ON_SURFACE,
                light_row: Shade::DARKEST_ROW,
                blend: Blend { mode: BlendMode::Translucent, level: level as u8 },
                rank: (depth, i32::MIN),
                ..cutout
            });
        }
    }

    /// The highest surface under the middle of an object that can take a shadow.
    fn ground_under(&self, sprite: &Sprite) -> Height {
        let (level, place) = (self.scene.level, sprite.position.truncate());
        let takes_shadow = |fof: &Fof| {
            fof.flags.contains(FofFlags::EXISTS | FofFlags::RENDER_PLANES)
                && (fof.alpha >= SHADOW_ALPHA || fof.flags.contains(FofFlags::SWIMMABLE))
        };
        let fofs = level.fofs_in(sprite.sector).filter(|(_, fof)| takes_shadow(fof));
        fofs.map(|(_, fof)| Height::of(level.fof_top(fof), level))
            .chain(self.polyobject_tops(place))
            .filter(|top| top.at(place) < sprite.position.z + sprite.height / 2.0)
            .fold(self.surfaces.sector(sprite.sector).floor.height, |highest, top| {
                if top.at(place) > highest.at(place) { top } else { highest }
            })
    }

    /// The drawn tops of the polyobjects around `place`.
    fn polyobject_tops(&self, place: DVec2) -> impl Iterator<Item = Height> {
        let level = self.scene.level;
        let has_top =
            |polyobject: &Polyobject| polyobject.flags.contains(PolyobjectFlags::RENDER_TOP);
        self.surfaces
            .polyobjects_near(place)
            .map(move |id| &level.polyobjects[id])
            .filter(move |polyobject| has_top(polyobject) && encloses(level, polyobject, place))
            .map(|polyobject| self.surfaces.sector(polyobject.inner_sector).ceiling.height)
    }
}

/// Whether `place` is behind every line of the outline, as collision reckons it.
fn encloses(level: &Level, polyobject: &Polyobject, place: DVec2) -> bool {
    !polyobject.lines.is_empty()
        && polyobject.lines.iter().all(|&line| {
            let [start, end] = level.line_ends(&level.lines[line]).map(FixedVec2::to_f64);
            (end - start).perp_dot(place - start) >= 0.0
        })
}
