//! Springs, fans, pushables and other things that move a player.

mod booster;
mod bumper;
mod fan;
mod gas_jet;
mod markers;
mod point_pusher;
mod pushables;
mod springs;
mod sprung_player;

use crate::game::Rules;

pub(super) use self::pushables::{set_up_pushable, think_pushable};
pub(super) use self::springs::launch_from_spring;

pub(super) fn register(rules: &mut Rules) {
    booster::register(rules);
    fan::register(rules);
    gas_jet::register(rules);
    markers::register(rules);
    point_pusher::register(rules);
    pushables::register(rules);
    springs::register(rules);
}
