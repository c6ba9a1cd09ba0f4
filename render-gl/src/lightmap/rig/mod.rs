//! A map's lights and settings, as numbers.

mod keys;
mod lamp;
mod lights;
mod sky;

use std::collections::HashMap;

use engine_core::level::Level;
use engine_core::lit2::MAX_SHIFT;
use glam::Vec3A;

use self::keys::{ANY, Keys, POSITIVE, direction};
pub use self::lamp::{Falloff, Lamp};
pub use self::lights::Lights;
use self::lights::{Class, class};
pub use self::sky::Sun;
use super::BakeError;
use super::survey::Chart;

/// Lights with a name take the styles from this one up.
const FIRST_SWITCHED_STYLE: u8 = 32;
const MAX_SWITCHES: usize = 32;
/// The automatic rig's light out of the sun, in a sector at full brightness.
pub const AUTOMATIC_AMBIENT: f32 = 232.0;
/// A worldspawn with none of these, in a map with no lamps, leaves the lighting to the baker.
const LIGHT_KEYS: [&str; 4] = ["light", "_minlight", "_sunlight", "_sunlight2"];

/// The lights of a map, and the settings of its bake.
#[derive(Clone, Debug)]
pub struct Rig {
    pub(crate) lamps: Vec<Lamp>,
    /// The name of each switched style, and whether it starts on.
    switches: Vec<(String, bool)>,
    pub(crate) sun: Option<Sun>,
    /// The sun's disc, and then the dome.
    pub(crate) sky: Vec<Sun>,
    pub(crate) minlight: Tinted,
    pub(crate) dome: Tinted,
    /// Whether the sun and the ambient light follow each surface's sector light.
    pub(crate) automatic: bool,
    /// Multiplies the result.
    pub(crate) range: f32,
    pub(crate) dirt: Option<Dirt>,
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

/// Darkness in corners.
#[derive(Clone, Copy, Debug)]
pub struct Dirt {
    pub depth: f32,
    pub scale: f32,
    pub gain: f32,
}

#[derive(Clone, Copy, Debug)]
pub struct Bounce {
    pub count: u32,
    pub scale: f32,
    /// How far a surface's albedo goes from grey to its texture's colour.
    pub colour_scale: f32,
}

/// How samples of light become bytes.
#[derive(Clone, Copy, Debug)]
pub struct Sampling {
    /// The samples along each side of a luxel.
    pub extra: u32,
    /// The radius of the blur, in samples.
    pub soft: u32,
    /// Lamps that give less than this are skipped.
    pub gate: f32,
    pub gamma: f32,
    /// Whether minlight adds to other light.
    pub add_minlight: bool,
    pub only_dirt: bool,
}

/// What a map says about the shadows of objects.
#[derive(Clone, Copy, Debug)]
pub struct ShadowStyle {
    /// The way that they fall when no lamp casts them, in place of the sun's.
    pub direction: Option<Vec3A>,
    /// What a surface is multiplied by in full shadow.
    pub colour: Vec3A,
    /// The length over which they fade.
    pub distance: f32,
}

impl Default for ShadowStyle {
    fn default() -> Self {
        Self { direction: None, colour: Vec3A::splat(64.0 / 255.0), distance: 50.0 }
    }
}

/// The shifts that have been asked for.
#[derive(Clone, Debug, Default)]
pub struct Scales {
    forced: Option<u8>,
    sides: HashMap<u32, u8>,
    sectors: HashMap<u32, u8>,
    world: Option<u8>,
}

impl Scales {
    pub fn shift_of(&self, chart: &Chart) -> Option<u8> {
        let own = chart
            .side
            .and_then(|side| self.sides.get(&side.0))
            .or(self.sectors.get(&chart.sector.0));
        self.forced.or(own.copied()).or(self.world)
    }
}

impl Rig {
    /// Reads every key. A map with no light at all gets the automatic rig: a sun, ambient light
    /// from its own sectors, and dirt.
    pub fn new(lights: &Lights) -> Result<Self, BakeError> {
        let of_class =
            |wanted| lights.entities.iter().filter(move |(_, entity)| class(entity) == wanted);
        let world = Keys(of_class(Class::World).collect());
        let mut automatic = of_class(Class::Lamp).next().is_none();
        for key in LIGHT_KEYS {
            automatic &= world.non_zero(key, ANY)?.is_none();
        }
        let mut rig = Self::of_world(&world, automatic)?;

        let distance_scale = world.non_zero("_dist", POSITIVE)?.unwrap_or(1.0);
        let named = by_name(lights);
        for entry in of_class(Class::Lamp) {
            let keys = Keys(vec![entry]);
            let mut lamp = Lamp::read(&keys, target(&named, &keys)?, distance_scale)?;
            if let Some(name) = keys.text("targetname").filter(|_| lamp.style == 0) {
                lamp.style = rig.switched_style(name, &keys)?;
            }
            rig.lamps.push(lamp);
        }
        for (kind, shifts) in
            [(Class::Side, &mut rig.scales.sides), (Class::Sector, &mut rig.scales.sectors)]
        {
            for keys in of_class(kind).map(|entry| Keys(vec![entry])) {
                let index = keys
                    .number("index", POSITIVE)?
                    .ok_or_else(|| keys.fault("this needs an `index`"))?;
                shifts.extend(shift(&keys, "_lightmapscale")?.map(|shift| (index as u32, shift)));
            }
        }
        Ok(rig)
    }

    /// The number of lamps.
    pub fn lamp_count(&self) -> usize {
        self.lamps.len()
    }

    /// Whether it is the automatic rig.
    pub fn is_automatic(&self) -> bool {
        self.automatic
    }

    /// Whether the lights of a style are on, if they have a switch.
    pub(crate) fn switch(&self, level: &Level, style: u8) -> Option<bool> {
        let (name, began_on) =
            self.switches.get(usize::from(style.checked_sub(FIRST_SWITCHED_STYLE)?))?;
        Some(level.light_switches.is_on(name, *began_on))
    }

    /// What some light multiplies a texture by.
    pub(crate) fn on_screen(&self, light: Vec3A) -> Vec3A {
        light * self.range / 128.0
    }

    /// The most light that a surface has on the screen when no lamp and no sun reaches it.
    pub(crate) fn ambient(&self) -> Vec3A {
        let [least, dome] = [self.minlight, self.dome].map(|light| light.colour * light.intensity);
        self.on_screen(match (self.automatic, self.sampling.add_minlight) {
            (true, _) => Vec3A::splat(AUTOMATIC_AMBIENT),
            (false, true) => least + dome,
            (false, false) => least.max(dome),
        })
    }

    fn of_world(world: &Keys, automatic: bool) -> Result<Self, BakeError> {
        let sun = read_sun(world, automatic)?;
        let penumbra = world.number("_sunlight_penumbra", 0.0..=90.0)?.unwrap_or(0.0);
        let samples = world.non_zero("_sunsamples", 0.0..=1024.0)?.unwrap_or(100.0).ceil() as u32;
        let dome = Tinted {
            intensity: world.number("_sunlight2", POSITIVE)?.unwrap_or(0.0),
            colour: world.tint("_sunlight2_color")?,
        };
        let disc = sun.into_iter().flat_map(|sun| sun.spread(penumbra, samples));
        let minlight = world.number("light", POSITIVE)?.or(world.number("_minlight", POSITIVE)?);
        let sampling = read_sampling(world, automatic)?;
        let usual = ShadowStyle::default();
        Ok(Self {
            lamps: Vec::new(),
            switches: Vec::new(),
            sun,
            sky: disc
                .chain(Sun::dome(dome.intensity, dome.colour))
                .filter(|sun| sun.intensity > 0.0)
                .collect(),
            minlight: Tinted {
                intensity: minlight.unwrap_or(0.0),
                colour: world.tint("_minlight_color")?,
            },
            dome,
            automatic,
            range: world.non_zero("_range", POSITIVE)?.unwrap_or(0.5),
            dirt: read_dirt(world, automatic || sampling.only_dirt)?,
            bounce: Bounce {
                count: world.number("_bounce", 0.0..=8.0)?.unwrap_or(0.0) as u32,
                scale: world.number("_bouncescale", 0.0..=100.0)?.unwrap_or(1.0),
                colour_scale: world.number("_bouncecolorscale", 0.0..=1.0)?.unwrap_or(0.0),
            },
            sampling,
            scales: Scales {
                forced: shift(world, "_forcedscale")?,
                world: shift(world, "_lightmapscale")?,
                ..Scales::default()
            },
            shadows: ShadowStyle {
                direction: world.direction("_shadow_mangle")?,
                colour: world.colour("_shadow_color")?.unwrap_or(usual.colour),
                distance: world
                    .non_zero("_shadow_distance", 0.0..=1024.0)?
                    .unwrap_or(usual.distance),
            },
        })
    }

    fn switched_style(&mut self, name: &str, keys: &Keys) -> Result<u8, BakeError> {
        const STARTS_OFF: u32 = 1;

        let known = self.switches.iter().position(|(other, _)| other.eq_ignore_ascii_case(name));
        let number = known.unwrap_or(self.switches.len());
        if number == MAX_SWITCHES {
            return Err(keys.fault(format!(
                "{name:?} is one more than the {MAX_SWITCHES} names that lights may have"
            )));
        }
        if known.is_none() {
            let flags = keys.number("spawnflags", POSITIVE)?.unwrap_or(0.0) as u32;
            self.switches.push((name.into(), flags & STARTS_OFF == 0));
        }
        Ok(FIRST_SWITCHED_STYLE + number as u8)
    }
}

fn read_sun(world: &Keys, automatic: bool) -> Result<Option<Sun>, BakeError> {
    let travel = world.direction("_sun_mangle")?;
    if automatic {
        let towards = -travel.unwrap_or(direction(215.0, -52.0));
        return Ok(Some(Sun {
            towards,
            intensity: 115.0,
            colour: Vec3A::new(1.0, 0.92, 0.72),
            angle_scale: 0.6,
        }));
    }
    let Some(intensity) = world.non_zero("_sunlight", POSITIVE)? else { return Ok(None) };
    Ok(Some(Sun {
        towards: -travel.unwrap_or(Vec3A::NEG_Z),
        intensity,
        colour: world.tint("_sunlight_color")?,
        angle_scale: world.number("_anglescale", 0.0..=1.0)?.unwrap_or(0.5),
    }))
}

fn read_dirt(world: &Keys, usually: bool) -> Result<Option<Dirt>, BakeError> {
    let dirt = Dirt {
        depth: world.non_zero("_dirtdepth", 0.0..=4096.0)?.unwrap_or(128.0),
        scale: world.non_zero("_dirtscale", POSITIVE)?.unwrap_or(1.0),
        gain: world.non_zero("_dirtgain", POSITIVE)?.unwrap_or(1.0),
    };
    Ok(world.switch("_dirt")?.unwrap_or(usually).then_some(dirt))
}

fn read_sampling(world: &Keys, automatic: bool) -> Result<Sampling, BakeError> {
    let extra =
        world.non_zero("_extra", 0.0..=4.0)?.map_or(1 + u32::from(automatic), |n| n.ceil() as u32);
    Ok(Sampling {
        extra,
        soft: match world.number("_soft", -1.0..=8.0)? {
            Some(radius @ 0.0..) => radius as u32,
            Some(_) => extra / 2,
            None => u32::from(automatic) * extra / 2,
        },
        gate: world.number("_gate", POSITIVE)?.unwrap_or(0.001),
        gamma: world.non_zero("_gamma", 0.0..=100.0)?.unwrap_or(1.0),
        add_minlight: world.switch("_addmin")?.unwrap_or(false),
        only_dirt: world.switch("_dirtdebug")?.unwrap_or(false),
    })
}

/// The first entity with each `targetname`, by that name in lower case.
fn by_name(lights: &Lights) -> HashMap<String, Keys<'_>> {
    let entities = lights.entities.iter().rev().map(|entry| Keys(vec![entry]));
    entities
        .filter_map(|keys| Some((keys.text("targetname")?.to_ascii_lowercase(), keys)))
        .collect()
}

/// Where the entity is that a lamp's `target` names.
fn target(named: &HashMap<String, Keys>, lamp: &Keys) -> Result<Option<Vec3A>, BakeError> {
    let Some(name) = lamp.text("target") else { return Ok(None) };
    let found = named.get(&name.to_ascii_lowercase());
    found
        .ok_or_else(|| lamp.fault(format!("nothing has the `targetname` {name:?}")))?
        .point("origin")
}

/// The least shift whose luxels are as large as a scale asks for.
fn shift(keys: &Keys, key: &'static str) -> Result<Option<u8>, BakeError> {
    let units =
        keys.number(key, POSITIVE)?.map(|scale| (16.0 * scale) as u32).filter(|&units| units > 0);
    Ok(units.map(|units| (units.next_power_of_two().ilog2() as u8).min(MAX_SHIFT)))
}
