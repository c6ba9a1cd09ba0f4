//! Noting which maps the first player has been through, and how well.

use engine_core::world::PlayerId;

use super::{grade, grant_awards};
use crate::Game;
use crate::state::{MapProgress, PlayerFlags, Record, Visit};

const MAX_MARES: usize = 8;
const BEST_GRADE: u32 = 6;

pub(crate) fn note_entry(game: &mut Game) {
    note(game, &MapProgress { visits: Visit::ENTERED, ..MapProgress::default() });
    grant_awards(game);
}

/// Keeps the mare that a player has just flown, until the level ends.
#[doc(alias = "G_AddTempNightsRecords")]
pub(crate) fn note_mare(game: &mut Game, id: PlayerId) {
    let flight = &game[id].nights;
    let (mare, tics) = (&flight.last_mare, flight.last_mare_tics);
    let grade = grade(&game.world.level.header, mare).unwrap_or(0) as u8;
    let (place, record) =
        (usize::from(mare.number), Record { tics, score: mare.score, rings: 0, grade });
    if id.0 == 0 && place < MAX_MARES {
        let mares = &mut game.campaign.mares;
        mares.resize(mares.len().max(place + 1), Record::default());
        mares[place] = record;
    }
}

/// Notes a level that has been left by an exit, unless it was failed.
#[doc(alias = "G_UpdateVisited")]
pub(crate) fn note_finish(game: &mut Game) {
    let player = game.players_in_game().next().filter(|player| player.is(PlayerFlags::FINISHED));
    let Some(player) = player.filter(|_| !game.specials.stage_failed) else { return };
    let rings: i32 = game.players_in_game().map(|player| player.rings).fold(0, i32::saturating_add);
    let is_perfect = (1..=rings).contains(&game.census.rings);
    let has_emeralds = game.has_all_emeralds() && !game.is_special_stage();
    let visits = Visit::BEATEN
        | if is_perfect { Visit::PERFECT } else { 0 }
        | if has_emeralds { Visit::ALL_EMERALDS } else { 0 };
    let (tics, score) = (player.time, player.records.record_score);
    let record = Some(Record { tics, score, rings: player.rings.max(0) as u32, grade: 0 });
    let flown = &game.campaign.mares;
    let mares = Vec::from_iter(over_all(flown).into_iter().chain(flown.iter().copied()));
    note(game, &MapProgress { visits, record, mares });
}

pub(crate) fn note_game_beaten(game: &mut Game) {
    let with_emeralds = u32::from(game.has_all_emeralds());
    let progress = &mut game.progress;
    progress.times_beaten = progress.times_beaten.saturating_add(1);
    progress.times_beaten_with_emeralds =
        progress.times_beaten_with_emeralds.saturating_add(with_emeralds);
}

fn note(game: &mut Game, done: &MapProgress) {
    if let Some(map) = game.map_number() {
        game.progress.maps.entry(map).or_default().merge(done);
    }
}

/// The grade is the nearest to the mean, but the best needs the best in every mare.
fn over_all(mares: &[Record]) -> Option<Record> {
    let sum = |part: fn(&Record) -> u32| mares.iter().map(part).fold(0, u32::saturating_add);
    let (count, grades) = (mares.len() as u32, sum(|mare| mare.grade.into()));
    let mean = (2 * grades + count).checked_div(2 * count)?;
    let grade = if grades == BEST_GRADE * count { mean } else { mean.min(BEST_GRADE - 1) };
    Some(Record {
        tics: sum(|it| it.tics),
        score: sum(|it| it.score),
        rings: 0,
        grade: grade as u8,
    })
}
