//! The figures of a finished level or game, in words.

use game_sim::LevelResults;

use crate::play::ui::hud::clock;

type Rows = Vec<(&'static str, String)>;

/// The figures of the last level, once a share of its bonuses has been counted.
pub fn of_last(levels: &[LevelResults], share: f32) -> Rows {
    let counted = |points: u32| (f64::from(points) * f64::from(share)) as u32;
    let Some(last) = levels.last() else { return Vec::new() };
    let mut rows = vec![
        ("Time", clock(last.tics)),
        ("Time bonus", counted(last.time_bonus).to_string()),
        ("Ring bonus", counted(last.ring_bonus).to_string()),
    ];
    if last.other_bonus > 0 {
        rows.push(("Other bonus", counted(last.other_bonus).to_string()));
    }
    rows.push(("Score", last.score.saturating_add(counted(bonus(last))).to_string()));
    rows
}

/// The figures of a whole game.
pub fn totals(levels: &[LevelResults]) -> Rows {
    let sum = |part: fn(&LevelResults) -> u32| levels.iter().map(part).fold(0, u32::saturating_add);
    let score = levels.last().map_or(0, |last| last.score.saturating_add(bonus(last)));
    vec![
        ("Levels", levels.len().to_string()),
        ("Time", clock(sum(|level| level.tics))),
        ("Rings", sum(|level| level.rings).to_string()),
        ("Score", score.to_string()),
    ]
}

fn bonus(level: &LevelResults) -> u32 {
    level.time_bonus + level.ring_bonus + level.other_bonus
}
