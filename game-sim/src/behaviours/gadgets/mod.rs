//! Springs, fans, pushables and other things that move a player.

mod pushables;

use crate::game::Rules;

pub(super) use self::pushables::{set_up_pushable, think_pushable};

pub(super) fn register(_rules: &mut Rules) {}
