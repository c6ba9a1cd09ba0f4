//! What the automatic rig makes of a level's sky, its weather and its bright liquids.

use engine_core::level::Weather;
use engine_core::lit2::Entity;
use glam::Vec3A;

use super::keys::{Keys, POSITIVE, direction};
use super::{Sun, Tinted};
use crate::lightmap::BakeError;
use crate::lightmap::survey::{Material, SkyColours, Survey, luminance};

/// The intensities of the sun on a clear day, of the dome, and of the brightest liquid's lamps.
const SUN: f32 = 150.0;
const DOME: f32 = 200.0;
const LIQUID: f32 = 36.0;
/// The light from liquids is compressed above the first of these, and never passes the second.
const GLOW_LIMITS: [f32; 2] = [56.0, 128.0];
/// The way that sunlight travels: its yaw and its pitch.
const SUN_ANGLES: [f32; 2] = [215.0, -48.0];
const SUNLIGHT: Vec3A = Vec3A::new(1.0, 0.94, 0.8);
const MOONLIGHT: Vec3A = Vec3A::new(0.85, 0.92, 1.0);

/// What a worldspawn says about the automatic rig's daylight. The sky decides the rest.
#[derive(Clone, Copy, Debug)]
pub struct DaylightKeys {
    sun: Option<f32>,
    sun_colour: Option<Vec3A>,
    sun_angles: [f32; 2],
    angle_scale: f32,
    dome: Option<f32>,
    dome_colour: Option<Vec3A>,
}

/// The sun and the dome that shape sector light. Only the balance between them counts.
#[derive(Clone, Copy, Debug)]
pub struct Daylight {
    pub sun: Sun,
    pub dome: Tinted,
    sun_angles: [f32; 2],
}

impl DaylightKeys {
    pub fn read(world: &Keys) -> Result<Self, BakeError> {
        let colour = |key| Ok(world.colour(key)?.filter(|&colour| colour != Vec3A::ZERO));
        Ok(Self {
            sun: world.number("_sunlight", POSITIVE)?,
            sun_colour: colour("_sunlight_color")?,
            sun_angles: world.point("_sun_mangle")?.map_or(SUN_ANGLES, |it| it.truncate().into()),
            angle_scale: world.number("_anglescale", 0.0..=1.0)?.unwrap_or(0.6),
            dome: world.non_zero("_sunlight2", POSITIVE)?,
            dome_colour: colour("_sunlight2_color")?,
        })
    }

    pub fn under(self, survey: &Survey) -> Daylight {
        let SkyColours { mean, highlight, weather } = survey.sky;
        // A deep blue sky is a clear day, though its luminance is low.
        let day = smoothstep(0.25, 0.6, luminance(mean).midpoint(mean.max_element()));
        let clearness = match weather {
            Weather::Clear => 1.0,
            Weather::Snow => 0.6,
            Weather::DryStorm => 0.3,
            _ => 0.0,
        };
        let night = smoothstep(0.0, 0.5, luminance(highlight)) * 0.2;
        let strength = SUN * day.max(night) * clearness * f32::from(survey.has_sky);
        // A glow that is redder than white is a low sun's.
        let glow = if highlight.x > highlight.z { tinge(highlight, 0.3) } else { Vec3A::ONE };
        let sun = Sun {
            towards: -direction(self.sun_angles[0], self.sun_angles[1]),
            intensity: self.sun.unwrap_or(strength.round()),
            colour: self.sun_colour.unwrap_or(in_bytes(MOONLIGHT.lerp(SUNLIGHT * glow, day))),
            angle_scale: self.angle_scale,
            style: 0,
            dirt: None,
        };
        let cast = if survey.has_sky { tinge(mean, 0.08) } else { Vec3A::ONE };
        let dome = Tinted {
            intensity: self.dome.unwrap_or(DOME),
            colour: self.dome_colour.unwrap_or(in_bytes(cast)),
        };
        Daylight { sun, dome, sun_angles: self.sun_angles }
    }
}

impl Daylight {
    /// The light of the dome alone, over the mean light of a place that is partly in the sun.
    pub fn shade(&self) -> f32 {
        self.dome.intensity / (self.dome.intensity + 0.5 * self.sun.intensity)
    }

    /// The same, as the keys of a worldspawn.
    pub fn keys(&self) -> [(&'static str, String); 6] {
        let ([yaw, pitch], Self { sun, dome, .. }) = (self.sun_angles, self);
        [
            ("_sunlight", sun.intensity.to_string()),
            ("_sunlight_color", spell_colour(sun.colour)),
            ("_sun_mangle", format!("{yaw} {pitch} 0")),
            ("_anglescale", sun.angle_scale.to_string()),
            ("_sunlight2", dome.intensity.to_string()),
            ("_sunlight2_color", spell_colour(dome.colour)),
        ]
    }
}

/// The lamp that is copied over a bright liquid.
pub fn liquid_lamp(material: &Material) -> Entity {
    let (albedo, mut entity) = (material.albedo, Entity::default());
    // Red light on its own would only turn other colours dark.
    let colour = (albedo / albedo.max_element()).powf(0.7).max(Vec3A::splat(0.15));
    for (key, value) in [
        ("classname", "light"),
        ("_surface", &material.names[0]),
        ("_surface_area", "1"),
        ("_surface_offset", "24"),
        ("light", &(LIQUID * albedo.max_element()).round().to_string()),
        ("_falloff", "400"),
        ("_color", &spell_colour(colour)),
        ("_dirt", "-1"),
    ] {
        entity.set(key, value);
    }
    entity
}

/// The share that counts of this much light from liquids. A place with lava on all sides would
/// otherwise be bleached.
pub fn glow_share(total: f32) -> f32 {
    let ([knee, most], excess) = (GLOW_LIMITS, total - GLOW_LIMITS[0]);
    if excess <= 0.0 {
        1.0
    } else {
        (knee + (most - knee) * excess / (excess + most - knee)) / total
    }
}

/// White, moved a `share` of the way to the hue of `colour`.
fn tinge(colour: Vec3A, share: f32) -> Vec3A {
    Vec3A::ONE.lerp((colour + 0.02) / (colour.max_element() + 0.02), share)
}

/// Rounded as a file would have it, so that the written rig bakes the same.
fn in_bytes(colour: Vec3A) -> Vec3A {
    (colour * 255.0).round() / 255.0
}

fn spell_colour(colour: Vec3A) -> String {
    let [red, green, blue] = (colour * 255.0).round().to_array();
    format!("{red} {green} {blue}")
}

fn smoothstep(low: f32, high: f32, value: f32) -> f32 {
    let along = ((value - low) / (high - low)).clamp(0.0, 1.0);
    along * along * (3.0 - 2.0 * along)
}
