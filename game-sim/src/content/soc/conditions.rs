//! The `ConditionSet` block.

use engine_core::load::header_number;

use super::secrets::{MAX_EMBLEMS, MAX_EXTRA_EMBLEMS};
use super::{Outcome, Soc, leading_number, unknown, within};
use crate::content::pack::{Condition, ConditionSet, Measure};

const MAX_SETS: i32 = 128;

/// The conditions on a map, in the order of their bits.
const VISITS: [&str; 5] =
    ["MAPVISITED", "MAPBEATEN", "MAPALLEMERALDS", "MAPULTIMATE", "MAPPERFECT"];

impl Soc<'_> {
    pub(super) fn condition_set(&mut self, name: &str) -> Outcome {
        let number = self.secret("a condition set's number", leading_number(name), MAX_SETS)?;
        let (mut set, mut last) = (ConditionSet::default(), 0);
        self.assignments(|_, key, value| {
            let way = key.strip_prefix("condition").map(|it| leading_number(it) as u8);
            let way = way.filter(|&way| way > 0).ok_or_else(|| unknown(key))?;
            if way < last {
                return Err(format!("condition {way} comes after {last}, so it is left out"));
            }
            last = way;
            let condition = condition(&value.to_ascii_uppercase())?;
            set.ways.entry(way).or_default().push(condition);
            Ok(())
        });
        self.pack().condition_sets.insert(number as u8, set);
        Ok(())
    }
}

fn condition(text: &str) -> Outcome<Condition> {
    let words = Vec::from_iter(text.split(' ').filter(|word| !word.is_empty()).take(4));
    let (&name, rest) = words.split_first().ok_or("this condition is empty")?;
    let word =
        |place: usize| rest.get(place).copied().ok_or(format!("{name:.40} needs more values"));
    let number = |place| word(place).map(leading_number);
    let map = || word(0).and_then(|it| header_number(it).ok_or(format!("there is no map {it}")));
    let times = number(0).unwrap_or(1) as u32;
    if let Some(bit) = VISITS.iter().position(|&visit| visit == name) {
        return Ok(Condition::Map(map()?, 1 << bit));
    }
    Ok(match name {
        "PLAYTIME" => Condition::PlayTime(number(0)? as u32),
        "GAMECLEAR" => Condition::GameClear(times),
        "ALLEMERALDS" => Condition::AllEmeralds(times),
        "ULTIMATECLEAR" => Condition::UltimateClear(times),
        "OVERALLSCORE" | "OVERALLTIME" | "OVERALLRINGS" => {
            Condition::Overall(measure(name), number(0)?)
        }
        "MAPSCORE" | "MAPTIME" | "MAPRINGS" => Condition::Record(map()?, measure(name), number(1)?),
        "NIGHTSSCORE" | "NIGHTSTIME" | "NIGHTSGRADE" => {
            let (mare, goal) = if rest.len() > 2 { (number(1)?, word(2)?) } else { (0, word(1)?) };
            Condition::Mare(map()?, mare as u8, measure(name), grade_or_number(goal)?)
        }
        "TRIGGER" => Condition::Trigger(within("a trigger", number(0)?, 0..=31)? as u8),
        "TOTALEMBLEMS" => Condition::TotalEmblems(number(0)?),
        "EMBLEM" => Condition::Emblem(within("an emblem", number(0)?, 1..=MAX_EMBLEMS)? as u16),
        "EXTRAEMBLEM" => {
            Condition::ExtraEmblem(
                within("an extra emblem", number(0)?, 1..=MAX_EXTRA_EMBLEMS)? as u8
            )
        }
        "CONDITIONSET" => {
            Condition::Set(within("a condition set", number(0)?, 1..=MAX_SETS)? as u8)
        }
        _ => return Err(format!("there is no condition {name:.40}")),
    })
}

/// What the end of a condition's name measures.
fn measure(name: &str) -> Measure {
    let endings = [("TIME", Measure::Time), ("RINGS", Measure::Rings), ("GRADE", Measure::Grade)];
    endings.iter().find(|(ending, _)| name.ends_with(ending)).map_or(Measure::Score, |it| it.1)
}

fn grade_or_number(word: &str) -> Outcome<i32> {
    let Some(grade) = word.strip_prefix("GRADE_") else { return Ok(leading_number(word)) };
    let place = "FEDCBAS".chars().position(|letter| grade.starts_with(letter));
    place.map(|place| place as i32).ok_or_else(|| format!("there is no grade {word:.40}"))
}
