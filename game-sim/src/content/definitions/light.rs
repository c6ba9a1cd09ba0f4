//! The light that objects give.

use std::hash::{Hash, Hasher};

use engine_core::render::Glow;
use engine_core::world::SpriteNumber;
use glam::DVec2;

use super::Definitions;
use super::object_type::ObjectType;

/// The furthest that an object's light reaches, in map units.
pub(crate) const MAX_REACH: f64 = 4096.0;

/// What a SOC's `Light` block says.
#[derive(Clone, Copy, Debug)]
#[doc(alias = "light_t")]
pub(crate) struct Light {
    /// Whether it has a corona, and whether it lights its surroundings, as bits.
    pub kind: i32,
    pub offset: DVec2,
    pub corona_colour: [u8; 3],
    pub corona_radius: f64,
    pub colour: [u8; 3],
    pub radius: f64,
}

impl Hash for Light {
    fn hash<H: Hasher>(&self, state: &mut H) {
        let sizes = [self.offset.x, self.offset.y, self.corona_radius, self.radius];
        (self.kind, self.corona_colour, self.colour, sizes.map(f64::to_bits)).hash(state);
    }
}

impl Light {
    const CORONA: i32 = 1;
    const LIGHTS: i32 = 2;

    fn glow(&self) -> Option<Glow> {
        let reach = |bit, radius: f64| {
            if self.kind & bit == 0 { 0.0 } else { radius.clamp(0.0, MAX_REACH) }
        };
        let mut glow = Glow::new(self.colour, reach(Self::LIGHTS, self.radius));
        glow.offset = self.offset.clamp_length_max(MAX_REACH);
        (glow.corona_colour, glow.corona_radius) =
            (self.corona_colour, reach(Self::CORONA, self.corona_radius));
        (glow.radius + glow.corona_radius > 0.0).then_some(glow)
    }
}

impl Default for Light {
    fn default() -> Self {
        Self {
            kind: Self::CORONA | Self::LIGHTS,
            offset: DVec2::ZERO,
            corona_colour: [255; 3],
            corona_radius: 0.0,
            colour: [255; 3],
            radius: 0.0,
        }
    }
}

impl Definitions {
    /// The light of an object of this type that shows `sprite`, at scale 1.
    #[inline]
    pub(crate) fn glow_of(&self, kind: &ObjectType, sprite: SpriteNumber) -> Option<Glow> {
        match self.sprite_lights.get(&sprite.0) {
            Some(number) => self.lights.get(number.as_ref()?)?.glow(),
            None => kind.glow,
        }
    }
}
