//! When a trigger fires, and which actions it then runs.

use std::cmp::Ordering;

use engine_core::level::{Level, LevelType, LineFlags, LineId};
use engine_core::world::Modes;

use super::nights::{self, is_at_mare};
use crate::game::SINGLE_PLAYER_RULES;
use crate::specials::special::Source;
use crate::state::thinkers::executors::Cause;
use crate::state::{Ability, Condition, Mode, Player, SetTest, Threshold, Trigger};
use crate::{Game, physics};

impl Trigger {
    pub fn read(source: &Source) -> Option<Self> {
        let condition = Condition::read(source)?;
        let mode = match (source.number, source.args[0]) {
            (313, _) => Mode::WhenCleared(source.tag(0)),
            (_, 0) if nights::is_flight_trigger(source) => Mode::Always,
            _ if nights::is_flight_trigger(source) => Mode::Once,
            (399, _) => Mode::AtLoad,
            (321, 0) if source.is_set(2) => Mode::Always,
            (321, 0) => Mode::Once,
            (321, mode) => Mode::OnCrossing { both_ways: mode == 2 },
            (_, 1) => Mode::Once,
            (_, mode @ (2 | 3)) => Mode::OnCrossing { both_ways: mode == 3 },
            _ => Mode::Always,
        };
        let repeats = match mode {
            Mode::Always => true,
            Mode::OnCrossing { .. } => source.number != 321 || source.is_set(2),
            _ => false,
        };
        let (mut actions, is_closed) = outline(source.level, source.id);
        actions.retain(|&line| (400..500).contains(&source.level.lines[line].special.number));
        Some(Self { mode, condition, actions, is_used_up: is_closed && !repeats })
    }
}

/// The other lines of a trigger's sector in the order that they run, which is round the outline
/// from the trigger's end; and whether that leads back to the trigger.
fn outline(level: &Level, trigger: LineId) -> (Vec<LineId>, bool) {
    let lines = &level.sectors[level.lines[trigger].front_sector].lines;
    if level.binary && level.lines[trigger].flags.contains(LineFlags::WRAP_MIDDLE) {
        return (lines.clone(), true);
    }
    let (mut passed, mut last, mut corner) = (Vec::new(), trigger, level.lines[trigger].end);
    while passed.len() < lines.len() {
        let meets = |&&id: &&LineId| {
            id != last && [level.lines[id].start, level.lines[id].end].contains(&corner)
        };
        let Some(&next) = lines.iter().find(meets) else { break };
        if next == trigger {
            return (passed, true);
        }
        let line = &level.lines[next];
        (last, corner) = (next, if line.start == corner { line.end } else { line.start });
        passed.push(next);
    }
    (passed, false)
}

impl Threshold {
    fn read(source: &Source) -> Self {
        Self::new(source.args[1], source.args[2])
    }

    pub(super) fn new(value: i32, comparison: i32) -> Self {
        let or = match comparison {
            1 => Ordering::Less,
            2 => Ordering::Greater,
            _ => Ordering::Equal,
        };
        Self { value, or }
    }

    pub(super) fn passes(self, number: i32) -> bool {
        number == self.value || number.cmp(&self.value) == self.or
    }
}

impl SetTest {
    fn read(source: &Source) -> Self {
        let tests = [Self::All, Self::Any, Self::Exactly, Self::NotAll, Self::NoneOf];
        tests.get(source.args[2] as usize).unwrap_or(&tests[0])(source.args[1] as u32)
    }

    fn passes(self, bits: u32) -> bool {
        match self {
            Self::All(mask) => bits & mask == mask,
            Self::Any(mask) => bits & mask != 0,
            Self::Exactly(mask) => bits == mask,
            Self::NotAll(mask) => bits & mask != mask,
            Self::NoneOf(mask) => bits & mask == 0,
        }
    }
}

/// The bit for a condition's number, or none if that is out of range.
pub(super) fn condition_bit(number: i32) -> u32 {
    1_u32.checked_shl(number as u32).unwrap_or(0)
}

impl Condition {
    fn read(source: &Source) -> Option<Self> {
        let (value, wanted) = (source.args[1], !source.is_set(1));
        Some(match source.number {
            300 | 313 | 399 => Self::None,
            303 => {
                Self::Rings { threshold: Threshold::read(source), of_everyone: source.is_set(3) }
            }
            305 => Self::Ability(Ability::from_number(value.try_into().ok()?)),
            308 if SetTest::read(source).passes(SINGLE_PLAYER_RULES) => Self::None,
            308 | 309 => Self::OtherGameType,
            314 => Self::Pushables(Threshold::read(source)),
            317 => Self::Met(condition_bit(value)),
            319 => Self::Unlocked(value),
            321 => Self::Calls {
                period: value,
                first: if source.args[3] > 0 { source.args[3] } else { value },
            },
            331 => Self::Skin { name: source.strings[0].clone().unwrap_or_default(), wanted },
            334 => Self::Colour {
                colour: source.named(0, &source.definitions.colours, &["SKINCOLOR_"]),
                wanted,
            },
            337 => Self::Emeralds(SetTest::read(source)),
            _ if nights::is_flight_trigger(source) => Self::FlightProgress,
            340 => Self::Mare(Threshold::read(source)),
            343 if value == 0 => Self::Upright,
            343 if value == 1 => Self::Flipped,
            343 => Self::FlippedForNow,
            _ => return None,
        })
    }

    pub fn holds(&self, game: &mut Game, line: LineId, cause: Cause) -> bool {
        let object = cause.object.and_then(|id| game.world.get(id));
        let player = object.and_then(|object| object.player).map(|id| &game[id]);
        let skin_of = |player: &Player| game.assets().skins().get(usize::from(player.skin));
        let rings_of = |player: &Player| {
            if game.level_is(LevelType::NIGHTS) { player.spheres } else { player.rings }
        };
        match *self {
            Self::None => true,
            Self::OtherGameType => false,
            Self::FlightProgress => {
                nights::has_progress(game, &game.world.level.lines[line], player)
            }
            Self::Mare(threshold) => is_at_mare(game, threshold),
            Self::Rings { threshold, of_everyone: true } => {
                threshold.passes(game.players_in_game().map(|player| rings_of(player).max(0)).sum())
            }
            Self::Rings { threshold, .. } => {
                player.is_some_and(|player| threshold.passes(rings_of(player)))
            }
            Self::Ability(ability) => player.is_some_and(|player| player.stats.ability == ability),
            Self::Pushables(threshold) => cause.sector.is_some_and(|sector| {
                let objects = game.world.objects_touching(sector);
                threshold.passes(
                    objects.filter(|&id| physics::counts_as_pushable(game, id)).count() as i32,
                )
            }),
            Self::Met(bit) => game.campaign.triggers & bit != 0,
            Self::Unlocked(number) => {
                number.try_into().is_ok_and(|it| game.progress.unlocked.contains(&it))
            }
            Self::Calls { period, first } => {
                let left = game.specials.executors.calls_left.entry(line).or_insert(first);
                let is_due = *left <= 1;
                *left = if is_due { period } else { *left - 1 };
                is_due
            }
            Self::Skin { ref name, wanted } => player.is_some_and(|player| {
                skin_of(player).is_some_and(|skin| skin.name.eq_ignore_ascii_case(name)) == wanted
            }),
            Self::Colour { colour, wanted } => {
                let own = player.map(|it| it.powers.dye).or(object.map(|it| it.look.colour));
                own.is_some_and(|own| (own == colour.unwrap_or(0)) == wanted)
            }
            Self::Emeralds(test) => test.passes(game.emeralds.into()),
            Self::Upright => object.is_some_and(|object| !object.is_flipped()),
            Self::Flipped => object.is_some_and(|object| object.is_flipped()),
            Self::FlippedForNow => object.is_some_and(|object| {
                let has_boots = player.is_some_and(|player| player.powers.gravity_boots != 0);
                object.is_flipped() && object.modes.contains(Modes::FLIP) == has_boots
            }),
        }
    }
}
