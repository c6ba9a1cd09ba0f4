//! What a player collects, breaks open or passes on the way to the goal.

mod attraction;
mod emblem;
mod emeralds;
mod monitors;
mod radar;
mod rewards;
mod rings;
mod sign;
mod star_post;
mod token;

use crate::game::Rules;
use crate::objects;

pub(super) use self::emblem::is_emblem_for_loop;
pub(super) use self::monitors::attack_monitor;
pub(crate) use self::monitors::{raise_icon, respawn_monitor};
pub(crate) use self::radar::{Radar, sound_radar};

pub(super) fn register(rules: &mut Rules) {
    attraction::register(rules);
    emblem::register(rules);
    emeralds::register(rules);
    monitors::register(rules);
    rewards::register(rules);
    rings::register(rules);
    sign::register(rules);
    star_post::register(rules);
    token::register(rules);
    for number in objects::PATTERNS {
        rules.thing(number, |game, thing| _ = objects::spawn_pattern(game, thing));
    }
}
