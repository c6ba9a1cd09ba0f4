//! The small file beside a `.lit2` that says what it was baked from.
//!
//! It is a `.ent` file. The first entity has the version and the checksums, and the rest are the
//! lights with their places worked out. Version 1 has no `scenery` and no `things`.

use std::collections::BTreeMap;
use std::fmt;

use engine_core::graphics::Assets;
use engine_core::level::Level;
use engine_core::render::Prop;

use super::survey::checksum_of_scenery;
use super::{BakeError, Lightmap, Lights, Stale, Survey};

const CLASS: &str = "overhang_lightmap";
const VERSION: u32 = 2;

/// What a lightmap was baked from.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Companion {
    version: u32,
    lightmap: u32,
    shape: u32,
    own_lights: u32,
    scenery: u32,
    /// For each type of thing whose shadows or lights are baked in, a checksum of their places.
    things: BTreeMap<u16, u32>,
    lights: Lights,
}

impl Companion {
    /// The extension of its file.
    pub const EXTENSION: &str = "lights";

    /// `own_lights` are those that come with the map, and `lights` those that were baked. The two
    /// differ if the command line overrode any.
    pub fn new(lightmap: &Lightmap, own_lights: &Lights, lights: Lights) -> Self {
        let things = &lightmap.survey.things;
        let kinds = things.baked_kinds.iter().copied().chain(lightmap.rig.lit_kinds());
        Self {
            version: VERSION,
            lightmap: crc32fast::hash(&lightmap.lit2().to_bytes()),
            shape: lightmap.survey.checksum(),
            own_lights: own_lights.checksum(),
            scenery: lightmap.survey.scenery,
            things: kinds.map(|kind| (kind, things.checksum(kind))).collect(),
            lights,
        }
    }

    /// Reads the file called `name`.
    pub fn parse(name: &str, text: &[u8]) -> Result<Self, BakeError> {
        let mut lights = Lights::default();
        lights.add_file(name, text)?;
        let fault = |problem: String| BakeError::BadLight { place: name.into(), problem };
        if lights.entities.first().and_then(|(_, first)| first.get("classname")) != Some(CLASS) {
            return Err(fault(format!("it does not begin with an entity of the class {CLASS}")));
        }
        let (_, header) = lights.entities.remove(0);
        let written = header.get("version").unwrap_or_default();
        let version = written.parse().ok().filter(|version| (1..=VERSION).contains(version));
        let version = version.ok_or_else(|| {
            fault(format!("it is version {written:?}, and the latest known is {VERSION}"))
        })?;
        if version == 1 {
            lights.restate_version_1(name);
        }
        let checksum = |key| {
            let number = header.get(key).and_then(|text| u32::from_str_radix(text, 16).ok());
            number.ok_or_else(|| fault(format!("it has no checksum `{key}`")))
        };
        let things = header.get("things").unwrap_or_default().split_whitespace().map(|pair| {
            let (kind, checksum) = pair.split_once(':')?;
            kind.parse().ok().zip(u32::from_str_radix(checksum, 16).ok())
        });
        Ok(Self {
            version,
            lightmap: checksum("lightmap")?,
            shape: checksum("shape")?,
            own_lights: checksum("lights")?,
            scenery: if version == 1 { 0 } else { checksum("scenery")? },
            things: things
                .collect::<Option<_>>()
                .ok_or_else(|| fault("its `things` are damaged".into()))?,
            lights,
        })
    }

    /// Whether it was written with the `.lit2` that has these bytes.
    pub fn describes(&self, lit2: &[u8]) -> bool {
        self.lightmap == crc32fast::hash(lit2)
    }

    /// Surveys a level as its bake did, with only those of `props` that were baked in.
    pub fn survey(&self, level: &Level, assets: &Assets, props: &[Prop]) -> Survey {
        if self.version == 1 {
            return Survey::of_version_1(level, assets);
        }
        let baked = props.iter().filter(|prop| self.things.contains_key(&prop.kind));
        let survey = Survey::with_props(level, assets, &Vec::from_iter(baked.copied()));
        Survey { scenery: checksum_of_scenery(level, assets, props), ..survey }
    }

    /// Whether textures, opacity, the sky or scenery have changed in a way that leaves the lightmap usable.
    pub fn has_other_scenery(&self, survey: &Survey) -> bool {
        self.version > 1 && self.scenery != survey.scenery
    }

    /// Gives the lights that were baked, if the map and its own lights are still as they were.
    pub fn check(&self, survey: &Survey, own_lights: &Lights) -> Result<&Lights, Stale> {
        let own_lights = if self.version == 1 {
            own_lights.checksum_of_version_1()
        } else {
            own_lights.checksum()
        };
        let has_moved =
            |&(&kind, &checksum): &(&u16, &u32)| survey.things.checksum(kind) != checksum;
        if self.shape != survey.checksum() {
            Err(Stale::Shape)
        } else if self.own_lights != own_lights {
            Err(Stale::Lights)
        } else if let Some((&kind, _)) = self.things.iter().find(has_moved) {
            Err(Stale::Things(kind))
        } else {
            Ok(&self.lights)
        }
    }
}

/// The whole file.
impl fmt::Display for Companion {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        writeln!(f, "{{\n\"classname\" \"{CLASS}\"\n\"version\" \"{}\"", self.version)?;
        for (key, checksum) in [
            ("lightmap", self.lightmap),
            ("shape", self.shape),
            ("lights", self.own_lights),
            ("scenery", self.scenery),
        ] {
            writeln!(f, "\"{key}\" \"{checksum:08x}\"")?;
        }
        let things = self.things.iter().map(|(kind, checksum)| format!("{kind}:{checksum:08x}"));
        write!(f, "\"things\" \"{}\"\n}}\n{}", Vec::from_iter(things).join(" "), self.lights)
    }
}
