//! The bosses, what they throw, and the capsule.

use crate::game::Rules;

pub(super) fn register(_rules: &mut Rules) {}
