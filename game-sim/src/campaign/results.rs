//! What a finished level is worth.

use engine_core::tick::TICS_PER_SECOND;

use crate::state::{LevelResults, Player};
use crate::{Game, progress};

const POINTS_PER_RING: u32 = 100;

/// The points for finishing in under so many seconds.
#[rustfmt::skip]
const TIME_BONUSES: [(u32, u32); 12] = [
    (30, 50_000), (60, 10_000), (90, 5000), (120, 4000), (180, 3000), (240, 2000),
    (300, 1000), (360, 500), (420, 400), (480, 300), (540, 200), (600, 100),
];

pub(super) fn award_bonuses(game: &mut Game) {
    let earned = Vec::from_iter(game.player_ids().map(|id| (id, results_of(&game[id]))));
    game.campaign.results.extend(earned.first().map(|&(_, results)| results));
    for (id, LevelResults { time_bonus, ring_bonus, .. }) in earned {
        progress::give_score(game, id, (time_bonus + ring_bonus) as i32);
    }
}

fn results_of(player: &Player) -> LevelResults {
    let earned = TIME_BONUSES.iter().find(|(limit, _)| player.time / TICS_PER_SECOND < *limit);
    let rings = player.rings.clamp(0, 9999) as u32;
    LevelResults {
        tics: player.time,
        rings,
        time_bonus: earned.map_or(0, |&(_, points)| points),
        ring_bonus: rings * POINTS_PER_RING,
        score: player.score,
    }
}
