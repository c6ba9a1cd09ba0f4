//! What a finished level is worth.

use engine_core::level::LevelType;
use engine_core::tick::TICS_PER_SECOND;

use crate::progress::{INFINITE_LIVES, MAX_POINTS, POINTS_PER_LIFE};
use crate::state::{Bonus, LevelResults, Player, PlayerFlags};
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

/// The bonuses of each `BonusType`: none, normal, boss, ERZ3, NiGHTS and NiGHTS link.
const BONUS_TYPES: [&[Bonus]; 6] = [
    &[],
    &[Bonus::Time, Bonus::Rings, Bonus::Perfect],
    &[Bonus::Guard, Bonus::Rings],
    &[Bonus::Guard, Bonus::Rings, Bonus::Perfect],
    &[Bonus::Mares, Bonus::Laps],
    &[Bonus::Links, Bonus::Laps],
];

fn bonuses_for(game: &Game, player: &Player) -> &'static [Bonus] {
    if game.campaign.skips_results || player.lives < 1 || player.is_bot() {
        &[]
    } else if game.is_special_stage() && game.level_is(LevelType::NIGHTS) {
        &[Bonus::Mares]
    } else if game.is_special_stage() {
        &[Bonus::Rings, Bonus::Perfect]
    } else if player.is(PlayerFlags::FINISHED) {
        let place = i32::from(game.world.level.header.bonus_type) + 1;
        BONUS_TYPES.get(place as usize).copied().unwrap_or_default()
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
        Bonus::Mares => player.nights.total.score.min(MAX_POINTS),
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
    let rows = bonuses_for(game, player).iter().map(|&bonus| (bonus, points(game, player, bonus)));
    let mut rows = rows.filter(|&row| row != (Bonus::Perfect, 0));
    LevelResults {
        bonuses: std::array::from_fn(|_| rows.next()),
        lives_earned: lives_due(game, player, sum(|_| true)),
        has_earned_continue: player.records.got_continue != 0,
        emerald: game.is_special_stage().then(|| progress::stage_emerald(game)),
        has_failed: game.specials.stage_failed,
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
        let points = results.time_bonus + results.ring_bonus + results.other_bonus;
        let player = &mut game[id];
        player.score = with_points(player.score, points);
        player.records.record_score = with_points(player.records.record_score, points);
        if results.lives_earned > 0 {
            progress::award_lives(game, id, results.lives_earned as i32);
        }
    }
}

fn with_points(score: u32, points: u32) -> u32 {
    score.saturating_add(points).min(MAX_POINTS)
}

/// The level's header may limit the lives that the points give.
fn lives_due(game: &Game, player: &Player, points: u32) -> u32 {
    let limit = game.world.level.header.most_bonus_lives.try_into().unwrap_or(u32::MAX);
    let [before, after] =
        [player.score, with_points(player.score, points)].map(|it| it / POINTS_PER_LIFE);
    if player.lives == INFINITE_LIVES { 0 } else { after.saturating_sub(before).min(limit) }
}
