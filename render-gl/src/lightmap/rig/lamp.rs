//! Lamps, and how their light falls off.

use glam::Vec3A;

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
}

/// A cone of light.
#[derive(Clone, Copy, Debug)]
pub struct Spot {
    axis: Vec3A,
    /// The cosines of the half angles at which light starts to fade, and ends.
    inner: f32,
    outer: f32,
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
    wait: f32,
    /// The share of its light that depends on the angle at which it arrives.
    pub angle_scale: f32,
    spot: Option<Spot>,
    /// Half the side of the cube over which an area light is spread.
    deviance: f32,
    samples: u32,
}

impl Lamp {
    /// `target` is where its `target` key points, and `distance_scale` is the map's `_dist`.
    pub(super) fn read(
        keys: &Keys,
        target: Option<Vec3A>,
        distance_scale: f32,
    ) -> Result<Self, BakeError> {
        let position =
            keys.point("origin")?.ok_or_else(|| keys.fault("this light has no `origin`"))?;
        let aim = target.and_then(|target| (target - position).try_normalize());
        let cosine = |degrees: f32| (degrees / 2.0).to_radians().cos();
        let cone = keys.non_zero("angle", ANY)?.unwrap_or(40.0);
        let inner = cosine(keys.non_zero("_softangle", ANY)?.unwrap_or(cone));
        Ok(Self {
            position,
            intensity: keys.non_zero("light", ANY)?.unwrap_or(300.0),
            colour: keys.tint("_color")?,
            style: keys.number("style", 0.0..=254.0)?.unwrap_or(0.0) as u8,
            falloff: match keys.number("delay", ANY)?.unwrap_or(0.0) as i32 {
                1 => Falloff::Inverse,
                2 => Falloff::InverseSquare,
                3 => Falloff::Constant,
                4 => Falloff::LocalMinimum,
                5 => Falloff::Softened,
                _ => Falloff::Linear,
            },
            wait: keys.number("wait", ANY)?.filter(|&wait| wait > 0.0).unwrap_or(1.0)
                * distance_scale,
            angle_scale: keys.number("_anglescale", 0.0..=1.0)?.unwrap_or(0.5),
            spot: aim.or(keys.direction("mangle")?).map(|axis| Spot {
                axis,
                inner,
                outer: cosine(cone),
            }),
            deviance: keys.number("_deviance", POSITIVE)?.unwrap_or(0.0),
            samples: keys.non_zero("_samples", 0.0..=MAX_SAMPLES)?.unwrap_or(16.0).ceil() as u32,
        })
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
        }
    }

    /// The share of its light that leaves in a unit direction.
    #[inline]
    pub fn cone(&self, outwards: Vec3A) -> f32 {
        self.spot.map_or(1.0, |Spot { axis, inner, outer }| {
            ((axis.dot(outwards) - outer) / (inner - outer).max(1e-6)).clamp(0.0, 1.0)
        })
    }

    /// The point lights that stand for it: itself, or many if it has an area.
    pub fn points(self) -> impl Iterator<Item = Self> {
        /// Stepping by these fills a cube more evenly than chance would.
        const STEPS: Vec3A = Vec3A::new(0.819_172_5, 0.671_043_6, 0.549_700_5);

        let count = if self.deviance > 0.0 { self.samples } else { 1 };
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
