//! The built-in actions: what entering a state can do.

mod attacks;
mod chase;
mod enemies;
mod fliers;
mod general;
mod items;
mod portraits;

use crate::content::support::{self, Kind, Status};
use crate::game::ActionFn;

pub(crate) use self::chase::{choose_direction, look_for_player, step_at};
pub(crate) use self::items::magnetic_pull;

pub(crate) use self::items::POWER_TICS;

/// An action's name without its `A_`, and what it does.
type Entry = (&'static str, ActionFn);

/// The function of each action that the support list says is supported, in the list's order. A
/// place here is an [`Action::BuiltIn`](crate::definitions::Action::BuiltIn).
pub(crate) fn table() -> Vec<ActionFn> {
    let find =
        |name: &str| built_in().find(|(known, _)| known.eq_ignore_ascii_case(&name["A_".len()..]));
    let entries = support::names(Kind::Action, Status::Supported).map(find);
    entries.map(|entry| entry.expect("a supported action has a function").1).collect()
}

pub(crate) fn built_in() -> impl Iterator<Item = Entry> {
    let subjects = [
        general::ACTIONS,
        enemies::ACTIONS,
        fliers::ACTIONS,
        attacks::ACTIONS,
        items::ACTIONS,
        portraits::ACTIONS,
    ];
    subjects.into_iter().flatten().copied()
}

/// Many arguments pack two signed numbers: the high half, then the low.
fn halves(arg: i32) -> (i32, i32) {
    (arg >> 16, i32::from(arg as i16))
}
