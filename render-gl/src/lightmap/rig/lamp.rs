//! Lamps, and how their light falls off.

use engine_core::graphics::TextureId;
use glam::Vec3A;

use super::Dirt;
use super::keys::{ANY, Keys, POSITIVE};
use crate::lightmap::BakeError;

/// The distance at which the inverse falloffs give a lamp's own intensity.
const UNIT_DISTANCE: f32 = 128.0;
const MAX_SAMPLES: f32 = 1024.0;

/// The formulas that the key `delay` chooses between.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Falloff {
    Linear,
    Inverse,
    InverseSquare,
    Constant,
    /// Raises whatever it can see to its intensity.
    LocalMinimum,
    /// An inverse square that never passes its intensity.
    Softened,
    /// That of a carried light: the square of a linear one. No key chooses it.
    Fading,
}

#[derive(Clone, Copy, Debug)]
pub struct Lamp {
    pub position: Vec3A,
    /// A negative one takes light away.
    pub intensity: f32,
    pub colour: Vec3A,
    pub style: u8,
    pub falloff: Falloff,
    /// Multiplies distances.
    pub(super) wait: f32,
    /// The share of its light that depends on the angle at which it arrives.
    pub angle_scale: f32,
    /// The way that it points, if it is a spot.
    pub(super) axis: Option<Vec3A>,
    /// The cosines of the half angles at which a spot's light starts to fade, and ends.
    pub(super) cone: [f32; 2],
    /// Half the side of the cube over which an area light is spread.
    pub(super) deviance: f32,
    pub(super) samples: u32,
    pub dirt: Option<Dirt>,
    /// The texture that it stands for a part of.
    pub surface: Option<TextureId>,
    /// Whether it is as bright as the area that it stands for.
    pub(super) goes_by_area: bool,
    /// The portal that it is seen through, if it is the image of a lamp on the other side.
    pub passage: Option<u32>,
    /// Its place among the lamps that the mapper put down one by one.
    pub number: Option<u32>,
}

impl Lamp {
    /// `target` is where its `target` key points, and `distance_scale` is the map's `_dist`.
    pub(super) fn read(
        keys: &Keys,
        position: Vec3A,
        target: Option<Vec3A>,
        distance_scale: f32,
    ) -> Result<Self, BakeError> {
        let aim = target.and_then(|target| (target - position).try_normalize());
        let outer = keys.non_zero("angle", ANY)?.unwrap_or(40.0);
        let inner = keys.non_zero("_softangle", ANY)?.unwrap_or(outer);
        let intensity = keys.non_zero("light", ANY)?.unwrap_or(300.0);
        let falloff = match keys.number("delay", ANY)?.unwrap_or(0.0) as i32 {
            1 => Falloff::Inverse,
            2 => Falloff::InverseSquare,
            3 => Falloff::Constant,
            4 => Falloff::LocalMinimum,
            5 => Falloff::Softened,
            _ => Falloff::Linear,
        };
        let reach = keys.non_zero("_falloff", POSITIVE)?.filter(|_| falloff == Falloff::Linear);
        let wait = keys.number("wait", ANY)?.filter(|&wait| wait > 0.0).unwrap_or(1.0);
        Ok(Self {
            style: keys.number("style", 0.0..=254.0)?.unwrap_or(0.0) as u8,
            falloff,
            wait: reach.map_or(wait * distance_scale, |reach| intensity.abs() / reach),
            angle_scale: keys.number("_anglescale", 0.0..=1.0)?.unwrap_or(0.5),
            axis: aim.or(keys.direction("mangle")?),
            cone: [inner, outer].map(|degrees| (degrees / 2.0).to_radians().cos()),
            deviance: keys.number("_deviance", POSITIVE)?.unwrap_or(0.0),
            samples: keys.non_zero("_samples", 0.0..=MAX_SAMPLES)?.unwrap_or(16.0).ceil() as u32,
            ..Self::fading(position, intensity, keys.tint("_color")?, 1.0)
        })
    }

    /// A plain lamp whose light fades smoothly to nothing at `reach`.
    pub(super) fn fading(position: Vec3A, intensity: f32, colour: Vec3A, reach: f32) -> Self {
        Self {
            position,
            intensity,
            colour,
            style: 0,
            falloff: Falloff::Fading,
            wait: intensity / reach,
            angle_scale: 0.5,
            axis: None,
            cone: [-1.0; 2],
            deviance: 0.0,
            samples: 1,
            dirt: None,
            surface: None,
            goes_by_area: false,
            passage: None,
            number: None,
        }
    }

    /// The same lamp with a `share` of its light, and all of its reach.
    pub(super) fn dimmed(self, share: f32) -> Self {
        let wait = if self.falloff == Falloff::Linear { self.wait * share } else { self.wait };
        Self { intensity: self.intensity * share, wait, ..self }
    }

    /// Whether it is an ordinary lamp, which adds to other light.
    pub fn adds(&self) -> bool {
        self.intensity > 0.0 && self.falloff != Falloff::LocalMinimum
    }

    /// The distance past which it gives nothing, which may be infinite.
    pub fn reach(&self) -> f32 {
        match self.falloff {
            Falloff::Linear | Falloff::Fading => {
                self.intensity.abs() / self.wait + 2.0 * self.deviance
            }
            _ => f32::INFINITY,
        }
    }

    /// Its light at a distance, before the angle and the cone are applied.
    #[inline]
    pub fn strength(&self, distance: f32) -> f32 {
        let (intensity, x) = (self.intensity, (distance * self.wait).max(1e-3));
        match self.falloff {
            Falloff::Linear => (intensity.abs() - x).max(0.0).copysign(intensity),
            Falloff::Inverse => intensity * UNIT_DISTANCE / x,
            Falloff::InverseSquare => intensity * (UNIT_DISTANCE / x).powi(2),
            Falloff::Constant | Falloff::LocalMinimum => intensity,
            Falloff::Softened => intensity * (UNIT_DISTANCE / (x + UNIT_DISTANCE)).powi(2),
            Falloff::Fading => (intensity - x).max(0.0).powi(2) / intensity,
        }
    }

    /// The share of its light that leaves in a unit direction.
    #[inline]
    pub fn cone(&self, outwards: Vec3A) -> f32 {
        let [inner, outer] = self.cone;
        self.axis.map_or(1.0, |axis| {
            ((axis.dot(outwards) - outer) / (inner - outer).max(1e-6)).clamp(0.0, 1.0)
        })
    }

    pub fn point_count(&self) -> u32 {
        if self.deviance > 0.0 { self.samples } else { 1 }
    }

    /// The point lights that stand for it: itself, or many if it has an area.
    pub fn points(self) -> impl Iterator<Item = Self> {
        /// Stepping by these fills a cube more evenly than chance would.
        const STEPS: Vec3A = Vec3A::new(0.819_172_5, 0.671_043_6, 0.549_700_5);

        let count = self.point_count();
        // A linear lamp's intensity is also its reach, so each copy keeps all of it.
        let is_shared = !matches!(self.falloff, Falloff::Linear | Falloff::LocalMinimum);
        let shares = if is_shared { count as f32 } else { 1.0 };
        (0..count).map(move |index| {
            let offset = 2.0 * (STEPS * index as f32 + 0.5).fract() - 1.0;
            let position = self.position + offset * self.deviance;
            Self { position, intensity: self.intensity / shares, ..self }
        })
    }
}
