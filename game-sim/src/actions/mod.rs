//! The actions that suit any object. One that belongs to a kind of object is with its behaviour.

mod angles;
mod appearance;
mod args;
mod call;
mod charge;
mod chase;
mod checks;
mod custom_values;
mod dust;
mod follow;
mod links;
mod look;
mod motion;
mod paraloop;
mod players;
mod remote;
mod shoot;
mod sounds;
mod spawn;
mod timing;
mod walk;

use self::args::{is_within, scaled_units, self_or_link};
use crate::game::Rules;

pub(crate) use self::args::{go_to, halves, unsigned_halves};
pub(crate) use self::call::{call, call_stock, stock};
pub(crate) use self::chase::{
    MELEE_REACH, can_strike, chase, cool_down, decides_to_shoot, keep_prey, prey_of,
    recover_from_attack,
};
pub(crate) use self::dust::DustRing;
pub(crate) use self::look::{
    look_for_player, quarry, scan_players, target_any_player, target_player,
};
pub(crate) use self::paraloop::Paraloop;
pub(crate) use self::shoot::{muzzle, reload, take_aim};
pub(crate) use self::sounds::play_own;
pub(crate) use self::walk::{choose_direction, is_in_two_d, step, turn_to_walk, walk_on};

pub(crate) fn register(rules: &mut Rules) {
    appearance::register(rules);
    charge::register(rules);
    chase::register(rules);
    checks::register(rules);
    custom_values::register(rules);
    follow::register(rules);
    links::register(rules);
    look::register(rules);
    motion::register(rules);
    players::register(rules);
    remote::register(rules);
    shoot::register(rules);
    sounds::register(rules);
    spawn::register(rules);
    timing::register(rules);
}
