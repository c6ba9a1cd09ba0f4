//! How far the game has got.

use std::collections::BTreeSet;
use std::hash::Hash;

/// What the game is showing.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum GamePhase {
    /// A level is being played.
    #[default]
    Level,
    /// The players have left by an exit and had their bonuses. Nothing moves until a map starts.
    Results,
    /// The last life is gone. The next tic starts the level again, as a new game.
    GameOver,
}

/// What a finished level was worth to a player.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct LevelResults {
    /// How long it took.
    pub tics: u32,
    /// The rings held at the end.
    pub rings: u32,
    /// The points for the time.
    pub time_bonus: u32,
    /// The points for the rings.
    pub ring_bonus: u32,
    /// The points for anything else: every ring, few hits from a boss, or NiGHTS mares and laps.
    pub other_bonus: u32,
    /// The score before those.
    pub score: u32,
    /// Whether the exit goes straight on to the next map, with no points and no screen of results.
    pub is_skipped: bool,
}

#[derive(Clone, Debug, Default, Hash)]
pub(crate) struct Campaign {
    pub phase: GamePhase,
    /// Set in the tic in which the players leave.
    pub has_exited: bool,
    /// The map that an exit has chosen in place of the header's.
    pub next_map: Option<u16>,
    /// The map that the game goes on to after a special stage.
    pub resume_map: Option<u16>,
    /// Whether an exit has asked for no results.
    pub skips_results: bool,
    /// The first player's, for each level since the game began.
    pub results: Vec<LevelResults>,
    /// The numbers of the unlockables that the player has.
    pub unlocked: BTreeSet<i32>,
    /// Tics since the level last began. A star post does not wind it on, as it does the clock.
    pub level_tics: u32,
    /// Tics since the game began, with those that warm levels up.
    pub tics: u64,
    /// Whether an endless loop has been cut short.
    pub has_looped: bool,
    /// Whether a limit on work has skipped something.
    pub is_over_budget: bool,
}
