//! Thrown rings, and the ammunition and panels for them. In single player only mods spawn these.

mod explosions;
mod pickups;
mod thrown;

use engine_core::math::Fixed;

use super::PLAIN;
use crate::game::{Behaviour, Rules};

pub(crate) use self::pickups::{MAX_AMMO, is_weapon_pickup};

const SMALL_SHADOW: Behaviour = Behaviour { shadow: Some(Fixed::ratio(2, 3)), ..PLAIN };

pub(super) fn register(rules: &mut Rules) {
    explosions::register(rules);
    pickups::register(rules);
    thrown::register(rules);
}
