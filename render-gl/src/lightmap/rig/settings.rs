//! The settings of a bake, apart from its lights.

use std::collections::BTreeMap;

use engine_core::lit2::MAX_SHIFT;
use glam::Vec3A;

use super::keys::{ANY, Keys, POSITIVE};
use crate::lightmap::BakeError;
use crate::lightmap::survey::{Chart, Survey};

/// How one light is dimmed in corners.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Dirt {
    pub scale: f32,
    pub gain: f32,
}

impl Dirt {
    /// The share of light that is left where walls have this mean closeness, from 0 to 1.
    pub fn openness(self, closeness: f32) -> f32 {
        if closeness > 0.0 { 1.0 - (self.scale * closeness.powf(self.gain)).min(1.0) } else { 1.0 }
    }
}

/// What a map says about dirt, for the lights that do not say otherwise.
#[derive(Clone, Copy, Debug)]
pub struct DirtDefaults {
    pub is_on: bool,
    pub depth: f32,
    pub shape: Dirt,
}

impl DirtDefaults {
    pub fn read(world: &Keys, usually: bool) -> Result<Self, BakeError> {
        Ok(Self {
            is_on: world.switch("_dirt")?.unwrap_or(usually),
            depth: world.non_zero("_dirtdepth", 0.0..=4096.0)?.unwrap_or(128.0),
            shape: shape(world, Dirt { scale: 1.0, gain: 1.0 })?,
        })
    }

    /// The dirt of a light, whose key `switch` is 1 for on and -1 for off.
    pub fn of(&self, keys: &Keys, switch: &'static str) -> Result<Option<Dirt>, BakeError> {
        let is_on = keys.non_zero(switch, ANY)?.map_or(self.is_on, |number| number > 0.0);
        Ok(is_on.then_some(shape(keys, self.shape)?))
    }
}

fn shape(keys: &Keys, usual: Dirt) -> Result<Dirt, BakeError> {
    Ok(Dirt {
        scale: keys.non_zero("_dirtscale", POSITIVE)?.unwrap_or(usual.scale),
        gain: keys.non_zero("_dirtgain", POSITIVE)?.unwrap_or(usual.gain),
    })
}

#[derive(Clone, Copy, Debug)]
pub struct Bounce {
    pub count: u32,
    pub scale: f32,
    /// How far a surface's albedo goes from grey to its texture's colour.
    pub colour_scale: f32,
}

impl Bounce {
    pub fn read(world: &Keys) -> Result<Self, BakeError> {
        Ok(Self {
            count: world.number("_bounce", 0.0..=8.0)?.unwrap_or(0.0) as u32,
            scale: world.number("_bouncescale", 0.0..=100.0)?.unwrap_or(1.0),
            colour_scale: world.number("_bouncecolorscale", 0.0..=1.0)?.unwrap_or(0.0),
        })
    }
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

impl Sampling {
    pub fn read(world: &Keys, automatic: bool) -> Result<Self, BakeError> {
        let extra = world.non_zero("_extra", 0.0..=4.0)?;
        let extra = extra.map_or(1 + u32::from(automatic), |n| n.ceil() as u32);
        Ok(Self {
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

impl ShadowStyle {
    pub fn read(world: &Keys, automatic: bool) -> Result<Self, BakeError> {
        // The automatic rig's sun is low enough to give long shadows.
        let usual_distance = if automatic { 160.0 } else { 50.0 };
        Ok(Self {
            direction: world.direction("_shadow_mangle")?,
            colour: world.colour("_shadow_color")?.unwrap_or(Vec3A::splat(64.0 / 255.0)),
            distance: world.non_zero("_shadow_distance", 0.0..=1024.0)?.unwrap_or(usual_distance),
        })
    }
}

/// For each numbered side or sector, its shift and where that was written.
type Shifts = BTreeMap<u32, (u8, String)>;

/// The shifts that have been asked for.
#[derive(Clone, Debug, Default)]
pub struct Scales {
    forced: Option<u8>,
    sides: Shifts,
    sectors: Shifts,
    world: Option<u8>,
}

impl Scales {
    pub fn read<'a>(
        world: &Keys,
        sides: impl Iterator<Item = Keys<'a>>,
        sectors: impl Iterator<Item = Keys<'a>>,
    ) -> Result<Self, BakeError> {
        Ok(Self {
            forced: shift(world, "_forcedscale")?,
            sides: shifts(sides)?,
            sectors: shifts(sectors)?,
            world: shift(world, "_lightmapscale")?,
        })
    }

    pub fn shift_of(&self, chart: &Chart) -> Option<u8> {
        let of_side = chart.side.and_then(|side| self.sides.get(&side.0));
        let own = of_side.or(self.sectors.get(&chart.sector.0)).map(|&(shift, _)| shift);
        self.forced.or(own).or(self.world)
    }

    /// A warning for each scale of a side or a sector that the map does not have.
    pub(super) fn misplaced(&self, survey: &Survey) -> Vec<String> {
        let sides = self.sides.range(survey.side_count..).map(|it| ("sidedef", it));
        let sectors = self.sectors.range(survey.sector_count..).map(|it| ("sector", it));
        let warn = |(kind, (index, (_, place))): (&str, (&u32, &(u8, String)))| {
            format!("{place}: the map has no {kind} {index}")
        };
        sides.chain(sectors).map(warn).collect()
    }
}

fn shifts<'a>(entities: impl Iterator<Item = Keys<'a>>) -> Result<Shifts, BakeError> {
    let mut shifts = Shifts::new();
    for keys in entities {
        let index =
            keys.number("index", POSITIVE)?.ok_or_else(|| keys.fault("this needs an `index`"))?;
        let shift = shift(&keys, "_lightmapscale")?;
        shifts.extend(shift.map(|shift| (index as u32, (shift, keys.place()))));
    }
    Ok(shifts)
}

/// The least shift whose luxels are as large as the whole units that a scale asks for.
fn shift(keys: &Keys, key: &'static str) -> Result<Option<u8>, BakeError> {
    let units = keys.non_zero(key, POSITIVE)?.map(|scale| (16.0 * scale) as u32);
    Ok(units.map(|units| (units.next_power_of_two().ilog2() as u8).min(MAX_SHIFT)))
}
