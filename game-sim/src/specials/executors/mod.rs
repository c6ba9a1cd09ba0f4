//! Executors: a trigger line, and the actions on the other lines of its sector.

pub(super) mod by_objects;
pub(super) mod nights;
mod trigger;
mod watchers;

use std::ops::ControlFlow;

use engine_core::level::{LineId, SectorId, Tag};
use engine_core::world::ObjectId;

use super::special::{Parsed, Source, parsed};
use super::thinkers::{Think, until};
use super::{read_special, run_special, use_up};
use crate::Game;
use crate::game::Special;
use crate::specials::planes::plane_heights;
use crate::state::thinkers::executors::{Cause, CrossingWatch, Delayed, EnemyWatch};
use crate::state::{Condition, Mode};

/// A map can make executors run each other without end. These limits cut that short.
const MAX_NESTED: u32 = 64;
const MAX_PER_TIC: u32 = 10_000;

/// Runs the triggers that hold `tag`, for the object and the sector that set them off.
#[doc(alias = "P_LinedefExecute")]
pub(crate) fn run_executor(
    game: &mut Game,
    tag: Tag,
    object: Option<ObjectId>,
    sector: Option<SectorId>,
) {
    let (level, triggers) = (&game.world.level, &game.specials.executors.triggers);
    let answers = |line: &LineId| {
        (300..400).contains(&level.lines[*line].special.number)
            && triggers
                .get(line)
                .is_some_and(|trigger| matches!(trigger.mode, Mode::Always | Mode::Once))
    };
    for line in Vec::from_iter(level.tagged_lines(tag).filter(answers)) {
        fire(game, line, Cause { object, sector });
    }
}

/// Starts what a trigger does by itself, or drops it if it is for another kind of game.
pub(super) fn arm_trigger(game: &mut Game, line: LineId) {
    let Some(trigger) = game.specials.executors.triggers.get(&line) else { return };
    match (trigger.mode, &trigger.condition) {
        (_, Condition::OtherGameType) => use_up(game, line),
        (Mode::OnCrossing { both_ways }, _) => {
            game.specials.thinkers.start(&[], CrossingWatch::new(line, both_ways))
        }
        (Mode::WhenCleared(tag), _) => game.specials.thinkers.start(&[], EnemyWatch { line, tag }),
        _ => {}
    }
}

pub(super) fn fire_load_triggers(game: &mut Game, lines: &[LineId]) {
    for &line in lines {
        if game
            .specials
            .executors
            .triggers
            .get(&line)
            .is_some_and(|trigger| trigger.mode == Mode::AtLoad)
        {
            fire(game, line, Cause::default());
        }
    }
}

/// Runs a trigger's actions if its condition holds.
fn fire(game: &mut Game, line: LineId, cause: Cause) {
    let executors = &game.specials.executors;
    let is_live = game.world.level.lines[line].special.number != 0;
    let Some(trigger) = executors.triggers.get(&line).filter(|_| is_live).cloned() else {
        return;
    };
    if executors.nesting >= MAX_NESTED || executors.fired_this_tic >= MAX_PER_TIC {
        let map = &game.world.level.name;
        return game
            .report_loop(format!("{map}: executors run each other without end, at line {line}"));
    }
    if is_locked(game, line, cause) || !trigger.condition.holds(game, line, cause) {
        return;
    }
    game.specials.executors.fired_this_tic += 1;
    game.specials.executors.nesting += 1;
    trigger.actions.iter().for_each(|&action| run_in_turn(game, action, cause));
    game.specials.executors.nesting = game.specials.executors.nesting.saturating_sub(1);
    if trigger.is_used_up {
        use_up(game, line);
    }
}

/// A binary sector can keep its trigger for a player with every emerald, or for one mare.
fn is_locked(game: &Game, line: LineId, cause: Cause) -> bool {
    let section = cause.sector.map(|id| game.world.level.sectors[id].binary_section(2));
    let is_mare =
        || nights::is_at_mare(game, nights::mare_by_length(&game.world.level.lines[line]));
    section == Some(7) && !is_mare() || section == Some(6) && !game.has_all_emeralds()
}

/// Runs an action, now or after its delay.
fn run_in_turn(game: &mut Game, id: LineId, cause: Cause) {
    let line = &game.world.level.lines[id];
    let tics = match line.special.delay {
        0 => return run_special(game, id, surviving(game, cause)),
        // A binary line only says that it waits. Its back sector's heights say how long.
        _ if game.world.level.binary => line
            .back_sector
            .map_or(0, |back| plane_heights(game, back).map(|height| height.to_int()).iter().sum()),
        tics => tics,
    };
    game.specials.thinkers.start(&[], Delayed { line: id, cause, tics });
}

fn surviving(game: &Game, cause: Cause) -> Cause {
    Cause { object: cause.object.filter(|&id| game.world.contains(id)), ..cause }
}

impl Think for Delayed {
    fn think(&mut self, game: &mut Game) -> ControlFlow<()> {
        self.tics = self.tics.saturating_sub(1);
        if self.tics <= 0 {
            run_special(game, self.line, surviving(game, self.cause));
        }
        until(self.tics <= 0)
    }
}

pub(super) fn parse(source: &Source) -> Parsed {
    let [_, second, third, ..] = source.args;
    parsed(match source.number {
        441 => Logic::MeetCondition(source.args[0]),
        443 => Logic::CallScript(source.id),
        450 => Logic::Run(source.tag(0)),
        451 => Logic::RunAny(source.tag(0).min(source.tag(1)), source.tag(0).max(source.tag(1))),
        465 => {
            Logic::Edit { lines: source.tag(0), arg: None, value: second, adds: source.is_set(2) }
        }
        468 => {
            let arg = usize::try_from(second).ok().filter(|&arg| arg < source.args.len())?;
            Logic::Edit {
                lines: source.tag(0),
                arg: Some(arg),
                value: third,
                adds: source.is_set(3),
            }
        }
        _ => return None,
    })
}

/// The actions that act on executors and scripts.
#[derive(Debug)]
enum Logic {
    MeetCondition(i32),
    CallScript(LineId),
    Run(Tag),
    /// Runs a tag chosen at random between two.
    RunAny(Tag, Tag),
    /// Changes an argument of other lines, or their delay.
    Edit {
        lines: Tag,
        arg: Option<usize>,
        value: i32,
        adds: bool,
    },
}

impl Special for Logic {
    fn run(&self, game: &mut Game, Cause { object, sector }: Cause) {
        match *self {
            Self::MeetCondition(bit) => {
                game.campaign.triggers |= trigger::condition_bit(bit);
                crate::progress::grant_awards(game);
            }
            Self::CallScript(line) => {
                game.hook(|hooks, game| hooks.line_execute(game, line, object, sector))
            }
            Self::Run(tag) => run_executor(game, tag, object, None),
            Self::RunAny(low, high) => {
                let tag = game.world.random.between(low.into(), high.into());
                run_executor(game, tag as Tag, object, None);
            }
            Self::Edit { lines, arg, value, adds } => {
                for line in Vec::from_iter(game.world.level.tagged_lines(lines)) {
                    let special = &mut game.world.level.lines[line].special;
                    let number = arg.map_or(&mut special.delay, |arg| &mut special.args[arg]);
                    *number = value.wrapping_add(if adds { *number } else { 0 });
                    read_special(game, line);
                }
            }
        }
    }
}
