//! What a finished level is worth.

use engine_core::tick::TICS_PER_SECOND;
use game_sim::Game;

use crate::game::PLAYER;
use crate::play::ui::hud::clock;

const POINTS_PER_RING: u32 = 100;

/// The points for finishing in under so many seconds.
const TIME_BONUSES: [(u32, u32); 12] = [
    (30, 50_000),
    (60, 10_000),
    (90, 5000),
    (120, 4000),
    (180, 3000),
    (240, 2000),
    (300, 1000),
    (360, 500),
    (420, 400),
    (480, 300),
    (540, 200),
    (600, 100),
];

type Rows = Vec<(&'static str, String)>;

#[derive(Clone, Copy, Debug)]
pub struct Results {
    tics: u32,
    rings: u32,
    time_bonus: u32,
    /// Before the bonuses.
    score: u32,
}

impl Results {
    /// Gives the player the bonuses.
    pub fn award(game: &mut Game) -> Self {
        let player = &game[PLAYER];
        let earned = TIME_BONUSES.iter().find(|(limit, _)| player.time / TICS_PER_SECOND < *limit);
        let results = Self {
            tics: player.time,
            rings: player.rings.clamp(0, 9999) as u32,
            time_bonus: earned.map_or(0, |&(_, points)| points),
            score: player.score,
        };
        game.give_score(PLAYER, results.bonus() as i32);
        results
    }

    /// The figures once a share of the bonuses has been counted.
    pub fn rows(&self, share: f32) -> Rows {
        let counted = |points: u32| (f64::from(points) * f64::from(share)) as u32;
        vec![
            ("Time", clock(self.tics)),
            ("Time bonus", counted(self.time_bonus).to_string()),
            ("Ring bonus", counted(self.rings * POINTS_PER_RING).to_string()),
            ("Score", self.score_with(counted(self.bonus()))),
        ]
    }

    /// The figures of a whole game.
    pub fn totals(levels: &[Self]) -> Rows {
        let sum = |part: fn(&Self) -> u32| levels.iter().map(part).fold(0, u32::saturating_add);
        vec![
            ("Levels", levels.len().to_string()),
            ("Time", clock(sum(|level| level.tics))),
            ("Rings", sum(|level| level.rings).to_string()),
            ("Score", levels.last().map(|last| last.score_with(last.bonus())).unwrap_or_default()),
        ]
    }

    fn bonus(&self) -> u32 {
        self.time_bonus + self.rings * POINTS_PER_RING
    }

    fn score_with(&self, bonus: u32) -> String {
        self.score.saturating_add(bonus).to_string()
    }
}
