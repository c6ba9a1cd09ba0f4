//! Blocks that come and go, and lasers.

use std::ops::ControlFlow::{self, Continue};

use engine_core::level::{FofFlags, FofId};
use engine_core::tick::Damage;
use engine_core::world::{Footprint, ObjectFlags};

use crate::definitions::{damage_types, sounds, types};
use crate::game::Special;
use crate::specials::special::{Source, play_in};
use crate::specials::thinkers::{Think, waits};
use crate::state::thinkers::blocks::{Blinker, Laser};
use crate::state::thinkers::executors::Cause;
use crate::{Game, objects};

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

impl Think for Blinker {
    fn think(&mut self, game: &mut Game) -> ControlFlow<()> {
        if !self.is_on && waits(&mut self.delay) || waits(&mut self.wait) {
            return Continue(());
        }
        self.is_on = !self.is_on;
        self.wait = if self.is_on { self.tics_on } else { self.tics_off } - 1;
        for &fof in &self.fofs {
            game.world.level.fofs[fof].flags.set(FofFlags::EXISTS, self.is_on);
            play_in(game, self.sound.filter(|_| self.is_on), game.world.level.fofs[fof].target);
        }
        Continue(())
    }
}

impl Special for Laser {
    fn run(&self, game: &mut Game, _: Cause) {
        game.specials.thinkers.start(&[], *self);
    }
}

impl Think for Laser {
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
                object.is_alive()
                    && !(self.spares_bosses && object.flags.contains(ObjectFlags::BOSS))
                    && Footprint::for_effects(level, object).fof(fof).overlaps(object)
            });
            for victim in Vec::from_iter(victims) {
                if game[victim].flags.contains(ObjectFlags::SHOOTABLE) {
                    objects::damage_object(game, victim, Damage::of(damage_types::PLAIN));
                } else if game[victim].kind == types::EGGSHIELD {
                    objects::destroy(game, victim);
                }
            }
            play_in(game, Some(sounds::LASER), game.world.level.fofs[id].target);
        }
        Continue(())
    }
}
