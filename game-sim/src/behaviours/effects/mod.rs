//! Smoke, sparks, debris, overlays and other objects that are only seen.

mod overlay;

use crate::definitions::types;
use crate::game::Rules;

pub(crate) use self::overlay::move_overlays;

pub(super) fn register(rules: &mut Rules) {
    rules.behaviour(&[types::OVERLAY], &overlay::OVERLAY);
}
