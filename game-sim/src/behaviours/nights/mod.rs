//! The objects of NiGHTS levels.

mod sparkle;

use crate::game::Rules;

pub(super) fn register(rules: &mut Rules) {
    sparkle::register(rules);
}
