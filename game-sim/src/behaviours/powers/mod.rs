//! What a player's powers put in a level: shields, bubbles and fire.

mod bubbles;
mod drown_numbers;
mod fire;
mod shield_orbs;

use super::PLAIN;
use crate::definitions::types;
use crate::game::{Behaviour, Rules};
use crate::{actions, player, specials};

const WAYPOINT: Behaviour = Behaviour { set_up: specials::set_up_waypoint, ..PLAIN };

pub(super) fn register(rules: &mut Rules) {
    bubbles::register(rules);
    drown_numbers::register(rules);
    fire::register(rules);
    shield_orbs::register(rules);
    player::register_rides(rules);
    rules.behaviour(&[types::TUBEWAYPOINT], &WAYPOINT);
    rules.follow = |game, id| _ = actions::call(game, "A_CapeChase", id, [1, 0]);
}
