//! The figures of a finished level or game, in words.

use std::ops::Range;

use game_sim::{Bonus, Game, LevelResults};

use crate::play::ui::ease;
use crate::play::ui::hud::clock;

type Rows = Vec<(&'static str, String)>;

/// The seconds in which the bonuses are counted, and how many ticks sound in one.
const COUNTING: Range<f32> = 1.0..2.5;
const TICKS: f32 = 17.5;

/// The figures of a level whose results have shown for `age` seconds.
pub fn of_level(level: &LevelResults, age: f32) -> Rows {
    let share = ease((age - COUNTING.start) / (COUNTING.end - COUNTING.start));
    let counted = |points: u32| (f64::from(points) * f64::from(share)) as u32;
    let bonuses = level.bonuses.into_iter().flatten();
    let shown = bonuses.filter(|&(kind, points)| kind != Bonus::Perfect || points > 0);
    let mut rows = vec![("Time", clock(level.tics))];
    rows.extend(shown.map(|(kind, points)| (label(kind), counted(points).to_string())));
    rows.push(("Score", level.score.saturating_add(counted(bonus(level))).to_string()));
    rows
}

/// How a level has gone, in a few words.
pub fn verdict(game: &Game, level: &LevelResults) -> String {
    let outcome = match level.emerald {
        Some(_) if level.has_failed => "The emerald got away",
        Some(_) if game.emeralds.count_ones() >= 7 => "All seven emeralds!",
        Some(_) => "You got an emerald!",
        None if level.has_failed => "Not this time",
        None => "Cleared!",
    };
    let gains = [
        (level.lives_earned > 0, "  Extra life!"),
        (level.has_earned_continue, "  Extra continue!"),
    ];
    outcome.to_owned() + &String::from_iter(gains.iter().filter(|it| it.0).map(|it| it.1))
}

/// The sound that the counting makes between two ages.
pub fn sound(level: &LevelResults, ages: Range<f32>) -> Option<&'static str> {
    let ticks =
        COUNTING.contains(&ages.end) && (ages.start * TICKS) as u32 != (ages.end * TICKS) as u32;
    let name =
        if ages.contains(&COUNTING.end) { Some("chchng") } else { ticks.then_some("ptally") };
    name.filter(|_| bonus(level) > 0)
}

/// The figures of a whole game.
pub fn totals(game: &Game) -> Rows {
    let (levels, (earned, emblems)) = (game.results(), game.emblem_count());
    let sum = |part: fn(&LevelResults) -> u32| levels.iter().map(part).fold(0, u32::saturating_add);
    let score = levels.last().map_or(0, |last| last.score.saturating_add(bonus(last)));
    let mut rows = vec![
        ("Levels", levels.len().to_string()),
        ("Time", clock(sum(|level| level.tics))),
        ("Rings", sum(|level| level.rings).to_string()),
    ];
    rows.extend((emblems > 0).then(|| ("Emblems", format!("{earned} of {emblems}"))));
    rows.push(("Score", score.to_string()));
    rows
}

fn label(bonus: Bonus) -> &'static str {
    match bonus {
        Bonus::Time => "Time bonus",
        Bonus::Rings => "Ring bonus",
        Bonus::Guard => "Guard bonus",
        Bonus::Perfect => "Perfect bonus",
        Bonus::Mares => "NiGHTS bonus",
        Bonus::Links => "Link bonus",
        Bonus::Laps => "Lap bonus",
        _ => "Bonus",
    }
}

fn bonus(level: &LevelResults) -> u32 {
    level.time_bonus + level.ring_bonus + level.other_bonus
}
