//! Executors: a trigger line, and the actions on the other lines of its sector.

mod trigger;
mod watchers;

use std::collections::HashMap;
use std::ops::ControlFlow;
use std::rc::Rc;

use engine_core::level::{LineId, SectorId, Tag};
use engine_core::world::{Host, ObjectId};

use self::trigger::{Condition, Mode, Trigger};
use self::watchers::{Doorman, EnemyWatch};
use super::special::{Parsed, parsed};
use super::thinkers::until;
use super::{Cause, Source, Special, Thinker};
use crate::Game;

/// A map can make executors run each other without end. These limits cut that short.
const MOST_NESTED: u32 = 64;
const MOST_PER_TIC: u32 = 10_000;

#[derive(Debug, Default)]
pub(super) struct Executors {
    triggers: HashMap<LineId, Rc<Trigger>>,
    /// The calls that each counting trigger still waits for.
    calls_left: HashMap<LineId, i32>,
    /// One bit for each condition that an executor has marked as met.
    conditions_met: u32,
    nesting: u32,
    fired_this_tic: u32,
}

impl Executors {
    pub fn read(&mut self, source: &Source) {
        if let Some(trigger) = Trigger::read(source) {
            self.triggers.insert(source.id, Rc::new(trigger));
        }
    }

    pub fn is_trigger(&self, line: LineId) -> bool {
        self.triggers.contains_key(&line)
    }

    pub fn begin_tic(&mut self) {
        self.fired_this_tic = 0;
    }
}

impl Game {
    /// Runs the triggers that hold `tag`, for the object and the sector that set them off.
    pub(crate) fn run_executor(
        &mut self,
        tag: Tag,
        object: Option<ObjectId>,
        sector: Option<SectorId>,
    ) {
        let (level, triggers) = (&self.world.level, &self.specials.executors.triggers);
        let answers = |line: &LineId| {
            (300..400).contains(&level.lines[*line].special.number)
                && triggers
                    .get(line)
                    .is_some_and(|trigger| matches!(trigger.mode, Mode::Always | Mode::Once))
        };
        for line in Vec::from_iter(level.tagged_lines(tag).filter(answers)) {
            self.fire(line, Cause { object, sector });
        }
    }

    /// Starts what a trigger does by itself, or drops it if it is for another kind of game.
    pub(super) fn arm_trigger(&mut self, line: LineId) {
        let Some(trigger) = self.specials.executors.triggers.get(&line) else { return };
        match (trigger.mode, &trigger.condition) {
            (_, Condition::OtherGameType) => self.use_up(line),
            (Mode::OnCrossing { both_ways }, _) => {
                self.specials.thinkers.start(&[], Doorman::new(line, both_ways))
            }
            (Mode::WhenCleared(tag), _) => {
                self.specials.thinkers.start(&[], EnemyWatch { line, tag })
            }
            _ => {}
        }
    }

    pub(super) fn fire_load_triggers(&mut self, lines: &[LineId]) {
        for &line in lines {
            if self
                .specials
                .executors
                .triggers
                .get(&line)
                .is_some_and(|trigger| trigger.mode == Mode::AtLoad)
            {
                self.fire(line, Cause::default());
            }
        }
    }

    /// Runs a trigger's actions if its condition holds.
    fn fire(&mut self, line: LineId, cause: Cause) {
        let executors = &self.specials.executors;
        let is_live = self.world.level.lines[line].special.number != 0;
        let Some(trigger) = executors.triggers.get(&line).filter(|_| is_live).cloned() else {
            return;
        };
        if executors.nesting >= MOST_NESTED || executors.fired_this_tic >= MOST_PER_TIC {
            let map = &self.world.level.name;
            return self.report_loop(format!(
                "{map}: executors run each other without end, at line {line}"
            ));
        }
        if self.is_locked(cause) || !trigger.condition.holds(self, line, cause) {
            return;
        }
        self.specials.executors.fired_this_tic += 1;
        self.specials.executors.nesting += 1;
        trigger.actions.iter().for_each(|&action| self.run_in_turn(action, cause));
        self.specials.executors.nesting = self.specials.executors.nesting.saturating_sub(1);
        if trigger.is_used_up {
            self.use_up(line);
        }
    }

    /// A binary sector can keep its trigger for a player with every emerald, or for NiGHTS.
    fn is_locked(&self, cause: Cause) -> bool {
        let section = cause.sector.map(|id| self.world.level.sectors[id].binary_section(2));
        section == Some(7) || section == Some(6) && !self.has_all_emeralds()
    }

    /// Runs an action, now or after its delay.
    fn run_in_turn(&mut self, id: LineId, cause: Cause) {
        let line = &self.world.level.lines[id];
        let tics = match line.special.delay {
            0 => return self.run_special(id, self.surviving(cause)),
            // A binary line only says that it waits. Its back sector's heights say how long.
            _ if self.world.level.binary => line
                .back_sector
                .map_or(0, |back| self.heights(back).map(|height| height.to_int()).iter().sum()),
            tics => tics,
        };
        self.specials.thinkers.start(&[], Delayed { line: id, cause, tics });
    }

    fn surviving(&self, cause: Cause) -> Cause {
        Cause { object: cause.object.filter(|&id| self.world.contains(id)), ..cause }
    }
}

#[derive(Debug)]
struct Delayed {
    line: LineId,
    cause: Cause,
    tics: i32,
}

impl Thinker for Delayed {
    fn think(&mut self, game: &mut Game) -> ControlFlow<()> {
        self.tics = self.tics.saturating_sub(1);
        if self.tics <= 0 {
            game.run_special(self.line, game.surviving(self.cause));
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
                game.specials.executors.conditions_met |= trigger::condition_bit(bit)
            }
            Self::CallScript(line) => {
                game.hook(|hooks, game| hooks.line_execute(game, line, object, sector))
            }
            Self::Run(tag) => game.run_executor(tag, object, None),
            Self::RunAny(low, high) => {
                let tag = game.world.random.between(low.into(), high.into());
                game.run_executor(tag as Tag, object, None);
            }
            Self::Edit { lines, arg, value, adds } => {
                for line in Vec::from_iter(game.world.level.tagged_lines(lines)) {
                    let special = &mut game.world.level.lines[line].special;
                    let number = arg.map_or(&mut special.delay, |arg| &mut special.args[arg]);
                    *number = value.wrapping_add(if adds { *number } else { 0 });
                    game.read_special(line);
                }
            }
        }
    }
}
