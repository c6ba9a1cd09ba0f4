//! Springs, fans, pushables and other things that move a player.

mod pushables;
mod springs;

pub(crate) use self::springs::launch_from_spring;

use crate::game::Rules;

pub(super) use self::pushables::{set_up_pushable, think_pushable};

pub(super) fn register(_rules: &mut Rules) {}
