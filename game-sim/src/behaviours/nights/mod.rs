//! The objects of NiGHTS levels.

mod axis;
mod sparkle;

use crate::game::Rules;

pub(super) fn register(rules: &mut Rules) {
    axis::register(rules);
    sparkle::register(rules);
}
