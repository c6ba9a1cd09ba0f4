//! What a map says about its lights, and the switches that turn them on and off.

use std::collections::BTreeMap;

use super::Thing;

/// What a thing is to the light compiler.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum LightKind {
    /// A lamp that shines all round, unless its fields aim it.
    Point,
    /// A lamp that shines along the thing's angle and pitch.
    Spot,
    /// The sun, and the other settings of the whole map.
    World,
}

impl Thing {
    /// What the thing is to the light compiler. Such things spawn no object.
    pub fn light_kind(&self) -> Option<LightKind> {
        let class = || self.fields.get("classname").map(str::to_ascii_lowercase);
        match self.kind {
            9876 => Some(LightKind::Point),
            9881 => Some(LightKind::Spot),
            9890 => Some(LightKind::World),
            0 if class()?.starts_with("light") => Some(LightKind::Point),
            0 if class()? == "worldspawn" => Some(LightKind::World),
            _ => None,
        }
    }
}

/// What has been done to the lights that have a name.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct LightSwitches(BTreeMap<String, Setting>);

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
struct Setting {
    /// The last thing that it was set to.
    on: Option<bool>,
    /// Whether it has been toggled an odd number of times since.
    toggled: bool,
}

impl LightSwitches {
    /// Turns the lights called `name`, in any letter case, on or off.
    pub fn set(&mut self, name: &str, on: bool) {
        self.0.insert(name.to_ascii_lowercase(), Setting { on: Some(on), toggled: false });
    }

    /// Turns them off if they are on, and on if they are off.
    pub fn toggle(&mut self, name: &str) {
        self.0.entry(name.to_ascii_lowercase()).or_default().toggled ^= true;
    }

    /// Whether the lights called `name` are on, given how they began.
    pub fn is_on(&self, name: &str, began_on: bool) -> bool {
        let setting = self.0.get(&name.to_ascii_lowercase()).copied().unwrap_or_default();
        setting.on.unwrap_or(began_on) ^ setting.toggled
    }
}
