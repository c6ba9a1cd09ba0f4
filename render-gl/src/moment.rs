//! What baked lighting and shadows both work from.

use engine_core::render::{Scene, Surfaces};

use crate::lightmap::Lightmap;
use crate::mesh::Mesh;
use crate::tilt::Tilt;

/// One frame of a level, and the light that is on it.
#[derive(Clone, Copy)]
pub struct Moment<'a> {
    pub scene: &'a Scene<'a>,
    pub surfaces: &'a Surfaces,
    pub mesh: &'a Mesh,
    pub lightmap: &'a Lightmap,
    pub tilt: &'a Tilt,
    /// The seconds since the last frame, unless this one does not follow on from it.
    pub elapsed: Option<f32>,
}
