//! How far the game has got.

use std::hash::Hash;

use engine_core::archive::MapName;

use super::Record;

/// What the game is showing.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum GamePhase {
    /// A level is being played.
    #[default]
    Level,
    /// The players have left by an exit and had their bonuses. Nothing moves until a map starts.
    Results,
    /// The last life is gone. The next tic starts the level again, with a continue or else as a
    /// new game.
    GameOver,
}

/// Where a game goes after a level's results.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Destination {
    /// On to a map.
    Map(MapName),
    /// Straight back to the title.
    Title,
    /// To the screen that shows the emeralds, and then the title.
    Evaluation,
    /// To the credits, and then that screen.
    Credits,
    /// To the ending, and then the credits.
    Ending,
}

/// What points are given for at the end of a level.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Bonus {
    /// The time.
    Time,
    /// The rings held.
    Rings,
    /// Taking few hits from a boss.
    Guard,
    /// Holding every ring.
    Perfect,
    /// The scores of a NiGHTS level's mares.
    Mares,
    /// The longest link in a NiGHTS level.
    Links,
    /// The bonus laps of a NiGHTS level.
    Laps,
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
    /// The same points, as the rows of a tally.
    pub bonuses: [Option<(Bonus, u32)>; 3],
    /// The lives that they have earned.
    pub lives_earned: u32,
    /// Whether a continue has been earned in the level.
    pub has_earned_continue: bool,
    /// In a special stage, the number of its emerald, from 0.
    pub emerald: Option<u8>,
    /// Whether the level was failed. A special stage is, unless it gave its emerald.
    pub has_failed: bool,
    /// The score before those points.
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
    /// Whether the level has begun again after a death.
    pub is_retry: bool,
    /// Whether an exit has asked for no cutscene.
    pub skips_cutscene: bool,
    /// The mares that the first player has flown in this level.
    pub mares: Vec<Record>,
    /// One bit for each trigger of a condition that an executor has set off in this game.
    pub triggers: u32,
    /// The first player's skin, while levels force another on it.
    pub own_skin: Option<u8>,
    /// How often the last life has been lost.
    pub game_overs: u8,
    /// What a script has stored to be saved with the game.
    pub banks: [i32; 16],
    pub has_reserved_banks: bool,
    /// Whether the app saves this game.
    pub is_saved: bool,
    /// Whether its last level has been finished.
    pub is_complete: bool,
    pub has_cheated: bool,
    /// Whether the level is the title's backdrop.
    pub is_title: bool,
    /// Tics since the level last began. A star post does not wind it on, as it does the clock.
    pub level_tics: u32,
    /// Tics since the game began, with those that warm levels up.
    pub tics: u64,
    /// Whether an endless loop has been cut short.
    pub has_looped: bool,
    /// Whether a limit on work has skipped something.
    pub is_over_budget: bool,
}
