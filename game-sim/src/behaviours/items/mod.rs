//! What a player collects or breaks open.

mod monitors;

use crate::game::Rules;
use crate::objects;

pub(super) use self::monitors::attack_monitor;
pub(crate) use self::monitors::{raise_icon, respawn_monitor};

pub(super) fn register(rules: &mut Rules) {
    for number in objects::PATTERNS {
        rules.thing(number, |game, thing| _ = objects::spawn_pattern(game, thing));
    }
}
