//! Plants, statues, lamps and small animals.

use crate::game::Rules;

pub(super) fn register(_rules: &mut Rules) {}
