//! Earning emblems and unlockables by meeting their conditions.

use engine_core::level::MenuFlags;

use crate::content::pack::{Condition, ConditionSet, Emblem, EmblemKind, Measure};
use crate::definitions::sounds;
use crate::game::Event;
use crate::state::{Award, Record, Visit};
use crate::{Game, audio};

/// Gives all that has become due, and announces it. One award may earn another.
#[doc(alias = "M_UpdateUnlockablesAndExtraEmblems")]
pub(crate) fn grant_awards(game: &mut Game) {
    let awards = catch_up(game);
    let pack = game.pack();
    let is_heard = |award: &Award| match award {
        Award::Emblem(_) => false,
        Award::ExtraEmblem(_) => true,
        Award::Unlockable(number) => !pack.unlockables[number].is_quiet,
    };
    if awards.iter().any(is_heard) {
        audio::play_sound(game, sounds::S3K68, None);
    }
    awards.into_iter().for_each(|award| game.announce(Event::Earned(award)));
    game.announce(Event::ProgressChanged);
}

/// Likewise, without a word.
#[doc(alias = "M_SilentUpdateUnlockablesAndEmblems")]
pub(crate) fn catch_up(game: &mut Game) -> Vec<Award> {
    let (pack, mut awards) = (game.definitions.pack.clone(), Vec::new());
    for (&number, emblem) in &pack.emblems {
        if is_earned(game, emblem) && game.progress.emblems.insert(number) {
            awards.push(Award::Emblem(number));
        }
    }
    loop {
        let before = game.progress.conditions_met.len() + awards.len();
        for (&number, set) in &pack.condition_sets {
            if !game.progress.conditions_met.contains(&number) && is_met(game, set) {
                game.progress.conditions_met.insert(number);
            }
        }
        let progress = &mut game.progress;
        let due = pack
            .extra_emblems
            .iter()
            .filter(|it| progress.conditions_met.contains(&it.1.conditions));
        let new = due.filter(|it| progress.extra_emblems.insert(*it.0));
        awards.extend(new.map(|it| Award::ExtraEmblem(*it.0)));
        if progress.conditions_met.len() + awards.len() == before {
            break;
        }
    }
    let progress = &mut game.progress;
    let due =
        pack.unlockables.iter().filter(|it| progress.conditions_met.contains(&it.1.conditions));
    awards.extend(
        due.filter(|it| progress.unlocked.insert(*it.0)).map(|it| Award::Unlockable(*it.0)),
    );
    let skins = game.unlocked_skin_bits();
    game.players.iter_mut().for_each(|player| player.session.unlocked_skins = skins);
    awards
}

fn is_earned(game: &Game, emblem: &Emblem) -> bool {
    let (map, goal) = (emblem.map, emblem.value);
    holds(
        game,
        match emblem.kind {
            EmblemKind::Global | EmblemKind::Skin => return false,
            // Its three options are in the same order as the visits that they ask for.
            EmblemKind::Map => {
                Condition::Map(map, Visit::BEATEN | ((goal as u8 & 7) * Visit::ALL_EMERALDS))
            }
            EmblemKind::Score => Condition::Record(map, Measure::Score, goal),
            EmblemKind::Time => Condition::Record(map, Measure::Time, goal),
            EmblemKind::Rings => Condition::Record(map, Measure::Rings, goal),
            EmblemKind::NightsGrade => Condition::Mare(map, 0, Measure::Grade, goal),
            EmblemKind::NightsTime => Condition::Mare(map, 0, Measure::Time, goal),
        },
    )
}

fn is_met(game: &Game, set: &ConditionSet) -> bool {
    set.ways.values().any(|way| way.iter().all(|&condition| holds(game, condition)))
}

#[doc(alias = "M_CheckCondition")]
pub(crate) fn holds(game: &Game, condition: Condition) -> bool {
    let progress = &game.progress;
    match condition {
        Condition::PlayTime(tics) => progress.play_tics >= tics,
        Condition::GameClear(times) => progress.times_beaten >= times,
        Condition::AllEmeralds(times) => progress.times_beaten_with_emeralds >= times,
        // There is no ultimate mode.
        Condition::UltimateClear(times) => times == 0,
        Condition::Overall(measure, goal) => passes_overall(game, measure, goal),
        Condition::Map(map, ways) => progress.has_visited(map, ways),
        Condition::Record(map, measure, goal) => reaches(record(game, map), measure, goal),
        Condition::Mare(map, mare, measure, goal) => {
            let done =
                progress.maps.get(&map).filter(|_| has_flag(game, map, MenuFlags::NIGHTS_ATTACK));
            let record = done.and_then(|done| done.mares.get(usize::from(mare)).copied());
            reaches(record.unwrap_or_default(), measure, goal)
        }
        Condition::Trigger(number) => game.campaign.triggers >> number & 1 == 1,
        Condition::TotalEmblems(count) => game.emblem_count().0 as i32 >= count.max(1),
        Condition::Emblem(number) => progress.emblems.contains(&number),
        Condition::ExtraEmblem(number) => progress.extra_emblems.contains(&number),
        Condition::Set(number) => progress.conditions_met.contains(&number),
    }
}

fn has_flag(game: &Game, map: u16, flag: MenuFlags) -> bool {
    game.pack().headers.get(&map).is_some_and(|header| header.menu_flags.contains(flag))
}

/// Every map's record is kept, but only that of one for record attack counts.
fn record(game: &Game, map: u16) -> Record {
    let done =
        game.progress.maps.get(&map).filter(|_| has_flag(game, map, MenuFlags::RECORD_ATTACK));
    done.and_then(|done| done.record).unwrap_or_default()
}

fn reaches(record: Record, measure: Measure, goal: i32) -> bool {
    match measure {
        Measure::Time => record.get(measure) <= goal as u32,
        Measure::Score => record.get(measure) >= goal as u32,
        Measure::Rings | Measure::Grade => i64::from(record.get(measure)) >= goal.into(),
    }
}

/// A total of points or rings must be over its goal, and not only reach it.
fn passes_overall(game: &Game, measure: Measure, goal: i32) -> bool {
    let maps =
        game.pack().headers.keys().filter(|&&map| has_flag(game, map, MenuFlags::RECORD_ATTACK));
    let total: i64 = maps.map(|&map| i64::from(record(game, map).get(measure))).sum();
    if measure == Measure::Time { total <= goal.into() } else { total > goal.into() }
}
