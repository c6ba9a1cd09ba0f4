//! Blocks that come and go, and lasers.

use std::ops::ControlFlow::{self, Continue};

use engine_core::level::{FofFlags, FofId, LineId};
use engine_core::tick::{Blow, Harm};
use engine_core::world::{Footprint, ObjectFlags};

use crate::Game;
use crate::definitions::SoundId;
use crate::specials::thinkers::waits;
use crate::specials::{Cause, Source, Special, Thinker};

#[derive(Clone, Debug)]
pub(super) struct Blinker {
    fofs: Vec<FofId>,
    tics_on: i32,
    tics_off: i32,
    /// Added to the first time that it is off.
    delay: i32,
    sound: Option<SoundId>,
    is_on: bool,
    wait: i32,
}

impl Blinker {
    pub fn read(source: &Source) -> Self {
        let (level, [lines, controls]) = (source.level, [0, 1].map(|arg| source.tag(arg)));
        let fofs = if lines == 0 {
            level
                .tagged_sectors(controls)
                .flat_map(|id| level.sectors[id].controlled_fofs.clone())
                .collect()
        } else {
            let is_named = |&id: &FofId| {
                controls == 0 || level.sectors[level.fofs[id].control].tags.contains(controls)
            };
            level
                .tagged_lines(lines)
                .flat_map(|line| level.fofs_made_by(line))
                .filter(is_named)
                .collect()
        };
        let [tics_on, tics_off, delay] = [2, 3, 4].map(|arg| source.args[arg].saturating_abs());
        let sound = source.definitions.sounds.find("appear").filter(|_| !source.is_set(5));
        Self { fofs, tics_on, tics_off, delay, sound, is_on: true, wait: 0 }
    }
}

impl Special for Blinker {
    fn run(&self, game: &mut Game, _: Cause) {
        game.specials.thinkers.start(&[], self.clone());
    }
}

impl Thinker for Blinker {
    fn think(&mut self, game: &mut Game) -> ControlFlow<()> {
        if !self.is_on && waits(&mut self.delay) || waits(&mut self.wait) {
            return Continue(());
        }
        self.is_on = !self.is_on;
        self.wait = if self.is_on { self.tics_on } else { self.tics_off } - 1;
        for &fof in &self.fofs {
            game.world.level.fofs[fof].flags.set(FofFlags::EXISTS, self.is_on);
            game.play_in(self.sound.filter(|_| self.is_on), game.world.level.fofs[fof].target);
        }
        Continue(())
    }
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Laser {
    pub line: LineId,
    pub spares_bosses: bool,
}

impl Special for Laser {
    fn run(&self, game: &mut Game, _: Cause) {
        game.specials.thinkers.start(&[], *self);
    }
}

impl Thinker for Laser {
    fn think(&mut self, game: &mut Game) -> ControlFlow<()> {
        const FLICKER: [u8; 4] = [0x90, 0x90, 0xB0, 0xB0];

        for id in Vec::from_iter(game.world.level.fofs_made_by(self.line)) {
            if !game.world.level.fofs[id].exists() {
                continue;
            }
            game.world.level.fofs[id].alpha = FLICKER[game.world.time as usize % FLICKER.len()];
            let (level, fof) = (&game.world.level, &game.world.level.fofs[id]);
            let victims = game.world.objects_touching(fof.target).filter(|&id| {
                let object = &game[id];
                object.flags.contains(ObjectFlags::SHOOTABLE)
                    && !(self.spares_bosses && object.flags.contains(ObjectFlags::BOSS))
                    && Footprint::for_effects(level, object).fof(fof).overlaps(object)
            });
            for victim in Vec::from_iter(victims) {
                game.damage(victim, Blow::of(Harm::PLAIN));
            }
        }
        Continue(())
    }
}
