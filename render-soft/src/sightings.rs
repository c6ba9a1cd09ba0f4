//! The sprites of a view, sorted into the strips that they may show in.

use engine_core::render::{Camera, Scene, Sighting, Surfaces};

use crate::canvas::STRIP_WIDTH;

/// What one camera has sighted in the present picture. The memory is used again for the next.
#[derive(Default)]
pub struct Sightings {
    camera: Option<Camera>,
    strips: Vec<Vec<Sighting>>,
}

impl Sightings {
    pub fn start_picture(&mut self) {
        self.camera = None;
    }

    /// Looks through `camera`, unless it was the last to look at this picture.
    pub fn gather(&mut self, scene: &Scene, surfaces: &Surfaces, camera: &Camera) {
        if self.camera.replace(*camera).as_ref() == Some(camera) {
            return;
        }
        let strip_of = |column: u32| column as usize / STRIP_WIDTH;
        self.strips.resize_with(strip_of(camera.size.width()) + 1, Vec::new);
        self.strips.iter_mut().for_each(Vec::clear);
        Sighting::all(scene, surfaces, camera).for_each(|sighting| {
            let (first, last) = (sighting.columns.start, sighting.columns.end - 1);
            for strip in &mut self.strips[strip_of(first)..=strip_of(last)] {
                strip.push(sighting.clone());
            }
        });
    }

    /// Those of the strip that starts at column `left`.
    pub fn in_strip(&self, left: usize) -> &[Sighting] {
        &self.strips[left / STRIP_WIDTH]
    }
}
