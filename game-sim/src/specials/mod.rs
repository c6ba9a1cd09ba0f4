//! The level's machinery: everything that its line specials set going.
//!
//! Each special is read once into a [`Special`]. Some run as the level starts, and the others
//! when an executor reaches them. One that takes time leaves a [`Thinker`] to do the work.

mod blocks;
mod colormaps;
mod executors;
mod level;
mod lights;
mod maces;
mod objects;
mod planes;
mod polyobjects;
mod special;
mod storm;
mod support;
mod surfaces;
mod thinkers;

use std::collections::{HashMap, HashSet};
use std::rc::Rc;

use engine_core::level::{ColormapId, LineFlags, LineId, SectorId};
use engine_core::tick::Machinery;

use self::executors::Executors;
use self::special::{Cause, Parsed, Source, Special};
use self::thinkers::{Claim, Thinker, Thinkers};
use crate::Game;

const FAMILIES: [fn(&Source) -> Parsed; 9] = [
    planes::parse,
    blocks::parse,
    polyobjects::parse,
    surfaces::parse,
    lights::parse,
    colormaps::parse,
    objects::parse,
    level::parse,
    executors::parse,
];

/// The machinery that is running. It starts afresh with each level.
#[derive(Debug, Default)]
pub(crate) struct Specials {
    /// What each line does, if it does anything here.
    by_line: HashMap<LineId, Rc<dyn Special>>,
    thinkers: Thinkers,
    executors: Executors,
    /// The control sectors of the crumbling blocks that have given way.
    fallen: HashSet<SectorId>,
    /// The light and colormap that each fading block's control sector had before its first fade.
    full_shades: HashMap<SectorId, (i16, Option<ColormapId>)>,
    /// Whether an executor has marked the stage as failed, for scripts to read.
    pub stage_failed: bool,
}

impl Game {
    /// Starts the machinery, once the things have spawned and before any player has.
    ///
    /// Thinkers run in the order in which they start, so this order is part of the game.
    pub(crate) fn start_specials(&mut self) {
        let lines = &self.world.level.lines;
        let lines = Vec::from_iter(lines.ids().filter(|&id| lines[id].special.number != 0));
        lines.iter().for_each(|&line| self.read_special(line));

        self.start_lines(&lines, |number| (500..=510).contains(&number));
        self.start_friction();
        self.start_lines(&lines, |number| number == 541);
        for &id in &lines {
            let line = &self.world.level.lines[id];
            match line.special.number {
                _ if line.flags.contains(LineFlags::NET_ONLY) => self.use_up(id),
                50..=99 | 602..=604 => self.run_special(id, Cause::default()),
                100..=299 => self.start_block(id),
                300..=399 => self.arm_trigger(id),
                _ => {}
            }
        }
        self.start_lines(&lines, |number| (30..=32).contains(&number));
        self.start_maces();
        self.fire_load_triggers(&lines);
    }

    /// Runs one list of machinery for a tic.
    pub(crate) fn run_specials(&mut self, list: Machinery) {
        match list {
            Machinery::Slopes => self.world.level.refresh_dynamic_slopes(),
            Machinery::Polyobjects => {
                self.specials.executors.begin_tic();
                self.run_thinker_list(list);
            }
            Machinery::Sectors => {
                self.run_polyobject_triggers();
                self.run_thinker_list(list);
            }
        }
    }

    fn start_lines(&mut self, lines: &[LineId], wanted: impl Fn(i16) -> bool) {
        for &line in lines {
            if wanted(self.world.level.lines[line].special.number) {
                self.run_special(line, Cause::default());
            }
        }
    }

    /// Reads a line's special, or reads it again after its arguments have changed.
    fn read_special(&mut self, line: LineId) {
        let source = Source::new(&self.world.level, &self.definitions, line);
        self.specials.executors.read(&source);
        if let Some(special) = FAMILIES.iter().find_map(|parse| parse(&source)) {
            self.specials.by_line.insert(line, special);
        }
    }

    fn run_special(&mut self, line: LineId, cause: Cause) {
        let is_live = self.world.level.lines[line].special.number != 0;
        if let Some(special) = self.specials.by_line.get(&line).filter(|_| is_live).cloned() {
            special.run(self, cause);
        }
    }

    /// Takes a line's special away.
    fn use_up(&mut self, line: LineId) {
        self.world.level.lines[line].special.number = 0;
    }
}
