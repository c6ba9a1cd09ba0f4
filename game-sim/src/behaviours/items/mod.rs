//! What a player collects or breaks open.

mod monitors;

use crate::game::Rules;

pub(super) use self::monitors::{attack_monitor, raise_icon};

pub(super) fn register(_rules: &mut Rules) {}
