//! Placing and lighting an object's picture.

use glam::{DAffine2, DVec2, DVec3};

use super::sheet::Sheet;
use super::{Cutout, Placer, Stencil};
use crate::graphics::{Blend, ColormapFlags, Picture};
use crate::level::FofFlags;
use crate::math::{Angle, trig};
use crate::render::surfaces::{Band, Layer};
use crate::render::{Brightness, Falloff, Shade, Sprite, SpriteFlags, SpriteShape};

/// An upright sprite nearer than this many of its texels is not drawn.
const NEAREST: f64 = 4.0;
/// Rolled pictures turn in steps of this many degrees.
const ROLL_STEP: f64 = 5.0;
/// No picture reaches further from its object than this many texels.
const FURTHEST_TEXEL: f64 = 4096.0;
/// The share of a pixel by which a sprite starts early, so that rounding keeps its first column.
const HEAD_START: f64 = 1e-3;

impl Placer<'_> {
    pub(super) fn sprite(&mut self, index: usize, sprite: &Sprite, is_shadowed: bool) {
        let seen = self.camera.relative(sprite.position.truncate());
        let in_view = match sprite.shape {
            SpriteShape::Upright => seen.y >= NEAREST * sprite.scale.y.abs(),
            _ => seen.y > -FURTHEST_TEXEL * sprite.scale.abs().max_element(),
        };
        if !in_view || sprite.blend.level >= Blend::INVISIBLE {
            return;
        }
        let mut sheet = self.sheet_of(sprite);
        let corners = sheet.corners(self.size_of(sheet.stencil));
        let heights = corners.map(|corner| corner.z);
        let [bottom, top] =
            [f64::min, f64::max].map(|pick| heights.into_iter().fold(heights[0], pick));
        if self.surfaces.sector(sprite.sector).standpoint.culls(bottom, top) {
            return;
        }
        if is_shadowed {
            self.shadow(sprite);
        }

        let last_column = self.snap_to_columns(sprite, &mut sheet, corners);
        let Some(mut cutout) = self.project(&sheet) else { return };
        cutout.columns.end = cutout.columns.end.min(last_column);
        (cutout.blend, cutout.sprite, cutout.rank.1) = (sprite.blend, Some(index), sprite.priority);
        if !cutout.columns.is_empty() {
            self.split_by_light(sprite, &cutout, bottom, top);
        }
    }

    fn sheet_of(&self, sprite: &Sprite) -> Sheet {
        let (assets, has) = (self.scene.assets, |flag| sprite.flags.contains(flag));
        let towards = (sprite.position - self.camera.eye).truncate();
        let frame = assets.sprite_frame(sprite.sprite, sprite.frame);
        let turn = Angle::from_degrees_f64(trig::heading(towards).to_degrees()) - sprite.angle;
        let (patch, mirrored) =
            frame.seen_from(if has(SpriteFlags::MIRRORED) { -turn } else { turn });
        let flip_x = mirrored ^ has(SpriteFlags::FLIP_X) ^ has(SpriteFlags::MIRRORED);
        let sign = |flipped| if flipped { -1.0 } else { 1.0 };
        let flip = DVec2::new(sign(flip_x), sign(has(SpriteFlags::FLIP_Y)));

        let picture = assets.patch(patch);
        let anchor = anchor(sprite, picture, flip);
        let mut layout = DAffine2::from_scale(flip) * DAffine2::from_translation(-anchor);
        if sprite.shape != SpriteShape::Floor && sprite.roll != Angle::ZERO {
            let middle = DVec2::new(picture.origin()[0].into(), (picture.height() / 2).into());
            let pivot =
                sprite.pivot.or(frame.pivot()).map_or(middle, |pivot| pivot.map(f64::from).into());
            // A sheet that is seen from its other side turns the other way.
            let side = if has(SpriteFlags::MIRRORED) { -turn } else { turn };
            let is_reversed = sprite.shape == SpriteShape::Paper && side.signed() < 0;
            let roll = if is_reversed { -sprite.roll } else { sprite.roll };
            layout = rolled(layout, pivot, roll.to_degrees(), flip.y * sign(flip_x != mirrored));
        }
        let layout = DAffine2::from_scale(sprite.scale) * layout;

        let stencil = Stencil::Picture(patch, sprite.recolour);
        let hang = if has(SpriteFlags::FLIP_Y) { sprite.height } else { 0.0 };
        let origin = sprite.position + DVec3::Z * hang;
        let facing = trig::direction(sprite.angle.to_radians());
        match sprite.shape {
            SpriteShape::Upright => Sheet::upright(origin, self.camera.right(), layout, stencil),
            // It reads from left to right on both sides.
            SpriteShape::Paper => {
                Sheet::upright(origin, facing * facing.perp_dot(towards).signum(), layout, stencil)
            }
            SpriteShape::Floor => {
                let fixed = frame.has_rotations() || has(SpriteFlags::FIXED_ANGLE);
                let up = if fixed { facing } else { self.camera.forward };
                let down = -trig::direction(sprite.roll.to_radians()).rotate(up);
                let [right, down] = [down.perp(), down].map(|way| way.extend(way.dot(sprite.tilt)));
                Sheet { origin: sprite.position, right, down, layout, stencil }
            }
        }
    }

    /// Moves an upright sprite left to start on a whole column, and gives the column it ends at.
    fn snap_to_columns(&self, sprite: &Sprite, sheet: &mut Sheet, corners: [DVec3; 4]) -> u32 {
        if sprite.shape != SpriteShape::Upright {
            return u32::MAX;
        }
        let columns = corners.map(|corner| self.camera.project(corner).x);
        let [left, right] =
            [f64::min, f64::max].map(|pick| columns.into_iter().fold(columns[0], pick));
        let units_per_pixel = self.camera.relative(sheet.origin.truncate()).y / self.camera.focal;
        sheet.origin += sheet.right * (left.floor() - left - HEAD_START) * units_per_pixel;
        right as u32
    }

    /// Adds a piece for each light that the sprite passes through, on the eye's side of any
    /// fake planes.
    fn split_by_light(&mut self, sprite: &Sprite, whole: &Cutout, bottom: f64, top: f64) {
        let (low, high) = self.visible_heights(sprite);
        if top < low || bottom > high {
            return;
        }
        let (camera, place) = (self.camera, sprite.position.truncate());
        let depth = whole.rank.0.max(1.0);
        let row_of = |z: f64| camera.centre.y - (z - camera.eye.z) * camera.focal / depth;

        let mut bands = self.surfaces.sector(sprite.sector).lights.bands().peekable();
        let mut band = None;
        while let Some(above) = bands.next_if(|band| band.top.at(place) > top) {
            band = Some(above);
        }
        let cuts = |band: &&Band| {
            band.caster.contains(FofFlags::CUT_SPRITES)
                && (bottom..top).contains(&band.top.at(place))
        };
        let (mut cutters, mut ceiling) = (bands.filter(cuts), high);
        while let Some(current) = band {
            band = cutters.next();
            let floor = band.map_or(low, |next| next.top.at(place).max(low).min(ceiling));
            let piece = self.lit(sprite, whole, current, depth);
            self.add_clear_of_ground(
                sprite,
                piece,
                [row_of(ceiling), row_of(floor)],
                [bottom, top],
            );
            ceiling = floor;
        }
    }

    /// The heights between which the eye sees objects in the sprite's sector.
    fn visible_heights(&self, sprite: &Sprite) -> (f64, f64) {
        let Some((control, layer)) = self.surfaces.sector(sprite.sector).standpoint.fake else {
            return (f64::NEG_INFINITY, f64::INFINITY);
        };
        let control = &self.scene.level.sectors[control];
        let (floor, ceiling) = (control.floor.height.to_f64(), control.ceiling.height.to_f64());
        match layer {
            Layer::Submerged | Layer::Lower => (f64::NEG_INFINITY, floor),
            Layer::Between => (floor, ceiling),
            Layer::Above => (ceiling, f64::INFINITY),
        }
    }

    fn lit(&self, sprite: &Sprite, cutout: &Cutout, band: &Band, depth: f64) -> Cutout {
        let colormap = band.colormap.filter(|_| !sprite.flags.contains(SpriteFlags::NO_COLORMAP));
        let colormaps = &self.scene.level.colormaps;
        let fades =
            colormap.is_some_and(|id| colormaps[id].flags.contains(ColormapFlags::FADE_SPRITES));
        let (shade, inverse_depth) =
            (Shade::new(band.light.into(), 0, colormap), depth.recip() as f32);
        let light_row = match sprite.brightness {
            Brightness::Full if !fades => 0,
            Brightness::Full | Brightness::Lit => shade.row(Falloff::WALL, inverse_depth),
            Brightness::Semi => {
                let boost = 12 + Falloff::WALL.boost(inverse_depth) / 2;
                shade.darkness.saturating_sub(boost).min(Shade::DARKEST_ROW)
            }
            Brightness::Dark => Shade::DARKEST_ROW,
        };
        Cutout { colormap, light_row, ..cutout.clone() }
    }
}

/// The texel that is at the object's position. Each part of `flip` is 1 or -1.
fn anchor(sprite: &Sprite, picture: &Picture, flip: DVec2) -> DVec2 {
    let has = |flag| sprite.flags.contains(flag);
    let anchor = if has(SpriteFlags::ABSOLUTE_OFFSET) {
        sprite.offset
    } else {
        let sign = if has(SpriteFlags::FLIP_OFFSET) { flip.x } else { 1.0 };
        DVec2::from(picture.origin().map(f64::from))
            + DVec2::Y * Sprite::LIFT
            + sprite.offset * sign
    };
    // A floor sprite that is turned over covers the same ground.
    let is_turned_over = sprite.shape == SpriteShape::Floor && flip.y < 0.0;
    if is_turned_over { anchor.with_y(f64::from(picture.height()) - anchor.y) } else { anchor }
}

/// `layout`, then a turn about the texel `pivot`. It is anticlockwise if `sense` is 1. SRB2 flips an
/// object after it has turned it, and each flip negates that.
fn rolled(layout: DAffine2, pivot: DVec2, degrees: f64, sense: f64) -> DAffine2 {
    let degrees = ROLL_STEP * ((degrees.floor() + 2.0) / ROLL_STEP).floor();
    let pivot = layout.transform_point2(pivot);
    DAffine2::from_angle_translation(-degrees.to_radians() * sense, pivot)
        * DAffine2::from_translation(-pivot)
        * layout
}
