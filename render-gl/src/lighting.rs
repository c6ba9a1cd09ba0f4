//! How a scene asks for baked lighting, and the settings that go with it.

use std::sync::Arc;

use engine_core::render::Scene;

use crate::lightmap::Lightmap;

/// What to put in a [`Scene`]'s `lighting` for the hardware renderer to draw it with a lightmap.
#[derive(Clone)]
pub struct BakedLighting {
    pub(crate) lightmap: Arc<Lightmap>,
    pub(crate) settings: BakedSettings,
}

impl BakedLighting {
    /// `lightmap` must be that of the level in the scene.
    pub fn new(lightmap: Arc<Lightmap>, settings: BakedSettings) -> Self {
        Self { lightmap, settings }
    }

    pub(crate) fn of<'a>(scene: &Scene<'a>) -> Option<&'a Self> {
        scene.lighting?.downcast_ref()
    }
}

/// The console's settings for baked lighting.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct BakedSettings {
    /// Whether nearby texels are blended, and not shown as squares.
    pub filtering: bool,
    /// Multiplies the depth of bumps. Zero turns highlights off too.
    pub bumpiness: f32,
    /// Whether to leave out textures, and show only the light.
    pub only_light: bool,
    /// How objects cast shadows.
    pub shadows: ShadowSettings,
}

impl Default for BakedSettings {
    fn default() -> Self {
        Self {
            filtering: false,
            bumpiness: 1.0,
            only_light: false,
            shadows: ShadowSettings::default(),
        }
    }
}

/// The console's settings for shadows.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct ShadowSettings {
    /// Whether lamps cast shadows. If not, all fall in the default direction.
    pub from_lamps: bool,
    /// The seconds that a shadow takes to swing from one light to the next.
    pub swing_time: f32,
    /// Multiplies the steepness of shadows, which makes them shorter.
    pub shortening: f32,
    /// The least brightness at which a lamp casts, where 1 leaves a texture as it is.
    pub least_brightness: f32,
    /// Whether to draw a line from each caster's light to its feet.
    pub debug: bool,
    /// The most casters that have a silhouette. Those smaller on the screen have a blob.
    pub most_silhouettes: usize,
}

impl Default for ShadowSettings {
    fn default() -> Self {
        Self {
            from_lamps: true,
            swing_time: 0.5,
            shortening: 2.0,
            least_brightness: 0.3,
            debug: false,
            most_silhouettes: 32,
        }
    }
}
