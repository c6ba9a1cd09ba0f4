//! Suns, and the dome of the sky.

use std::f32::consts::PI;

use glam::{Vec2, Vec3A};

use super::Dirt;
use super::keys::direction;

const RINGS: u16 = 7;
const PER_RING: u16 = 28;
/// A rough dome has one in this many of its suns. It shares no factor with a ring.
const ROUGH_STEP: usize = 15;

/// Light that arrives in parallel rays from the sky.
#[derive(Clone, Copy, Debug)]
pub struct Sun {
    /// The unit vector from a surface towards it.
    pub towards: Vec3A,
    pub intensity: f32,
    pub colour: Vec3A,
    /// The share of its light that depends on the angle at which it arrives.
    pub angle_scale: f32,
    pub style: u8,
    pub dirt: Option<Dirt>,
}

/// The part of the sky that a light fills.
#[derive(Clone, Copy, Debug)]
pub enum Spread {
    /// A disc with this radius in degrees, which this many suns stand for.
    Disc(f32, u32),
    /// The half of the sky that its sun is in.
    Dome,
}

#[derive(Clone, Copy, Debug)]
pub struct SkyLight {
    pub sun: Sun,
    pub spread: Spread,
}

impl SkyLight {
    /// The suns that stand for it. If it `is_rough` they are few.
    pub fn suns(self, is_rough: bool) -> Vec<Sun> {
        match self.spread {
            Spread::Disc(radius, count) if radius > 0.0 && !is_rough => {
                self.disc(radius, count).collect()
            }
            Spread::Disc(..) => vec![self.sun],
            Spread::Dome => self.dome(if is_rough { ROUGH_STEP } else { 1 }).collect(),
        }
    }

    fn disc(self, radius: f32, count: u32) -> impl Iterator<Item = Sun> {
        let (sun, golden_angle) = (self.sun, PI * (3.0 - 5_f32.sqrt()));
        let (across, up) = sun.towards.any_orthonormal_pair();
        (0..count).map(move |index| {
            let tilt = radius.to_radians() * ((index as f32 + 0.5) / count as f32).sqrt();
            let turn = Vec2::from_angle(golden_angle * index as f32) * tilt.sin();
            let towards = sun.towards * tilt.cos() + across * turn.x + up * turn.y;
            Sun { towards, intensity: sun.intensity / count as f32, ..sun }
        })
    }

    /// The suns of a dome lie in seven rings.
    fn dome(self, step: usize) -> impl Iterator<Item = Sun> {
        let (sun, indices) = (self.sun, (0..RINGS * PER_RING).step_by(step));
        // Quake's tool has one sun more, which shines upwards and is lost.
        let kept = f32::from(RINGS * PER_RING) / f32::from(RINGS * PER_RING + 1);
        let intensity = sun.intensity * kept / indices.len() as f32;
        indices.map(move |index| {
            let (ring, place) = (f32::from(index / PER_RING), f32::from(index % PER_RING));
            let yaw = (place + ring / f32::from(RINGS)) * 360.0 / f32::from(PER_RING);
            let towards = -direction(yaw, -(ring + 0.5) * 11.25 * sun.towards.z.signum());
            Sun { towards, intensity, angle_scale: 0.0, ..sun }
        })
    }
}
