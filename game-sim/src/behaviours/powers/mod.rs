//! Shields, sparks and the objects that follow a player.

use crate::game::Rules;

pub(super) fn register(_rules: &mut Rules) {}
