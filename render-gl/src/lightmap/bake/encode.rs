//! From the light at a tile's samples to the bytes of its luxels.

use engine_core::lit2::{Lit2, Luxel};
use glam::{Mat3A, Vec3A};

use super::layers::Light;
use super::samples::SampleGrid;
use crate::lightmap::rig::{Rig, Sampling};

/// The stored direction of light that comes from nowhere in particular.
pub const STRAIGHT_ON: [u8; 3] = [128, 128, 255];

/// A direction of no length, which draws as straight on. The automatic rig gives it to its first
/// luxel, since a `.lit2` has nowhere else to say that it is to fade as sector light does.
pub const AUTOMATIC_MARK: [u8; 3] = [128; 3];

pub fn is_marked_automatic(lit2: &Lit2) -> bool {
    lit2.points().first().is_some_and(|luxel| luxel.lux == AUTOMATIC_MARK)
}

/// Luxels that do not show take the mean of those that do, for whatever strays onto them.
pub fn encode(rig: &Rig, to_lux: Mat3A, lights: &[Option<Light>]) -> Vec<Luxel> {
    let shown = || lights.iter().flatten();
    let rgb = shown().map(|light| light.rgb).sum::<Vec3A>() / shown().count().max(1) as f32;
    let bytes = |vector: Vec3A| vector.as_u8vec3().to_array();
    let luxel = |light: Light| {
        let mut rgb = light.rgb * rig.range;
        if rig.sampling.gamma != 1.0 {
            rgb = 255.0 * (rgb / 255.0).powf(rig.sampling.gamma.recip());
        }
        let lux = (to_lux * light.direction).try_normalize();
        // Rounding must not cost a whole step when the result is truncated.
        let rgb = rgb * (255.0 / rgb.max_element()).min(1.0) + 1e-3;
        Luxel { rgb: bytes(rgb), lux: lux.map_or(STRAIGHT_ON, |unit| bytes(128.0 * (unit + 1.0))) }
    };
    let spare = luxel(Light { rgb, ..Light::default() });
    lights.iter().map(|light| light.map_or(spare, luxel)).collect()
}

/// One luxel: the mean of its samples, after each has been blurred with its neighbours.
pub fn filter(
    Sampling { extra, soft, .. }: Sampling,
    luxels: SampleGrid,
    samples: SampleGrid,
    index: usize,
    sample: impl Fn(usize) -> Option<Light>,
) -> Light {
    let (left, top) = (index as u32 % luxels.size.x * extra, index as u32 / luxels.size.x * extra);
    let width = extra + 2 * soft;
    // How many of the luxel's samples a tap is within the blur of.
    let weight = |tap: u32| (tap + 1).min(width - tap).min(extra).min(2 * soft + 1) as f32;
    let (mut sum, mut total) = (Light::default(), 0.0);
    for y in 0..width {
        for x in 0..width {
            if let Some(light) = sample(((top + y) * samples.size.x + left + x) as usize) {
                let weight = weight(x) * weight(y);
                sum.rgb += light.rgb.max(Vec3A::ZERO) * weight;
                sum.direction += light.direction * weight;
                total += weight;
            }
        }
    }
    Light { rgb: sum.rgb / total.max(1.0), ..sum }
}
