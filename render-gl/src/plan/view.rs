//! A camera as shaders read it.

use bytemuck::{Pod, Zeroable};
use engine_core::render::{Field, Ripple, Scene, Sky, VOID};
use glam::{DVec3, IVec2, UVec2, Vec2, Vec3};

use crate::camera::PitchedCamera;
use crate::geometry::Rect;
use crate::indexed::IndexedStore;

/// The line that a view looks out of is itself behind its clip plane, by this many map units.
const CLIP_MARGIN: f64 = 1.0 / 32.0;
const WIRE_COLOUR: [u8; 3] = [255; 3];

#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub struct ViewRecord {
    eye: Vec3,
    focal: f32,
    forward: Vec2,
    centre: Vec2,
    /// The cosine and sine of a true pitch.
    pitch: Vec2,
    size: Vec2,
    /// Nothing is drawn where the product of this with an offset from the eye is negative.
    clip_plane: [f32; 4],
    /// The corners of the pixels that have lists of layers.
    layer_rect: [UVec2; 2],
    /// The sky's texture slot.
    sky: u32,
    /// In turns.
    sky_heading: f32,
    /// The sky's row at the horizon, and its rows for each unit of rise.
    sky_horizon: f32,
    sky_scale: f32,
    /// How many rows lower the horizon is than that of flats.
    flat_shift: f32,
    /// In tics, within one period of the ripples.
    time: f32,
    pub void_colour: [u8; 4],
    wire_colour: [u8; 4],
    /// The table row of the palette flash.
    palette: u32,
    /// The number of the first sprite quad that is a layer.
    first_sprite_layer: u32,
    roll: IVec2,
    /// Uniforms start at multiples of 256 bytes.
    padding: [u32; 32],
}

impl ViewRecord {
    pub fn new(
        scene: &Scene,
        store: &mut IndexedStore,
        pitched: &PitchedCamera,
        first_sprite_layer: u32,
    ) -> Self {
        let (camera, colours) = (&pitched.level, scene.colours());
        let (_, sky_top, sky_step) = Sky::new(scene, camera).column(camera.centre.x);
        let clip = camera.threshold.unwrap_or(Field { slope: DVec3::ZERO, base: 1.0 });
        Self {
            eye: camera.eye.as_vec3(),
            focal: camera.focal as f32,
            forward: camera.forward.as_vec2(),
            centre: camera.centre.as_vec2(),
            pitch: pitched.pitch.as_vec2(),
            size: Rect::of(camera.size).max.as_vec2(),
            clip_plane: clip.slope.extend(clip.at(camera.eye) - CLIP_MARGIN).as_vec4().into(),
            sky: store.texture(scene, scene.level.sky).number,
            sky_heading: (camera.forward.to_angle() / std::f64::consts::TAU) as f32,
            sky_horizon: (sky_top + sky_step * camera.centre.y) as f32,
            sky_scale: (sky_step * camera.focal) as f32,
            flat_shift: (camera.centre.y - camera.for_flats().centre.y) as f32,
            time: (scene.smooth_time() % Ripple::TURNS_PER_TIC.recip()) as f32,
            void_colour: store.nearest(colours, VOID),
            wire_colour: store.nearest(colours, WIRE_COLOUR),
            palette: store.palette(colours, scene.effects.flash),
            first_sprite_layer,
            roll: scene.effects.rolling(camera.size).turn,
            ..Self::zeroed()
        }
    }

    pub fn with_layers_in(self, rect: Rect) -> Self {
        Self { layer_rect: [rect.min, rect.max], ..self }
    }
}
