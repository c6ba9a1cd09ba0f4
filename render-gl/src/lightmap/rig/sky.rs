//! The sun and the dome of the sky.

use std::f32::consts::PI;

use glam::{Vec2, Vec3A};

use super::keys::direction;

/// Light that arrives in parallel rays from the sky.
#[derive(Clone, Copy, Debug)]
pub struct Sun {
    /// The unit vector from a surface towards it.
    pub towards: Vec3A,
    pub intensity: f32,
    pub colour: Vec3A,
    /// The share of its light that depends on the angle at which it arrives.
    pub angle_scale: f32,
}

impl Sun {
    /// The suns that make up a disc whose radius is `penumbra` degrees.
    pub fn spread(self, penumbra: f32, samples: u32) -> impl Iterator<Item = Self> {
        let golden_angle = PI * (3.0 - 5_f32.sqrt());
        let count = if penumbra > 0.0 { samples } else { 1 };
        let (across, up) = self.towards.any_orthonormal_pair();
        (0..count).map(move |index| {
            let tilt = penumbra.to_radians() * ((index as f32 + 0.5) / count as f32).sqrt();
            let turn = Vec2::from_angle(golden_angle * index as f32) * tilt.sin();
            let towards = self.towards * tilt.cos() + across * turn.x + up * turn.y;
            Self { towards, intensity: self.intensity / count as f32, ..self }
        })
    }

    /// The suns of a dome, in seven rings.
    pub fn dome(intensity: f32, colour: Vec3A) -> impl Iterator<Item = Self> {
        const RINGS: u16 = 7;
        const PER_RING: u16 = 28;

        // Quake's tool has one sun more, which shines upwards and is lost.
        let intensity = intensity / f32::from(RINGS * PER_RING + 1);
        (0..RINGS * PER_RING).map(move |index| {
            let (ring, place) = (f32::from(index / PER_RING), f32::from(index % PER_RING));
            let yaw = (place + ring / f32::from(RINGS)) * 360.0 / f32::from(PER_RING);
            Self {
                towards: -direction(yaw, -(ring + 0.5) * 11.25),
                intensity,
                colour,
                angle_scale: 0.0,
            }
        })
    }
}
