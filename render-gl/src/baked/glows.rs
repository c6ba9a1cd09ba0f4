//! The lights that objects carry.

use bytemuck::{Pod, Zeroable};
use glam::{DVec3, Vec2, Vec3};

use crate::moment::Moment;
use crate::tilt::Bins;

/// Only the nearest this many are drawn.
pub const MAX_GLOWS: usize = 32;

/// A moving light as shaders read it.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub struct GlowRecord {
    position: Vec3,
    radius: f32,
    colour: Vec3,
    /// The nearness that something must pass to hide its corona.
    hidden_from: f32,
    corona_colour: Vec3,
    /// In pixels.
    corona_radius: f32,
    pixel: Vec2,
    padding: Vec2,
}

impl GlowRecord {
    /// Its light at a point that faces it.
    pub fn at(&self, point: Vec3) -> Vec3 {
        self.colour * (1.0 - point.distance(self.position) / self.radius).max(0.0).powi(2)
    }
}

/// The glows in view, which are also marked in `bins`.
pub fn gather(Moment { scene, tilt, .. }: Moment, bins: &mut Bins) -> Vec<GlowRecord> {
    /// The light at the middle of a white glow, where 1 leaves a texture as it is.
    const STRENGTH: f32 = 1.5;

    let unit = |colour: [u8; 3]| Vec3::from(colour.map(f32::from)) / 255.0;
    let mut glows = Vec::from_iter(scene.sprites.iter().filter_map(|sprite| {
        let glow = sprite.glow?;
        let offset =
            DVec3::from((tilt.level.right() * glow.offset.x, sprite.height / 2.0 + glow.offset.y));
        let position = (sprite.position + offset).as_vec3();
        let cover = tilt.cover(position, glow.radius.max(glow.corona_radius) as f32)?;
        let seen = tilt.relative(position);
        let depth = seen.z.max(1.0);
        let record = GlowRecord {
            position,
            radius: (glow.radius as f32).max(1e-3),
            colour: unit(glow.colour) * STRENGTH,
            hidden_from: (depth - 2.0 * sprite.radius as f32).max(1.0).recip(),
            corona_colour: if seen.z > 1.0 { unit(glow.corona_colour) } else { Vec3::ZERO },
            corona_radius: ((glow.corona_radius * tilt.level.focal) as f32 / depth).max(1e-3),
            pixel: tilt.pixel(seen.with_z(depth)),
            padding: Vec2::ZERO,
        };
        Some((seen.length(), cover, record))
    }));
    glows.sort_by(|a, b| a.0.total_cmp(&b.0));
    glows.truncate(MAX_GLOWS);
    for (number, &(_, cover, _)) in glows.iter().enumerate() {
        bins.mark(cover, Bins::FIRST_GLOW + number);
    }
    glows.into_iter().map(|(.., record)| record).collect()
}
