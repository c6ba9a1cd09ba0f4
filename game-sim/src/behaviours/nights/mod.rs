//! The objects of NiGHTS levels.

use crate::game::Rules;

pub(super) fn register(_rules: &mut Rules) {}
