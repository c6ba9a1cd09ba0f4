//! A quick bound on where each sprite, splat and drop can be, to save placing the hidden ones.

use std::ops::Range;

use glam::IVec2;

use super::{Circle, splat, weather};
use crate::render::{Camera, Outlook, Scene, SpriteGroup, Surfaces};

/// Columns added on each side, since upright sprites are moved to start on a whole one.
pub(super) const SPARE_COLUMNS: f64 = 2.0;
/// The factor on inverse depth that covers every bias in a cutout's precedence.
pub(super) const SPARE_INVERSE_DEPTH: f64 = 1.002;

/// Something that may have cutouts on the screen.
#[derive(Clone, Debug)]
pub struct Sighting {
    /// Columns of the screen that hold all its cutouts.
    pub columns: Range<u32>,
    /// At least the precedence of any of their pixels.
    pub inverse_depth: f64,
    pub(super) subject: Subject,
}

#[derive(Clone, Copy, Debug)]
pub(super) enum Subject {
    Splat(u32),
    Sprite(u32),
    /// The rain or snow of one cell.
    Drops(IVec2),
}

impl Sighting {
    /// Everything that `camera` may see. `surfaces` must be up to date with the scene.
    pub fn all<'a>(
        scene: &'a Scene,
        surfaces: &'a Surfaces,
        camera: &'a Camera,
    ) -> impl Iterator<Item = Self> {
        Self::in_groups(scene, surfaces, camera, |_| true)
    }

    /// The same, less the sprites of some groups that are not `wanted`.
    pub fn in_groups<'a>(
        scene: &'a Scene,
        surfaces: &'a Surfaces,
        camera: &'a Camera,
        wanted: impl Fn(&SpriteGroup) -> bool,
    ) -> impl Iterator<Item = Self> {
        let subjects = circles(scene, surfaces, camera, wanted);
        subjects.filter_map(|(subject, circle)| Self::of(subject, circle.seen_by(camera)?, camera))
    }

    /// Heights that hold all its cutouts between them. `scene` is the one that it was sighted in.
    #[inline]
    pub fn heights(&self, scene: &Scene) -> [f64; 2] {
        match self.subject {
            Subject::Sprite(index) => scene.sprite_extent(index as usize).heights,
            Subject::Splat(_) | Subject::Drops(_) => [f64::NEG_INFINITY, f64::INFINITY],
        }
    }

    /// Whether it may be in front of the walls of `outlook`, which is that of the same camera.
    #[inline]
    pub(super) fn is_within(&self, outlook: &Outlook) -> bool {
        let Camera { centre, focal, .. } = outlook.camera;
        let columns = [self.columns.start, self.columns.end];
        outlook
            .reaches(columns.map(|x| (f64::from(x) - centre.x) / focal), self.inverse_depth.recip())
    }

    /// `circle` is relative to the eye.
    #[inline]
    pub(super) fn of(subject: Subject, circle: Circle, camera: &Camera) -> Option<Self> {
        let (Circle { centre: seen, radius }, width) = (circle, camera.size.width());
        let near = seen.y - radius;
        if near < 1.0 {
            return Some(Self { columns: 0..width, inverse_depth: f64::INFINITY, subject });
        }
        let (inverse_depth, slant) = (near.recip(), seen.x / seen.y);
        let middle = camera.centre.x + slant * camera.focal;
        let spread = radius * (1.0 + slant.abs()) * inverse_depth * camera.focal + SPARE_COLUMNS;
        let columns = (middle - spread) as u32..((middle + spread) as u32).min(width);
        let inverse_depth = inverse_depth * SPARE_INVERSE_DEPTH;
        (!columns.is_empty()).then_some(Self { columns, inverse_depth, subject })
    }
}

/// Everything that can be sighted, in the order of sighting.
#[inline]
pub(super) fn circles<'a>(
    scene: &'a Scene,
    surfaces: &'a Surfaces,
    camera: &'a Camera,
    wanted: impl Fn(&SpriteGroup) -> bool,
) -> impl Iterator<Item = (Subject, Circle)> {
    let splats = (0..)
        .zip(scene.splats)
        .map(|(index, splat)| (Subject::Splat(index), splat::circle(scene, surfaces, splat)));
    let is_in_view = move |group: &SpriteGroup| {
        let (low, high) = (group.low.truncate(), group.high.truncate());
        let circle = Circle { centre: low.midpoint(high), radius: low.distance(high) / 2.0 };
        circle.seen_by(camera).is_some() && wanted(group)
    };
    let sprites = (scene.sprites_where(is_in_view))
        .map(|(index, _)| (Subject::Sprite(index as u32), scene.sprite_extent(index).circle));
    let drops =
        weather::circles(scene, camera).map(|(cell, circle)| (Subject::Drops(cell), circle));
    splats.chain(sprites).chain(drops)
}

impl Circle {
    /// The same circle relative to the eye, unless it is beside the picture or behind it.
    #[inline]
    pub(super) fn seen_by(self, camera: &Camera) -> Option<Self> {
        let (centre, radius) = (camera.relative(self.centre), self.radius);
        let edge = f64::from(camera.size.width()) / 2.0 + SPARE_COLUMNS;
        let is_outside = (centre.x.abs() - radius) * camera.focal > (centre.y + radius) * edge;
        (!is_outside).then_some(Self { centre, radius })
    }
}

#[cfg(test)]
mod tests {
    use glam::{DVec2, DVec3};
    use proptest::prelude::*;
    use proptest::test_runner::{Config, RngSeed, TestRunner};

    use super::*;
    use crate::load::MapBuilder;
    use crate::math::Angle;
    use crate::render::{Cutouts, Sprite, SpriteFlags, SpriteShape, View};

    #[test]
    fn every_cutout_of_a_sprite_is_within_its_sighting() {
        let (assets, level) = MapBuilder::room(4096).build();
        let camera = Camera::new(&View::new(DVec3::Z * 41.0, 0.0));
        let mut surfaces = Surfaces::default();
        surfaces.update(&Scene::new(&level, &assets), &camera);
        let shapes = [SpriteShape::Upright, SpriteShape::Paper, SpriteShape::Floor];
        let looks = (0..3_usize, any::<u16>(), any::<Option<u32>>(), 0.2..4.0, 0.0..3.0);
        let cases =
            ([-100.0..900.0, -900.0..900.0, -20.0..90.0], [-40.0..40.0, -40.0..40.0], looks);

        let config = Config { cases: 2000, rng_seed: RngSeed::Fixed(1), ..Config::default() };
        let outcome = TestRunner::new(config).run(&cases, |(place, offset, look)| {
            let (shape, flags, roll, scale, shadow) = look;
            let tree = assets.sprite_or_stand_in("TREE");
            let mut sprite = Sprite::new(place.into(), MapBuilder::ROOM, tree, 0);
            (sprite.shape, sprite.flags) = (shapes[shape], SpriteFlags::from_bits_truncate(flags));
            (sprite.roll, sprite.offset) = (Angle::from_raw(roll.unwrap_or(0)), offset.into());
            (sprite.scale, sprite.shadow_scale) = (DVec2::splat(scale), shadow);
            let scene = Scene { sprites: &[sprite], ..Scene::new(&level, &assets) };

            let mut cutouts = Cutouts::default();
            let regardless =
                Sighting { columns: 0..0, inverse_depth: 0.0, subject: Subject::Sprite(0) };
            cutouts.place_only(&scene, &surfaces, &camera, [regardless].into_iter());
            let sighting = Sighting::all(&scene, &surfaces, &camera).next();

            // A sheet that passes beside the eye is given the whole screen, even if it is off it.
            for cutout in cutouts.iter().filter(|it| it.columns != (0..camera.size.width())) {
                let Sighting { columns, inverse_depth, .. } =
                    sighting.as_ref().expect("it is sighted");
                prop_assert!(columns.start <= cutout.columns.start);
                prop_assert!(columns.end >= cutout.columns.end);
                if sprite.shape == SpriteShape::Upright {
                    let lowest = f64::from(cutout.rows.end - 1);
                    prop_assert!(cutout.precedence.at(0.0, lowest) <= *inverse_depth);
                }
            }
            Ok(())
        });
        outcome.unwrap();
    }
}
