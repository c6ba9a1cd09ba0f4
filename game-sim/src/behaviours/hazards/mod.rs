//! Things that hurt, and things to ride.

mod dust_devil;
mod falling_rock;
mod flame_jet;
mod lavafall;
mod mace;
mod minecart;
mod rollout_rock;
mod spike_ball;
mod spikes;
mod tnt;
mod trap;

use crate::game::Rules;

pub(crate) use self::mace::swing_mace;
pub(super) use self::minecart::cart_of;

pub(super) fn register(rules: &mut Rules) {
    dust_devil::register(rules);
    falling_rock::register(rules);
    flame_jet::register(rules);
    lavafall::register(rules);
    mace::register(rules);
    minecart::register(rules);
    rollout_rock::register(rules);
    spike_ball::register(rules);
    spikes::register(rules);
    tnt::register(rules);
    trap::register(rules);
}
