//! The light in mid-air, for objects. It is worked out from the rig, so no file has to hold it.

use glam::{Vec2, Vec3A};
use smallvec::SmallVec;

use super::Lightmap;
use super::blocker::Kinds;
use super::rays::{Hit, Rays};
use super::rig::{Daylight, Falloff, Lamp, SkyLight, Spread, glow_share};
use super::sight::Observers;
use crate::geometry::Bounds;

/// A probe is the mean of this many points, which lie within a disc of this radius and this far
/// above and below it. So a shadow's edge takes the whole disc to cross.
const POINTS: usize = 16;
const RADIUS: f32 = 48.0;
const HALF_HEIGHT: f32 = 12.0;
/// The share of a dome's light that falls on something upright.
const UPRIGHT: f32 = 0.8;
/// Objects show this share of the automatic rig's sun and shade. More would turn gold to olive.
const DAYLIGHT_CONTRAST: f32 = 0.6;

/// Some light, where 1 leaves a picture as it is.
#[derive(Clone, Copy, Debug, Default)]
pub struct Irradiance {
    pub colour: Vec3A,
    /// The sum of the unit vectors towards its sources, each times its share of `colour`'s most.
    pub direction: Vec3A,
}

impl Irradiance {
    pub fn add(&mut self, colour: Vec3A, towards: Vec3A) {
        self.colour += colour;
        self.direction += towards * colour.max_element().max(0.0);
    }

    pub fn lerp(self, other: Self, share: f32) -> Self {
        Self {
            colour: self.colour.lerp(other.colour, share),
            direction: self.direction.lerp(other.direction, share),
        }
    }
}

/// The light round a point.
#[derive(Clone, Debug, Default)]
pub struct Probe {
    /// What the automatic rig multiplies sector light by.
    pub daylight: Irradiance,
    /// All other light, by its style.
    pub styles: SmallVec<[(u8, Irradiance); 1]>,
}

impl Probe {
    fn of_style(&mut self, style: u8) -> &mut Irradiance {
        let index = self.styles.iter().position(|it| it.0 == style).unwrap_or_else(|| {
            self.styles.push((style, Irradiance::default()));
            self.styles.len() - 1
        });
        &mut self.styles[index].1
    }
}

impl Lightmap {
    /// Measures the light round `middle`, which only blockers of these `kinds` can hide.
    pub(crate) fn probe(&self, middle: Vec3A, kinds: Kinds) -> Probe {
        let (rig, points, mut probe) = (&self.rig, self.points_round(middle), Probe::default());
        let mut observers = Observers::new(&self.survey.tracer, &points, kinds);
        if let Some(daylight) = rig.daylight {
            probe.daylight = self.daylight_on(&mut observers, daylight);
        }
        for light in rig.sky.iter().filter(|_| self.survey.has_sky) {
            let (share, towards) = self.share_of_sky(&mut observers, light);
            let colour = rig.on_screen(light.sun.colour * light.sun.intensity * share);
            probe.of_style(light.sun.style).add(colour, towards);
        }
        let near = rig.lamps_near(Bounds::around(points));
        let lamps = Vec::from_iter(near.map(|(_, lamp)| (lamp, strength_on(&mut observers, lamp))));
        let glow = glow_share(lamps.iter().filter(|it| rig.is_glow(it.0)).map(|it| it.1).sum());
        let add_lamps = |probe: &mut Probe, is_wanted: fn(&Lamp) -> bool| {
            for &(lamp, strength) in lamps.iter().filter(|it| is_wanted(it.0)) {
                let share = if rig.is_glow(lamp) { glow } else { 1.0 };
                let colour = rig.on_screen(lamp.colour * strength * share);
                let light = probe.of_style(lamp.style);
                if lamp.falloff == Falloff::LocalMinimum && !rig.sampling.add_minlight {
                    light.colour = light.colour.max(colour);
                } else {
                    light.add(colour, (lamp.position - middle).normalize_or_zero());
                }
            }
        };
        add_lamps(&mut probe, Lamp::adds);
        if rig.minlight.intensity > 0.0 {
            let (least, light) =
                (rig.on_screen(rig.minlight.colour * rig.minlight.intensity), probe.of_style(0));
            light.colour = if rig.sampling.add_minlight {
                light.colour + least
            } else {
                light.colour.max(least)
            };
        }
        add_lamps(&mut probe, |lamp| !lamp.adds());
        probe
    }

    /// The points of a probe. Those that would be behind a wall stop short of it.
    fn points_round(&self, middle: Vec3A) -> [Vec3A; POINTS] {
        let golden_angle = std::f32::consts::PI * (3.0 - 5_f32.sqrt());
        let points: [_; POINTS] = std::array::from_fn(|index| {
            let radius = RADIUS * ((index as f32 + 0.5) / POINTS as f32).sqrt();
            let rise = HALF_HEIGHT * ((index % 3) as f32 - 1.0);
            middle
                + Vec3A::from((Vec2::from_angle(golden_angle * index as f32) * radius).extend(rise))
        });
        let mut rays = Rays::new(&[middle; POINTS]);
        rays.aim_each(&points);
        self.survey.tracer.trace(&mut rays, Kinds::HULL);
        std::array::from_fn(|ray| match rays.hit(ray) {
            Hit::Nothing => points[ray],
            Hit::Sky => middle,
            Hit::Solid(share) => middle.lerp(points[ray], 0.8 * share),
        })
    }

    fn daylight_on(&self, observers: &mut Observers, daylight: Daylight) -> Irradiance {
        let (Daylight { sun, dome, .. }, mut light) = (daylight, Irradiance::default());
        light.add(Vec3A::ONE, Vec3A::Z * 0.15);
        if sun.intensity > 0.0 {
            let [sunny, outdoors] =
                [sun.towards, Vec3A::Z].map(|towards| mean(&observers.see_sky(towards, false)));
            // Shade is dark only beside sunshine: indoors the exposure makes up for it.
            let shade = (1.0 - daylight.shade()) * outdoors.max(sunny) * DAYLIGHT_CONTRAST;
            let direct =
                0.8 * sun.intensity / dome.intensity * daylight.shade() * DAYLIGHT_CONTRAST;
            light.colour -= shade;
            light.add(sun.colour * direct * sunny, sun.towards);
        }
        light
    }

    /// The share of a sun or a dome that is seen, and the way towards it.
    fn share_of_sky(&self, observers: &mut Observers, light: &SkyLight) -> (f32, Vec3A) {
        if let Spread::Disc(..) = light.spread {
            return (mean(&observers.see_sky(light.sun.towards, false)), light.sun.towards);
        }
        let (suns, mut sum) = (light.suns(true), glam::Vec4::ZERO);
        for (sun, point) in suns.iter().zip(observers.points.chunks(1).cycle()) {
            let share = Observers::new(&self.survey.tracer, point, Kinds::HULL)
                .see_sky(sun.towards, false)[0];
            sum += sun.towards.extend(1.0) * share;
        }
        (UPRIGHT * sum.w / suns.len() as f32, Vec3A::from_vec4(sum) / sum.w.max(1.0))
    }
}

/// A lamp's mean light on the points.
fn strength_on(observers: &mut Observers, lamp: &Lamp) -> f32 {
    /// Less light than this is not worth a ray.
    const GATE: f32 = 1.0;

    if lamp.strength(observers.rays.start().distance_to(lamp.position)).abs() < GATE {
        return 0.0;
    }
    let Some(shares) = observers.see_lamp(lamp, &mut None) else { return 0.0 };
    let strengths = observers.points.iter().zip(shares).map(|(point, share)| {
        let (outwards, distance) = (point - lamp.position).normalize_and_length();
        lamp.strength(distance.max(HALF_HEIGHT)) * lamp.cone(outwards) * share
    });
    strengths.sum::<f32>() / POINTS as f32
}

fn mean(shares: &[f32]) -> f32 {
    shares[..POINTS].iter().sum::<f32>() / POINTS as f32
}
