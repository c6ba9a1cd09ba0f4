//! The lights that objects carry.

use bytemuck::{Pod, Zeroable};
use engine_core::render::Sprite;
use glam::{DVec3, Vec2, Vec3, Vec3A};

use crate::context::FrameContext;
use crate::geometry::Bounds;

/// Only the nearest this many are drawn.
pub const MAX_LIGHTS: usize = 32;

/// A carried light as shaders read it.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub struct PointLight {
    position: Vec3,
    radius: f32,
    colour: Vec3,
    /// The inverse depth that something must pass to hide its corona.
    hidden_from: f32,
    corona_colour: Vec3,
    /// In pixels.
    corona_radius: f32,
    pixel: Vec2,
    padding: Vec2,
}

impl PointLight {
    /// Its light at a point that faces it.
    pub fn at(&self, point: Vec3A) -> Vec3A {
        let strength = (1.0 - point.distance(self.position()) / self.radius).max(0.0);
        Vec3A::from(self.colour) * strength * strength
    }

    pub fn radius(&self) -> f32 {
        self.radius
    }

    /// Whether it is more than a corona.
    pub fn lights_anything(&self) -> bool {
        self.radius >= 1.0
    }

    pub fn position(&self) -> Vec3A {
        self.position.into()
    }

    /// A box round all that it reaches.
    pub fn bounds(&self) -> Bounds {
        Bounds::around([self.position()]).grown(self.radius)
    }
}

/// The lights that may reach what is in view.
pub fn gather(
    FrameContext { camera, culler, lightmap, .. }: FrameContext,
    carriers: &[&Sprite],
) -> Vec<PointLight> {
    /// The light at the middle of a white glow, where 1 leaves a texture as it is.
    const STRENGTH: f32 = 1.5;

    let unit = |colour: [u8; 3]| Vec3::from(colour.map(f32::from)) / 255.0;
    let mut lights = Vec::from_iter(carriers.iter().filter_map(|sprite| {
        let mut glow =
            sprite.glow.filter(|it| !it.is_automatic || lightmap.rig.has_automatic_glows)?;
        if lightmap.survey.things.baked_parts(sprite).light {
            glow.radius = 0.0;
        }
        let offset = (camera.level.right() * glow.offset.x, sprite.height / 2.0 + glow.offset.y);
        let position = (sprite.position + DVec3::from(offset)).as_vec3a();
        let reach = Bounds::around([position]).grown(glow.radius.max(glow.corona_radius) as f32);
        let seen = camera.project(position);
        let (depth, is_ahead) = (seen.z.max(1.0), seen.z > 1.0);
        let corona_radius = (glow.corona_radius * camera.level.focal) as f32 / depth;
        culler.may_show(reach).then(|| PointLight {
            position: position.into(),
            radius: (glow.radius as f32).max(1e-3),
            colour: unit(glow.colour) * STRENGTH,
            hidden_from: (depth - 2.0 * sprite.radius as f32).max(1.0).recip(),
            corona_colour: unit(glow.corona_colour),
            corona_radius: if is_ahead { corona_radius.max(0.0) } else { 0.0 },
            pixel: seen.truncate() / depth,
            padding: Vec2::ZERO,
        })
    }));
    let distance = |light: &PointLight| light.position().distance_squared(camera.eye);
    // A corona alone is missed less than a light.
    lights.sort_by_cached_key(|light| (!light.lights_anything(), distance(light) as u64));
    lights.truncate(MAX_LIGHTS);
    lights
}
