//! The automatic rig's soft light: what each surface sees of the open air and of its neighbours.
//!
//! It changes slowly, so it is measured on a grid that is coarser than the luxels.

use std::f32::consts::PI;

use glam::{Vec2, Vec3A};
use rayon::prelude::*;

use super::samples::{self, SampleGrid, Sampled};
use crate::lightmap::blocker::{Blocker, Kinds};
use crate::lightmap::layout::Tile;
use crate::lightmap::rig::{Daylight, Sun};
use crate::lightmap::sight::Observers;
use crate::lightmap::survey::{Chart, Survey, luminance};

const RAYS: u16 = 20;
/// Whatever is further away than this many units is as good as open air.
const REACH: f32 = 640.0;
/// The grid has a sample for this many luxels each way, within these limits in map units.
const LUXELS_PER_STEP: f32 = 4.0;
const STEPS: [f32; 2] = [48.0, 256.0];
/// Beside the open air, a black wall is this bright, and a white one in the shade this much more.
const LEAST_RADIANCE: f32 = 0.4;
const BOUNCE: f32 = 0.5;

/// The soft light on one tile.
pub struct Ambient {
    pub light: Sampled<Vec3A>,
    pub readings: Vec<Reading>,
}

/// All the light at one sample, the sun's included.
pub struct Reading {
    pub index: usize,
    pub point: Vec3A,
    pub light: Vec3A,
}

pub struct AmbientBaker<'a> {
    survey: &'a Survey,
    daylight: Daylight,
    /// What each blocker throws back, where the open air is 1.
    radiances: Vec<Vec3A>,
    /// How much brighter the open air is in each direction: above, and on the sun's side.
    glow: Vec3A,
}

impl<'a> AmbientBaker<'a> {
    pub fn new(survey: &'a Survey, daylight: Daylight, bounce_scale: f32) -> Self {
        let radiance = |blocker: &Blocker| {
            let material = blocker.texture.and_then(|id| survey.materials.get(&id));
            let albedo = material.map_or(Vec3A::splat(0.4), |it| it.albedo);
            // All of a strong colour would stain whatever is near it.
            let albedo = albedo.lerp(Vec3A::splat(luminance(albedo)), 0.4);
            let sun = sun_on(survey, &daylight.sun, blocker) / daylight.dome.intensity;
            LEAST_RADIANCE + albedo * (1.0 + sun) * BOUNCE * bounce_scale
        };
        let radiances = survey.tracer.blockers.par_iter().map(radiance).collect();
        let sunwards = daylight.sun.towards.with_z(0.0).normalize_or_zero();
        Self { survey, daylight, radiances, glow: sunwards * 0.1 + Vec3A::Z * 0.06 }
    }

    /// The way that most of it comes from, on a surface with this normal.
    pub fn direction(&self, normal: Vec3A) -> Vec3A {
        (normal + 6.0 * self.glow).normalize_or(normal)
    }

    /// `spacing` is that of the tile's luxels.
    pub fn measure(&self, chart: &Chart, tile: &Tile, spacing: f32) -> Ambient {
        let step = (LUXELS_PER_STEP * spacing).clamp(STEPS[0], STEPS[1]);
        let [low, high] = [tile.first, tile.first + tile.extents.as_ivec2() - 1]
            .map(|it| it.as_vec2() * spacing / step);
        let grid = SampleGrid {
            first: low.floor() * step,
            step,
            size: (high.ceil() - low.floor()).as_uvec2() + 1,
        };
        let (mut light, mut readings) = (Sampled::new(grid), Vec::new());
        let (Daylight { sun, dome, .. }, directions) =
            (self.daylight, hemisphere(chart.axes.normal));
        let sunlight = sun.colour * sun_strength(&sun, chart);

        for packet in samples::find(&self.survey.tracer, chart, grid, 1.5 * step) {
            let mut observers = Observers::new(&self.survey.tracer, &packet.points, Kinds::HULL);
            let mut sums = vec![Vec3A::ZERO; packet.points.len()];
            directions
                .iter()
                .for_each(|&direction| self.look(&mut observers, direction, &mut sums));
            let sunny =
                (sunlight != Vec3A::ZERO).then(|| observers.see_sky(sun.towards, chart.outdoors));
            for (ray, (&index, &point)) in packet.indices.iter().zip(&packet.points).enumerate() {
                let soft = sums[ray] / f32::from(RAYS) * dome.colour * dome.intensity;
                light.values[index] = Some(soft);
                let direct = sunlight * sunny.as_ref().map_or(0.0, |it| it[ray]);
                readings.push(Reading { index, point, light: soft + direct });
            }
        }
        Ambient { light, readings }
    }

    /// Adds to `sums` what each observer sees in a direction.
    fn look(&self, observers: &mut Observers, direction: Vec3A, sums: &mut [Vec3A]) {
        let (tracer, open) = (&self.survey.tracer, Vec3A::splat(1.0 + self.glow.dot(direction)));
        observers.rays.aim_along(direction * REACH);
        tracer.trace(&mut observers.rays, Kinds::HULL);
        for (ray, sum) in sums.iter_mut().enumerate() {
            // A point that sees the back of something is buried, and must not darken its neighbours.
            let met = tracer.met_by(&observers.rays, ray);
            let met =
                met.filter(|(it, _)| it.kind == Kinds::SOLID && it.normal().dot(direction) < 0.0);
            *sum += open
                * met.map_or(Vec3A::ONE, |(blocker, share)| {
                    self.radiances[blocker.number as usize].lerp(Vec3A::ONE, share * share)
                });
        }
    }
}

/// How strongly a sun that nothing hides shines on a chart.
pub fn sun_strength(sun: &Sun, chart: &Chart) -> f32 {
    /// The share of sunlight that comes through a leaf.
    const TRANSLUCENCY: f32 = 0.7;

    let slant = chart.axes.normal.dot(sun.towards);
    let slant = if chart.is_thin { slant.max(-slant * TRANSLUCENCY) } else { slant.max(0.0) };
    // It fades out as it grazes, so that a curved wall has no hard edge.
    sun.intensity * (1.0 - sun.angle_scale + sun.angle_scale * slant) * (4.0 * slant).min(1.0)
}

/// The mean sunlight on a blocker, by a few points of it.
fn sun_on(survey: &Survey, sun: &Sun, blocker: &Blocker) -> Vec3A {
    let slant = blocker.normal().dot(sun.towards);
    if slant <= 0.0 || sun.intensity == 0.0 || blocker.kind != Kinds::SOLID {
        return Vec3A::ZERO;
    }
    let middle = blocker.corners.iter().sum::<Vec3A>() / 4.0;
    let points = blocker.corners.map(|corner| corner.midpoint(middle) + blocker.normal());
    let shares = Observers::new(&survey.tracer, &points, Kinds::HULL).see_sky(sun.towards, false);
    sun.colour * sun.intensity * slant * shares[..4].iter().sum::<f32>() / 4.0
}

/// Directions in front of a surface, which are densest where light counts most.
fn hemisphere(normal: Vec3A) -> [Vec3A; RAYS as usize] {
    let across = normal.cross(Vec3A::Z).normalize_or(Vec3A::X);
    let (up, golden_angle) = (across.cross(normal), PI * (3.0 - 5_f32.sqrt()));
    std::array::from_fn(|index| {
        let share = (index as f32 + 0.5) / f32::from(RAYS);
        let turn = Vec2::from_angle(golden_angle * index as f32) * share.sqrt();
        across * turn.x + up * turn.y + normal * (1.0 - share).sqrt()
    })
}
