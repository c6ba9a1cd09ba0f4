//! The enemies, their parts and their shots.

use crate::game::Rules;

pub(super) fn register(_rules: &mut Rules) {}
