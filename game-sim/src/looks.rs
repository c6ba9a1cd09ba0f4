//! The parts of an object's look that scripts share with the stage.

use engine_core::graphics::{Skin, SpriteId};
use engine_core::math::{Angle, Fixed, FixedVec2, FixedVec3};
use engine_core::render::{Recolour, Sprite};
use engine_core::world::ObjectId;

/// The first palette index that an object's colour replaces, unless its skin says otherwise.
pub(crate) const FIRST_RECOLOURED: u8 = 96;

/// The animation to show when a skin lacks one. Standing is the last resort.
const UNDERSTUDIES: [(&str, &str); 18] = [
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
    skin.animation(name).or_else(|| match UNDERSTUDIES.iter().find(|(star, _)| *star == name) {
        Some((_, understudy)) => animation(skin, understudy),
        None => skin.animation("STND"),
    })
}

/// The plane that a floor sprite lies in.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct SpriteSlope {
    pub origin: FixedVec3,
    /// How steeply it rises towards its heading.
    pub pitch: Angle,
    pub heading: Angle,
}

impl SpriteSlope {
    pub(crate) fn tilt(self, sprite: &mut Sprite) {
        const STEEPEST: f64 = 64.0;
        let gradient = self.pitch.tan().to_f64().clamp(-STEEPEST, STEEPEST);
        let origin = self.origin.to_f64();
        sprite.tilt = FixedVec2::polar(self.heading, Fixed::ONE).to_f64() * gradient;
        sprite.position.z = origin.z + sprite.tilt.dot((sprite.position - origin).truncate());
    }
}

/// What a script has said about how an object is seen.
#[derive(Clone, Debug, Default)]
pub(crate) struct Guise {
    /// It is not drawn in the view from this object.
    pub hidden_from: Option<ObjectId>,
    /// The name of a change to all its colours.
    pub translation: Option<String>,
}

impl Guise {
    /// What the translation does, if it is one that the engine has. The palette starts with 32 greys.
    pub(crate) fn recolour(&self) -> Option<Recolour> {
        let ramp = match self.translation.as_deref()? {
            "AllWhite" => [0; 16],
            "AllBlack" => [31; 16],
            "Grayscale" => std::array::from_fn(|shade| 2 * shade as u8),
            _ => return None,
        };
        Some(Recolour { start: None, ramp })
    }
}
