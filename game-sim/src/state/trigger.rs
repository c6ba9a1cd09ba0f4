//! What makes an executor run.

use std::cmp::Ordering;
use std::hash::Hash;

use engine_core::level::{LineId, Tag};

use super::player::stats::Ability;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Mode {
    /// Whenever its tag is run.
    Always,
    /// The same, until it has fired.
    Once,
    /// When a player enters a sector that holds its tag, and perhaps on leaving too.
    OnCrossing {
        both_ways: bool,
    },
    /// When no enemy is left in the sectors with this tag.
    WhenCleared(Tag),
    AtLoad,
}

#[derive(Clone, Debug, Hash)]
pub(crate) struct Trigger {
    pub mode: Mode,
    pub condition: Condition,
    pub actions: Vec<LineId>,
    /// Whether firing is the end of it.
    pub is_used_up: bool,
}

#[derive(Clone, Debug, Hash)]
pub(crate) enum Condition {
    None,
    /// It is for a kind of game that this is not.
    OtherGameType,
    Rings {
        threshold: Threshold,
        of_everyone: bool,
    },
    Ability(Ability),
    Pushables(Threshold),
    Met(u32),
    Unlocked(i32),
    /// Every `period`th call, after a first count of its own.
    Calls {
        period: i32,
        first: i32,
    },
    Skin {
        name: Box<str>,
        wanted: bool,
    },
    Colour {
        colour: Option<u16>,
        wanted: bool,
    },
    Emeralds(SetTest),
    /// The players have reached the mare and the lap that its line asks for.
    FlightProgress,
    /// Of the first mare that is not yet done.
    Mare(Threshold),
    Upright,
    Flipped,
    /// Upside down by a sector's gravity, and not by a flip of its own.
    FlippedForNow,
}

/// A test of a number against another.
#[derive(Clone, Copy, Debug, Hash)]
pub(crate) struct Threshold {
    pub value: i32,
    /// The side on which other numbers pass too.
    pub or: Ordering,
}

/// A test of a set of bits against a mask.
#[derive(Clone, Copy, Debug, Hash)]
pub(crate) enum SetTest {
    All(u32),
    Any(u32),
    Exactly(u32),
    NotAll(u32),
    NoneOf(u32),
}
