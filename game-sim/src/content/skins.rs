//! What the engine knows of every skin's art.

use engine_core::graphics::{Skin, SpriteId};

/// The first palette index that an object's colour replaces, unless its skin says otherwise.
pub(crate) const FIRST_RECOLOURED: u8 = 96;

/// The animation to show when a skin lacks one. Standing is the last resort.
const FALLBACKS: [(&str, &str); 18] = [
    ("SKID", "WALK"),
    ("RUN_", "WALK"),
    ("DASH", "RUN_"),
    ("PAIN", "FALL"),
    ("DEAD", "PAIN"),
    ("DRWN", "DEAD"),
    ("GASP", "SPNG"),
    ("JUMP", "ROLL"),
    ("SPIN", "ROLL"),
    ("SPNG", "FALL"),
    ("FALL", "WALK"),
    ("RIDE", "FALL"),
    ("FLY_", "SPNG"),
    ("SWIM", "FLY_"),
    ("TIRE", "FLY_"),
    ("GLID", "FLY_"),
    ("CLNG", "CLMB"),
    ("CLMB", "ROLL"),
];

pub(crate) fn animation(skin: &Skin, name: &str) -> Option<SpriteId> {
    skin.animation(name).or_else(|| match FALLBACKS.iter().find(|(wanted, _)| *wanted == name) {
        Some((_, fallback)) => animation(skin, fallback),
        None => skin.animation("STND"),
    })
}
