//! Sprites, shadows, splats and weather, placed on the screen.

mod bins;
mod ground;
mod sheet;
mod sighting;
mod splat;
mod sprite;
mod weather;

use std::ops::Range;

use glam::DVec2;

pub use self::bins::SpriteBins;
pub use self::sighting::Sighting;
use self::sighting::Subject;
use super::{Camera, Gradient, Outlook, Scene, Sprite, Surfaces};
use crate::graphics::{Blend, PatchId, RemapId};
use crate::level::ColormapId;

/// Which pixels a cutout has, and their colours.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Stencil {
    /// A picture, with some of its colours replaced.
    Picture(PatchId, Option<RemapId>),
    /// The outline of a picture, in one colour.
    Silhouette(PatchId, u8),
    /// A single texel of this colour.
    Solid(u8),
}

/// A flat picture that does not repeat, in one light.
///
/// It covers the pixels of its rectangle at which `u / inverse_depth` and `v / inverse_depth` are inside
/// the picture and not on a hole. A sprite that passes through several lights is several cutouts.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Cutout {
    /// The columns of its rectangle, which is on the screen and not empty.
    pub columns: Range<u32>,
    /// The rows of its rectangle.
    pub rows: Range<u32>,
    /// One over its depth.
    pub inverse_depth: Gradient,
    /// The texel column over the depth.
    pub u: Gradient,
    /// The texel row over the depth.
    pub v: Gradient,
    /// The inverse depth by which it hides and is hidden. It leans towards the eye where a sprite
    /// reaches into the ground, which therefore does not cut off its feet.
    pub precedence: Gradient,
    /// The picture.
    pub stencil: Stencil,
    /// The level's light table to use, or none for the game's own.
    pub colormap: Option<ColormapId>,
    /// The row of that table.
    pub light_row: u8,
    /// How it mixes with its background.
    pub blend: Blend,
    /// Which of the scene's sprites it shows, if any.
    pub sprite: Option<usize>,
    /// The depth and priority of what it is a piece of.
    rank: (f64, i32),
}

/// The cutouts of one view. Its memory is used again for the next.
#[derive(Debug, Default)]
pub struct Cutouts {
    placed: Vec<Cutout>,
    order: Vec<u32>,
}

impl Cutouts {
    /// Places all that the camera of `outlook` may see. `surfaces` must be up to date with the scene.
    pub fn place(&mut self, scene: &Scene, surfaces: &Surfaces, outlook: &Outlook) {
        let sightings = Sighting::all(scene, surfaces, &outlook.camera);
        self.place_only(
            scene,
            surfaces,
            &outlook.camera,
            sightings.filter(|it| it.is_within(outlook)),
        );
    }

    /// Places only some of what `camera` has sighted. They must be in the order of sighting.
    pub fn place_only(
        &mut self,
        scene: &Scene,
        surfaces: &Surfaces,
        camera: &Camera,
        sightings: impl Iterator<Item = Sighting>,
    ) {
        self.place_with_shadows_if(scene, surfaces, camera, sightings, |_| true);
    }

    /// The same, for a renderer with shadows of its own: only the sprites that are `shadowed` keep
    /// their drop shadows.
    pub fn place_with_shadows_if(
        &mut self,
        scene: &Scene,
        surfaces: &Surfaces,
        camera: &Camera,
        sightings: impl Iterator<Item = Sighting>,
        shadowed: impl Fn(&Sprite) -> bool,
    ) {
        self.placed.clear();
        let drops = weather::drops(scene);
        let mut placer = Placer { scene, surfaces, camera, placed: &mut self.placed };
        sightings.for_each(|sighting| match sighting.subject {
            Subject::Splat(index) => placer.splat(&scene.splats[index as usize]),
            Subject::Sprite(index) => {
                let sprite = &scene.sprites[index as usize];
                placer.sprite(index as usize, sprite, shadowed(sprite));
            }
            Subject::Drops(cell) => {
                drops.into_iter().for_each(|(drop, ink)| placer.column_of_drops(drop, ink, cell));
            }
        });

        self.order.clear();
        self.order.extend(0..self.placed.len() as u32);
        self.order.sort_unstable_by(|&a, &b| {
            let [first, second] = [a, b].map(|index| self.placed[index as usize].rank);
            second.0.total_cmp(&first.0).then(first.1.cmp(&second.1)).then(a.cmp(&b))
        });
    }

    /// The cutouts from far to near. At equal precedence the later is in front, of the earlier
    /// and of the level.
    pub fn iter(&self) -> impl ExactSizeIterator<Item = &Cutout> + Clone {
        self.order.iter().map(|&index| &self.placed[index as usize])
    }
}

/// A circle on the map that holds all of something, seen from above.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Circle {
    pub centre: DVec2,
    pub radius: f64,
}

struct Placer<'a> {
    scene: &'a Scene<'a>,
    surfaces: &'a Surfaces,
    camera: &'a Camera,
    placed: &'a mut Vec<Cutout>,
}

impl Placer<'_> {
    /// Adds the part of `cutout` from screen row `top` to `bottom`, if it has any.
    fn add_rows(&mut self, cutout: Cutout, top: f64, bottom: f64) {
        let rows =
            cutout.rows.start.max(top.ceil() as u32)..cutout.rows.end.min(bottom.ceil() as u32);
        if !rows.is_empty() {
            self.placed.push(Cutout { rows, ..cutout });
        }
    }
}
