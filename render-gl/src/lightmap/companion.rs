//! The small file beside a `.lit2` that says what it was baked from.
//!
//! It is a `.ent` file. The first entity has the version and three checksums, and the rest are
//! the lights with their places worked out.

use std::fmt;

use super::{BakeError, Lightmap, Lights, Stale, Survey};

const CLASS: &str = "overhang_lightmap";
const VERSION: &str = "1";

/// What a lightmap was baked from.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Companion {
    lightmap: u32,
    shape: u32,
    own_lights: u32,
    lights: Lights,
}

impl Companion {
    /// The extension of its file.
    pub const EXTENSION: &str = "lights";

    /// `own_lights` are those that come with the map, and `lights` those that were baked. The two
    /// differ if the command line overrode any.
    pub fn new(lightmap: &Lightmap, own_lights: &Lights, lights: Lights) -> Self {
        Self {
            lightmap: crc32fast::hash(&lightmap.lit2().to_bytes()),
            shape: lightmap.survey.checksum(),
            own_lights: own_lights.checksum(),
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
        let version = header.get("version").unwrap_or_default();
        if version != VERSION {
            return Err(fault(format!("it is version {version:?}, and only {VERSION} is known")));
        }
        let checksum = |key| {
            let number = header.get(key).and_then(|text| u32::from_str_radix(text, 16).ok());
            number.ok_or_else(|| fault(format!("it has no checksum `{key}`")))
        };
        Ok(Self {
            lightmap: checksum("lightmap")?,
            shape: checksum("shape")?,
            own_lights: checksum("lights")?,
            lights,
        })
    }

    /// Whether it was written with the `.lit2` that has these bytes.
    pub fn describes(&self, lit2: &[u8]) -> bool {
        self.lightmap == crc32fast::hash(lit2)
    }

    /// Gives the lights that were baked, if the map and its own lights are still as they were.
    pub fn check(&self, survey: &Survey, own_lights: &Lights) -> Result<&Lights, Stale> {
        if self.shape != survey.checksum() {
            Err(Stale::Shape)
        } else if self.own_lights != own_lights.checksum() {
            Err(Stale::Lights)
        } else {
            Ok(&self.lights)
        }
    }
}

/// The whole file.
impl fmt::Display for Companion {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        writeln!(f, "{{\n\"classname\" \"{CLASS}\"\n\"version\" \"{VERSION}\"")?;
        for (key, checksum) in
            [("lightmap", self.lightmap), ("shape", self.shape), ("lights", self.own_lights)]
        {
            writeln!(f, "\"{key}\" \"{checksum:08x}\"")?;
        }
        write!(f, "}}\n{}", self.lights)
    }
}
