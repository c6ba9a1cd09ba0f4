//! The actions that suit any object. One that belongs to a kind of object is with its behaviour.

mod call;
mod chase;
mod dust;
mod look;
mod sounds;
mod walk;

use crate::game::Rules;

pub(crate) use self::call::{call, running_replacement, version_to_run};
pub(crate) use self::chase::{
    MELEE_REACH, can_strike, chase, cool_down, decides_to_shoot, keep_prey, prey_of,
    recover_from_attack, try_missile_attack,
};
pub(crate) use self::dust::DustRing;
pub(crate) use self::look::{look_for_player, quarry, target_any_player, target_player};
pub(crate) use self::sounds::play_own;
pub(crate) use self::walk::{NOWHERE, choose_direction, is_in_two_d, step, turn_to_walk, walk_on};

pub(crate) fn register(rules: &mut Rules) {
    chase::register(rules);
    look::register(rules);
    sounds::register(rules);
}

/// Many arguments pack two signed numbers: the high half, then the low.
pub(crate) fn halves(arg: i32) -> (i32, i32) {
    (arg >> 16, i32::from(arg as i16))
}

/// [`halves`], where the low one has no sign.
pub(crate) fn unsigned_halves(arg: i32) -> (i32, i32) {
    (arg >> 16, arg & 0xFFFF)
}
