//! A map's lights and settings, as numbers.

mod automatic;
mod fit;
mod index;
mod keys;
mod lamp;
mod lights;
mod migration;
mod settings;
mod sky;
mod switches;
mod template;
mod vocabulary;

use std::collections::HashMap;

use engine_core::graphics::TextureId;
use glam::Vec3A;

use self::automatic::DaylightKeys;
pub use self::automatic::{Daylight, glow_share};
use self::index::LampIndex;
use self::keys::{ANY, Entry, Keys, POSITIVE};
pub use self::lamp::{Falloff, Lamp};
pub use self::lights::Lights;
use self::settings::{Bounce, DirtDefaults, ShadowStyle};
pub use self::settings::{Dirt, Sampling, Scales};
pub use self::sky::{SkyLight, Spread, Sun};
use self::switches::Switches;
use self::template::{Target, Template};
use self::vocabulary::Class;
use super::BakeError;
use crate::QuickMap;
use crate::geometry::Bounds;

/// A worldspawn with any of these lights the map by itself.
const LIGHT_KEYS: [&str; 5] = ["light", "_sunlight", "_sun2", "_sunlight2", "_sunlight3"];
/// The keys that make a lamp the sun, the dome or the dome below.
const SKY_KEYS: [&str; 3] = ["_sun", "_sunlight2", "_sunlight3"];

/// Where each entity with a `targetname` is, by that name in lower case.
type Targets<'a> = HashMap<String, Keys<'a>>;

/// The lights of a map, and the settings of its bake.
#[derive(Clone, Debug)]
pub struct Rig {
    pub(crate) lamps: Vec<Lamp>,
    /// Where each lamp with a [number](Lamp::number) was written.
    pub(crate) lamp_places: Vec<String>,
    templates: Vec<Template>,
    index: LampIndex,
    pub(crate) switches: Switches,
    /// The textures that give light, with its style.
    pub(crate) shining: QuickMap<TextureId, u8>,

    /// The sun that objects cast their shadows from.
    pub(crate) sun: Option<Sun>,
    /// The mapper's own suns and domes.
    pub(crate) sky: Vec<SkyLight>,
    pub(crate) minlight: Tinted,
    pub(crate) minlight_dirt: Option<Dirt>,
    automatic: Option<DaylightKeys>,
    /// What shapes sector light, in the automatic rig.
    pub(crate) daylight: Option<Daylight>,
    /// Whether its light is to be multiplied by sector light, for a version 1 lightmap.
    pub(crate) is_in_proportion: bool,
    /// Whether bright liquids and the stock torches give light.
    pub(crate) has_automatic_glows: bool,

    /// Multiplies the result.
    pub(crate) range: f32,
    distance_scale: f32,
    sun_samples: u32,
    pub(crate) dirt: DirtDefaults,
    pub(crate) bounce: Bounce,
    pub(crate) sampling: Sampling,
    pub(crate) scales: Scales,
    pub(crate) shadows: ShadowStyle,
}

#[derive(Clone, Copy, Debug)]
pub struct Tinted {
    pub intensity: f32,
    pub colour: Vec3A,
}

/// A lamp that a mapper has put down.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct PlacedLamp {
    /// Where it is.
    pub position: glam::Vec3,
    /// Its colour, out of 1.
    pub colour: glam::Vec3,
    /// The intensity of the light.
    pub light: f32,
    /// Where it was written: a file and a line, or a thing.
    pub place: String,
}

impl Rig {
    /// Reads every key. Unless the map has a sun, a dome or minlight of its own, it gets the
    /// automatic rig, which shapes its sector light, and its lamps add to that.
    pub fn new(lights: &Lights) -> Result<Self, BakeError> {
        let world = Keys::new(lights.of_class(Class::World), Class::World);
        let each = |class| lights.of_class(class).map(move |entry| Keys::new([entry], class));
        let mut has_own_sky = false;
        for key in LIGHT_KEYS {
            has_own_sky |= world.non_zero(key, ANY)?.is_some();
        }
        for keys in each(Class::Lamp) {
            has_own_sky |= sky_key(&keys)?.is_some();
        }
        let automatic = world.switch("_autolight")?.unwrap_or(!has_own_sky);
        let sampling = Sampling::read(&world, automatic)?;
        let dirt = DirtDefaults::read(&world, automatic || sampling.only_dirt)?;
        let mut rig = Self {
            lamps: Vec::new(),
            lamp_places: Vec::new(),
            templates: Vec::new(),
            index: LampIndex::default(),
            switches: Switches::default(),
            shining: QuickMap::default(),
            sun: None,
            sky: Vec::new(),
            minlight: Tinted {
                intensity: world.number("light", POSITIVE)?.unwrap_or(0.0),
                colour: world.tint("_minlight_color")?,
            },
            minlight_dirt: dirt.of(&world, "_minlight_dirt")?,
            automatic: automatic.then(|| DaylightKeys::read(&world)).transpose()?,
            daylight: None,
            is_in_proportion: lights.is_in_proportion,
            has_automatic_glows: world.switch("_autoglow")?.unwrap_or(automatic),
            range: world.non_zero("_range", POSITIVE)?.unwrap_or(0.5),
            distance_scale: world.non_zero("_dist", POSITIVE)?.unwrap_or(1.0),
            sun_samples: world.non_zero("_sunsamples", 0.0..=1024.0)?.unwrap_or(100.0).ceil()
                as u32,
            dirt,
            bounce: Bounce::read(&world)?,
            sampling,
            scales: Scales::read(&world, each(Class::Side), each(Class::Sector))?,
            shadows: ShadowStyle::read(&world, automatic)?,
        };
        rig.add_sky(&world)?;
        let targets = targets(lights);
        lights.of_class(Class::Lamp).try_for_each(|entry| rig.add_lamp(&targets, entry))?;
        Ok(rig)
    }

    /// The number of lamps. One that is copied over a texture or onto things counts once.
    pub fn lamp_count(&self) -> usize {
        self.lamp_places.len() + self.templates.len()
    }

    /// The lamps that have a place of their own.
    pub fn placed_lamps(&self) -> impl Iterator<Item = PlacedLamp> {
        self.lamps.iter().filter(|lamp| lamp.passage.is_none()).filter_map(|lamp| {
            let place = self.lamp_places[lamp.number? as usize].clone();
            Some(PlacedLamp {
                position: lamp.position.into(),
                colour: lamp.colour.into(),
                light: lamp.intensity,
                place,
            })
        })
    }

    /// Whether it is the automatic rig.
    pub fn is_automatic(&self) -> bool {
        self.automatic.is_some()
    }

    /// Whether a lamp is part of the glow of liquids, whose sum is [limited](glow_share).
    pub(crate) fn is_glow(&self, lamp: &Lamp) -> bool {
        self.is_automatic() && lamp.goes_by_area && lamp.adds()
    }

    /// At least the lamps that reach into `bounds`, in order, with their places in the list.
    pub(crate) fn lamps_near(&self, bounds: Bounds) -> impl Iterator<Item = (usize, &Lamp)> {
        self.index
            .near(bounds)
            .into_iter()
            .map(|index| (index as usize, &self.lamps[index as usize]))
    }

    /// What some light multiplies a texture by.
    pub(crate) fn on_screen(&self, light: Vec3A) -> Vec3A {
        light * self.range / 128.0
    }

    /// The most light that a surface has on the screen when no lamp and no sun reaches it.
    pub(crate) fn ambient(&self) -> Vec3A {
        let domes = self
            .sky
            .iter()
            .filter(|it| matches!(it.spread, Spread::Dome) && it.sun.towards.z > 0.0);
        let dome: Vec3A = domes.map(|it| it.sun.colour * it.sun.intensity).sum();
        let least = self.minlight.colour * self.minlight.intensity;
        self.on_screen(match (self.daylight, self.sampling.add_minlight) {
            (Some(daylight), _) => Vec3A::splat(230.0 * daylight.shade()),
            (None, true) => least + dome,
            (None, false) => least.max(dome),
        })
    }

    fn add_sky(&mut self, world: &Keys) -> Result<(), BakeError> {
        let disc = Spread::Disc(
            world.number("_sunlight_penumbra", 0.0..=90.0)?.unwrap_or(0.0),
            self.sun_samples,
        );
        let towards = |key| Ok(-world.direction(key)?.unwrap_or(Vec3A::NEG_Z));
        let angle_scale = world.number("_anglescale", 0.0..=1.0)?.unwrap_or(0.5);
        let is_free = !self.is_automatic();
        for (is_free, [light, colour, dirt], towards, spread) in [
            (
                is_free,
                ["_sunlight", "_sunlight_color", "_sunlight_dirt"],
                towards("_sun_mangle")?,
                disc,
            ),
            (true, ["_sun2", "_sun2_color", "_sunlight_dirt"], towards("_sun2_mangle")?, disc),
            (
                is_free,
                ["_sunlight2", "_sunlight2_color", "_sunlight2_dirt"],
                Vec3A::Z,
                Spread::Dome,
            ),
            (
                true,
                ["_sunlight3", "_sunlight3_color", "_sunlight2_dirt"],
                Vec3A::NEG_Z,
                Spread::Dome,
            ),
        ] {
            let (colour, dirt) = (world.tint(colour)?, self.dirt.of(world, dirt)?);
            if let Some(intensity) = world.non_zero(light, POSITIVE)?.filter(|_| is_free) {
                self.add_sun(
                    Sun { towards, intensity, colour, angle_scale, style: 0, dirt },
                    spread,
                );
            }
        }
        Ok(())
    }

    fn add_sun(&mut self, sun: Sun, spread: Spread) {
        self.sun = self.sun.or(matches!(spread, Spread::Disc(..)).then_some(sun));
        self.sky.push(SkyLight { sun, spread });
    }

    fn add_lamp(&mut self, targets: &Targets, entry: &Entry) -> Result<(), BakeError> {
        let keys = &Keys::new([entry], Class::Lamp);
        let (target, sky_key) = (Target::read(keys)?, sky_key(keys)?);
        let anywhere = (target.is_some() || sky_key.is_some()).then_some(Vec3A::ZERO);
        let position = keys
            .point("origin")?
            .or(anywhere)
            .ok_or_else(|| keys.fault("this light has no `origin`"))?;
        let mut lamp = Lamp::read(keys, position, aimed_at(targets, keys)?, self.distance_scale)?;
        (lamp.style, lamp.dirt) =
            (self.switches.style_for(keys, lamp.style)?, self.dirt.of(keys, "_dirt")?);

        if let Some(key) = sky_key {
            let (towards, spread) = match key {
                "_sun" => (
                    -lamp.axis.unwrap_or(Vec3A::NEG_Z),
                    Spread::Disc(lamp.deviance.min(90.0), self.sun_samples),
                ),
                "_sunlight2" => (Vec3A::Z, Spread::Dome),
                _ => (Vec3A::NEG_Z, Spread::Dome),
            };
            let Lamp { intensity, colour, angle_scale, style, dirt, .. } = lamp;
            self.add_sun(Sun { towards, intensity, colour, angle_scale, style, dirt }, spread);
        } else if let Some(target) = target {
            self.templates.push(Template { lamp, target, place: entry.0.clone() });
        } else {
            lamp.number = Some(self.lamp_places.len() as u32);
            self.lamp_places.push(entry.0.clone());
            self.lamps.extend(with_signs(lamp, keys.point("_signed_color")?));
        }
        Ok(())
    }
}

/// A lamp whose colour has parts below zero is one that adds light and one that takes it away.
fn with_signs(lamp: Lamp, colour: Option<Vec3A>) -> Vec<Lamp> {
    let Some(colour) = colour else { return vec![lamp] };
    let part = |sign: f32| Lamp {
        intensity: lamp.intensity * sign,
        colour: (colour * sign).max(Vec3A::ZERO),
        ..lamp
    };
    [1.0, -1.0].map(part).into_iter().filter(|lamp| lamp.colour != Vec3A::ZERO).collect()
}

/// The key by which a lamp stands for a part of the sky, if it has one.
fn sky_key(lamp: &Keys) -> Result<Option<&'static str>, BakeError> {
    let found = SKY_KEYS.into_iter().map(|key| Ok(lamp.switch(key)?.filter(|&on| on).map(|_| key)));
    found.filter_map(Result::transpose).next().transpose()
}

/// The first entity with each name wins.
fn targets(lights: &Lights) -> Targets<'_> {
    let entities = lights.entities.iter().rev().map(|entry| Keys::new([entry], Class::Other));
    entities
        .filter_map(|keys| Some((keys.text("targetname")?.to_ascii_lowercase(), keys)))
        .collect()
}

/// Where the entity is that a lamp's `target` names.
fn aimed_at(targets: &Targets, lamp: &Keys) -> Result<Option<Vec3A>, BakeError> {
    let Some(name) = lamp.text("target") else { return Ok(None) };
    let found = targets.get(&name.to_ascii_lowercase());
    found
        .ok_or_else(|| lamp.fault(format!("nothing has the `targetname` {name:?}")))?
        .point("origin")
}
