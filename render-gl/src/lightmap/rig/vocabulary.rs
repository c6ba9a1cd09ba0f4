//! The classes and keys that mean something, in the spellings of Quake's various light tools.

use engine_core::lit2::Entity;

/// Each row is one key: our name for it, and then its other spellings.
pub type Vocabulary = &'static [&'static str];

#[rustfmt::skip]
const WORLD: Vocabulary = &[
    "_autolight", "_autoglow",
    "light _minlight", "_minlight_color _mincolor", "_minlight_dirt", "_addmin",
    "_sunlight _sun_light", "_sunlight_color _sun_color", "_sun_mangle _sunlight_mangle _sun_angle",
    "_sunlight_penumbra", "_sunsamples", "_sunlight_dirt", "_anglescale _anglesense",
    "_sun2", "_sun2_color", "_sun2_mangle",
    "_sunlight2", "_sunlight2_color _sunlight_color2", "_sunlight2_dirt",
    "_sunlight3", "_sunlight3_color _sunlight_color3",
    "_dirt _dirty", "_dirtdepth", "_dirtscale", "_dirtgain", "_dirtdebug",
    "_bounce", "_bouncescale", "_bouncecolorscale",
    "_range", "_dist", "_gamma", "_extra", "_soft", "_gate",
    "_lightmapscale _lmscale", "_forcedscale",
    "_shadow_mangle", "_shadow_color", "_shadow_distance",
];

#[rustfmt::skip]
const LAMP: Vocabulary = &[
    "origin", "light _light", "_color color", "_signed_color", "wait", "delay", "_falloff",
    "_anglescale _anglesense", "mangle", "target", "angle _spotangle", "_softangle",
    "_deviance", "_samples", "style", "targetname", "spawnflags",
    "_dirt", "_dirtscale", "_dirtgain", "_sun", "_sunlight2", "_sunlight3",
    "_surface", "_surface_offset", "_surface_spotlight", "_surface_area",
    "_thing", "_thing_offset",
];

const SCALED: Vocabulary = &["index", "_lightmapscale _lmscale"];
const TARGET: Vocabulary = &["origin", "targetname"];

/// The starts of the keys that editors keep for themselves.
const EDITORS_OWN: [&str; 4] = ["classname", "comment", "user_", "_tb_"];
const CLASSES: [&str; 4] = ["worldspawn", "light", "sector", "sidedef"];

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Class {
    World,
    Lamp,
    Sector,
    Side,
    Other,
}

impl Class {
    pub fn of(entity: &Entity) -> Self {
        match entity.get("classname").unwrap_or_default().to_ascii_lowercase().as_str() {
            "worldspawn" => Self::World,
            "sector" => Self::Sector,
            "sidedef" => Self::Side,
            name if name.starts_with("light") => Self::Lamp,
            _ => Self::Other,
        }
    }

    pub fn vocabulary(self) -> Vocabulary {
        match self {
            Self::World => WORLD,
            Self::Lamp => LAMP,
            Self::Sector | Self::Side => SCALED,
            Self::Other => TARGET,
        }
    }
}

/// Every way to write `key`.
pub fn spellings(vocabulary: Vocabulary, key: &str) -> impl Iterator<Item = &'static str> {
    let row = vocabulary.iter().find(|row| row.split(' ').next() == Some(key));
    debug_assert!(row.is_some(), "{key} is in no row");
    row.into_iter().flat_map(|row| row.split(' '))
}

/// The keys of an entity that have no effect, each with a warning.
pub fn unknown_keys(entity: &Entity) -> Vec<(&str, String)> {
    let (class, name) = (Class::of(entity), entity.get("classname").unwrap_or_default());
    if class == Class::Other {
        // Anything with a name can be what a spot aims at.
        let guess = nearest(name, CLASSES.into_iter());
        let is_target = entity.get("targetname").is_some() && guess.is_empty();
        let warning = format!("the class {name:?} means nothing here{guess}");
        return Vec::from_iter((!is_target).then_some(("classname", warning)));
    }
    let known = || class.vocabulary().iter().flat_map(|row| row.split(' '));
    let unknown = entity.iter().map(|(key, _)| key).filter(|key| {
        !known().any(|it| it == *key) && !EDITORS_OWN.iter().any(|start| key.starts_with(start))
    });
    unknown
        .map(|key| (key, format!("`{key}` means nothing in a {name}{}", nearest(key, known()))))
        .collect()
}

/// The end of a message, which offers a known word if `word` is a slip or two from one.
fn nearest<'a>(word: &str, known: impl Iterator<Item = &'a str>) -> String {
    let slips = known.map(|it| (strsim::osa_distance(&word.to_ascii_lowercase(), it), it));
    let best = slips.min().filter(|&(slips, _)| slips <= 2);
    best.map_or(String::new(), |(_, guess)| format!("; did you mean {guess}?"))
}
