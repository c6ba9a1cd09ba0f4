//! Spikes, flames, explosives, maces and the things that are ridden.

use crate::game::Rules;

pub(super) fn register(_rules: &mut Rules) {}
