//! What baked lighting and shadows both work from.

use engine_core::render::{Scene, Surfaces};

use crate::camera::PitchedCamera;
use crate::lightmap::Lightmap;
use crate::mesh::Mesh;
use crate::visibility::Culler;

/// One frame of a level from the main camera, and the light that is on it.
#[derive(Clone, Copy)]
pub struct FrameContext<'a> {
    pub scene: &'a Scene<'a>,
    pub surfaces: &'a Surfaces,
    pub mesh: &'a Mesh,
    pub lightmap: &'a Lightmap,
    pub camera: &'a PitchedCamera,
    pub culler: &'a Culler,
    /// The seconds since the last frame, unless this one does not follow on from it.
    pub elapsed: Option<f32>,
}
