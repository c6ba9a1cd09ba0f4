//! Who plays a character, and what a bot has in mind.

use std::hash::Hash;

use super::Player;

/// What a bot is doing.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub(crate) enum Plan {
    /// Nothing, while it has no living leader.
    #[default]
    Wait,
    Follow,
    /// Following in a hurry, with jumps and flight.
    CatchUp,
    /// Standing by its leader, ready to fly if that jumps.
    OfferLift,
    /// Hovering for its leader to take hold.
    Hover,
    Carry,
    /// Rolling or charging, as its leader does.
    Spin,
}

#[derive(Clone, Debug, Default, Hash)]
#[doc(alias = "botmem_t")]
pub(crate) struct BotMemory {
    pub plan: Plan,
    /// Grows while it is left behind.
    pub lag: u8,
    /// It is to leave the game before the next tic.
    pub is_leaving: bool,
}

impl Player {
    /// The values of `session.bot` (`BOT_`).
    pub(crate) const HUMAN: u8 = 0;
    pub(crate) const SIDEKICK_BOT: u8 = 1;
    pub(crate) const SIDEKICK_HUMAN: u8 = 2;
    pub(crate) const RIVAL_BOT: u8 = 3;

    /// Whether it is a sidekick, or a player in its own right that the game controls.
    pub fn is_bot(&self) -> bool {
        self.session.bot != Self::HUMAN
    }

    /// Whether it follows a leader, for whom it collects. It loses no rings and no lives.
    pub(crate) fn is_sidekick(&self) -> bool {
        matches!(self.session.bot, Self::SIDEKICK_BOT | Self::SIDEKICK_HUMAN)
    }

    /// Whether the game makes its input.
    pub(crate) fn is_automatic(&self) -> bool {
        self.is_bot() && self.session.bot != Self::SIDEKICK_HUMAN
    }
}
