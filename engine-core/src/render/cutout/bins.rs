//! Sighting a view's sprites for one part of the screen at a time, passing over whole groups.

use std::ops::Range;

use glam::DVec2;

use super::sighting::{self, SPARE_COLUMNS, SPARE_INVERSE_DEPTH, Subject};
use super::{Circle, Sighting};
use crate::render::{Camera, Scene, Surfaces};

/// Objects that are neighbours in a scene's list tend to be neighbours on the map.
const GROUP: usize = 32;

/// The sprites, splats and drops that are in front of one camera.
#[derive(Debug, Default)]
pub struct SpriteBins {
    camera: Option<Camera>,
    /// Each with its circle, relative to the eye.
    members: Vec<(Subject, Circle)>,
    /// A box round each [`GROUP`] of them.
    groups: Vec<[DVec2; 2]>,
}

impl SpriteBins {
    /// Empties the bins, and keeps their memory.
    pub fn clear(&mut self) {
        self.camera = None;
    }

    /// Looks through `camera`, unless it was the last to look since [`SpriteBins::clear`]. `surfaces`
    /// must be up to date with the scene.
    pub fn gather(&mut self, scene: &Scene, surfaces: &Surfaces, camera: &Camera) {
        if self.camera.replace(*camera).as_ref() == Some(camera) {
            return;
        }
        self.members.clear();
        sighting::circles(scene, surfaces, camera, |_| true).for_each(|(subject, circle)| {
            if let Some(circle) = circle.seen_by(camera) {
                self.members.push((subject, circle));
            }
        });
        self.groups.clear();
        self.groups.extend(self.members.chunks(GROUP).map(|group| {
            let boxes = group.iter().map(|(_, circle)| circle.bounds());
            let nothing = [DVec2::INFINITY, DVec2::NEG_INFINITY];
            boxes.fold(nothing, |[low, high], next| [low.min(next[0]), high.max(next[1])])
        }));
    }

    /// At least those that may show in `columns` with `inverse_depth` or more, in the order of sighting.
    pub fn within(
        &self,
        columns: Range<u32>,
        inverse_depth: f64,
    ) -> impl Iterator<Item = Sighting> {
        self.camera.iter().flat_map(move |camera| {
            let edges =
                [f64::from(columns.start) - SPARE_COLUMNS, f64::from(columns.end) + SPARE_COLUMNS];
            let [left, right] = edges.map(|column| (column - camera.centre.x) / camera.focal);
            let may_show = move |[low, high]: [DVec2; 2]| {
                let is_beside = high.x < (left * low.y).min(left * high.y)
                    || low.x > (right * low.y).max(right * high.y);
                low.y < 1.0 || !(low.y * inverse_depth > SPARE_INVERSE_DEPTH || is_beside)
            };
            let groups = self.members.chunks(GROUP).zip(&self.groups);
            groups
                .filter(move |&(_, &bounds)| may_show(bounds))
                .flat_map(|(members, _)| members)
                .filter(move |(_, circle)| may_show(circle.bounds()))
                .filter_map(|&(subject, circle)| Sighting::of(subject, circle, camera))
        })
    }
}

impl Circle {
    #[inline]
    fn bounds(self) -> [DVec2; 2] {
        [self.centre - self.radius, self.centre + self.radius]
    }
}

#[cfg(test)]
mod tests {
    use glam::DVec3;
    use proptest::prelude::*;
    use proptest::test_runner::{Config, RngSeed, TestRunner};

    use super::*;
    use crate::load::MapBuilder;
    use crate::render::{Cutouts, Outlook, Sprite, View};

    #[test]
    fn a_part_of_the_screen_gets_every_sprite_that_shows_in_it() {
        let (assets, level) = MapBuilder::room(4096).build();
        let camera = Camera::new(&View::new(DVec3::Z * 41.0, 0.0));
        let mut surfaces = Surfaces::default();
        surfaces.update(&Scene::new(&level, &assets), &camera);
        let steps = prop::collection::vec([-90.0..90.0, -90.0..90.0], 1..150);
        let cases = (steps, 0..camera.size.width(), 1..200_u32, 0.0..0.01);

        let config = Config { rng_seed: RngSeed::Fixed(1), ..Config::default() };
        let outcome = TestRunner::new(config).run(&cases, |(steps, left, width, inverse_depth)| {
            let mut place = DVec3::X * 300.0;
            let sprites = Vec::from_iter(steps.into_iter().map(|[x, y]| {
                place += DVec3::new(x, y, 0.0);
                Sprite::new(place, MapBuilder::ROOM, assets.sprite_or_stand_in("TREE"), 0)
            }));
            let scene = Scene { sprites: &sprites, ..Scene::new(&level, &assets) };
            let showing = |cutouts: &Cutouts| {
                let cutouts = cutouts.iter().filter(|cutout| {
                    let Range { start, end } = cutout.columns;
                    start < left + width && left < end && cutout.inverse_depth.base >= inverse_depth
                });
                Vec::from_iter(cutouts.map(|cutout| cutout.sprite))
            };

            let (mut bins, mut all, mut some) = <(SpriteBins, Cutouts, Cutouts)>::default();
            bins.gather(&scene, &surfaces, &camera);
            all.place(&scene, &surfaces, &Outlook::open(&camera));
            some.place_only(
                &scene,
                &surfaces,
                &camera,
                bins.within(left..left + width, inverse_depth),
            );

            prop_assert_eq!(showing(&some), showing(&all));
            Ok(())
        });
        outcome.unwrap();
    }
}
