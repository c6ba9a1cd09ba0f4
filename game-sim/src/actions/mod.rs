//! The actions that suit any object. One that belongs to a kind of object is with its behaviour.

mod chase;

use crate::game::Rules;

pub(crate) use self::chase::{choose_direction, look_for_player, step_at};

pub(crate) fn register(_rules: &mut Rules) {}

/// Many arguments pack two signed numbers: the high half, then the low.
pub(crate) fn halves(arg: i32) -> (i32, i32) {
    (arg >> 16, i32::from(arg as i16))
}
