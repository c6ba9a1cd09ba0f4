//! Where a point of the level is in the picture, for marks that are drawn over it.

use engine_core::render::{Camera, View};
use glam::{DVec2, DVec3};

pub struct Projection {
    camera: Camera,
    /// The turn that undoes the view's pitch.
    levelling: DVec2,
}

impl Projection {
    /// A view that `is_pitched` turns to look up and down, as it does in baked lighting. Any other
    /// slides the picture.
    pub fn new(view: &View, is_pitched: bool) -> Self {
        let camera = Camera::new(&if is_pitched { view.with_pitch(0.0) } else { *view });
        let pitch = if is_pitched { view.pitch } else { 0.0 };
        Self { camera, levelling: DVec2::from_angle(-pitch.to_radians()) }
    }

    /// How far a point is to the right of the eye, below it, and in front of it.
    pub fn relative(&self, point: DVec3) -> DVec3 {
        let flat = self.camera.relative(point.truncate());
        let DVec2 { x: depth, y: up } =
            self.levelling.rotate(DVec2::new(flat.y, point.z - self.camera.eye.z));
        DVec3::new(flat.x, -up, depth)
    }

    /// The pixel of such a point, which must be in front.
    pub fn pixel(&self, relative: DVec3) -> DVec2 {
        self.camera.centre + relative.truncate() * self.camera.focal / relative.z
    }
}
