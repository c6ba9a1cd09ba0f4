//! The parts of an object's look that few objects have.

use std::hash::Hash;

use engine_core::graphics::TranslationId;
use engine_core::math::{Angle, Fixed, FixedVec2, FixedVec3};
use engine_core::render::Sprite;
use engine_core::world::{ObjectId, PlayerId};

/// The plane that a floor sprite lies in.
#[derive(Clone, Copy, Debug, Default, Hash)]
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
#[derive(Clone, Debug, Default, Hash)]
pub(crate) struct RenderOverrides {
    /// It is not drawn in the view from this object.
    pub hidden_from: Option<ObjectId>,
    /// It is drawn only in this player's view.
    pub only_for: Option<PlayerId>,
    pub floor_slope: Option<SpriteSlope>,
    pub translation: Option<TranslationId>,
}
