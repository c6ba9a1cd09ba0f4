//! What a finished level is worth.

use engine_core::level::{LevelHeader, LevelType};
use engine_core::tick::TICS_PER_SECOND;
use engine_core::world::PlayerId;

use crate::progress::{INFINITE_LIVES, MOST_POINTS, POINTS_PER_LIFE};
use crate::state::{LevelResults, Player, PlayerFlags};
use crate::{Game, progress};

const POINTS_PER_RING: u32 = 100;
const POINTS_PER_LINK: u32 = 100;
const POINTS_PER_LAP: u32 = 1000;

/// For holding as many rings as the level has.
const PERFECT_BONUS: u32 = 50_000;

/// The points for finishing in under so many seconds.
#[rustfmt::skip]
const TIME_BONUSES: [(u32, u32); 12] = [
    (30, 50_000), (60, 10_000), (90, 5000), (120, 4000), (180, 3000), (240, 2000),
    (300, 1000), (360, 500), (420, 400), (480, 300), (540, 200), (600, 100),
];

/// The points for beating a boss, by the hits taken.
const GUARD_BONUSES: [u32; 5] = [10_000, 5000, 1000, 500, 100];

#[derive(Clone, Copy, PartialEq)]
enum Bonus {
    Time,
    Rings,
    Guard,
    Perfect,
    /// The scores of a NiGHTS level's mares.
    Mares,
    Links,
    Laps,
}

/// A header's `BonusType`, in the order of their numbers from -1.
const BONUS_TYPES: [(&str, &[Bonus]); 6] = [
    ("none", &[]),
    ("normal", &[Bonus::Time, Bonus::Rings, Bonus::Perfect]),
    ("boss", &[Bonus::Guard, Bonus::Rings]),
    ("erz3", &[Bonus::Guard, Bonus::Rings, Bonus::Perfect]),
    ("nights", &[Bonus::Mares, Bonus::Laps]),
    ("nightslink", &[Bonus::Links, Bonus::Laps]),
];

fn level_bonuses(header: &LevelHeader) -> &'static [Bonus] {
    let named = header.setting("bonustype").and_then(|text| {
        let mut types = BONUS_TYPES.iter().zip(-1..);
        types.find(|(row, number)| text.eq_ignore_ascii_case(row.0) || text.parse() == Ok(*number))
    });
    named.map_or(BONUS_TYPES[1].1, |(row, _)| row.1)
}

fn bonuses_for(game: &Game, player: &Player) -> &'static [Bonus] {
    if game.campaign.skips_results || player.lives < 1 || player.is_bot() {
        &[]
    } else if game.is_special_stage() && game.level_is(LevelType::NIGHTS) {
        &[Bonus::Mares]
    } else if game.is_special_stage() {
        &[Bonus::Rings, Bonus::Perfect]
    } else if player.is(PlayerFlags::FINISHED) {
        level_bonuses(&game.world.level.header)
    } else {
        &[]
    }
}

fn points(game: &Game, player: &Player, bonus: Bonus) -> u32 {
    match bonus {
        Bonus::Time | Bonus::Guard if game.specials.stage_failed => 0,
        Bonus::Time => {
            let earned = TIME_BONUSES.iter().find(|row| player.time / TICS_PER_SECOND < row.0);
            earned.map_or(0, |row| row.1)
        }
        Bonus::Guard => {
            GUARD_BONUSES.get(usize::from(player.records.times_hit)).map_or(0, |&it| it)
        }
        Bonus::Rings => rings(player) * POINTS_PER_RING,
        Bonus::Perfect => {
            let held: i32 = game.players_in_game().map(|player| player.rings).sum();
            if held != 0 && (0..=held).contains(&game.census.rings) { PERFECT_BONUS } else { 0 }
        }
        Bonus::Mares => player.nights.total.score.min(MOST_POINTS),
        Bonus::Links => (player.nights.longest_link.clamp(1, 99_999) as u32 - 1) * POINTS_PER_LINK,
        Bonus::Laps => u32::from(player.nights.total.bonus_lap) * POINTS_PER_LAP,
    }
}

fn rings(player: &Player) -> u32 {
    player.rings.clamp(0, 9999) as u32
}

fn results_of(game: &Game, player: &Player) -> LevelResults {
    let sum = |wanted: fn(&Bonus) -> bool| {
        let bonuses = bonuses_for(game, player).iter().copied().filter(wanted);
        bonuses.map(|bonus| points(game, player, bonus)).sum()
    };
    LevelResults {
        tics: player.time,
        rings: rings(player),
        time_bonus: sum(|&bonus| bonus == Bonus::Time),
        ring_bonus: sum(|&bonus| bonus == Bonus::Rings),
        other_bonus: sum(|bonus| !matches!(bonus, Bonus::Time | Bonus::Rings)),
        score: player.score,
        is_skipped: game.campaign.skips_results,
    }
}

#[doc(alias = "Y_AwardCoopBonuses", alias = "Y_AwardSpecialStageBonus")]
pub(super) fn award_bonuses(game: &mut Game) {
    let earned = Vec::from_iter(game.player_ids().map(|id| (id, results_of(game, &game[id]))));
    game.campaign.results.extend(earned.first().map(|&(_, results)| results));
    for (id, results) in earned {
        award(game, id, results.time_bonus + results.ring_bonus + results.other_bonus);
    }
}

/// The level's header may limit the lives that the points give.
fn award(game: &mut Game, id: PlayerId, points: u32) {
    let limit = game.world.level.header.setting("maxbonuslives").and_then(|it| it.parse().ok());
    let (player, add) = (&mut game[id], |score: u32| score.saturating_add(points).min(MOST_POINTS));
    let due = (add(player.score) / POINTS_PER_LIFE).saturating_sub(player.score / POINTS_PER_LIFE);
    (player.score, player.records.record_score) =
        (add(player.score), add(player.records.record_score));
    let due = due.min(limit.unwrap_or(u32::MAX));
    if due > 0 && player.lives != INFINITE_LIVES {
        progress::award_lives(game, id, due as i32);
    }
}
