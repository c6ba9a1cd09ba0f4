//! What earns an emblem or an unlockable, in words.

use game_sim::pack::{Condition, Emblem, EmblemKind, Measure};
use game_sim::{Game, Visit};

use super::{level_name, skin_name};
use crate::play::ui::exact_clock;

const GRADES: [char; 7] = ['F', 'E', 'D', 'C', 'B', 'A', 'S'];

pub fn emblem(game: &Game, emblem: &Emblem) -> String {
    match emblem.kind {
        EmblemKind::Skin => format!("Hidden, for {}", skin_name(game, &emblem.written)),
        EmblemKind::Map => "Finish the level".to_owned(),
        EmblemKind::Score => goal(Measure::Score, emblem.value),
        EmblemKind::Time | EmblemKind::NightsTime => goal(Measure::Time, emblem.value),
        EmblemKind::Rings => goal(Measure::Rings, emblem.value),
        EmblemKind::NightsGrade => goal(Measure::Grade, emblem.value),
        _ => "Hidden".to_owned(),
    }
}

/// Each way to meet a condition set.
pub fn set(game: &Game, number: u8) -> String {
    let ways = game.pack().condition_sets.get(&number).into_iter().flat_map(|it| it.ways.values());
    let way = |all: &Vec<_>| Vec::from_iter(all.iter().map(|&it| condition(game, it))).join("\n");
    Vec::from_iter(ways.map(way)).join("\nor\n")
}

fn condition(game: &Game, condition: Condition) -> String {
    let often = |times| if times > 1 { format!(" {times} times") } else { String::new() };
    let level = |map| if game.map_is_reached(map) { level_name(game, map) } else { "???".into() };
    match condition {
        Condition::PlayTime(tics) => format!("Play for {}", exact_clock(tics)),
        Condition::GameClear(times) => format!("Finish the game{}", often(times)),
        Condition::AllEmeralds(times) => format!("Finish with every emerald{}", often(times)),
        Condition::UltimateClear(_) => "Finish in ultimate mode, which Overhang lacks".to_owned(),
        Condition::Overall(measure, value) => format!("{} over all levels", goal(measure, value)),
        Condition::Map(map, Visit::ENTERED) => format!("Reach {}", level(map)),
        Condition::Map(map, ways) if ways & Visit::PERFECT != 0 => {
            format!("Finish {} with every ring", level(map))
        }
        Condition::Map(map, ways) if ways & Visit::ALL_EMERALDS != 0 => {
            format!("Finish {} with every emerald", level(map))
        }
        Condition::Map(map, _) => format!("Finish {}", level(map)),
        Condition::Record(map, measure, value) | Condition::Mare(map, _, measure, value) => {
            format!("{} in {}", goal(measure, value), level(map))
        }
        Condition::TotalEmblems(count) => format!("Earn {count} emblems"),
        Condition::Emblem(_) | Condition::ExtraEmblem(_) => "Earn a certain emblem".to_owned(),
        _ => "A secret".to_owned(),
    }
}

fn goal(measure: Measure, value: i32) -> String {
    match measure {
        Measure::Time => format!("A time of {}", exact_clock(value.max(0) as u32)),
        Measure::Rings => format!("{value} rings"),
        Measure::Grade => format!("Grade {}", GRADES[value.clamp(0, 6) as usize]),
        _ => format!("{value} points"),
    }
}
